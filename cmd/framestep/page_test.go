package main

import (
	"context"
	"net/url"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"example.com/framestep/internal/host/web/cdp"
	"example.com/framestep/internal/host/web/chromium"
	"github.com/go-json-experiment/json/jsontext"
)

// reportPage is a report, open from disk in a browser that framestep does not step.
type reportPage struct {
	*testing.T
	tab cdp.Session
}

// openReport fails the test at its end if the page has thrown, or has asked for anything that is not on disk.
func (p project) openReport(folder string) reportPage {
	browser, err := chromium.Launch(p.Context(), chromium.Settings{DPR: 1})
	if err != nil {
		p.Fatal(err)
	}
	var complaints sync.Map
	p.Cleanup(func() {
		for complaint := range complaints.Range {
			p.Errorf("the page has a complaint: %s", complaint)
		}
		_ = browser.Close()
	})
	var target struct{ TargetID, SessionID string }
	page := reportPage{T: p.T, tab: browser.Session}
	target.TargetID = page.send("Target.createTarget", cdp.Params{"url": "about:blank"})["targetId"].(string)
	target.SessionID = page.send("Target.attachToTarget", cdp.Params{"targetId": target.TargetID, "flatten": true})["sessionId"].(string)
	page.tab.ID = target.SessionID
	page.tab.Handle(func(method string, params jsontext.Value) {
		if method == "Runtime.exceptionThrown" || method == "Log.entryAdded" {
			complaints.Store(string(params), true)
		}
	})
	page.send("Runtime.enable", nil)
	page.send("Log.enable", nil)
	page.send("Emulation.setDeviceMetricsOverride", cdp.Params{"width": 1440, "height": 900, "deviceScaleFactor": 1, "mobile": false})
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(filepath.Join(p.dir, folder, "index.html")), "/")}
	page.send("Page.navigate", cdp.Params{"url": address.String()})
	return page
}

func (r reportPage) call(method string, params cdp.Params, answer any) error {
	ctx, cancel := context.WithTimeout(r.Context(), time.Minute)
	defer cancel()
	return r.tab.Send(method, params).Wait(ctx, answer)
}

func (r reportPage) send(method string, params cdp.Params) (answer map[string]any) {
	r.Helper()
	if err := r.call(method, params, &answer); err != nil {
		r.Fatalf("%s: %v", method, err)
	}
	return answer
}

// eval gives nil if the expression throws, or the page is on its way to another. In it, $ finds an
// element and $$ all of them.
func (r reportPage) eval(expression string) any {
	var answer map[string]map[string]any
	_ = r.call("Runtime.evaluate", cdp.Params{"expression": expression, "includeCommandLineAPI": true, "returnByValue": true, "userGesture": true}, &answer)
	return answer["result"]["value"]
}

// await returns once the expression is true.
func (r reportPage) await(expression string) {
	r.Helper()
	for deadline := time.Now().Add(time.Minute); r.eval(expression) != true; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			r.Fatalf("%s is never true. The page says:\n%s", expression, r.eval("document.body.innerText"))
		}
	}
}

// shows waits for the elements that a selector finds to have a text among them. Any space counts as one.
func (r reportPage) shows(selector, text string) {
	r.Helper()
	arguments, _ := cdp.Marshal([]string{selector, text})
	r.await(`(([selector, text]) => $$(selector).map((found) => found.innerText).join(" ").replace(/\s+/g, " ").includes(text))(` + string(arguments) + `)`)
}

func (r reportPage) press(keys ...string) {
	codes := map[string]int{"Enter": 13, "ArrowLeft": 37, "ArrowRight": 39}
	for _, key := range keys {
		down := cdp.Params{"type": "keyDown", "key": key, "windowsVirtualKeyCode": codes[key]}
		if len(key) == 1 {
			down["text"] = key
		}
		r.send("Input.dispatchKeyEvent", down)
		r.send("Input.dispatchKeyEvent", cdp.Params{"type": "keyUp", "key": key})
	}
}

// drag presses the mouse at the first share of an element's width, and lets go at the last.
func (r reportPage) drag(selector string, shares ...float64) {
	r.Helper()
	r.await("$(`" + selector + "`).clientWidth > 0")
	box := r.eval("$(`" + selector + "`).getBoundingClientRect().toJSON()").(map[string]any)
	mouse := func(kind string, share float64) {
		x, y := box["x"].(float64)+share*box["width"].(float64), box["y"].(float64)+box["height"].(float64)/2
		r.send("Input.dispatchMouseEvent", cdp.Params{"type": kind, "x": x, "y": y, "button": "left", "buttons": 1, "clickCount": 1})
	}
	mouse("mousePressed", shares[0])
	for _, share := range shares[1:] {
		mouse("mouseMoved", share)
	}
	mouse("mouseReleased", shares[len(shares)-1])
}

func (r reportPage) click(selector string) {
	r.Helper()
	r.drag(selector, 0.5)
}
