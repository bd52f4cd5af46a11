package web

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"example.com/framestep/internal/host"
	"example.com/framestep/internal/host/web/cdp"
	"example.com/framestep/internal/media/picture"
	"example.com/framestep/internal/verdict"
)

// agentOp is Op of page/ops.ts.
type agentOp struct {
	host.Op `json:",inline"`
	Page    *agentInput `json:"page,omitzero"`
}

// agentReply is what run of page/ops.ts gives.
type agentReply struct {
	Tick         int           `json:"tick"`
	Done         int           `json:"done"` // how many of the ops
	Results      []agentResult `json:"results"`
	Events       []host.Event  `json:"events"`
	Claimed      []string      `json:"claimed"`
	Fit          fit           `json:"fit"`
	Locked       bool          `json:"locked"`
	Lagging      bool          `json:"lagging"`
	LostContext  bool          `json:"lostContext"`
	RefreshHover bool          `json:"refreshHover"`
	Departure    *departure    `json:"departure"`
}

type agentResult struct {
	host.Result `json:",inline"`
	Stack       string `json:"stack"`
}

func (p *page) Do(ctx context.Context, ops []host.Op) (host.Reply, error) {
	if p.config.Headed {
		ops = append(slices.Clip(ops), host.Op{Kind: "look"}) // a person is looking
	}
	results, err := p.do(ctx, ops)
	reply := host.Reply{Tick: p.tick, Results: results, Events: p.events}
	p.events = nil
	return reply, err
}

// do hands ops to the agent, as many at a time as need nothing of the browser in between.
func (p *page) do(ctx context.Context, ops []host.Op) ([]host.Result, error) {
	var results []host.Result
	var queue []agentOp
	flush := func() error {
		flushed, err := p.runAll(ctx, queue)
		results, queue = append(results, flushed...), nil
		return err
	}
	for _, op := range ops {
		isProfile := op.Kind == host.StartProfile || op.Kind == host.StopProfile
		if op.Kind != host.Send && op.Kind != host.Reload && !isProfile {
			queue = append(queue, agentOp{Op: op})
			continue
		}
		if err := flush(); err != nil {
			return nil, err
		}
		if isProfile {
			result, err := p.profile(ctx, op.Kind)
			if err != nil {
				return nil, err
			}
			results = append(results, result)
			continue
		}
		if op.Kind == host.Reload {
			if err := p.navigate(ctx, departure{IsReload: true}); err != nil {
				return nil, err
			}
			continue
		}
		if p.lagging && op.Input.Kind != host.Key { // the browser must know what is under the mouse
			if _, err := p.run(ctx, []agentOp{{Op: host.Op{Kind: "catchUp"}}}); err != nil {
				return nil, err
			}
		}
		followUp, err := p.sendInput(ctx, *op.Input)
		if err != nil {
			return nil, err
		}
		queue = append(queue, followUp)
	}
	err := flush()
	return results, err
}

// runAll carries out ops, and whatever the agent stops for on the way.
func (p *page) runAll(ctx context.Context, ops []agentOp) ([]host.Result, error) {
	var results []host.Result
	for len(ops) > 0 {
		if p.config.StopOnError && p.hasThrown() {
			ops = slices.DeleteFunc(ops, func(op agentOp) bool { return op.Kind == host.Step })
		}
		reply, err := p.run(ctx, ops)
		if err != nil {
			return nil, err
		}
		for _, result := range reply.Results {
			if _, stack := p.locate(result.Stack); stack != "" {
				result.Error += "\n" + stack
			}
			results = append(results, result.Result)
		}
		ops = ops[reply.Done:]
		switch {
		case reply.Departure != nil:
			err = cmp.Or(p.stopTiming(ctx), p.navigate(ctx, *reply.Departure), p.startTiming(ctx))
		case reply.RefreshHover:
			err = p.moveMouse(ctx)
			ops = slices.Insert(ops, 0, inputOp(agentInput{Kind: "refreshed"}))
		}
		if err != nil {
			return nil, err
		}
	}
	return results, nil
}

func (p *page) hasThrown() bool {
	return slices.ContainsFunc(p.events, func(event host.Event) bool { return event.Kind == "error" })
}

// run is one round trip to the agent.
func (p *page) run(ctx context.Context, ops []agentOp) (agentReply, error) {
	var reply agentReply
	text, err := cdp.Marshal(ops)
	if err != nil {
		return reply, err
	}
	var outcome evaluation[any]
	call := p.tab.Send("Runtime.callFunctionOn", cdp.Params{
		"objectId": p.entry, "functionDeclaration": "function (ops) { return this.run(ops) }",
		"arguments": []cdp.Params{{"value": string(text)}}, "awaitPromise": true, "returnByValue": true,
	})
	if err := cmp.Or(p.wait(ctx, call, &outcome), outcome.err()); err != nil {
		return reply, err
	}
	answer, _ := outcome.Result.Value.(string)
	if err := cdp.Unmarshal([]byte(answer), &reply); err != nil {
		return reply, fmt.Errorf("the page has broken what framestep needs to talk to it: %w", err)
	}
	p.tick, p.devices.fit, p.devices.locked = reply.Tick, reply.Fit, reply.Locked
	p.lagging = reply.Lagging
	if reply.LostContext {
		if err := p.browser.CheckDrawing(ctx); err != nil {
			return reply, err
		}
	}
	if err := p.watch(ctx, p.requests.quiet()); err != nil {
		return reply, err
	}
	p.logEvents(reply)
	return reply, context.Cause(p.life)
}

type evaluation[T any] struct {
	Result struct {
		Value  T      `json:"value"`
		Object string `json:"objectId"`
	} `json:"result"`
	Thrown *struct {
		Exception struct {
			Description string `json:"description"`
		} `json:"exception"`
	} `json:"exceptionDetails"`
}

func (p *page) sendExpression(expression string) *cdp.Call {
	return p.tab.Send("Runtime.evaluate", cdp.Params{"expression": expression, "awaitPromise": true, "returnByValue": true})
}

func (e *evaluation[T]) err() error {
	if e.Thrown != nil {
		return verdict.Inconclusivef("framestep's agent failed in the page: %s", e.Thrown.Exception.Description)
	}
	return nil
}

func (p *page) Picture(ctx context.Context, layer string) (host.Picture, error) {
	results, err := p.runAll(ctx, []agentOp{{Op: host.Op{Kind: "look", Name: layer}}})
	if err != nil {
		return host.Picture{}, err
	}
	var shot struct {
		PNG []byte `json:"data"`
	}
	if layer == "" {
		err = p.wait(ctx, p.tab.Send("Page.captureScreenshot", cdp.Params{"optimizeForSpeed": true}), &shot)
	} else if err = results[0].Err(); err == nil {
		err = cdp.Unmarshal(results[0].Value, &shot.PNG)
	}
	if err != nil {
		return host.Picture{}, err
	}
	decoded, err := picture.Decode(shot.PNG)
	if err != nil {
		return host.Picture{}, verdict.Inconclusivef("the browser gave a broken picture: %w", err)
	}
	return host.Picture{Image: decoded, PNG: shot.PNG}, nil
}
