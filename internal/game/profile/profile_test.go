package profile

import (
	"math"
	"strings"
	"testing"

	"example.com/framestep/internal/host"
	"github.com/go-json-experiment/json"
	"pgregory.net/rapid"
)

// frames gives 30 frames of 10 ms, 8 of them in "physics", of which change then alters the last.
func frames(change func(last *host.Frame)) host.Timings {
	var timings host.Timings
	for tick := 1; tick <= 30; tick++ {
		timings.Frames = append(timings.Frames, host.Frame{Tick: tick, Ms: 10, Spans: []host.Span{{Name: "physics", Ms: 8}}})
	}
	change(&timings.Frames[29])
	return timings
}

func TestVerdict(t *testing.T) {
	for _, tc := range []struct {
		name   string
		change func(*host.Frame)
		want   string
	}{
		{"none late", func(*host.Frame) {}, "0 of 30 frames took over 16.0 ms; the longest took 10.0 ms"},
		{"a rare span, not the busiest", func(f *host.Frame) {
			f.Ms, f.Spans = 40, append(f.Spans, host.Span{Name: "paths", Start: 8, Ms: 30})
		}, "1 of 30 frames took over 16.0 ms; paths was the largest in 1 of them, 30.0 ms of 40.0 ms (75%)"},
		{"the inner span, not the one round it", func(f *host.Frame) {
			f.Ms, f.Spans = 40, []host.Span{{Name: "paths", Start: 5, Ms: 30}, {Name: "update", Ms: 40}}
		}, "1 of 30 frames took over 16.0 ms; paths was the largest in 1 of them, 30.0 ms of 40.0 ms (75%)"},
		{"a function outside the spans", func(f *host.Frame) {
			f.Ms, f.Samples = 40, []host.Sample{{Stack: []string{"save", "update"}, Ms: 20}}
		}, "1 of 30 frames took over 16.0 ms; save was the largest in 1 of them, 20.0 ms of 40.0 ms (50%)"},
		{"nothing to name", func(f *host.Frame) { f.Ms = 40 },
			"1 of 30 frames took over 16.0 ms; no span or function explains them: the unmarked rest was the largest in 1 of them, 32.0 ms of 40.0 ms (80%)"},
		{"the largest is as ever", func(f *host.Frame) {
			f.Ms, f.Spans = 17, append(f.Spans, host.Span{Name: "paths", Start: 8, Ms: 7})
		}, "1 of 30 frames took over 16.0 ms; physics was the largest in 1 of them, 8.0 ms of 17.0 ms (47%), but paths grew the most, by 7.0 ms"},
		{"another thread", func(f *host.Frame) { f.Threads = []host.Work{{Name: "worker", Ms: 90}} },
			"0 of 30 frames took over 16.0 ms; the longest took 10.0 ms"},
		{"slow drawing", func(f *host.Frame) { f.Targets = []host.Work{{Name: "shadows", Ms: 90}} },
			"0 of 30 frames took over 16.0 ms; the longest took 10.0 ms. Apart from that, drawing took over the budget in 1"},
		{"a name of two lines", func(f *host.Frame) { f.Ms, f.Spans = 40, []host.Span{{Name: "a\nb", Ms: 40}} },
			"1 of 30 frames took over 16.0 ms; a b was the largest in 1 of them, 40.0 ms of 40.0 ms (100%)"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			text := Analyze(frames(tc.change), 16, "trace.json").Text
			if got := text[strings.LastIndexByte(text, '\n')+1:]; got != tc.want {
				t.Errorf("the last line is\n%s\nwant\n%s", got, tc.want)
			}
		})
	}
}

var anyFrame = rapid.Custom(func(t *rapid.T) host.Frame {
	ms, name := rapid.Float64Range(0, 50), rapid.SampledFrom([]string{"a", "b", "c"})
	span := rapid.Custom(func(t *rapid.T) host.Span {
		return host.Span{Name: name.Draw(t, "name"), Start: ms.Draw(t, "start") - 5, Ms: ms.Draw(t, "ms")}
	})
	sample := rapid.Custom(func(t *rapid.T) host.Sample {
		return host.Sample{Stack: rapid.SliceOfN(name, 0, 3).Draw(t, "stack"), Ms: ms.Draw(t, "ms")}
	})
	return host.Frame{Ms: ms.Draw(t, "ms"), Spans: rapid.SliceOf(span).Draw(t, "spans"), Samples: rapid.SliceOf(sample).Draw(t, "samples")}
})

func TestSpansAddUpToTheirFrame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		frame, sum := anyFrame.Draw(t, "frame"), 0.0
		for name, ms := range split(frame).spans {
			if sum += ms; ms < -1e-4 {
				t.Errorf("%s took %v ms", name, ms)
			}
		}
		if math.Abs(sum-frame.Ms) > 1e-6 {
			t.Errorf("the spans take %v ms, and the frame %v", sum, frame.Ms)
		}
	})
}

// Perfetto drops a slice that overlaps another of its track without lying inside it.
func TestSlicesOfATraceNest(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		file, err := Trace(host.Timings{Frames: rapid.SliceOfN(anyFrame, 1, 4).Draw(t, "frames")}, 1000.0/60)
		var parsed struct {
			Events []event `json:"traceEvents"`
		}
		if err != nil || json.Unmarshal(file, &parsed) != nil {
			t.Fatalf("the trace is %s (%v)", file, err)
		}
		for _, a := range parsed.Events {
			for _, b := range parsed.Events {
				if a.Track == b.Track && a.Start < b.Start && b.Start < a.Start+a.Duration && a.Start+a.Duration < b.Start+b.Duration {
					t.Fatalf("%+v and %+v overlap", a, b)
				}
			}
		}
	})
}
