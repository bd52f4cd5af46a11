package web

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/framestep/internal/host"
	"example.com/framestep/internal/host/web/cdp"
)

const mostFrames = 8

// stackFrame matches a line of a V8 stack trace that is in one of the game's files.
var stackFrame = regexp.MustCompile(`(?m)^\s+at (?:([^\n]*?) \()?((?:https?|blob):\S+):(\d+):(\d+)\)?$`)

type assetData struct {
	Path   string `json:"path"`
	OK     bool   `json:"ok"`
	Reason string `json:"reason,omitzero"`
}

type errorData struct {
	Message string `json:"message"`
	Source  string `json:"source,omitzero"`
	Stack   string `json:"stack,omitzero"`
}

type escapeData struct {
	Name    string `json:"name"`
	Source  string `json:"source,omitzero"`
	Message string `json:"message"`
}

func (p *page) emit(kind string, tick int, data any) {
	text, _ := cdp.Marshal(data) // these are structs of strings
	p.events = append(p.events, host.Event{Kind: kind, Tick: tick, Data: text})
}

// logEvents adds a reply's events, in the terms of the game's own files, and the assets that the agent could not see.
func (p *page) logEvents(reply agentReply) {
	start := len(p.events)
	for _, event := range reply.Events {
		p.logEvent(event)
	}
	unclaimed := p.requests.takeUnclaimed(reply.Claimed, reply.Tick)
	for _, request := range unclaimed {
		p.logAsset(request.tick, request.url, "")
	}
	if len(unclaimed) > 0 {
		slices.SortStableFunc(p.events[start:], func(a, b host.Event) int { return a.Tick - b.Tick })
	}
}

func (p *page) logEvent(event host.Event) {
	var raw struct {
		FromAgent bool   `json:"fromAgent"`
		URL       string `json:"url"`
		Reason    string `json:"reason"`
		Name      string `json:"name"`
		Message   string `json:"message"`
		Stack     string `json:"stack"`
	}
	if !slices.Contains([]string{"asset", "error", "escape"}, event.Kind) || cdp.Unmarshal(event.Data, &raw) != nil || !raw.FromAgent {
		p.events = append(p.events, event)
		return
	}
	source, stack := p.locate(raw.Stack)
	switch event.Kind {
	case "asset":
		p.logAsset(event.Tick, raw.URL, raw.Reason)
	case "error":
		p.emit(event.Kind, event.Tick, errorData{raw.Message, source, stack})
	case "escape":
		allowed, reason := p.site.Allows(raw.URL)
		if isRemote := strings.HasPrefix(raw.URL, "http") || strings.HasPrefix(raw.URL, "ws"); isRemote && !allowed {
			p.emit("asset", event.Tick, assetData{Path: raw.URL, Reason: reason})
		} else {
			p.emit(event.Kind, event.Tick, escapeData{raw.Name, source, raw.Message})
		}
	}
}

// logAsset prefers the server's reason for a failure to that of the page, which often cannot know.
func (p *page) logAsset(tick int, url, pageReason string) {
	reason := cmp.Or(p.requests.failure(url), pageReason)
	p.emit("asset", tick, assetData{Path: p.site.Name(url), OK: reason == "", Reason: reason})
}

// locate gives the first source line of a stack trace, and the trace, both without the agent's frames.
func (p *page) locate(trace string) (source, stack string) {
	var lines []string
	for _, frame := range stackFrame.FindAllStringSubmatch(trace, mostFrames) {
		line, _ := strconv.Atoi(frame[3])
		column, _ := strconv.Atoi(frame[4])
		file, line, _ := p.site.Locate(frame[2], line, column)
		place := fmt.Sprintf("%s:%d", file, line)
		if source = cmp.Or(source, place); frame[1] != "" {
			place = frame[1] + " (" + place + ")"
		}
		lines = append(lines, "  at "+place)
	}
	return source, strings.Join(lines, "\n")
}
