package gametest_test

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"example.com/framestep"
	"example.com/framestep/engine"
	"example.com/framestep/gametest"
	"example.com/framestep/internal/goagent/enginehost"
	"example.com/framestep/internal/host"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

func open(t testing.TB, options ...framestep.Options) *gametest.Game[walk, verbs] {
	t.Helper()
	return gametest.Open(t, newWalker, design, options...)
}

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-9), cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func failWith(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got the error %v, want one with %q", err, words)
	}
}

func errorOf[T any](_ T, err error) error { return err }

func TestTypedVerbs(t *testing.T) {
	game := open(t)
	game.Hold("ArrowRight")
	same(t, "ticks taken", game.Until(func(s walk) bool { return s.X == 3 }), 3)
	before := game.Hash()
	game.Apply(func(s walk) walk { s.X = 20; return s })
	if game.Hash() == before {
		t.Error("the hash does not follow Apply")
	}
	same(t, "samples", gametest.Sample(game, 2, func(s walk) float64 { return s.X }), []float64{21, 22})
	same(t, "time", []float64{game.Time(), game.Engine().Frame().TimeMs}, []float64{100, 100})
}

// doomed is a test that keeps the message with which it is ended.
type doomed struct {
	testing.TB
	message string
}

func (d *doomed) Fatal(args ...any) {
	d.message = fmt.Sprint(args...)
	runtime.Goexit()
}

func TestAnErrorEndsTheTest(t *testing.T) {
	for want, play := range map[string]func(testing.TB){
		`Did you mean "KeyW"?`:               func(t testing.TB) { open(t).Hold("w") },
		"ticks 401-600  state = {x: 0, luck": func(t testing.TB) { open(t).Until(func(s walk) bool { return s.X > 0 }) },
		"the design size is 0 × 0":           func(t testing.TB) { gametest.Open(t, newWalker, engine.Options{}) },
	} {
		victim, ended := &doomed{TB: t}, make(chan struct{})
		go func() {
			defer close(ended)
			play(victim)
		}()
		<-ended
		failWith(t, errors.New(victim.message), want)
	}
}

func TestOptionsReachTheGame(t *testing.T) {
	usual, other := open(t), open(t, framestep.Options{Seed: new(int64(0)), Deltas: []float64{10, 30}, Width: 120, DPR: 2})
	same(t, "with the same seed", open(t).State().Luck, usual.State().Luck)
	if other.State().Luck == usual.State().Luck {
		t.Error("the seed makes no difference")
	}
	same(t, "deltas", gametest.Sample(other, 3, func(s walk) float64 { return s.Delta }), []float64{0.01, 0.03, 0.01})
	same(t, "viewport", other.Viewport(), framestep.Viewport{Scale: 2, OffsetX: 20})
	same(t, "host", usual.Status().Host, "engine")
	if err := errorOf(usual.Game.Eval("1")); !errors.Is(err, framestep.ErrInconclusive) {
		t.Errorf("eval gives %v", err)
	}
}

func TestInput(t *testing.T) {
	game := open(t, framestep.Options{Width: 300, Height: 100, DPR: 1.5})
	game.Tap("PadA")
	game.Step(2)
	game.Axis("LeftX", 0.25)
	game.ClickRegion(framestep.Region{Name: "door"})
	game.MoveBy(1, 1)
	game.Hold("MouseRight")
	game.Wheel(0, 10)
	game.Step(1)
	same(t, "x and wheel", []float64{game.State().X, game.State().Wheel}, []float64{1.25, 5})
	same(t, "mouse", game.State().Pointer, engine.Pointer{X: 13, Y: 24, Held: true, Buttons: engine.Primary | engine.Secondary})
	game.Release("MouseRight")
	game.Touch(4, -10, 5)
	game.Lift(4)
	game.Step(1)
	same(t, "finger", game.State().Pointer, engine.Pointer{X: -10, Y: 5, Device: engine.Touch})
	failWith(t, game.Game.ClickRegion(framestep.Region{Name: "dor"}), `Did you mean "door"?`)
}

func TestPresentationIsLeftOutOfTheHash(t *testing.T) {
	game := open(t)
	game.Step(1)
	before := game.Hash()
	game.Step(1)
	same(t, "hash and frames", []any{game.Hash(), game.State().Frames}, []any{before, 2})
}

func TestALargeStateIsRecalledByAReplayThatRepeatsApply(t *testing.T) {
	game := open(t)
	game.Apply(func(s walk) walk { s.Trail = append(make([]int, 50_000), 7); return s })
	then, err := game.Game.State()
	game.Apply(func(s walk) walk { s.Trail = nil; return s })
	same(t, "the old trail", []any{err, then.Get("trail", 50_000).Float(), len(game.State().Trail)}, []any{nil, 7.0, 0})
}

func TestDebugVerbs(t *testing.T) {
	game := open(t)
	same(t, "a pose gives", game.Debug("setX", 2).Exists(), false)
	same(t, "readings", []string{
		game.Debug("distance", framestep.Point{X: 5}).String(), game.Debug("distance", framestep.Point{X: 5}, 2).String(),
		game.Debug("count", "none").String(), game.Debug("count", "two", 4, 5).String(),
	}, []string{"3", "6", `["none", 0]`, `["two", 2]`})
	for want, args := range map[string][]any{
		"debug.setX: too far": {"setX", 101},
		"argument 1 is missing. Call it as setX(arg1: number)":                                                                         {"setX"},
		"argument 2 is one too many. Call it as setX(arg1: number)":                                                                    {"setX", 1, 2},
		`"a" does not fit {x: number, y: number, z: number}. Call it as distance(arg1: {x: number, y: number, z: number}, arg2?: numb`: {"distance", "a"},
		"Call it as count(arg1: string, ...arg2: integer[])":                                                                           {"count", "a", 1, 1.5},
		`no such verb. Did you mean "far.crash"?`:                                                                                      {"far.crush"},
		"with length 0\n  at gametest_test.farVerbs.Crash":                                                                             {"far.crash"},
	} {
		failWith(t, errorOf(game.Game.Debug(args[0].(string), args[1:]...)), want)
	}
	same(t, "x and tick", []float64{game.State().X, float64(game.Tick())}, []float64{2, 0})
}

