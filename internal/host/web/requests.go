package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"

	"example.com/framestep/internal/host/web/cdp"
	"example.com/framestep/internal/host/web/site"
	"example.com/framestep/internal/verdict"
	"github.com/go-json-experiment/json/jsontext"
)

// mostURLs is how many URLs something is remembered about.
const mostURLs = 10_000

// The bindings that page/loads/signals.ts calls.
const markBinding, askFramesBinding = "__framestepMark", "__framestepAskFrames"

// requests answers a page's requests from its site, and knows which are under way.
type requests struct {
	life context.Context
	end  context.CancelCauseFunc
	site *site.Site

	mu        sync.Mutex
	answering map[string]string // URLs, by the id of their interception
	failures  map[string]string // reasons, by URL
	topPage   *site.Response    // the last answer for the top page
	committed chan struct{}     // closed when the top page has been replaced
	ledger    ledger
	frames    frameLoads
}

func newRequests(life context.Context, end context.CancelCauseFunc, served *site.Site) *requests {
	return &requests{
		life: life, end: end, site: served, answering: map[string]string{}, failures: map[string]string{},
		ledger: ledger{loading: map[string]string{}, claims: map[string]bool{}},
	}
}

// networkEvent has the fields of all the events that handle takes.
type networkEvent struct {
	ID      string `json:"requestId"`
	Request struct {
		URL      string            `json:"url"`
		Method   string            `json:"method"`
		Headers  map[string]string `json:"headers"`
		PostData []struct {
			Bytes []byte `json:"bytes"`
		} `json:"postDataEntries"`
	} `json:"request"`
	PausedKind string `json:"resourceType"`
	Kind       string `json:"type"`
	FrameID    string `json:"frameId"`
	Binding    string `json:"name"`
	Payload    string `json:"payload"`
	Frame      struct {
		ID     string `json:"id"`
		Parent string `json:"parentId"`
	} `json:"frame"`
}

func (r *requests) handle(tab cdp.Session, method string, params jsontext.Value) {
	var event networkEvent
	if cdp.Unmarshal(params, &event) != nil {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	switch method {
	case "Fetch.requestPaused":
		r.answering[event.ID] = event.Request.URL
		go r.answer(tab, event)
	case "Network.requestWillBeSent":
		r.ledger.begin(event.ID, event.Request.URL, event.Kind)
	case "Network.loadingFinished", "Network.loadingFailed":
		r.ledger.finish(event.ID)
	case "Runtime.bindingCalled":
		if event.Binding == askFramesBinding {
			r.frames.ask(tab)
		} else if tick, err := strconv.Atoi(event.Payload); err == nil && event.Binding == markBinding {
			r.ledger.mark(tick)
		}
	case "Page.frameStartedLoading", "Page.frameStoppedLoading", "Page.frameDetached":
		r.frames.note(tab, event.FrameID, method == "Page.frameStartedLoading")
	case "Page.frameNavigated":
		if event.Frame.Parent == "" && r.committed != nil {
			r.frames = frameLoads{top: event.Frame.ID}
			close(r.committed)
			r.committed = nil
		}
	}
}

func (r *requests) answer(tab cdp.Session, event networkEvent) {
	request := site.Request{Method: event.Request.Method, URL: event.Request.URL, Kind: event.PausedKind, Header: http.Header{}}
	for name, text := range event.Request.Headers {
		request.Header.Set(name, text)
	}
	for _, entry := range event.Request.PostData {
		request.Body = append(request.Body, entry.Bytes...)
	}
	isStream := request.Kind == "EventSource" || request.Header.Get("Accept") == "text/event-stream"
	if allowed, _ := r.site.Allows(request.URL); allowed && isStream {
		r.note(event.ID, request, site.Response{})
		tab.Send("Fetch.continueRequest", cdp.Params{"requestId": event.ID})
		return
	}
	response := r.site.Answer(r.life, request)
	r.note(event.ID, request, response)
	if response.Fatal != nil {
		r.end(response.Fatal)
	}
	if len(response.Body) > largestPiped {
		address, err := handOver(r.life, response)
		if err == nil {
			if err = tab.Send("Fetch.continueRequest", cdp.Params{"requestId": event.ID, "url": address}).Wait(r.life, nil); err == nil {
				return
			}
		}
		response = site.Response{Reason: fmt.Sprintf("it is over %d MB, and cannot be handed to the browser: %v", largestPiped>>20, err)}
		r.note(event.ID, request, response)
	}
	if response.Status == 0 {
		tab.Send("Fetch.failRequest", cdp.Params{"requestId": event.ID, "errorReason": "ConnectionFailed"})
		return
	}
	var headers []cdp.Params
	for name, texts := range response.Header {
		for _, text := range texts {
			headers = append(headers, cdp.Params{"name": name, "value": text})
		}
	}
	tab.Send("Fetch.fulfillRequest", cdp.Params{
		"requestId": event.ID, "responseCode": response.Status, "responseHeaders": headers, "body": response.Body,
		"responsePhrase": cmp.Or(http.StatusText(response.Status), "Unknown"),
	})
}

func (r *requests) note(id string, request site.Request, response site.Response) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.answering, id)
	delete(r.failures, request.URL)
	if response.Reason != "" {
		if len(r.failures) == mostURLs {
			clear(r.failures)
		}
		r.failures[request.URL] = response.Reason
	}
	if isRedirect := response.Status/100 == 3; request.Kind == "Document" && r.topPage == nil && !isRedirect {
		r.topPage = &site.Response{Status: response.Status, Reason: request.URL + ": " + response.Reason}
	}
}

// expectPage is called before the top page is replaced. The channel is closed once it has been.
func (r *requests) expectPage() <-chan struct{} {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.topPage, r.committed = nil, make(chan struct{})
	clear(r.ledger.loading)
	return r.committed
}

// pageProblem says why the top page is not the game, if it is not. browserError is the browser's word for it.
func (r *requests) pageProblem(browserError string) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case r.topPage != nil && r.topPage.Status == 0:
		return verdict.Inconclusivef("cannot load %s. Check that its server is running", r.topPage.Reason)
	case r.topPage != nil && r.topPage.Status >= http.StatusBadRequest:
		return errors.New("cannot load " + r.topPage.Reason)
	case browserError != "":
		return fmt.Errorf("the browser cannot show that as a page: %s", browserError)
	}
	return nil
}

// unanswered lists the URLs that the page is still waiting for.
func (r *requests) unanswered() []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Sorted(maps.Values(r.answering))
}

// failure gives the reason why the request for url failed, or "".
func (r *requests) failure(url string) string {
	r.mu.Lock()
	defer r.mu.Unlock()
	url, _, _ = strings.Cut(url, "#")
	return r.failures[url]
}

// quiet gives a channel that is closed when all that the picture needs has loaded, or nil if it has.
func (r *requests) quiet() <-chan struct{} {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.ledger.quiet()
}

// takeUnclaimed gives the requests that the agent, which has claimed some more, will not report.
func (r *requests) takeUnclaimed(claimed []string, tick int) []request {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.ledger.takeUnclaimed(claimed, tick)
}
