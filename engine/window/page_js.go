package window

import (
	"fmt"
	"image"
	"io/fs"
	"net/url"
	"syscall/js"
	"testing/fstest"

	"example.com/framestep/engine"
	"example.com/framestep/internal/goagent/enginehost"
	"example.com/framestep/internal/goagent/guard"
)

var document = js.Global().Get("document")

func windowSize() engine.Size {
	window := js.Global()
	return engine.Size{Width: window.Get("innerWidth").Float(), Height: window.Get("innerHeight").Float(), DPR: window.Get("devicePixelRatio").Float()}
}

type canvas struct {
	element js.Value
	size    image.Point
	pixels  js.Value // an ImageData of that size
}

func newCanvas() *canvas { return &canvas{element: document.Call("createElement", "canvas")} }

func (c *canvas) fillWindow() *canvas {
	c.element.Set("style", "position: fixed; inset: 0; width: 100%; height: 100%; touch-action: none")
	document.Get("body").Call("append", c.element)
	return c
}

func (c *canvas) paint(picture *image.RGBA) { c.put(enginehost.Straight(picture)) }

func (c *canvas) put(picture *image.NRGBA) {
	size := picture.Rect.Size()
	if picture.Rect.Empty() {
		return
	}
	if size != c.size {
		c.element.Set("width", size.X)
		c.element.Set("height", size.Y)
		c.size, c.pixels = size, js.Global().Get("ImageData").New(size.X, size.Y)
	}
	js.CopyBytesToJS(c.pixels.Get("data"), picture.Pix)
	c.element.Call("getContext", "2d").Call("putImageData", c.pixels, 0, 0)
}

// pageFiles is the folder of the page. A load blocks, because a frame cannot wait for a promise.
type pageFiles struct{}

func (pageFiles) Open(name string) (fs.File, error) {
	request := js.Global().Get("XMLHttpRequest").New()
	err := guard.Call(func() error {
		request.Call("open", "GET", (&url.URL{Path: name}).String(), false)
		request.Call("overrideMimeType", "text/plain; charset=x-user-defined")
		request.Call("send")
		if status := request.Get("status").Int(); status != 200 {
			return fmt.Errorf("HTTP status %d", status)
		}
		return nil
	})
	if err != nil {
		return nil, &fs.PathError{Op: "fetch", Path: name, Err: err}
	}
	var file []byte
	for _, character := range request.Get("responseText").String() {
		file = append(file, byte(character)) // that charset keeps each byte in the low bits of a character
	}
	return fstest.MapFS{name: {Data: file}}.Open(name)
}
