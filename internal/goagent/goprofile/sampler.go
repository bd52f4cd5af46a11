//go:build !js

package goprofile

import (
	"bytes"
	"context"
	"fmt"
	"path"
	"regexp"
	"runtime/debug"
	"runtime/pprof"
	"slices"
	"strconv"
	"strings"

	"example.com/framestep/internal/host"
	"github.com/google/pprof/profile"
)

// frameLabel is the label by which a sample names its frame. The goroutines that a frame starts inherit it.
const frameLabel = "framestep.frame"

// sampler is the runtime's CPU profiler, of which a process has one. A nil sampler takes no samples.
type sampler struct{ file bytes.Buffer }

func startSampler() (*sampler, error) {
	s := &sampler{}
	if err := pprof.StartCPUProfile(&s.file); err != nil {
		return nil, err
	}
	return s, nil
}

func (s *sampler) during(frame int, work func()) {
	if s == nil {
		work()
		return
	}
	pprof.Do(context.Background(), pprof.Labels(frameLabel, strconv.Itoa(frame)), func(context.Context) { work() })
}

// stop hands the samples out to frames.
func (s *sampler) stop(frames []host.Frame) error {
	if s == nil {
		return nil
	}
	pprof.StopCPUProfile()
	parsed, err := profile.Parse(&s.file)
	if err != nil {
		return err
	}
	background := map[string]float64{}
	for _, sample := range parsed.Sample {
		const nanoseconds = 1 // the index of that value
		ms := float64(sample.Value[nanoseconds]) / 1e6
		stack, isGoroutine := nameStack(sample)
		index, err := strconv.Atoi(strings.Join(sample.Label[frameLabel], ""))
		switch isInFrame := err == nil && index < len(frames); {
		case len(stack) == 0:
		case isGoroutine:
			background["goroutine "+stack[len(stack)-1]] += ms
		case isInFrame:
			frames[index].Samples = append(frames[index].Samples, host.Sample{Stack: stack, Ms: ms})
		}
	}
	// A sample has no time, and another goroutine outlives the frame whose label it has.
	for name, ms := range background {
		for i := range frames {
			frames[i].Threads = append(frames[i].Threads, host.Work{Name: name, Ms: ms / float64(len(frames))})
		}
	}
	return nil
}

// nameStack names the calls that are in the game's own code, from the innermost. It also tells whether they
// are those of a goroutine that the game has started.
func nameStack(sample *profile.Sample) (stack []string, isGoroutine bool) {
	const deepest = 60 // the runtime cuts off the start of a stack that is a little deeper
	var functions []*profile.Function
	for _, location := range sample.Location {
		for _, line := range location.Line {
			functions = append(functions, line.Function)
		}
	}
	end := slices.IndexFunc(functions, func(function *profile.Function) bool { return driver.MatchString(function.Name) })
	if end < 0 {
		end, isGoroutine = len(functions), len(sample.Location) < deepest
	}
	for _, function := range functions[:end] {
		if isOwn(function.Name) {
			name := strings.TrimPrefix(path.Base(function.Name), "main.")
			stack = append(stack, fmt.Sprintf("%s (%s:%d)", name, path.Base(function.Filename), function.StartLine))
		}
	}
	return stack, isGoroutine
}

var (
	// driver matches the functions that run a game.
	driver = regexp.MustCompile(`^example\.com/framestep(\.|/(gametest|internal/(goagent/goprofile|goagent/enginehost|wire))[./])`)
	// library matches the rest of what framestep puts into a game.
	library = regexp.MustCompile(`^example\.com/framestep/(engine|internal)[./]`)
)

var mainModule = func() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Path != "" {
		return info.Main.Path
	}
	return "main"
}()

func isOwn(function string) bool {
	isInModule := strings.HasPrefix(function, mainModule+"/") || strings.HasPrefix(function, mainModule+".")
	return strings.HasPrefix(function, "main.") || isInModule && !library.MatchString(function)
}
