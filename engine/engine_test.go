package engine_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"os/exec"
	"strings"
	"testing"

	"example.com/framestep/engine"
	"example.com/framestep/engine/hud"
	"example.com/framestep/engine/scene"
)

var errBroken = errors.New("broken")

func TestNewRefusesBadOptions(t *testing.T) {
	create := func(options engine.Options) error { return errorOf(engine.New(&counter{}, options)) }
	for _, bad := range notPositive {
		failWith(t, create(engine.Options{Width: bad, Height: 9}), fmt.Sprintf("the design size is %v × 9", bad))
		failWith(t, create(engine.Options{Width: 9, Height: bad}), fmt.Sprintf("the design size is 9 × %v", bad))
	}
	failWith(t, create(engine.Options{Width: 1, Height: 1, Projection: "fisheye"}), `"fisheye". Give "perspective" or "orthographic"`)
	failWith(t, create(engine.Options{Width: 1, Height: 1, Hz: -5}), "the tick rate is -5")
}

func TestNewCallsNothingInTheGame(t *testing.T) {
	e := must(engine.New(&counter{initialize: func(*engine.Setup[int]) error { panic("called") }}, engine.Options{Width: 64, Height: 36}))
	same(t, "viewport", e.Viewport(), engine.Viewport{Width: 64, Height: 36, Scale: 1, Device: image.Pt(64, 36)})
	same(t, "camera", e.Camera().Position, engine.Vec3{0, 0, 10})
	same(t, "defaults", []any{e.Options().Hz, *e.Options().Seed, *e.Options().AssetRoot}, []any{60.0, int64(1), "assets/"})
	for child := range e.Scene().Children() {
		t.Errorf("the scene starts with %v", child)
	}
	failWith(t, e.Advance(1), "Call Initialize first")
	failWith(t, errorOf(e.Apply(nil)), "Call Initialize first")
	failWith(t, e.Run(t.Context(), nil), "Call Initialize first")
}

func TestInitialize(t *testing.T) {
	r := start(t, engine.Options{})
	same(t, "debug surface", r.Debug(), "debug surface")
	failWith(t, r.Initialize(), "called twice")

	e := must(engine.New(&counter{initialize: func(*engine.Setup[int]) error { return errBroken }}, r.Options()))
	if err := e.Initialize(); !errors.Is(err, errBroken) || err.Error() != "initialize: broken" {
		t.Errorf("got %v", err)
	}
	failWith(t, e.Advance(1), "no state")
}

func TestTheSeedDecidesTheGenerator(t *testing.T) {
	first := func(seed int64) uint64 {
		setup := start(t, engine.Options{Seed: &seed}).setup
		same(t, "seed", setup.Seed, seed)
		return setup.Random.Uint64()
	}
	same(t, "with one seed", first(7), first(7))
	if first(0) == first(1) {
		t.Error("the seeds 0 and 1 give the same numbers")
	}
}

func TestAFrameCountsThenUpdatesThenRenders(t *testing.T) {
	r := start(t, engine.Options{Clock: must(engine.SequenceClock(10, 30))})
	var calls []string
	r.game.update = func(f *engine.Frame) error {
		calls = append(calls, fmt.Sprint("update ", f.FrameInfo, f.Delta))
		return nil
	}
	r.game.render = func(s *engine.Stage) error {
		calls = append(calls, fmt.Sprint("render ", s.Count, r.State()))
		return nil
	}
	r.step(0)
	same(t, "before any frame", r.Frame(), engine.FrameInfo{})
	r.step(2)
	same(t, "calls", calls, []string{"update {1 10 10} 0.01", "render 1 1", "update {2 40 30} 0.03", "render 2 2"})
	failWith(t, r.Advance(-1), "Advance(-1)")
}

func TestApplyRunsNoFrame(t *testing.T) {
	r := start(t, engine.Options{})
	same(t, "result", must(r.Apply(func(s int) (int, error) { return s + 5, nil })), 5)
	failWith(t, errorOf(r.Apply(func(int) (int, error) { return 9, errBroken })), "apply: broken")
	failWith(t, errorOf(r.Apply(func(int) (int, error) { panic("oh") })), "apply: panic: oh")
	same(t, "state and count", []int{r.State(), r.Frame().Count}, []int{5, 0})
}

