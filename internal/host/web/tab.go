package web

import (
	"context"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"example.com/framestep/internal/host"
	"example.com/framestep/internal/host/web/cdp"
	"example.com/framestep/internal/host/web/chromium"
	"example.com/framestep/internal/host/web/site"
	"github.com/go-json-experiment/json/jsontext"
)

const (
	// toolbarHeight is about how much of a window a full browser keeps for itself.
	toolbarHeight = 100
	// mostSpares is how many blank tabs are kept ready. Each is a process.
	mostSpares = 8
)

// tabKind is all that is fixed when a tab is made.
type tabKind struct {
	browser       *chromium.Browser
	directHosts   string
	width, height int
}

func kindFor(browser *chromium.Browser, served *site.Site, config host.Config) tabKind {
	kind := tabKind{browser, strings.Join(served.DirectHosts(), ","), config.Width, config.Height}
	if config.Headed {
		kind.height += toolbarHeight
	}
	return kind
}

// blankTab is a tab that has shown nothing, in a browser context of its own.
type blankTab struct {
	Context string `json:"browserContextId"`
	Target  string `json:"targetId"`
	Session string `json:"sessionId"`
}

// create makes a tab. If it fails, a context that has been made is still to be evicted.
func (k tabKind) create(ctx context.Context) (made blankTab, err error) {
	// Requests are intercepted, but sockets cannot be: those to other hosts go to a proxy that is not there.
	err = k.browser.Ask(ctx, "Target.createBrowserContext", cdp.Params{
		"disposeOnDetach": true, "proxyServer": chromium.NoProxy, "proxyBypassList": k.directHosts,
	}, &made)
	if err != nil {
		return made, err
	}
	k.browser.Send("Browser.setDownloadBehavior", cdp.Params{"behavior": "deny", "browserContextId": made.Context})
	err = k.browser.Ask(ctx, "Target.createTarget", cdp.Params{
		"url": "about:blank", "browserContextId": made.Context, "newWindow": true, "width": k.width, "height": k.height,
		"left": 10, "top": 10, // a headless screen has its own mouse in the corner, which would enter the page in real time
	}, &made)
	if err == nil {
		err = k.browser.Ask(ctx, "Target.attachToTarget", cdp.Params{"targetId": made.Target, "flatten": true}, &made)
	}
	return made, err
}

// spares are blank tabs whose processes have started before any game has asked for them.
type spares struct {
	mutex  sync.Mutex
	wanted []tabKind // of the last games
	ready  []*spare
}

type spare struct {
	blankTab
	kind    tabKind
	hasDied atomic.Bool
}

// take gives a spare tab of that kind, or else a new one.
func (s *spares) take(ctx context.Context, kind tabKind, isHeaded bool) (blankTab, error) {
	s.mutex.Lock()
	if !isHeaded { // a spare would be an empty window
		s.wanted = append(s.wanted[max(len(s.wanted)+1-mostSpares, 0):], kind)
	}
	i := slices.IndexFunc(s.ready, func(tab *spare) bool { return tab.kind == kind && !tab.hasDied.Load() })
	if i < 0 {
		s.mutex.Unlock()
		return kind.create(ctx)
	}
	defer s.mutex.Unlock()
	taken := s.ready[i].blankTab
	s.ready = slices.Delete(s.ready, i, i+1)
	return taken, nil
}

// Anticipate starts a blank tab for each of the last few pages, so that as many more like them open sooner. Starting
// its process is much of the cost of a page. It returns when they are ready, or with one more when ctx ends.
func (p *Pool) Anticipate(ctx context.Context) {
	s := &p.spares
	s.mutex.Lock()
	missing, kept := slices.Clone(s.wanted), s.ready[:0]
	for _, tab := range s.ready {
		if i := slices.Index(missing, tab.kind); i >= 0 && !tab.hasDied.Load() {
			missing, kept = slices.Delete(missing, i, i+1), append(kept, tab)
		} else {
			go tab.kind.browser.Evict(tab.Context)
		}
	}
	s.ready = kept
	s.mutex.Unlock()

	for _, kind := range missing {
		if ctx.Err() != nil {
			return
		}
		made, err := kind.create(context.WithoutCancel(ctx))
		if err != nil {
			kind.browser.Evict(made.Context)
			continue // the page that needs it reports what is wrong
		}
		tab := &spare{blankTab: made, kind: kind}
		kind.browser.Admit(chromium.Tenant{
			Context: made.Context, Target: made.Target,
			Died: func(chromium.Death) { tab.hasDied.Store(true) }, Request: func(jsontext.Value) {},
		})
		s.mutex.Lock()
		s.ready = append(s.ready, tab)
		s.mutex.Unlock()
		blank := cdp.Session{Conn: kind.browser.Conn, ID: made.Session}
		_ = blank.Send("Runtime.evaluate", cdp.Params{"expression": "0"}).Wait(ctx, nil) // it only waits for the process
	}
}
