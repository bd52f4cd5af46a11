// Package profile says where the time of late frames went.
package profile

import (
	"cmp"
	"maps"
	"math"
	"regexp"
	"slices"

	"example.com/framestep/internal/host"
)

// Profile is where the real time of some frames went. All times are in ms.
type Profile struct {
	// Budget is the time over which a frame is late.
	Budget float64 `json:"budget"`
	// Late is how many frames were.
	Late int `json:"late"`
	// Median is the time of the middle frame.
	Median float64 `json:"median"`
	// Worst is the time of the longest frame.
	Worst float64 `json:"worst"`
	// Culprit is what was largest inside the late frames, or null if none was late.
	Culprit *Culprit `json:"culprit"`
	// Frames has one entry for each tick.
	Frames []FrameTime `json:"frames"`
	// Spans are the game's own marks, each without those inside it. Names in brackets are not the game's.
	Spans []Cost `json:"spans"`
	// Functions are sampled. Each includes what it calls outside the game's own code.
	Functions []Cost `json:"functions"`
	// Threads is the work of other threads, which makes no frame late.
	Threads []Cost `json:"threads"`
	// Targets is the cost of drawing to each canvas and WebGL framebuffer, which makes no frame late.
	Targets []Cost `json:"targets"`
	// GPU is what drew the targets, or null if that is not known.
	GPU *GPU `json:"gpu"`
	// Trace is the path of a file that https://ui.perfetto.dev opens.
	Trace string `json:"trace"`
	// Verdict says how many frames were late, and why.
	Verdict string `json:"verdict"`
	// Text is all of this as a report, whose last line is the verdict.
	Text string `json:"text"`

	notes []string
}

// FrameTime is the real time of one tick.
type FrameTime struct {
	// Tick is its number.
	Tick int `json:"tick"`
	// Ms is how long it kept the game's main thread busy.
	Ms float64 `json:"ms"`
	// Late tells whether that is over the budget.
	Late bool `json:"late"`
	// Largest names the span that took most of it, or the function if no span did.
	Largest string `json:"largest"`
}

// Cost is the time of one span, function, thread or render target, in ms a frame.
type Cost struct {
	// Name says which. That of a function ends with its file and line.
	Name string `json:"name"`
	// Mean is over all frames.
	Mean float64 `json:"mean"`
	// Worst is the most in one frame.
	Worst float64 `json:"worst"`
	// InLate is the mean over the late frames.
	InLate float64 `json:"inLate"`
}

// Culprit is the span or function that was largest inside the late frames.
type Culprit struct {
	// Name says which.
	Name string `json:"name"`
	// Callers are those of a function, the nearest first.
	Callers []string `json:"callers"`
	// Frames is in how many late frames it was the largest.
	Frames int `json:"frames"`
	// Ms is its mean time in those.
	Ms float64 `json:"ms"`
	// Share is its part of their time, from 0 to 1.
	Share float64 `json:"share"`
}

// GPU is what draws.
type GPU struct {
	// Name is as its driver gives it.
	Name string `json:"name"`
	// Software tells that it is the CPU, so that a player's costs will differ.
	Software bool `json:"software"`
}

var softwareRenderer = regexp.MustCompile(`(?i)swiftshader|llvmpipe|softpipe|software|basic render`)

// Analyze sums up timings, which has at least one frame. trace is the path of their trace.
func Analyze(timings host.Timings, budget float64, trace string) Profile {
	p := Profile{Budget: rounded(budget), Trace: trace, notes: timings.Notes}
	spans, functions, threads, targets := ledger{}, ledger{}, ledger{}, ledger{}
	var suspects lineup
	var lengths []float64
	for _, frame := range timings.Frames {
		isLate, parts := frame.Ms > budget, split(frame)
		spans.add(parts.spans, isLate)
		functions.add(parts.functions, isLate)
		threads.add(sumByName(frame.Threads), isLate)
		targets.add(sumByName(frame.Targets), isLate)
		largest, ms := parts.largest()
		if isLate {
			p.Late++
			suspects.add(frame, largest, ms)
		}
		p.Frames = append(p.Frames, FrameTime{Tick: frame.Tick, Ms: rounded(frame.Ms), Late: isLate, Largest: largest})
		lengths = append(lengths, rounded(frame.Ms))
	}
	slices.Sort(lengths)
	frames := len(lengths)
	p.Median, p.Worst, p.Culprit = lengths[frames/2], lengths[frames-1], suspects.culprit()
	p.Spans, p.Functions = spans.costs(frames, p.Late), functions.costs(frames, p.Late)
	p.Threads, p.Targets = threads.costs(frames, p.Late), targets.costs(frames, p.Late)
	if len(p.Targets) > 0 && timings.Renderer != "" {
		p.GPU = &GPU{Name: timings.Renderer, Software: softwareRenderer.MatchString(timings.Renderer)}
	}
	p.Verdict = p.verdict() + p.drawingVerdict(timings.Frames)
	p.Text = p.text()
	return p
}

func rounded(ms float64) float64 { return math.Round(ms*1000) / 1000 }

func sumByName(work []host.Work) map[string]float64 {
	sums := map[string]float64{}
	for _, item := range work {
		sums[item.Name] += item.Ms
	}
	return sums
}

// ledger adds up times by name.
type ledger map[string]account

type account struct{ total, worst, inLate float64 }

func (l ledger) add(frame map[string]float64, isLate bool) {
	for name, ms := range frame {
		sums := l[name]
		sums.total, sums.worst = sums.total+ms, max(sums.worst, ms)
		if isLate {
			sums.inLate += ms
		}
		l[name] = sums
	}
}

// costs lists the largest in the late frames first, and then the largest on the whole.
func (l ledger) costs(frames, late int) []Cost {
	costs := []Cost{}
	for _, name := range slices.Sorted(maps.Keys(l)) {
		sums := l[name]
		costs = append(costs, Cost{name, rounded(sums.total / float64(frames)), rounded(sums.worst), rounded(sums.inLate / float64(max(late, 1)))})
	}
	slices.SortStableFunc(costs, func(a, b Cost) int { return cmp.Or(cmp.Compare(b.InLate, a.InLate), cmp.Compare(b.Mean, a.Mean)) })
	return costs
}
