package profile

import (
	"fmt"
	"math"
	"slices"

	"example.com/framestep/internal/host"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// event is one of the Trace Event Format. Its times are whole µs, so that what nests still does when rounded.
type event struct {
	Name     string            `json:"name"`
	Phase    string            `json:"ph"`
	Start    int64             `json:"ts"`
	Duration int64             `json:"dur"`
	Process  int               `json:"pid"`
	Track    int               `json:"tid"`
	Args     map[string]string `json:"args,omitempty"`
}

type trace struct {
	events []event
	tracks map[string]int
	end    float64 // of all that is in it
}

// Trace gives a file in Chrome's Trace Event Format. A frame starts one budget after the last, or when
// that is done. Samples have no order within a frame, so they are stacked as a flame graph.
func Trace(timings host.Timings, budget float64) ([]byte, error) {
	t := trace{tracks: map[string]int{}}
	start := 0.0
	for _, frame := range timings.Frames {
		name := "frame"
		if frame.Ms > budget {
			name = "late frame"
		}
		t.add("frames", name, start, frame.Ms)
		t.events[len(t.events)-1].Args = map[string]string{"tick": fmt.Sprint(frame.Tick)}
		for _, span := range nest(frame) {
			t.add("frames", span.Name, start+span.Start, span.Ms)
		}
		t.addFlames(frame.Samples, 1, start)
		t.addInTurn("other threads", frame.Threads, start)
		t.addInTurn("render targets", frame.Targets, start)
		start = max(start+budget, t.end)
	}
	return json.Marshal(map[string]any{"traceEvents": t.events, "displayTimeUnit": "ms", "metadata": map[string]int{"framestepVersion": 1}},
		json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
}

func (t *trace) add(track, name string, start, ms float64) {
	if t.tracks[track] == 0 {
		t.tracks[track] = len(t.tracks) + 1
		t.events = append(t.events, event{Name: "thread_name", Phase: "M", Process: 1, Track: t.tracks[track], Args: map[string]string{"name": track}})
	}
	micro := func(ms float64) int64 { return int64(math.Round(ms * 1000)) }
	t.events = append(t.events, event{Name: name, Phase: "X", Start: micro(start), Duration: micro(start+ms) - micro(start), Process: 1, Track: t.tracks[track]})
	t.end = max(t.end, start+ms)
}

func (t *trace) addInTurn(track string, work []host.Work, start float64) {
	for _, item := range work {
		t.add(track, item.Name, start, item.Ms)
		start += item.Ms
	}
}

// addFlames adds the functions that are depth calls from the bottom of the stacks, each under what it calls.
func (t *trace) addFlames(samples []host.Sample, depth int, start float64) {
	var names []string
	groups := map[string][]host.Sample{}
	for _, sample := range samples {
		if len(sample.Stack) >= depth {
			name := sample.Stack[len(sample.Stack)-depth]
			names, groups[name] = append(names, name), append(groups[name], sample)
		}
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		ms := 0.0
		for _, sample := range groups[name] {
			ms += math.Round(sample.Ms*1000) / 1000
		}
		t.add("sampled functions", name, start, ms)
		t.addFlames(groups[name], depth+1, start)
		start += ms
	}
}
