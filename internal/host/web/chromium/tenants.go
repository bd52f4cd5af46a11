package chromium

import (
	"context"
	"sync"

	"example.com/framestep/internal/host/web/cdp"
	"github.com/go-json-experiment/json/jsontext"
)

// Tenant is a game in a browser context. It takes the news that the browser does not send to its tab.
type Tenant struct {
	Context, Target string
	// Died is called if the tab's process ends.
	Died func(Death)
	// Request takes a Fetch.requestPaused of the browser's own session: one from a nested, shared or service worker.
	Request func(params jsontext.Value)
}

type tenants struct {
	mu        sync.Mutex
	byContext map[string]Tenant
}

// Admit adds a tenant.
func (b *Browser) Admit(tenant Tenant) {
	b.tenants.mu.Lock()
	defer b.tenants.mu.Unlock()
	b.tenants.byContext[tenant.Context] = tenant
}

// Evict removes a browser context with all that is in it.
func (b *Browser) Evict(contextID string) {
	b.tenants.mu.Lock()
	delete(b.tenants.byContext, contextID)
	b.tenants.mu.Unlock()
	// If this fails the browser has gone, and the context with it.
	_ = b.Ask(context.Background(), "Target.disposeBrowserContext", cdp.Params{"browserContextId": contextID}, nil)
}

func (t *tenants) find(matches func(Tenant) bool) (Tenant, bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, tenant := range t.byContext {
		if matches(tenant) {
			return tenant, true
		}
	}
	return Tenant{}, false
}

// serveTenants starts to pass the browser's news on.
func (b *Browser) serveTenants() {
	b.tenants.byContext = map[string]Tenant{}
	b.Handle(func(method string, params jsontext.Value) {
		var event struct {
			Target  string `json:"targetId"`
			Status  string `json:"status"`
			Request string `json:"requestId"`
			Sender  string `json:"frameId"`
		}
		if cdp.Unmarshal(params, &event) != nil {
			return
		}
		switch method {
		case "Target.targetCrashed":
			death := b.memory.explain(event.Status)
			if tenant, ok := b.tenants.find(func(t Tenant) bool { return t.Target == event.Target }); ok {
				tenant.Died(death)
			}
		case "Fetch.requestPaused":
			go b.passRequest(event.Request, event.Sender, params)
		}
	})
	b.Send("Target.setDiscoverTargets", cdp.Params{"discover": true, "filter": []cdp.Params{{"type": "page"}}})
	b.Send("Fetch.enable", nil)
}

func (b *Browser) passRequest(request, sender string, params jsontext.Value) {
	var target struct {
		Info struct {
			Context string `json:"browserContextId"`
		} `json:"targetInfo"`
	}
	_ = b.Ask(context.Background(), "Target.getTargetInfo", cdp.Params{"targetId": sender}, &target) // a frame is no target
	if tenant, ok := b.tenants.find(func(t Tenant) bool { return t.Context == target.Info.Context }); ok {
		tenant.Request(params)
		return
	}
	b.Send("Fetch.continueRequest", cdp.Params{"requestId": request}) // the proxy blocks what may not leave
}
