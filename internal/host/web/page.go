package web

import (
	"cmp"
	"context"
	"errors"
	"image"
	"math"

	"example.com/framestep/internal/host"
	"example.com/framestep/internal/host/web/cdp"
	"example.com/framestep/internal/host/web/chromium"
	"example.com/framestep/internal/host/web/inspect"
	"example.com/framestep/internal/host/web/site"
	"github.com/go-json-experiment/json/jsontext"
)

var abilities = []host.Ability{
	host.Keyboard, host.Mouse, host.Touch, host.Gamepad, host.Evaluate, host.Verbs, host.Pictures, host.Layers, host.Reloads,
	host.State, host.Words, host.Diagnostics, host.Settled, host.Scene, host.Camera, host.Project, host.Viewport,
	host.Draws, host.Texts, host.Regions, host.Region, host.Profiles, host.Names, host.Scenarios, host.Checks, host.Saves, host.Controls,
}

// page is one game in a browser context of its own.
type page struct {
	browser *chromium.Browser
	tab     cdp.Session
	context string

	site     *site.Site
	config   host.Config
	options  Options
	agent    agentConfig
	script   string      // the browser's name for the script that installs the agent
	settings []*cdp.Call // that may not have taken effect yet
	entry    string      // the browser's name for the agent's entry point
	loads    int         // of the top page, so far

	// life ends with the page. Its cause is the reason, if the page died or cannot run.
	life context.Context
	end  context.CancelCauseFunc

	tick      int
	cpuLimit  float64 // of one tick, if it is not the usual one
	lagging   bool    // the browser's animations are behind game time
	devices   devices
	requests  *requests
	workers   workers
	inspector *inspect.Inspector
	events    []host.Event  // not yet handed over
	timings   *host.Timings // nil unless a profile is under way
}

func newPage(browser *chromium.Browser, served *site.Site, config host.Config, options Options) *page {
	p := &page{browser: browser, site: served, config: config, options: options}
	p.life, p.end = context.WithCancelCause(context.Background())
	p.requests = newRequests(p.life, p.end, served)
	p.agent = agentConfig{
		Seed: config.Seed, Hz: cmp.Or(config.Hz, 60), IsRateOpen: config.Hz == 0, Deltas: config.Deltas,
		Epoch: config.Epoch.UnixMilli(), Draw: "observed", StopOnError: config.StopOnError, Headed: config.Headed,
		State: options.State, Expose: options.Expose, Storage: options.Storage,
	}
	if config.DrawAll {
		p.agent.Draw = "all"
	}
	return p
}

func (p *page) Info() host.Info {
	side := func(css int) int { return int(math.Round(float64(css) * p.config.DPR)) }
	return host.Info{Name: "web", Abilities: abilities, Hz: p.agent.Hz, Window: image.Pt(side(p.config.Width), side(p.config.Height))}
}

// start brings the game to tick 0.
func (p *page) start(ctx context.Context, tabs *spares) error {
	if err := p.takeTab(ctx, tabs); err != nil {
		return err
	}
	p.configure()
	return p.navigate(ctx, departure{URL: p.site.URL()})
}

func (p *page) takeTab(ctx context.Context, from *spares) error {
	made, err := from.take(ctx, kindFor(p.browser, p.site, p.config), p.config.Headed)
	if p.context = made.Context; err != nil {
		return err
	}
	p.browser.Admit(chromium.Tenant{
		Context: p.context, Target: made.Target,
		Died:    func(death chromium.Death) { p.end(explainDeath(death)) },
		Request: func(params jsontext.Value) { p.requests.handle(p.browser.Session, "Fetch.requestPaused", params) },
	})
	p.tab = cdp.Session{Conn: p.browser.Conn, ID: made.Session}
	p.inspector = inspect.New(p.tab)
	p.tab.Handle(p.handle)
	return nil
}

// configure does not wait: the tab's process is still starting, and the agent can be sent meanwhile.
func (p *page) configure() {
	width, height := p.config.Width, p.config.Height
	p.settings = []*cdp.Call{
		p.tab.Send("Page.enable", nil),
		p.tab.Send("Page.setBypassCSP", cdp.Params{"enabled": true}),
		p.tab.Send("Runtime.enable", nil),
		p.tab.Send("Runtime.setMaxCallStackSizeToCapture", cdp.Params{"size": 0}),
		p.tab.Send("Runtime.addBinding", cdp.Params{"name": markBinding}),
		p.tab.Send("Runtime.addBinding", cdp.Params{"name": askFramesBinding}),
		p.tab.Send("Runtime.addBinding", cdp.Params{"name": inspect.Binding}),
		p.tab.Send("Performance.enable", nil),
		p.tab.Send("Network.enable", cdp.Params{"maxTotalBufferSize": 0, "maxResourceBufferSize": 0, "maxPostDataSize": 0}),
		p.tab.Send("Fetch.enable", nil),
		p.tab.Send("Emulation.setDeviceMetricsOverride", cdp.Params{
			"width": width, "height": height, "screenWidth": width, "screenHeight": height, "deviceScaleFactor": p.config.DPR, "mobile": false,
		}),
		p.tab.Send("Emulation.setFocusEmulationEnabled", cdp.Params{"enabled": true}),
		p.tab.Send("Emulation.setTimezoneOverride", cdp.Params{"timezoneId": p.config.Timezone}),
		p.tab.Send("Emulation.setLocaleOverride", cdp.Params{"locale": p.config.Locale}),
		p.tab.Send("Emulation.setUserAgentOverride", cdp.Params{"userAgent": p.browser.UserAgent, "acceptLanguage": p.config.Locale}),
		p.tab.Send("Emulation.setEmulatedMedia", cdp.Params{"features": []cdp.Params{
			{"name": "prefers-color-scheme", "value": "light"}, {"name": "prefers-reduced-motion", "value": "no-preference"},
		}}),
		attachWorkers(p.tab),
	}
	if p.options.Touchscreen {
		p.settings = append(p.settings, p.tab.Send("Emulation.setTouchEmulationEnabled", cdp.Params{"enabled": true, "maxTouchPoints": 10}))
	}
}

// handle takes the tab's events.
func (p *page) handle(method string, params jsontext.Value) {
	switch method {
	case "Page.javascriptDialogOpening": // one that the agent cannot answer, such as that of a foreign frame
		go p.tab.Send("Page.handleJavaScriptDialog", cdp.Params{"accept": true})
	case "Target.attachedToTarget", "Target.detachedFromTarget":
		p.workers.handle(p.tab.Conn, method, params)
	default:
		if !p.inspector.Handle(p.life, method, params) {
			p.requests.handle(p.tab, method, params)
		}
	}
}

func (p *page) Close() error {
	p.end(errors.New("the game is closed"))
	if p.tab.ID != "" {
		p.tab.Forget()
	}
	p.workers.forget()
	if p.context != "" {
		p.browser.Evict(p.context)
	}
	return nil
}