func TestEvents(t *testing.T) {
	game := open(t)
	game.Step(2)
	game.Tap("ArrowRight")
	game.Step(2)
	for _, data := range []any{nil, 3, map[string]int{"goals": 1}} {
		game.Debug("shout", "own", data)
	}
	var got []string
	for _, event := range game.Events("") {
		var fields framestep.Value
		fields.Adopt(event.Fields)
		got = append(got, fmt.Sprintln(event.Tick, event.Kind, fields))
	}
	same(t, "events", strings.Join(got, ""), `0 asset {path: "/outside", url: "", ok: false, reason: "the path starts with a slash. Give one that stays inside the asset root"}
3 sound {name: "step", gain: 0.2, at: {x: 1, y: 0, z: 0}, loop: false}
4 own {}
4 own {value: 3}
4 own {goals: 1}
`)
}

func TestAFailedFrameIsAnErrorAtItsTick(t *testing.T) {
	game := open(t)
	game.Hold("ArrowRight")
	thrown, _ := errors.AsType[*framestep.GameError](game.Game.Step(50))
	if thrown == nil || thrown.Tick != 13 || game.Tick() != 13 || thrown.Message != "update: panic: unlucky" ||
		!strings.Contains(thrown.Source, "walker_test.go:") || !strings.Contains(thrown.Stack, "(*walker).Update") {
		t.Errorf("got %#v", thrown)
	}

	patient := open(t, framestep.Options{Errors: "collect"})
	patient.Debug("setX", -13)
	patient.Step(3)
	errs := patient.Events("error")
	same(t, "collected", []any{len(errs), errs[2].Tick, errs[2].Get("message").String()}, []any{3, 3, "update: lost"})
}

func TestReadings(t *testing.T) {
	game := open(t)
	game.Debug("setX", 3)
	game.Step(1)
	bounds := &framestep.Box{Min: framestep.Point{X: 2, Z: -1}, Max: framestep.Point{X: 4, Y: 2, Z: 1}}
	same(t, "scene", game.Scene("carrier"), framestep.Object{
		Name: "carrier", Type: "group", Position: framestep.Point{Y: 1}, Bounds: bounds, Visible: true,
		Children: []framestep.Object{{
			Name: "body", Type: "mesh", Position: framestep.Point{X: 3, Y: 1}, Bounds: bounds, Color: new("#ff0000"), Visible: true, Vertices: new(24),
		}},
	})
	failWith(t, errorOf(game.Game.Scene("bod")), `Did you mean "body"?`)
	same(t, "camera", game.Camera(), framestep.Camera{
		Projection: "perspective", Position: framestep.Point{Z: 10}, Direction: framestep.Point{Z: -1}, FOV: new(60.0),
	})
	same(t, "diagnostic", game.Diagnostics()[0].Value.Float(), 3)

	var draws []string
	for _, draw := range game.Draws()[:4] {
		draws = append(draws, fmt.Sprintln(draw.Op, draw.Args, draw.Color != nil, draw.Alpha, draw.Font != nil, draw.Layer))
	}
	same(t, "draws", strings.Join(draws, ""), `clearRect [0 0 100 50] false 1 false screen
setTransform [1 0 0 1 0 0] false 1 false screen
fillRect [0 0 4 4] true 0.2 false screen
fillText [go 60 20] true 1 true screen
`)
	texts := game.Texts()
	same(t, "texts", []any{len(texts), texts[0].Text, texts[0].Bounds.X}, []any{1, "go", 60.0})

	body := game.Project(framestep.Point{X: 3, Y: 1})
	same(t, "pixels", [][4]int{
		game.Pixel(body.X, body.Y), game.Pixel(1, 1),
		game.Pixel(1, 1, framestep.PixelOptions{Layer: "stage"}), game.Pixel(1, 1, framestep.PixelOptions{Layer: "screen"}),
	}, [][4]int{{255, 0, 0, 255}, {0, 51, 204, 255}, {0, 0, 255, 255}, {0, 255, 0, 51}})
	failWith(t, errorOf(game.Game.Pixel(1, 1, framestep.PixelOptions{Layer: "hud"})), `no layer "hud". There are: screen, stage.`)
}

func TestDrawingEveryTickChangesNoPicture(t *testing.T) {
	shot := func(draw string) string {
		game := open(t, framestep.Options{Draw: draw})
		game.Hold("ArrowRight")
		game.Step(4)
		return game.Shot("").Hash
	}
	same(t, "hash", shot("all"), shot("observed"))
}

func TestTheHostAllocatesNothingForAStep(t *testing.T) {
	started, err := enginehost.Start(newWalker(), design, host.Config{})
	ops := []host.Op{{Kind: host.Step}}
	allocations := testing.AllocsPerRun(100, func() {
		ops[0].To++
		_, err = started.Do(t.Context(), ops)
	})
	same(t, "error, ticks, allocations", []any{err, started.Engine.Frame().Count, allocations}, []any{nil, 101, 0.0})
}
