package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/framestep"
	"github.com/google/go-cmp/cmp"
)

// play gives all that a short run of the probe game shows.
func play(t *testing.T, target string) string {
	game, err := framestep.Open(t.Context(), target, framestep.Options{
		Seed: new(int64(7)), Deltas: []float64{10.1, 23.3}, Width: 240, Height: 100, DPR: 2, Errors: "collect", MediaDir: t.TempDir(),
	})
	if err != nil {
		t.Fatal(err)
	}
	defer game.Close()
	var seen strings.Builder
	note := func(result any, err error) { fmt.Fprintf(&seen, "%+v %v\n", result, err) }
	if err := errors.Join(
		game.Hold("KeyD"), game.Step(3), game.Release("KeyD"), game.Axis("LeftX", 0.5), game.Click(30, 20), game.Wheel(0, 8), game.Step(2),
		game.Touch(1, 50, 40), game.Step(40),
	); err != nil {
		t.Fatal(err)
	}
	note(game.Debug("fail"))
	note(game.Debug("fail", 1))
	note(nil, game.Step(1))
	note(game.State())
	note(game.Hash())
	note(game.Viewport())
	note(game.Texts())
	note(game.Diagnostics())
	note(game.Project(framestep.Point{X: 1}))
	for _, layer := range []string{"", "stage", "screen"} {
		note(game.Pixel(100, 50, framestep.PixelOptions{Layer: layer}))
	}
	shot, err := game.Shot("", framestep.ShotOptions{Layer: "stage"})
	note(shot.Hash, err)
	for _, kind := range []string{"sound", "odd", "error", "escape"} {
		events, _ := game.Events(kind)
		for _, event := range events {
			note([]any{kind, event.Tick, event.Get("name"), event.Get("value"), event.Get("message")}, nil)
		}
	}
	loads, _ := game.Events("asset")
	for _, load := range loads {
		if path := load.Get("path").String(); strings.HasSuffix(path, ".bin") {
			note([]any{path, load.Get("ok")}, nil)
		}
	}
	return seen.String()
}

func TestThePagePlaysAsTheNativeBuildDoes(t *testing.T) {
	out := t.TempDir()
	if err := build("testdata/probe", out); err != nil {
		t.Fatal(err)
	}
	native := play(t, "testdata/probe")
	for _, want := range []string{"file: [0, 127, 128, 255, 10]", "[missing.bin false]", "[sound 1 step", "[odd 1 undefined NaN", "[error 46 undefined undefined update: asked to fail"} {
		if !strings.Contains(native, want) {
			t.Errorf("the native run lacks %q:\n%s", want, native)
		}
	}
	if diff := cmp.Diff(native, play(t, out)); diff != "" {
		t.Errorf("(-native +page)\n%s", diff)
	}
}

func TestAFolderWithOtherFilesIsLeftAlone(t *testing.T) {
	out := t.TempDir()
	if err := os.WriteFile(filepath.Join(out, "index.html"), nil, 0o644); err != nil {
		t.Fatal(err)
	}
	if err := build("testdata/probe", out); err == nil || !strings.Contains(err.Error(), "holds other files") {
		t.Errorf("got %v", err)
	}
}
