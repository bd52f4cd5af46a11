// Package viewer is a window in which a person plays a game that runs elsewhere.
package viewer

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"image"
	"os"
	"runtime"
	"sync"
	"time"

	"example.com/framestep/internal/game/controls"
	"example.com/framestep/internal/host"
	"example.com/framestep/internal/host/web/cdp"
	"example.com/framestep/internal/host/web/chromium"
	"example.com/framestep/internal/verdict"
	"github.com/evanw/esbuild/pkg/api"
	"github.com/go-json-experiment/json/jsontext"
)

//go:embed page.ts
var pageSource string

// Event is something that the person did. Its positions are pixels of the picture.
type Event struct {
	host.Input
	At time.Time
}

// Window is an open window.
type Window struct {
	browser *chromium.Browser
	tab     cdp.Session
	page    string // the browser's name for what page.ts exports
	painter painter
	life    context.Context // ends when the person closes it
	end     context.CancelFunc

	mutex  sync.Mutex
	events []Event
}

// Check says what is missing to open a window.
func Check() error {
	if runtime.GOOS == "linux" && os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") == "" {
		return verdict.Inconclusivef("there is no display to play on: neither DISPLAY nor WAYLAND_DISPLAY is set. " +
			"Run this on a desktop, or drive the game with framestep do and its --save")
	}
	_, err := chromium.Find(true)
	return err
}

// Open shows a window for pictures of size, with dpr of their pixels in a CSS pixel.
func Open(ctx context.Context, title string, size image.Point, dpr float64) (*Window, error) {
	browser, err := chromium.Launch(ctx, chromium.Settings{Headed: true, IsViewer: true})
	if err != nil {
		return nil, err
	}
	w := &Window{browser: browser}
	w.life, w.end = context.WithCancel(context.Background())
	if err := w.start(ctx, title, size, dpr); err != nil {
		return nil, errors.Join(verdict.Inconclusivef("cannot open a window: %w", err), w.Close())
	}
	go func() {
		<-browser.Conn.Closed()
		w.end()
	}()
	w.painter.start(w.life, w.call)
	return w, nil
}

func (w *Window) start(ctx context.Context, title string, size image.Point, dpr float64) error {
	var found struct {
		Session string `json:"sessionId"`
		Window  int    `json:"windowId"`
		Result  struct {
			Object string `json:"objectId"`
		} `json:"result"`
	}
	target, err := w.findTab(ctx)
	if err = cmp.Or(err, w.browser.Ask(ctx, "Target.attachToTarget", cdp.Params{"targetId": target, "flatten": true}, &found)); err != nil {
		return err
	}
	w.tab = cdp.Session{Conn: w.browser.Conn, ID: found.Session}
	w.tab.Handle(w.handle)
	w.tab.Send("Inspector.enable", nil)
	w.tab.Send("Runtime.enable", nil)
	w.tab.Send("Runtime.addBinding", cdp.Params{"name": "tellHost"})
	script := api.Transform(pageSource, api.TransformOptions{Loader: api.LoaderTS, Format: api.FormatIIFE, GlobalName: "page"})
	if err := cmp.Or(
		w.browser.Await(ctx, w.tab.Send("Page.navigate", cdp.Params{"url": "about:blank"}), nil),
		w.browser.Await(ctx, w.tab.Send("Runtime.evaluate", cdp.Params{"expression": string(script.Code) + "page"}), &found),
		w.browser.Ask(ctx, "Browser.getWindowForTarget", cdp.Params{"targetId": target}, &found),
	); err != nil {
		return err
	}
	w.page = found.Result.Object
	bounds, err := w.call(ctx, "start", cdp.Params{
		"title": title, "width": size.X, "height": size.Y, "dpr": dpr,
		"mouseButtons": controls.MouseButtons, "padButtons": controls.PadButtons, "padAxes": controls.PadAxes,
	})
	if err != nil {
		return err
	}
	// A desktop that lays out its windows itself may refuse, and the picture fits any size.
	_ = w.browser.Ask(ctx, "Browser.setWindowBounds", cdp.Params{"windowId": found.Window, "bounds": bounds}, nil)
	return nil
}

// findTab waits for the one that the browser starts with.
func (w *Window) findTab(ctx context.Context) (string, error) {
	for deadline := time.Now().Add(chromium.Patience); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		var listed struct {
			Targets []struct {
				ID string `json:"targetId"`
			} `json:"targetInfos"`
		}
		if err := w.browser.Ask(ctx, "Target.getTargets", cdp.Params{"filter": []cdp.Params{{"type": "page"}}}, &listed); err != nil {
			return "", err
		}
		if len(listed.Targets) > 0 {
			return listed.Targets[0].ID, nil
		}
	}
	return "", fmt.Errorf("%s shows none. It must be a whole browser, not a headless shell", w.browser.Path)
}

// call runs a function of page.ts, as if the person had asked for it, which pointer lock needs.
func (w *Window) call(ctx context.Context, function string, argument cdp.Params) (jsontext.Value, error) {
	var outcome struct {
		Result struct {
			Value   jsontext.Value `json:"value"`
			Problem string         `json:"description"`
		} `json:"result"`
		Thrown jsontext.Value `json:"exceptionDetails"`
	}
	err := w.tab.Send("Runtime.callFunctionOn", cdp.Params{
		"objectId": w.page, "functionDeclaration": "function (name, argument) { return this[name](argument) }",
		"arguments": []cdp.Params{{"value": function}, {"value": argument}}, "awaitPromise": true, "returnByValue": true, "userGesture": true,
	}).Wait(ctx, &outcome)
	if err == nil && outcome.Thrown != nil {
		err = errors.New(outcome.Result.Problem)
	}
	return outcome.Result.Value, err
}

func (w *Window) handle(method string, params jsontext.Value) {
	var called struct {
		Payload string `json:"payload"`
	}
	event := Event{At: time.Now()}
	switch {
	case method == "Inspector.detached", method == "Inspector.targetCrashed":
		w.end()
	case method != "Runtime.bindingCalled", w.life.Err() != nil:
	case cdp.Unmarshal(params, &called) != nil, cdp.Unmarshal([]byte(called.Payload), &event.Input) != nil:
	case event.Kind == "end":
		w.end()
	default:
		w.mutex.Lock()
		defer w.mutex.Unlock()
		w.events = append(w.events, event)
	}
}

// Events gives those since the last call, and whether more may come.
func (w *Window) Events() (events []Event, isOpen bool) {
	isOpen = w.life.Err() == nil
	w.mutex.Lock()
	defer w.mutex.Unlock()
	events, w.events = w.events, nil
	return events, isOpen
}

// Show calls take for a picture, unless the window is still busy with earlier ones. It does not wait for the painting.
func (w *Window) Show(take func() (host.Glimpse, error)) error { return w.painter.offer(take) }

// Close ends the window.
func (w *Window) Close() error {
	w.end()
	return w.browser.Close()
}
