package web

import (
	"cmp"
	"context"
	"fmt"

	"example.com/framestep/internal/host"
	"example.com/framestep/internal/host/web/cdp"
)

// departure is Departure of page/window/navigation.ts.
type departure struct {
	URL      string `json:"url"`
	IsReload bool   `json:"isReload"`
}

// mostRedirects is how often in a row a page may leave for another while it loads.
const mostRedirects = 20

// navigate loads a page, and any that it leaves for while it loads. The tick and the date carry on.
func (p *page) navigate(ctx context.Context, to departure) error {
	for range mostRedirects {
		if allowed, reason := p.site.Allows(to.URL); !allowed && !to.IsReload && p.loads > 0 {
			p.emit("asset", p.tick, assetData{Path: to.URL, Reason: reason})
			return nil
		}
		if err := p.load(ctx, to); err != nil {
			return err
		}
		reply, err := p.run(ctx, []agentOp{{Op: host.Op{Kind: "boot"}}})
		if err != nil {
			return err
		}
		if problem := reply.Results[0].Error; problem != "" {
			return fmt.Errorf("the expose option failed with %s", problem)
		}
		if err := cdp.Unmarshal(reply.Results[0].Value, &p.agent.Hz); err != nil || !(p.agent.Hz > 0) {
			return fmt.Errorf("the page exposes hz as %s. It must be a number above 0", reply.Results[0].Value)
		}
		if reply.Departure == nil {
			p.agent.IsRateOpen = false
			return nil
		}
		to = *reply.Departure
	}
	return fmt.Errorf("at tick %d the page left for another %d times while it loaded, last for %s", p.tick, mostRedirects, to.URL)
}

// load starts to load a page, and returns when the agent is in it.
func (p *page) load(ctx context.Context, to departure) error {
	p.agent.Tick, p.agent.Stream = p.tick, fmt.Sprintf("%d/page%d", p.config.Seed, p.loads)
	if p.loads++; p.loads > 1 {
		p.agent.Storage = nil
		p.tab.Send("Page.removeScriptToEvaluateOnNewDocument", cdp.Params{"identifier": p.script})
	}
	source, err := agentScript(p.agent)
	if err != nil {
		return err
	}
	var added struct {
		Identifier string `json:"identifier"`
	}
	if err := p.wait(ctx, p.tab.Send("Page.addScriptToEvaluateOnNewDocument", cdp.Params{"source": source}), &added); err != nil {
		return err
	}
	p.script = added.Identifier
	for _, call := range p.settings {
		if err := p.wait(ctx, call, nil); err != nil {
			return err
		}
	}

	committed := p.requests.expectPage()
	var outcome struct {
		Error string `json:"errorText"`
	}
	method, params := "Page.navigate", cdp.Params{"url": to.URL}
	if to.IsReload {
		method, params = "Page.reload", nil
	}
	if err := p.wait(ctx, p.tab.Send(method, params), &outcome); err != nil {
		return err
	}
	if err := p.requests.pageProblem(outcome.Error); err != nil && p.loads == 1 || outcome.Error != "" {
		return err
	}
	if err := p.watch(ctx, committed); err != nil {
		return err
	}
	var entry evaluation[struct{}]
	err = p.wait(ctx, p.tab.Send("Runtime.evaluate", cdp.Params{"expression": "__framestep"}), &entry)
	p.entry = entry.Result.Object
	return cmp.Or(err, entry.err())
}
