package profile

import (
	"cmp"
	"math"
	"slices"

	"example.com/framestep/internal/host"
)

// unmarked names the part of a frame that is in no span.
const unmarked = "(unmarked)"

// parts is one frame's time, divided in two ways.
type parts struct{ spans, functions map[string]float64 }

func split(frame host.Frame) parts {
	divided := parts{spans: map[string]float64{unmarked: frame.Ms}, functions: map[string]float64{}}
	for _, span := range nest(frame) {
		divided.spans[span.Name] += span.Ms
		divided.spans[span.parent] -= span.Ms
	}
	for _, sample := range frame.Samples {
		if len(sample.Stack) > 0 {
			divided.functions[sample.Stack[0]] += sample.Ms
		}
	}
	return divided
}

type nestedSpan struct {
	host.Span
	parent string
}

// nest puts each span inside the one in which it starts, and cuts it off where that ends.
func nest(frame host.Frame) (nested []nestedSpan) {
	spans := slices.Clone(frame.Spans)
	slices.Reverse(spans) // of two that cover the same time, the outer one has ended later
	slices.SortStableFunc(spans, func(a, b host.Span) int { return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(b.Ms, a.Ms)) })
	const roundingSlack = 1e-6
	end := func(span host.Span) float64 { return span.Start + span.Ms }
	open := []host.Span{{Name: unmarked, Ms: frame.Ms}}
	for _, span := range spans {
		span.Start = min(max(span.Start, 0), frame.Ms)
		for len(open) > 1 && end(open[len(open)-1]) <= span.Start+roundingSlack {
			open = open[:len(open)-1]
		}
		parent := open[len(open)-1]
		span.Ms = max(min(span.Ms, end(parent)-span.Start), 0)
		nested, open = append(nested, nestedSpan{span, parent.Name}), append(open, span)
	}
	return nested
}

// largest gives the largest span. Where that is the unmarked rest, it gives the largest function.
func (p parts) largest() (string, float64) {
	span, spanMs := largestOf(p.spans)
	if function, ms := largestOf(p.functions); span == unmarked && function != "" {
		return function, min(ms, spanMs)
	}
	return span, spanMs
}

func largestOf(times map[string]float64) (largest string, most float64) {
	most = math.Inf(-1)
	for name, ms := range times {
		if ms > most || ms == most && name < largest {
			largest, most = name, ms
		}
	}
	return largest, most
}

// lineup holds whatever was the largest part of a late frame.
type lineup struct {
	ms      map[string]float64
	records map[string]record
}

type record struct {
	frames   int
	frameMs  float64
	heaviest host.Sample
}

func (l *lineup) add(frame host.Frame, name string, ms float64) {
	if l.ms == nil {
		l.ms, l.records = map[string]float64{}, map[string]record{}
	}
	l.ms[name] += ms
	known := l.records[name]
	known.frames, known.frameMs = known.frames+1, known.frameMs+frame.Ms
	for _, sample := range frame.Samples {
		if len(sample.Stack) > 0 && sample.Stack[0] == name && sample.Ms > known.heaviest.Ms {
			known.heaviest = sample
		}
	}
	l.records[name] = known
}

func (l *lineup) culprit() *Culprit {
	if len(l.ms) == 0 {
		return nil
	}
	name, ms := largestOf(l.ms)
	known := l.records[name]
	culprit := &Culprit{Name: name, Callers: []string{}, Frames: known.frames, Ms: rounded(ms / float64(known.frames)), Share: rounded(ms / known.frameMs)}
	if stack := known.heaviest.Stack; len(stack) > 0 {
		culprit.Callers = stack[1:]
	}
	return culprit
}
