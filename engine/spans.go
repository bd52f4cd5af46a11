package engine

// spans tells whoever times the game's spans of them.
type spans struct {
	start func(name string) (end func())
}

// Span names a part of a frame for framestep's profile, until end is called. Spans may nest, and
// cost next to nothing outside a profile. Call both functions from the game's own goroutine.
//
//	defer frame.Span("paths")()
func (s *spans) Span(name string) (end func()) {
	if s == nil || s.start == nil {
		return func() {}
	}
	return s.start(name)
}

// OnSpan has start called for each span that the game names. nil stops that.
func (e *Engine[S, D]) OnSpan(start func(name string) (end func())) { e.spans.start = start }
