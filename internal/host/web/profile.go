package web

import (
	"cmp"
	"context"
	"slices"

	"example.com/framestep/internal/host"
	"example.com/framestep/internal/host/web/cdp"
)

const sampleMicroseconds = 500

// agentFrame is Frame of page/profile/stopwatch.ts.
type agentFrame struct {
	host.Frame `json:",inline"`
	Stretches  []float64 `json:"stretches"`
	Spins      []struct {
		Stack string  `json:"stack"`
		Ms    float64 `json:"ms"`
	} `json:"spins"`
}

// profile carries out StartProfile or StopProfile.
func (p *page) profile(ctx context.Context, kind host.Kind) (result host.Result, err error) {
	if kind == host.StartProfile {
		p.timings = &host.Timings{}
		return result, p.startTiming(ctx)
	}
	if err = p.stopTiming(ctx); err == nil {
		result.Value, err = cdp.Marshal(p.timings)
	}
	p.timings = nil
	return result, err
}

// startTiming starts to time the present page, if a profile is under way.
func (p *page) startTiming(ctx context.Context) error {
	if p.timings == nil {
		return nil
	}
	p.tab.Send("Profiler.enable", nil)
	p.tab.Send("Profiler.setSamplingInterval", cdp.Params{"interval": sampleMicroseconds})
	p.tab.Send("Profiler.start", nil)
	var started evaluation[any]
	return cmp.Or(p.wait(ctx, p.sendExpression("__framestep.startProfile()"), &started), started.err())
}

// stopTiming takes over the frames of the present page, if a profile is under way.
func (p *page) stopTiming(ctx context.Context) error {
	if p.timings == nil {
		return nil
	}
	var sampled struct {
		Profile cpuProfile `json:"profile"`
	}
	var stopped evaluation[string]
	if err := cmp.Or(
		p.wait(ctx, p.tab.Send("Profiler.stop", nil), &sampled),
		p.wait(ctx, p.tab.Send("Profiler.disable", nil), nil),
		p.wait(ctx, p.sendExpression("__framestep.stopProfile()"), &stopped),
		stopped.err(),
	); err != nil {
		return err
	}
	var measured struct {
		Frames   []agentFrame `json:"frames"`
		Renderer string       `json:"renderer"`
	}
	if err := cdp.Unmarshal([]byte(stopped.Result.Value), &measured); err != nil {
		return err
	}
	origin := 1000 * metric(ctx, p.tab.Send("Performance.getMetrics", nil), "NavigationStart")
	samples := newSampleReader(sampled.Profile, origin, p.site)
	for _, frame := range measured.Frames {
		frame.Samples = samples.within(frame.Stretches)
		p.addFrame(frame)
	}
	if p.timings.Renderer = cmp.Or(measured.Renderer, p.timings.Renderer); p.timings.Renderer == "" && !p.options.GPU {
		p.timings.Renderer = "Chromium's software canvas"
	}
	return nil
}

func (p *page) addFrame(frame agentFrame) {
	const spinNote = "The game reads its clock in a loop. The time that it waited for counts as the frame's."
	for _, spin := range frame.Spins {
		frame.Samples = append(frame.Samples, host.Sample{Stack: stackOfTrace(spin.Stack, p.site), Ms: spin.Ms})
		if !slices.Contains(p.timings.Notes, spinNote) {
			p.timings.Notes = append(p.timings.Notes, spinNote)
		}
	}
	for i, thread := range frame.Threads {
		frame.Threads[i].Name = "worker " + p.site.Name(thread.Name)
	}
	p.timings.Frames = append(p.timings.Frames, frame.Frame)
}