func TestAFailedFrameUndoesNothingAndKeepsInput(t *testing.T) {
	for _, tc := range []struct {
		want  string
		game  counter
		state int
	}{
		{"update: broken", counter{update: func(*engine.Frame) error { return errBroken }}, 0},
		{"update: panic: broken", counter{update: func(*engine.Frame) error { panic(errBroken) }}, 0},
		{"render: broken", counter{render: func(*engine.Stage) error { return errBroken }}, 1},
		{"render: panic: broken", counter{render: func(*engine.Stage) error { panic(errBroken) }}, 1},
	} {
		t.Run(tc.want, func(t *testing.T) {
			r := start(t, engine.Options{})
			r.setup.Actions.Bind("jump", "Space")
			r.Surface().Key("Space", true)
			r.Camera().Position = engine.Vec3{}
			*r.game = tc.game
			if err := r.Advance(3); !errors.Is(err, errBroken) || err.Error() != tc.want {
				t.Errorf("got %v", err)
			}
			same(t, "state and count", []int{r.State(), r.Frame().Count}, []int{tc.state, 1})
			same(t, "view", r.View().Camera().Position, engine.Vec3{0, 0, 10})
			*r.game = counter{}
			r.inUpdate(func(f *engine.Frame) { same(t, "edge", f.Input.Pressed("jump"), true) })
		})
	}
}

func TestAPanicNamesItsLine(t *testing.T) {
	r := start(t, engine.Options{})
	r.game.update = func(f *engine.Frame) error { return []error{}[f.Count] }
	caught, ok := errors.AsType[*engine.PanicError](r.Advance(1))
	if !ok || !strings.Contains(caught.Source, "engine_test.go:") || !strings.HasPrefix(caught.Stack, "  at engine_test.TestAPanicNamesItsLine") {
		t.Errorf("got %#v", caught)
	}
}

// film is a display that refreshes at given times, and then cancels the run.
type film struct {
	times  []float64
	cancel func()
	shown  int
}

func (f *film) Refresh(context.Context) (hostMs float64) {
	if len(f.times) == 0 {
		f.cancel()
		return 0
	}
	hostMs, f.times = f.times[0], f.times[1:]
	return hostMs
}

func (f *film) Show(*image.RGBA) { f.shown++ }

func (r *rig) run(times ...float64) (shown int) {
	ctx, cancel := context.WithCancel(r.t.Context())
	display := &film{times: times, cancel: cancel}
	succeed(r.t, r.Run(ctx, display))
	return display.shown
}

func TestRunReportsAFailureAndCarriesOn(t *testing.T) {
	logged := captureLog(t)
	r := start(t, engine.Options{Width: 8, Height: 8, Clock: must(engine.PacedClock(100))})
	r.game.update = func(f *engine.Frame) error {
		if f.Count < 3 {
			return errBroken
		}
		return nil
	}
	same(t, "pictures shown", r.run(0, 5, 10, 20, 30), 4)
	same(t, "reports", strings.Count(logged.String(), "update: broken"), 1)
	r.SetClock(must(engine.ConstantClock(5)))
	r.step(1)
	same(t, "afterwards", r.Frame(), engine.FrameInfo{Count: 5, TimeMs: 45, LastDeltaMs: 5})
	same(t, "state", r.State(), 3)
}

func TestAnUnobservedTickAllocatesNothing(t *testing.T) {
	r := start(t, engine.Options{})
	r.setup.Actions.Bind("up", "KeyW")
	r.setup.Cues.Define("blip", engine.Tone{Frequency: 440, DurationMs: 10})
	ball := scene.NewMesh("ball", scene.Sphere(1, 8), engine.RGB(0xff0000))
	r.Scene().Add(ball)
	r.Surface().Key("KeyW", true)
	r.game.update = func(f *engine.Frame) error {
		f.Input.Pressed("up")
		return f.Audio.PlayAt("blip", f.View.Ray(f.Input.Value("up"), f.Input.Pointer().Y).At(1))
	}
	r.game.render = func(s *engine.Stage) error {
		ball.Position[0]++
		s.Camera.LookAt(ball.WorldPosition())
		s.Screen.FillRect(0, 0, 9, 9, engine.RGB(0))
		s.Screen.FillText("hello", 0, 9, hud.Font{}, engine.RGB(0xffffff))
		return nil
	}
	same(t, "allocations in 100 ticks", testing.AllocsPerRun(5, func() { r.step(100) }), 0)
}

func TestWhatAGameLinks(t *testing.T) {
	for tags, packages := range map[string]string{"": ".", "framestep": "./window"} {
		linked := string(must(exec.Command("go", "list", "-deps", "-tags="+tags, packages).Output()))
		for _, unwanted := range []string{"goja", "esbuild", "host/web", "ebiten", "net/http", "runtime/cgo"} {
			if strings.Contains(linked, unwanted) {
				t.Errorf("%s with the tags %q links %s", packages, tags, unwanted)
			}
		}
	}
}
