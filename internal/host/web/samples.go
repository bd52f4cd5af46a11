package web

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"

	"example.com/framestep/internal/host"
	"example.com/framestep/internal/host/web/site"
)

// cpuProfile is Profiler.Profile of the DevTools protocol. Its times are in µs.
type cpuProfile struct {
	Nodes []struct {
		ID       int       `json:"id"`
		Function callFrame `json:"callFrame"`
		Children []int     `json:"children"`
	} `json:"nodes"`
	Start   float64   `json:"startTime"`
	Samples []int     `json:"samples"`
	Deltas  []float64 `json:"timeDeltas"`
}

type callFrame struct {
	Name   string `json:"functionName"`
	URL    string `json:"url"`
	Line   int    `json:"lineNumber"` // this and the column count from 0
	Column int    `json:"columnNumber"`
}

// sampleReader hands out a profile's samples in order of time.
type sampleReader struct {
	site      *site.Site
	functions map[int]callFrame
	callers   map[int]int
	stacks    map[int][]string
	nodes     []int
	times     []float64 // on the page's real clock; a sample lasts until the next
}

func newSampleReader(profile cpuProfile, originMs float64, served *site.Site) *sampleReader {
	r := &sampleReader{site: served, functions: map[int]callFrame{}, callers: map[int]int{}, stacks: map[int][]string{}, nodes: profile.Samples}
	for _, node := range profile.Nodes {
		r.functions[node.ID] = node.Function
		for _, child := range node.Children {
			r.callers[child] = node.ID
		}
	}
	at := profile.Start/1000 - originMs
	for _, delta := range profile.Deltas {
		at += delta / 1000
		r.times = append(r.times, at)
	}
	return r
}

// within sums the samples in stretches, which are pairs of a start and an end, later than those of the last call.
func (r *sampleReader) within(stretches []float64) (samples []host.Sample) {
	sums := map[int]float64{}
	for stretch := range slices.Chunk(stretches, 2) {
		for ; len(r.times) > 1 && r.times[0] < stretch[1]; r.times, r.nodes = r.times[1:], r.nodes[1:] {
			if ms := min(r.times[1], stretch[1]) - max(r.times[0], stretch[0]); ms > 0 {
				sums[r.nodes[0]] += ms
			}
			if r.times[1] > stretch[1] {
				break
			}
		}
	}
	for _, node := range slices.Sorted(maps.Keys(sums)) {
		samples = append(samples, host.Sample{Stack: r.stack(node), Ms: sums[node]})
	}
	return samples
}

func (r *sampleReader) stack(node int) []string {
	if r.stacks[node] == nil {
		var calls []callFrame
		for id := node; id != 0; id = r.callers[id] {
			calls = append(calls, r.functions[id])
		}
		r.stacks[node] = nameStack(calls, r.site)
	}
	return r.stacks[node]
}

func stackOfTrace(trace string, served *site.Site) []string {
	var calls []callFrame
	for _, frame := range stackFrame.FindAllStringSubmatch(trace, -1) {
		line, _ := strconv.Atoi(frame[3])
		column, _ := strconv.Atoi(frame[4])
		calls = append(calls, callFrame{Name: frame[1], URL: frame[2], Line: line - 1, Column: column - 1})
	}
	return nameStack(calls, served)
}

const deepestStack = 32

var libraryFile = regexp.MustCompile(`(^|/)node_modules/|\.min\.js$`)

// nameStack names the calls that are in the page's scripts. It starts at the innermost of the game's
// own, if there is one, since that is the one to change.
func nameStack(calls []callFrame, served *site.Site) []string {
	var names []string
	firstOwn := -1
	for _, call := range calls {
		if call.URL == "" || call.URL == agentURL {
			continue
		}
		file, line, _ := served.Locate(call.URL, call.Line+1, call.Column+1)
		if firstOwn < 0 && !libraryFile.MatchString(file) {
			firstOwn = len(names)
		}
		names = append(names, fmt.Sprintf("%s (%s:%d)", cmp.Or(call.Name, "anonymous"), file, line))
	}
	switch names = names[max(firstOwn, 0):]; {
	case len(names) > 0:
		return names[:min(len(names), deepestStack)]
	case len(calls) > 0 && calls[0].Name == "(garbage collector)":
		return []string{calls[0].Name}
	}
	return []string{"(browser)"}
}
