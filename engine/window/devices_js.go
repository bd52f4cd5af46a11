package window

import (
	"strings"
	"syscall/js"

	"example.com/framestep/engine"
)

var pointerDevices = map[string]engine.Device{"mouse": engine.Mouse, "pen": engine.Pen, "touch": engine.Touch}

func on(kinds string, handle func(event js.Value)) {
	listener := js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(args[0])
		return nil
	})
	for kind := range strings.FieldsSeq(kinds) {
		js.Global().Call("addEventListener", kind, listener, map[string]any{"passive": false})
	}
}

func listen(surface *engine.Surface) {
	listenToKeys(surface)
	listenToPointers(surface)
	on("resize", func(js.Value) { surface.Resize(windowSize()) })
	on("contextmenu", func(event js.Value) { event.Call("preventDefault") })
	on("wheel", func(event js.Value) {
		event.Call("preventDefault")
		unit := engine.WheelUnit(event.Get("deltaMode").Int())
		surface.Wheel(event.Get("deltaX").Float(), event.Get("deltaY").Float(), unit)
	})
}

func listenToKeys(surface *engine.Surface) {
	held := map[string]bool{}
	on("keydown keyup", func(event js.Value) {
		code := event.Get("code").String()
		held[code] = event.Get("type").String() == "keydown"
		surface.Key(code, held[code])
		if code == "Space" || strings.HasPrefix(code, "Arrow") {
			event.Call("preventDefault") // or a page round the game would scroll
		}
	})
	on("blur", func(js.Value) {
		for code := range held {
			surface.Key(code, false)
		}
	})
}

func listenToPointers(surface *engine.Surface) {
	on("pointerdown pointermove pointerup pointercancel", func(event js.Value) {
		pointer := engine.PointerEvent{
			Device: pointerDevices[event.Get("pointerType").String()],
			X:      event.Get("clientX").Float(), Y: event.Get("clientY").Float(), Buttons: engine.Buttons(event.Get("buttons").Int()),
		}
		if pointer.Device != engine.Mouse {
			pointer.ID = event.Get("pointerId").Int()
		}
		if event.Get("type").String() == "pointercancel" {
			surface.Cancel(pointer.Device, pointer.ID)
		} else {
			surface.Point(pointer)
		}
	})
}

func pollPad(surface *engine.Surface, deadZone float64) {
	var first pad
	pads := js.Global().Get("navigator").Call("getGamepads")
	for i := range pads.Length() {
		found := pads.Index(i)
		if !found.Truthy() || found.Get("mapping").String() != "standard" {
			continue
		}
		for i := range min(len(first.buttons), found.Get("buttons").Length()) {
			first.buttons[i] = found.Get("buttons").Index(i).Get("value").Float()
		}
		for i := range min(len(first.axes), found.Get("axes").Length()) {
			first.axes[i] = found.Get("axes").Index(i).Float()
		}
		break
	}
	first.report(surface, deadZone)
}
