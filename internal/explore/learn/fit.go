package learn

import (
	"cmp"
	"context"
	"math"

	"example.com/framestep"
	"example.com/framestep/internal/explore/finding"
	"example.com/framestep/internal/host"
)

// Fit gives the subject with a window that holds all of its stage, as a player would make it, unless it has been given a size.
func Fit(ctx context.Context, subject finding.Subject) finding.Subject {
	const margin, longestSide = 24, 2048
	if subject.Options.Width != 0 || subject.Options.Height != 0 {
		return subject
	}
	game, err := subject.Open(ctx)
	if err != nil {
		return subject // whoever opens it next gets the error
	}
	defer game.Close()
	game.Hurry(2)
	viewport := framestep.Viewport{Scale: 1}
	if game.Can(host.Viewport) {
		viewport, _ = game.Viewport()
	}
	screen, err := ReadScreen(game)
	if err == nil && screen.Canvases == 0 && game.Can(host.Evaluate) && game.Step(bootTicks) == nil { // an engine may make its canvas later
		screen, err = ReadScreen(game)
	}
	if err != nil || screen.Canvases == 0 {
		return subject
	}
	scale := viewport.Scale / cmp.Or(subject.Options.DPR, 1)
	needed := func(from, length, windowFrom, window float64) int {
		// A stage of the window's own size follows it, and would always reach out.
		if end := (from + length - windowFrom) * scale; end > window*scale+margin && math.Abs(length-window)*scale > 1 && end < longestSide {
			return int(end) + margin
		}
		return 0
	}
	stage, window := screen.wholeStage, screen.Window
	subject.Options.Width, subject.Options.Height = needed(stage.X, stage.Width, window.X, window.Width), needed(stage.Y, stage.Height, window.Y, window.Height)
	return subject
}
