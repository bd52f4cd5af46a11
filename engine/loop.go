package engine

import (
	"context"
	"errors"
	"fmt"
	"image"
	"log"
	"time"

	"example.com/framestep/internal/goagent/guard"
)

// PanicError is a panic in the game's code, with its Value, its Source line and its Stack.
// errors.As finds it in the error of the call that ran that code.
type PanicError = guard.Panic

// Advance takes n ticks of the clock at once. One that the clock declines still counts. At a frame that
// fails it stops, undoes nothing, and returns the cause.
func (e *Engine[S, D]) Advance(n int) error {
	if n < 0 {
		return fmt.Errorf("Advance(%d): the number of ticks must be 0 or more", n)
	}
	if !e.ready {
		return errNotInitialized
	}
	for range n {
		if delta, due := e.time.clock.Tick(e.time.now()); due {
			if err := e.runFrame(delta); err != nil {
				return err
			}
		}
	}
	return nil
}

// Display is a screen that a person watches.
type Display interface {
	// Refresh waits until the screen wants a new picture or ctx ends, and gives the host time in ms.
	// Meanwhile the engine is at rest, and its Surface can take input.
	Refresh(ctx context.Context) (hostMs float64)
	// Show takes the picture, which is good until the next Refresh returns.
	Show(picture *image.RGBA)
}

// Run takes one tick for each refresh of display, until ctx is cancelled. A frame that fails is logged,
// once while it keeps failing in the same way, and the game carries on. The engine stays usable afterwards.
func (e *Engine[S, D]) Run(ctx context.Context, display Display) error {
	if !e.ready {
		return errNotInitialized
	}
	var reported string
	for {
		hostMs := display.Refresh(ctx)
		if ctx.Err() != nil {
			return nil
		}
		delta, due := e.time.clock.Tick(hostMs)
		if !due {
			continue
		}
		began := time.Now()
		failure := e.runFrame(delta)
		picture, err := e.Picture(Window)
		e.timings.add(e.time.TimeMs, milliseconds(time.Since(began)))
		if err == nil {
			display.Show(picture)
		}
		if err = errors.Join(failure, err); err == nil {
			reported = ""
		} else if err.Error() != reported {
			reported = err.Error()
			report(fmt.Sprintf("frame %d", e.time.Count), err)
		}
	}
}

func milliseconds(duration time.Duration) float64 {
	return float64(duration) / float64(time.Millisecond)
}

// report logs a failure that has no caller to go to.
func report(where string, err error) {
	if caught, ok := errors.AsType[*PanicError](err); ok {
		err = fmt.Errorf("%w\n%s", err, caught.Stack)
	}
	log.Printf("%s: %v", where, err)
}

func (e *Engine[S, D]) runFrame(deltaMs float64) error {
	e.time.add(deltaMs)
	fit := e.surface.refit()
	e.screen.Reset(fit.Device, fit.Scale, fit.OffsetX, fit.OffsetY)
	e.stage = Stage{
		FrameInfo: e.time.FrameInfo, Viewport: fit,
		Scene: e.scene, Camera: &e.camera, Screen: &e.screen, View: &e.view, spans: &e.spans, deferred: e.stage.deferred[:0],
	}
	e.frame = Frame{
		Delta: deltaMs / 1000, FrameInfo: e.time.FrameInfo, Viewport: fit,
		Input: &e.surface.input, Audio: &e.audio, Events: &e.events, View: &e.view, spans: &e.spans,
	}
	if err := guard.Call(e.update); err != nil {
		return fmt.Errorf("update: %w", err)
	}
	if err := guard.Call(e.render); err != nil {
		return fmt.Errorf("render: %w", err)
	}
	e.camera.Conform(e.options.Projection, e.options.Width/e.options.Height)
	e.view.camera = e.camera
	e.audio.listen(&e.camera.Transform)
	e.surface.input.close()
	return nil
}

func (e *Engine[S, D]) update() error {
	next, err := e.game.Update(e.state, &e.frame)
	if err == nil {
		e.state = next
	}
	return err
}

func (e *Engine[S, D]) render() error { return e.game.Render(e.state, &e.stage) }
