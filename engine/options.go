package engine

import (
	"cmp"
	"fmt"
	"image/color"
	"io/fs"
	"math"

	"example.com/framestep/engine/scene"
)

// Options says how a game is run. Only Width and Height are needed.
type Options struct {
	// Width and Height are the design size, in logical units.
	Width, Height float64
	// Title is that of the window.
	Title string
	// Clock gives the length of each frame. The default is a wall clock. framestep brings its own.
	Clock Clock
	// Hz is the tick rate when framestep steps the game. The default is 60.
	Hz float64
	// Seed is 1 by default. framestep brings its own.
	Seed *int64
	// Background fills the whole stage, bars included. The default is transparent.
	Background color.NRGBA
	// Projection is the kind of the camera. The default is perspective.
	Projection scene.Projection
	// AssetRoot is put in front of the path of every asset. The default is "assets/".
	AssetRoot *string
	// Files holds the assets: an embed.FS, for one. The default is the working directory, or in a
	// browser the page's folder.
	Files fs.FS
	// Window is the size of the surface at the start. The default is the design size.
	Window Size
}

// complete checks the options, and fills in the defaults.
func (o Options) complete() (Options, error) {
	o.Hz, o.Projection = cmp.Or(o.Hz, 60), cmp.Or(o.Projection, scene.Perspective)
	o.Seed, o.AssetRoot = cmp.Or(o.Seed, new(int64(1))), cmp.Or(o.AssetRoot, new("assets/"))
	o.Window.Width, o.Window.Height = cmp.Or(o.Window.Width, o.Width), cmp.Or(o.Window.Height, o.Height)
	if o.Clock == nil {
		o.Clock = &wallClock{maximum: defaultMaximumMs}
	}
	if !isPositive(o.Width) || !isPositive(o.Height) {
		return o, fmt.Errorf("the design size is %v × %v. Give Options a Width and a Height that are finite and above 0", o.Width, o.Height)
	}
	if o.Projection != scene.Perspective && o.Projection != scene.Orthographic {
		return o, fmt.Errorf("the projection is %q. Give %q or %q", o.Projection, scene.Perspective, scene.Orthographic)
	}
	return o, checkPositive("the tick rate", o.Hz)
}

func isPositive(number float64) bool { return number > 0 && !math.IsInf(number, 1) }

func checkPositive(name string, number float64) error {
	if isPositive(number) {
		return nil
	}
	return fmt.Errorf("%s is %v. Give a number that is finite and above 0", name, number)
}
