package web

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"example.com/framestep/internal/host"
	"example.com/framestep/internal/host/limits"
	"example.com/framestep/internal/host/web/cdp"
	"example.com/framestep/internal/host/web/chromium"
	"example.com/framestep/internal/verdict"
)

// mostDrawingStalls is for how many stalls in a row a page may wait for its drawing.
const mostDrawingStalls = 8

func explainDeath(death chromium.Death) error {
	switch death {
	case chromium.KilledFromOutside:
		return limits.KilledFromOutside("the page")
	case chromium.PassedMemoryLimit:
		return limits.PassedMemory()
	default:
		return verdict.Mark(host.ErrTickUnknown,
			errors.New("the game crashed its page, most likely by running out of memory. Look for something that grows without end"))
	}
}

// wait waits for the answer to a command that the page itself may have to work for.
func (p *page) wait(ctx context.Context, call *cdp.Call, result any) error {
	if err := p.watch(ctx, call.Done()); err != nil {
		return err
	}
	err := call.Wait(ctx, result)
	if err != nil && ctx.Err() == nil {
		// A command fails a moment before the news that its page has died.
		select {
		case <-p.life.Done():
			return context.Cause(p.life)
		case <-p.browser.Conn.Closed():
			err = cdp.ErrClosed
		case <-time.After(time.Second):
		}
	}
	return p.browser.Explain(ctx, err)
}

// watch waits for done. Real time alone never fails the game: only the CPU that it burns does.
func (p *page) watch(ctx context.Context, done <-chan struct{}) error {
	if done == nil {
		return nil
	}
	checks := time.NewTicker(limits.Interval)
	defer checks.Stop()
	usage := cpuUsage{meter: limits.Meter{Limit: p.cpuLimit}}
	for {
		select {
		case <-done:
			return nil
		case <-p.life.Done():
			return context.Cause(p.life)
		case <-p.browser.Conn.Closed():
			return p.browser.Explain(ctx, cdp.ErrClosed)
		case <-ctx.Done():
			return p.browser.Explain(ctx, ctx.Err())
		case <-checks.C:
			if err := p.check(ctx, &usage); err != nil {
				p.end(err) // stopping a hung script may also bring an answer, which must not count
				return context.Cause(p.life)
			}
		}
	}
}

// Hurry implements host.Hurried.
func (p *page) Hurry(seconds float64) { p.cpuLimit = seconds }

// mostWorkerStalls is for how many stretches of limits.Patience a worker whose CPU time is unknown may keep the browser busy.
const mostWorkerStalls = 3

// cpuUsage follows a page's CPU time while a command is unanswered.
type cpuUsage struct {
	asking *cdp.Call
	meter  limits.Meter
	stalls int
	// omitsWorkers is true in the sandbox on Linux, where a page can read only the clock of its main thread.
	omitsWorkers bool
}

func (p *page) check(ctx context.Context, usage *cpuUsage) error {
	if usage.asking == nil {
		// The browser answers this even in the middle of a script.
		usage.asking = p.tab.Send("Performance.getMetrics", nil)
	}
	select {
	case <-usage.asking.Done():
		cpu := metric(ctx, usage.asking, "ProcessTime")
		if usage.omitsWorkers = cpu == 0; usage.omitsWorkers {
			cpu = metric(ctx, usage.asking, "ThreadTime")
		}
		usage.asking = p.tab.Send("Performance.getMetrics", nil)
		if usage.meter.IsHung(cpu) {
			return p.reportHang(ctx)
		}
	default:
	}
	if !usage.meter.IsStalled(time.Now()) {
		return nil
	}
	usage.stalls++
	return p.reportStall(ctx, usage)
}

// metric gives a number from the answer to Performance.getMetrics, in seconds.
func metric(ctx context.Context, call *cdp.Call, name string) float64 {
	var answer struct {
		Metrics []struct {
			Name  string  `json:"name"`
			Value float64 `json:"value"`
		} `json:"metrics"`
	}
	_ = call.Wait(ctx, &answer) // with no answer, it has used none that can be seen
	for _, metric := range answer.Metrics {
		if metric.Name == name {
			return metric.Value
		}
	}
	return 0
}

// progress is what the entry of that name in page/main.ts gives.
type progress struct {
	Tick       int      `json:"tick"`
	WaitingFor []string `json:"waitingFor"`
	Worker     string   `json:"worker"`
}

func (p *page) reportHang(ctx context.Context) error {
	// The game may be back in its loop as soon as it has been stopped, so it is asked until it answers.
	var at evaluation[progress]
	wasInScript := false
	for deadline := time.Now().Add(chromium.Patience); time.Now().Before(deadline) && ctx.Err() == nil; {
		brief, cancel := context.WithTimeout(ctx, time.Second)
		err := p.askProgress().Wait(brief, &at)
		cancel()
		if err == nil && at.Thrown == nil {
			p.tick = at.Result.Value.Tick
			break
		}
		wasInScript = true
		p.tab.Send("Runtime.terminateExecution", nil)
	}
	if worker := at.Result.Value.Worker; worker != "" {
		return limits.Hung(p.tick, "the worker "+p.site.Name(worker))
	}
	if urls := p.requests.unanswered(); len(urls) > 0 && !wasInScript {
		return neverEnded(urls) // the CPU was the browser's, showing a page that waits
	}
	return limits.Hung(p.tick, "the game")
}

func (p *page) askProgress() *cdp.Call {
	return p.sendExpression(fmt.Sprintf("globalThis.__framestep?.progress() ?? { tick: %d }", p.tick))
}

func neverEnded(names []string) error {
	return verdict.Inconclusivef("the page is still waiting for %s. Check that it answers, or serve it from disk with the routes option",
		strings.Join(names, ", "))
}

// reportStall says what an idle page is waiting for. It gives nil if that is the browser's own work.
func (p *page) reportStall(ctx context.Context, usage *cpuUsage) error {
	if urls := p.requests.unanswered(); len(urls) > 0 {
		return neverEnded(urls)
	}
	if usage.stalls < mostDrawingStalls && p.browser.IsDrawing(ctx) {
		return nil
	}
	var at evaluation[progress]
	if err := p.browser.Await(ctx, p.askProgress(), &at); err != nil {
		return err
	}
	switch at := at.Result.Value; {
	case at.Worker != "" && usage.omitsWorkers && p.browser.IsComputing(ctx):
		if usage.stalls < mostWorkerStalls {
			return nil
		}
		p.tick = at.Tick
		return limits.Hung(p.tick, "the worker "+p.site.Name(at.Worker))
	case at.Worker != "":
		p.tick = at.Tick
		return limits.Deadlocked(p.tick, "the worker "+p.site.Name(at.Worker))
	case len(at.WaitingFor) > 0:
		return neverEnded(at.WaitingFor)
	}
	return p.browser.GiveUp()
}
