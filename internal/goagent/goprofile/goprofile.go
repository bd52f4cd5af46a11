// Package goprofile times the frames of a Go game from inside its process.
package goprofile

import (
	"time"

	"example.com/framestep/internal/host"
)

const (
	// Past so many in a frame, or in all, only spans of at least longSpan ms are kept.
	mostSpans      = 2000
	mostShortSpans = 200_000
	longSpan       = 1
	longestName    = 200
)

// Timer is one profile under way. Use it from the game's goroutine.
type Timer struct {
	timings host.Timings
	sampler *sampler  // nil if functions cannot be sampled
	began   time.Time // the running frame
	frame   *host.Frame
	spans   int // so far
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
		ms := t.elapsed() - start
		if t.spans++; frame != nil && frame == t.frame && (ms >= longSpan || len(frame.Spans) < mostSpans && t.spans <= mostShortSpans) {
			frame.Spans = append(frame.Spans, host.Span{Name: name[:min(len(name), longestName)], Start: start, Ms: ms})
		}
	}
}

func (t *Timer) elapsed() float64 { return float64(time.Since(t.began)) / float64(time.Millisecond) }

// Stop ends the profile.
func (t *Timer) Stop() (host.Timings, error) {
	return t.timings, t.sampler.stop(t.timings.Frames)
}
