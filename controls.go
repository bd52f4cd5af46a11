package framestep

import (
	"fmt"

	"example.com/framestep/internal/host"
)

// Controls is what a game listens to, as far as its host can tell without playing it.
type Controls struct {
	// Codes is all that the game has bound. It is nil where the host does not know.
	Codes []string
	// Words are the strings and numbers in the game's key listeners, which may name keys.
	Words []string
	// Devices has "wheel" and "touch" if the game listens to them.
	Devices []string
	// Places take a click, and Links lead out of the game.
	Places, Links []Rect
	// Stage is where the game is drawn, and Window all that a player sees.
	Stage, Window Rect
	// Canvases is how many a page shows.
	Canvases int
	// HasProse says that a page has text which the mouse may select.
	HasProse bool
}

// Controls gives what the game listens to now. On a host with no such reading, only Window is set.
// It serves framestep's own commands, and may change.
//
//framestep:go
func (g *Game) Controls() (controls Controls, err error) {
	viewport, err := g.viewportOrWindow()
	if err == nil && g.Can(host.Controls) {
		err = g.read("controls", host.Controls, &controls)
	}
	if err != nil {
		return Controls{}, fmt.Errorf("cannot read the game's controls: %w", err)
	}
	controls.Window = viewport.design(g.host.Info().Window)
	return controls, nil
}
