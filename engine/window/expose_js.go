package window

import (
	"context"
	"syscall/js"

	"example.com/framestep/engine"
	"example.com/framestep/internal/goagent/enginehost"
	"example.com/framestep/internal/host"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// framestep is undefined unless framestep has opened the page.
var framestep = js.Global().Get("framestep")

// pageClock gives the exact ticks of framestep, where the page's own clocks are slightly stretched.
type pageClock struct{}

func (pageClock) Tick(float64) (float64, bool) { return framestep.Get("delta").Float(), true }

func (pageClock) Elapsed() float64 { return framestep.Get("time").Float() }

var console = js.Global().Get("console")

// stampSpan marks a span as a page's script would, for framestep and for the browser's own tools.
func stampSpan(name string) (end func()) {
	console.Call("timeStamp", name+" starts")
	return func() { console.Call("timeStamp", name, name+" starts") }
}

// agent is the host of the native build behind framestep.expose, so both builds answer alike.
type agent[S, D any] struct {
	*enginehost.Host[S, D]
	canvases map[string]*canvas // by layer; that of "" is the one in the page
}

func expose[S, D any](game engine.Game[S, D], options engine.Options) error {
	started, err := enginehost.Start(game, options, host.Config{Seed: int64(framestep.Get("seed").Float())})
	if err != nil {
		return err
	}
	started.Engine.SetClock(pageClock{})
	started.Engine.OnSpan(stampSpan)
	a := agent[S, D]{started, map[string]*canvas{"": newCanvas().fillWindow()}}
	layers := map[string]any{}
	for name := range enginehost.Layers {
		a.canvases[name] = newCanvas()
		layers[name] = a.canvases[name].element
	}
	framestep.Call("expose", map[string]any{
		"size": []any{options.Width, options.Height}, "hz": started.Info().Hz, "layers": layers,
		"answer": js.FuncOf(func(_ js.Value, args []js.Value) any { return a.answer(args[0].String()) }),
		"draw":   js.FuncOf(func(_ js.Value, args []js.Value) any { a.draw(args[0].String()); return nil }),
	})
	a.do()
	animate(started.Engine.Surface(), 0, func(float64) { a.do(host.Op{Kind: host.Step, To: started.Engine.Frame().Count + 1}) })
	return nil
}

// do carries out ops, and emits the events so far.
func (a agent[S, D]) do(ops ...host.Op) []host.Result {
	reply, _ := a.Do(context.Background(), ops) // it fails only when its context ends
	for _, event := range reply.Events {
		framestep.Call("emit", event.Kind, framestep.Call("decode", string(event.Data)))
	}
	return reply.Results
}

func (a agent[S, D]) answer(request string) string {
	var op host.Op
	var result host.Result
	if err := json.Unmarshal([]byte(request), &op, jsontext.AllowInvalidUTF8(true)); err != nil {
		result.Error = err.Error()
	} else {
		result = a.do(op)[0]
	}
	text, _ := json.Marshal(result, jsontext.AllowInvalidUTF8(true)) // a result always has a JSON form
	return string(text)
}

func (a agent[S, D]) draw(layer string) {
	target, known := a.canvases[layer]
	if !known {
		return // framestep says which layers there are
	}
	if picture, err := a.Picture(context.Background(), layer); err != nil {
		framestep.Call("emit", "error", map[string]any{"message": err.Error()})
	} else {
		target.put(picture.Image)
	}
}
