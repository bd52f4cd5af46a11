package web

import (
	"cmp"
	"slices"
	"strings"
)

// request is a file that the browser asked for on the game's behalf.
type request struct {
	url  string
	tick int
}

// ledger follows the requests that markup, styles and modules make, which the agent cannot see.
type ledger struct {
	requests []request
	marked   int               // how many of requests have their tick
	claims   map[string]bool   // URLs that the agent reports itself, or that have been reported
	loading  map[string]string // what the picture needs and is not there yet: URLs by request id
	done     chan struct{}
}

func (l *ledger) begin(id, url, kind string) {
	_, isRedirect := l.loading[id]
	if !strings.HasPrefix(url, "http") || isRedirect {
		return
	}
	switch kind {
	case "Image", "Font", "Stylesheet":
		l.loading[id] = url
	case "Script":
	default:
		return
	}
	l.requests = append(l.requests, request{url: url})
}

func (l *ledger) finish(id string) {
	if delete(l.loading, id); len(l.loading) == 0 && l.done != nil {
		close(l.done)
		l.done = nil
	}
}

func (l *ledger) quiet() <-chan struct{} {
	if len(l.loading) == 0 {
		return nil
	}
	if l.done == nil {
		l.done = make(chan struct{})
	}
	return l.done
}

// mark gives tick to the requests that have none.
func (l *ledger) mark(tick int) {
	for ; l.marked < len(l.requests); l.marked++ {
		l.requests[l.marked].tick = tick
	}
}

// takeUnclaimed empties the ledger. Within a tick the browser asks in no fixed order, so these are sorted.
func (l *ledger) takeUnclaimed(claimed []string, tick int) []request {
	l.mark(tick)
	for _, url := range claimed {
		url, _, _ = strings.Cut(url, "#")
		if len(l.claims) == mostURLs {
			clear(l.claims)
		}
		l.claims[url] = true
	}
	unclaimed := slices.DeleteFunc(l.requests, func(r request) bool {
		isKnown := l.claims[r.url]
		l.claims[r.url] = true // whether the browser asks a second time depends on its garbage collector
		return isKnown
	})
	l.requests, l.marked = nil, 0
	slices.SortFunc(unclaimed, func(a, b request) int { return cmp.Or(a.tick-b.tick, strings.Compare(a.url, b.url)) })
	return unclaimed
}
