package check

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"example.com/framestep"
	"example.com/framestep/internal/explore/finding"
	"example.com/framestep/internal/value"
)

var (
	otherSite = regexp.MustCompile(`^(https?|wss?)://`)
	notFound  = regexp.MustCompile(`^(404|410)\b`)
	// cutOff is the message of a request that nobody answered.
	cutOff = regexp.MustCompile(`Failed to fetch|NetworkError|Network Error`)
)

// judgeEvents reports the new errors, assets that did not load, and escapes.
func (c *checker) judgeEvents() {
	events, _ := c.twins.Game.EventsSince(0)
	loaded := map[string]bool{}
	for _, event := range events {
		if event.Kind == "asset" && event.Get("ok").Bool() {
			loaded[stem(event.Get("path").String())] = true
		}
	}
	isNew := func(found finding.Finding) bool {
		defer func() { c.known[found.Identity()] = true }()
		return !c.known[found.Identity()]
	}
	for _, event := range events {
		switch event.Kind {
		case "error":
			if found := finding.FromEvent(event); isNew(found) {
				c.judgeError(found)
			}
		case "asset":
			name := event.Get("path").String()
			found := finding.Finding{Kind: finding.Asset, Tick: event.Tick, Path: name}
			if !event.Get("ok").Bool() && isNew(found) {
				c.judgeAsset(found, event, loaded[stem(name)])
			}
		case "escape":
			found := finding.FromEvent(event)
			found.Kind, found.Message = finding.Escape, event.Get("name").String()+": "+found.Message
			if isNew(found) {
				c.note(found, c.proof(event.Tick+1, `expect(game.events("escape")).toEqual([]);`))
			}
		}
	}
}

func (c *checker) judgeError(found finding.Finding) {
	proof := c.proof(found.Tick + 1) // input that throws comes after its tick
	if c.firstError < 0 {
		c.firstError = found.Tick
	} else {
		proof.Ending = found.ErrorEnding()
	}
	if len(c.Blocked) > 0 && cutOff.MatchString(found.Message) {
		found.Message += ", after a request to another site was cut off"
		c.note(found, proof)
		return
	}
	c.broken(found, proof)
}

// judgeAsset takes one that did not load. hasStandIn tells that it did on another try, or in another format.
func (c *checker) judgeAsset(found finding.Finding, event framestep.Event, hasStandIn bool) {
	reason := event.Get("reason").String()
	if otherSite.MatchString(found.Path) && !notFound.MatchString(reason) {
		if !slices.Contains(c.Blocked, found.Path) {
			c.Blocked = append(c.Blocked, found.Path)
		}
		return
	}
	found.Message = fmt.Sprintf("%s did not load: %s", found.Path, reason)
	proof := c.proof(found.Tick+1, fmt.Sprintf(
		`expect(game.events("asset").filter((asset) => !asset.ok).map((asset) => asset.path)).not.toContain(%s);`, value.Literal(found.Path)))
	if hasStandIn || isUnseen.MatchString(found.Path) {
		c.note(found, proof)
	} else {
		c.broken(found, proof)
	}
}

// isUnseen matches files that a page names for the browser's sake.
var isUnseen = regexp.MustCompile(`(?i)(favicon[^/]*|apple-touch-icon[^/]*|manifest\.json|\.webmanifest)$`)

// stem gives a path without its query and the extension of a format that has alternatives.
func stem(name string) string {
	name, _, _ = strings.Cut(name, "?")
	for kind, extensions := range map[string]string{"sound": ".mp3.ogg.wav.m4a.aac.opus.webm.mp4.", "font": ".woff2.woff.ttf.otf.eot.", "image": ".avif.webp.png.jpg."} {
		if extension := path.Ext(name); extension != "" && strings.Contains(extensions, strings.ToLower(extension)+".") {
			return strings.TrimSuffix(name, extension) + " " + kind
		}
	}
	return name
}
