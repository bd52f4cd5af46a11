package engine_test

import (
	"cmp"
	"log"
	"math"
	"os"
	"strings"
	"testing"

	"example.com/framestep/engine"
	gocmp "github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

// counter is a game whose state counts its updates. A test adds what else it is to do.
type counter struct {
	initialize func(*engine.Setup[int]) error
	update     func(*engine.Frame) error
	render     func(*engine.Stage) error
}

func (c *counter) Initialize(setup *engine.Setup[int]) (int, string, error) {
	return 0, "debug surface", call(c.initialize, setup)
}

func (c *counter) Update(state int, frame *engine.Frame) (int, error) {
	return state + 1, call(c.update, frame)
}

func (c *counter) Render(_ int, stage *engine.Stage) error { return call(c.render, stage) }

func call[T any](hook func(T) error, argument T) error {
	if hook == nil {
		return nil
	}
	return hook(argument)
}

// rig is a counter that has been initialized, at 640 × 360 and 60 Hz unless its options say otherwise.
type rig struct {
	*engine.Engine[int, string]
	t      testing.TB
	game   *counter
	setup  *engine.Setup[int]
	events []engine.Event
}

func start(t testing.TB, options engine.Options) *rig {
	t.Helper()
	r := &rig{t: t, game: &counter{}}
	r.game.initialize = func(setup *engine.Setup[int]) error {
		r.setup = setup
		return nil
	}
	options.Width, options.Height = cmp.Or(options.Width, 640), cmp.Or(options.Height, 360)
	options.Clock = cmp.Or(options.Clock, must(engine.RateClock(60)))
	r.Engine = must(engine.New(r.game, options))
	succeed(t, r.Initialize())
	return r
}

// record keeps every event from now on.
func (r *rig) record() *rig {
	r.Events().On("", func(event engine.Event) { r.events = append(r.events, event) })
	return r
}

// heard gives the data of the events since its last call.
func (r *rig) heard() (data []any) {
	for _, event := range r.events {
		data = append(data, event.Data)
	}
	r.events = nil
	return data
}

func (r *rig) step(n int) {
	r.t.Helper()
	succeed(r.t, r.Advance(n))
}

// inUpdate runs one frame, whose update is look.
func (r *rig) inUpdate(look func(*engine.Frame)) {
	r.t.Helper()
	r.game.update = func(frame *engine.Frame) error {
		look(frame)
		return nil
	}
	r.step(1)
	r.game.update = nil
}

// inRender runs one frame, whose render is draw.
func (r *rig) inRender(draw func(*engine.Stage)) {
	r.t.Helper()
	r.game.render = func(stage *engine.Stage) error {
		draw(stage)
		return nil
	}
	r.step(1)
	r.game.render = nil
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func errorOf[T any](_ T, err error) error { return err }

func succeed(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func failWith(t testing.TB, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got the error %v, want one with %q", err, words)
	}
}

// same compares two values, and allows numbers their rounding errors.
func same[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if diff := gocmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-9), cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func captureLog(t *testing.T) *strings.Builder {
	var logged strings.Builder
	log.SetOutput(&logged)
	t.Cleanup(func() { log.SetOutput(os.Stderr) })
	return &logged
}

var notPositive = []float64{0, -1, math.NaN(), math.Inf(1)}
