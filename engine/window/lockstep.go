//go:build !framestep || js

package window

import (
	"context"
	"image"

	"example.com/framestep/engine"
)

// lockstep is the Display for a platform that calls back at each refresh. The engine runs only while
// such a call waits for it.
type lockstep struct {
	refreshes chan float64
	idle      chan struct{}
	picture   *image.RGBA
}

// runInLockstep starts e, which runs until ctx ends.
func runInLockstep[S, D any](ctx context.Context, e *engine.Engine[S, D]) (*lockstep, error) {
	if err := e.Initialize(); err != nil {
		return nil, err
	}
	go speak(ctx, e.Audio().Output())
	display := &lockstep{refreshes: make(chan float64), idle: make(chan struct{})}
	go e.Run(ctx, display) //nolint:errcheck // it fails only before Initialize
	<-display.idle
	return display, nil
}

func (l *lockstep) Refresh(ctx context.Context) (hostMs float64) {
	l.idle <- struct{}{}
	select {
	case hostMs = <-l.refreshes:
	case <-ctx.Done():
	}
	return hostMs
}

func (l *lockstep) Show(picture *image.RGBA) { l.picture = picture }

// tick gives the picture of the next frame, or nil if there is no new one.
func (l *lockstep) tick(hostMs float64) *image.RGBA {
	l.picture = nil
	l.refreshes <- hostMs
	<-l.idle
	return l.picture
}
