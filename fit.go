package framestep

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/framestep/internal/suggest"
	"example.com/framestep/internal/value"
)

// SpillError names what does not fit a region.
type SpillError struct {
	// Spills has a sentence for each text or region.
	Spills []string
}

func (e *SpillError) Error() string { return suggest.List(e.Spills) }

// Fits gives a *SpillError if a text or a smaller region whose centre is in region reaches out of it or
// off the screen, by more than half a device pixel. It is behind expect(game).toFit.
//
//framestep:go
func (g *Game) Fits(region Region) error {
	defer g.holdFrame()()
	frame, err := g.bounds("toFit", region)
	if err != nil {
		return err
	}
	viewport, err := g.Viewport()
	if err != nil {
		return err
	}
	contents, err := g.contents(frame)
	if err != nil {
		return err
	}
	screen, slack := viewport.design(g.host.Info().Window), 0.5/viewport.Scale
	var spills []string
	for _, content := range contents {
		if sides := content.Bounds.overhang(frame, slack); sides != "" {
			spills = append(spills, fmt.Sprintf("%s spills out of the region by %s", content.Text, sides))
		} else if sides := content.Bounds.overhang(screen, slack); sides != "" {
			spills = append(spills, fmt.Sprintf("%s is off the screen by %s", content.Text, sides))
		}
	}
	if len(spills) > 0 {
		return blame(&SpillError{spills}, "toFit", region)
	}
	return nil
}

// contents gives the texts and the smaller regions whose centre is in frame, each under its description.
func (g *Game) contents(frame Rect) ([]Text, error) {
	texts, err := g.Texts()
	if err != nil {
		return nil, err
	}
	regions, err := g.Regions()
	if err != nil {
		return nil, err
	}
	for i, text := range texts {
		texts[i].Text = "the text " + value.Format(text.Text, 60)
	}
	for _, name := range slices.Sorted(maps.Keys(regions)) {
		if bounds := regions[name]; bounds.Width*bounds.Height < frame.Width*frame.Height {
			texts = append(texts, Text{"the region " + value.Format(name, 60), bounds})
		}
	}
	return slices.DeleteFunc(texts, func(text Text) bool {
		centre := Rect{X: text.Bounds.X + text.Bounds.Width/2, Y: text.Bounds.Y + text.Bounds.Height/2}
		return centre.overhang(frame, 0) != ""
	}), err
}

// overhang says on which sides r reaches out of frame by more than slack, and how far.
func (r Rect) overhang(frame Rect, slack float64) string {
	var sides []string
	distances := []float64{frame.X - r.X, r.X + r.Width - frame.X - frame.Width, frame.Y - r.Y, r.Y + r.Height - frame.Y - frame.Height}
	for i, side := range []string{"on the left", "on the right", "at the top", "at the bottom"} {
		if distances[i] > slack {
			sides = append(sides, fmt.Sprintf("%.4g %s", distances[i], side))
		}
	}
	return strings.Join(sides, " and ")
}
