package framestep

import "example.com/framestep/internal/host"

// Draw is one call that drew on a 2D layer.
type Draw struct {
	// Op is its name in Canvas 2D, like "fillRect".
	Op string `json:"op"`
	// Args are as they were passed, before any transform.
	Args []Value `json:"args"`
	// Color is the #rrggbb that it drew with, or null if there was none or no single one.
	Color *string `json:"color"`
	// Alpha is its opacity, from 0 to 1.
	Alpha float64 `json:"alpha"`
	// Font is the CSS font of a text, and null for anything else.
	Font *string `json:"font"`
	// Layer names what it drew on.
	Layer string `json:"layer"`
}

// Draws gives the 2D calls of the last frame that had any, in order.
func (g *Game) Draws() (draws []Draw, err error) {
	err = g.read("draws", host.Draws, &draws)
	return draws, err
}

// Text is a string on screen.
type Text struct {
	// Text is what it says.
	Text string `json:"text"`
	// Bounds is where it is.
	Bounds Rect `json:"bounds"`
}

// Texts gives the strings on screen: those drawn on a canvas, the text objects of Phaser and PixiJS,
// and the visible text of the DOM.
func (g *Game) Texts() (texts []Text, err error) {
	err = g.read("texts", host.Texts, &texts)
	return texts, err
}

// Regions gives rectangles by name: those that the game exposes, and the visible elements that have an id.
func (g *Game) Regions() (regions map[string]Rect, err error) {
	err = g.read("regions", host.Regions, &regions)
	return regions, err
}
