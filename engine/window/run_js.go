package window

import (
	"context"
	"syscall/js"

	"example.com/framestep/engine"
)

func run[S, D any](newGame func() engine.Game[S, D], options engine.Options) error {
	if options.Files == nil {
		options.Files = pageFiles{}
	}
	if options.Title != "" {
		document.Set("title", options.Title)
	}
	options.Window = windowSize()
	start := play[S, D]
	if framestep.Truthy() {
		start = expose[S, D]
	}
	if err := start(newGame(), options); err != nil {
		js.Global().Call("reportError", js.Global().Get("Error").New(err.Error()))
		return err
	}
	return <-make(chan error) // the page's callbacks need the program to stay
}

func play[S, D any](game engine.Game[S, D], options engine.Options) error {
	e, err := engine.New(game, options)
	if err != nil {
		return err
	}
	display, err := runInLockstep(context.Background(), e)
	if err != nil {
		return err
	}
	shown := newCanvas().fillWindow()
	animate(e.Surface(), deadZone, func(hostMs float64) {
		if picture := display.tick(hostMs); picture != nil {
			shown.paint(picture)
		}
	})
	return nil
}

// animate gives surface the page's input and size, and calls frame at each refresh.
func animate(surface *engine.Surface, deadZone float64, frame func(hostMs float64)) {
	listen(surface)
	hasPad := false // asking for gamepads takes longer than a small game's frame
	on("gamepadconnected", func(js.Value) { hasPad = true })
	var callback js.Func
	callback = js.FuncOf(func(_ js.Value, args []js.Value) any {
		js.Global().Call("requestAnimationFrame", callback)
		if hasPad {
			pollPad(surface, deadZone)
		}
		frame(args[0].Float())
		return nil
	})
	js.Global().Call("requestAnimationFrame", callback)
}
