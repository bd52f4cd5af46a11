// Court is a ball, two walls and a paddle, on framestep's engine. W and S, or the arrows, move the paddle.
package main

import (
	"example.com/framestep/engine"
	"example.com/framestep/engine/window"
)

var options = engine.Options{Title: "Court", Width: 640, Height: 360, Background: engine.RGB(0x101018)}

func main() { window.Main(newCourt, options) }
