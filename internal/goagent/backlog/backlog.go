// Package backlog holds drawing that has been put off, and drops what can no longer show.
package backlog

import (
	"image"
	"slices"
)

const (
	// What may pile up before it has to be drawn. It must take well under the time at which a tick counts as hung.
	mostBytes, mostPixels = 64 << 20, 100 << 20
	// mostCovers keeps a pass linear when an image is overwritten in many small parts.
	mostCovers = 32
)

var everywhere = image.Rect(-1<<30, -1<<30, 1<<30, 1<<30)

// Surface is an image that strokes change and read.
type Surface struct {
	// IsDisposed says that nothing but the strokes so far will read it.
	IsDisposed bool

	pass    int
	covered []image.Rectangle // what later strokes overwrite before anything reads it
}

// Stroke is one change to a surface.
type Stroke[T any] struct {
	Target  *Surface
	Sources []*Surface
	// Bounds holds all that it changes. With Overwrites, it changes all of that, whatever was there.
	Bounds     image.Rectangle
	Overwrites bool
	Bytes      int
	// Work is what it takes to draw it.
	Work T

	frame int
}

// List is the strokes that have not been drawn, in order. The zero value is empty.
type List[T any] struct {
	strokes, spare []*Stroke[T]
	frame, pass    int
	kept           int // how many the last pass has left
	bytes          int
}

// Add appends a stroke for the caller to fill in. It has the Work of one that is over, to be reused.
func (l *List[T]) Add(bytes int) *Stroke[T] {
	var added *Stroke[T]
	if last := len(l.spare) - 1; last >= 0 {
		added, l.spare = l.spare[last], l.spare[:last]
	} else {
		added = &Stroke[T]{}
	}
	*added = Stroke[T]{Sources: added.Sources[:0], Work: added.Work, Bytes: bytes, frame: l.frame}
	l.strokes, l.bytes = append(l.strokes, added), l.bytes+bytes
	return added
}

// EndFrame tells whether so much has piled up that it must be drawn now.
func (l *List[T]) EndFrame() (isFull bool) {
	l.frame++
	if len(l.strokes) < l.kept+l.kept/4+1 && l.bytes < mostBytes {
		return false
	}
	l.prune()
	pixels := 0
	for _, stroke := range l.strokes {
		if stroke.frame < l.frame-1 { // the next frame may still overwrite the last
			pixels += stroke.Bounds.Dx() * stroke.Bounds.Dy()
		}
	}
	return pixels > mostPixels || l.bytes > mostBytes
}

// Take empties the list, and gives the strokes that still show. They are good until the next Add.
func (l *List[T]) Take() []*Stroke[T] {
	l.prune()
	taken := l.strokes
	l.strokes, l.spare, l.kept, l.bytes = nil, slices.Clone(taken), 0, 0
	return taken
}

// prune goes from the last stroke to the first.
func (l *List[T]) prune() {
	l.pass++
	first := len(l.strokes)
	for _, stroke := range slices.Backward(l.strokes) {
		target := stroke.Target.during(l.pass)
		if slices.ContainsFunc(target.covered, stroke.Bounds.In) {
			l.spare, l.bytes = append(l.spare, stroke), l.bytes-stroke.Bytes
			continue
		}
		if stroke.Overwrites {
			target.cover(stroke.Bounds)
		}
		for _, source := range stroke.Sources {
			source.during(l.pass).covered = source.covered[:0]
		}
		first--
		l.strokes[first] = stroke
	}
	l.strokes = slices.Delete(l.strokes, 0, first)
	l.kept = len(l.strokes)
}

func (s *Surface) during(pass int) *Surface {
	if s.pass != pass {
		if s.pass, s.covered = pass, s.covered[:0]; s.IsDisposed {
			s.cover(everywhere)
		}
	}
	return s
}

func (s *Surface) cover(area image.Rectangle) {
	s.covered = slices.DeleteFunc(s.covered, func(part image.Rectangle) bool { return part.In(area) })
	if len(s.covered) < mostCovers {
		s.covered = append(s.covered, area)
	}
}
