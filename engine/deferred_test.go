package engine_test

import (
	"slices"
	"strings"
	"testing"

	"example.com/framestep/engine"
	"example.com/framestep/engine/scene"
)

func TestDeferredWorkRunsOnceForAFrameThatIsLookedAt(t *testing.T) {
	r := start(t, engine.Options{})
	var drawn []int
	r.game.render = func(stage *engine.Stage) error {
		stage.Defer(func(stage *engine.Stage) {
			drawn = append(drawn, stage.Count)
			stage.Scene.Add(scene.NewGroup("late"))
			stage.Screen.FillRect(0, 0, 4, 4, engine.RGB(0xff0000))
		})
		return nil
	}
	r.step(3)
	if r.Scene().Find("late") == nil {
		t.Error("the scene lacks what was deferred")
	}
	must(r.Picture(engine.Composite))
	r.step(2)
	if red := must(r.Picture(engine.ScreenLayer)).RGBAAt(1, 1).R; red != 255 {
		t.Errorf("the screen layer has red %d", red)
	}
	r.step(1)
	if calls := r.Screen().Calls(); len(calls) != 3 || !slices.Equal(drawn, []int{3, 5, 6}) {
		t.Errorf("it ran for the frames %v, and left %d calls", drawn, len(calls))
	}
}

func TestAPanicInDeferredWorkFailsOnlyThatFramesPictures(t *testing.T) {
	r := start(t, engine.Options{})
	r.game.render = func(stage *engine.Stage) error {
		if stage.Count == 1 {
			stage.Defer(func(*engine.Stage) { panic("no paint") })
		}
		return nil
	}
	r.step(1)
	r.Scene()
	if _, err := r.Picture(engine.Composite); err == nil || !strings.Contains(err.Error(), "no paint") {
		t.Errorf("got %v", err)
	}
	r.step(1)
	must(r.Picture(engine.Composite))
}
