package web

import (
	"context"

	"example.com/framestep/internal/host"
	"example.com/framestep/internal/host/web/cdp"
)

const glimpseQuality = 92

// Glimpse implements host.Glimpser.
func (p *page) Glimpse(ctx context.Context) (host.Glimpse, error) {
	if _, err := p.runAll(ctx, []agentOp{{Op: host.Op{Kind: "look"}}}); err != nil {
		return host.Glimpse{}, err
	}
	var shot struct {
		File []byte `json:"data"`
	}
	call := p.tab.Send("Page.captureScreenshot", cdp.Params{"format": "jpeg", "quality": glimpseQuality, "optimizeForSpeed": true})
	err := p.wait(ctx, call, &shot)
	return host.Glimpse{File: shot.File, IsPointerLocked: p.devices.locked}, err
}
