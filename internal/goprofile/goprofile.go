// Package goprofile times the frames of a Go game from inside its process.
package goprofile

import (
	"time"

	"example.com/framestep/internal/host"
)

const mostSpans = 2000

// Timer is one profile under way. Use it from the game's goroutine.
type Timer struct {
	timings host.Timings
	sampler *sampler  // nil if functions cannot be sampled
	began   time.Time // the running frame
	frame   *host.Frame
}

// Start begins a profile.
func Start() *Timer {
	t := &Timer{}
	var err error
	if t.sampler, err = startSampler(); err != nil {
		t.timings.Notes = []string{"Functions were not sampled: " + err.Error() + "."}
	}
	return t
}

// Frame runs and times the work of a tick.
func (t *Timer) Frame(tick int, work func()) {
	t.frame, t.began = &host.Frame{Tick: tick}, time.Now()
	t.sampler.during(len(t.timings.Frames), work)
	t.frame.Ms = t.elapsed()
	t.timings.Frames, t.frame = append(t.timings.Frames, *t.frame), nil
}

// Span starts a named part of the running frame, and gives the function that ends it.
func (t *Timer) Span(name string) (end func()) {
	frame, start := t.frame, t.elapsed()
	return func() {
		if frame != nil && frame == t.frame && len(frame.Spans) < mostSpans {
			frame.Spans = append(frame.Spans, host.Span{Name: name, Start: start, Ms: t.elapsed() - start})
		}
	}
}

func (t *Timer) elapsed() float64 { return float64(time.Since(t.began)) / float64(time.Millisecond) }

// Stop ends the profile.
func (t *Timer) Stop() (host.Timings, error) {
	return t.timings, t.sampler.stop(t.timings.Frames)
}
