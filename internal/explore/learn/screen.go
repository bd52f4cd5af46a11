package learn

import (
	"cmp"
	"image"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"example.com/framestep"
	"example.com/framestep/internal/explore/moves"
	"example.com/framestep/internal/game/controls"
	"example.com/framestep/internal/host"
)

const (
	mostPlaces   = 200
	longestLabel = 32
)

// Spot is a position in a game.
type Spot struct{ X, Y float64 }

// Screen is what a game offers at one moment.
type Screen struct {
	framestep.Controls
	Texts []framestep.Text

	wholeStage                          framestep.Rect // with what is outside the window
	hasKeys, hasMouse, hasPad, hasTouch bool
}

// ReadScreen asks the game what it listens to and what it says. Its Stage is within the window.
func ReadScreen(game *framestep.Game) (screen Screen, err error) {
	screen = Screen{hasKeys: game.Can(host.Keyboard), hasMouse: game.Can(host.Mouse), hasPad: game.Can(host.Gamepad), hasTouch: game.Can(host.Touch)}
	if screen.Controls, err = game.Controls(); err != nil {
		return screen, err
	}
	if game.Can(host.Texts) {
		screen.Texts, _ = game.Texts() // they are only hints, and a lost game fails the next call too
	}
	if game.Can(host.Regions) && len(screen.Places) == 0 {
		regions, _ := game.Regions()
		for _, name := range slices.Sorted(maps.Keys(regions)) {
			screen.Places = append(screen.Places, regions[name])
		}
	}
	screen.wholeStage = screen.Stage
	const leastStage = 0.01 // of the window; a smaller canvas is a meter or an icon
	if screen.Stage = overlap(screen.Stage, screen.Window); area(screen.Stage) < leastStage*area(screen.Window) {
		screen.Stage = screen.Window
	}
	return screen, game.Err()
}

func overlap(a, b framestep.Rect) framestep.Rect {
	x, y := max(a.X, b.X), max(a.Y, b.Y)
	return framestep.Rect{X: x, Y: y, Width: max(min(a.X+a.Width, b.X+b.Width)-x, 0), Height: max(min(a.Y+a.Height, b.Y+b.Height)-y, 0)}
}

func area(r framestep.Rect) float64 { return r.Width * r.Height }

// within gives the spot that is at fractions of a rectangle's width and height.
func within(r framestep.Rect, across, down float64) Spot {
	return Spot{r.X + across*r.Width, r.Y + down*r.Height}
}

// StageIn gives the part of a picture of the window that shows the stage.
func (s Screen) StageIn(window image.Rectangle) image.Rectangle {
	return s.pixelsOf(s.Stage, window).Intersect(window)
}

func (s Screen) pixelsOf(r framestep.Rect, window image.Rectangle) image.Rectangle {
	scale := float64(window.Dx()) / s.Window.Width
	corner := image.Pt(int(math.Floor((r.X-s.Window.X)*scale)), int(math.Floor((r.Y-s.Window.Y)*scale)))
	return image.Rect(0, 0, int(r.Width*scale), int(r.Height*scale)).Add(corner)
}

// Share is the part of the window that the stage covers.
func (s Screen) Share() float64 { return area(s.Stage) / area(s.Window) }

func (s Screen) leadsAway(spot Spot) bool {
	return slices.ContainsFunc(s.Links, func(link framestep.Rect) bool {
		return spot.X >= link.X-1 && spot.X <= link.X+link.Width+1 && spot.Y >= link.Y-1 && spot.Y <= link.Y+link.Height+1
	})
}

func (s Screen) at(kind moves.Kind, spot Spot, wait int) moves.Move {
	return moves.At(kind, spot.X, spot.Y, s.Window.Width, wait)
}

// centres gives the middle of what is in the window of each rectangle, but for those on a link.
func (s Screen) centres(rects []framestep.Rect) (spots []Spot) {
	for _, rect := range rects {
		seen := overlap(rect, s.Window)
		if spot := within(seen, 0.5, 0.5); area(seen) > 0 && !s.leadsAway(spot) && !slices.Contains(spots, spot) && len(spots) < mostPlaces {
			spots = append(spots, spot)
		}
	}
	return spots
}

// buttons gives what may take a click: the game's places, and its short texts.
func (s Screen) buttons() []Spot {
	rects := slices.Clone(s.Places)
	for _, text := range s.Texts {
		if len(text.Text) <= longestLabel && strings.ContainsFunc(text.Text, func(c rune) bool { return c >= 'A' }) {
			rects = append(rects, text.Bounds)
		}
	}
	return s.centres(rects)
}

var startLabel = regexp.MustCompile(`(?i)^\W*(start|play|begin|new game|continue|go|ok|easy|normal|level 1|(1|one|single)[ -]?player|(click|tap) .*)\b`)

// startLabels gives the texts that read like the way into a game.
func (s Screen) startLabels() []framestep.Text {
	return slices.DeleteFunc(slices.Clone(s.Texts), func(text framestep.Text) bool {
		return len(text.Text) > longestLabel || !startLabel.MatchString(text.Text) || area(overlap(text.Bounds, s.Window)) == 0
	})
}

// prompted gives the keys that the texts ask for.
func (s Screen) prompted() (codes []string) {
	for _, text := range s.Texts {
		codes = including(codes, keysPrompted(text.Text)...)
	}
	return codes
}

// hinted gives the keys that the game has bound, or that its listeners or its texts name.
func (s Screen) hinted() []string {
	return s.pressable(including(nil, slices.Concat(s.Codes, s.prompted(), keysNamed(s.Words))...))
}

func (s Screen) pressable(codes []string) []string {
	return slices.DeleteFunc(slices.Clone(codes), func(code string) bool { return !s.canPress(code) })
}

// canPress tells whether the host takes code.
func (s Screen) canPress(code string) bool {
	kind, err := controls.KindOf(code)
	return err == nil && (kind == host.Key && s.hasKeys || kind == host.Button && s.hasMouse || kind == host.Pad && s.hasPad)
}

// grid gives columns × rows spots over r, the middle ones first.
func (s Screen) grid(r framestep.Rect, columns, rows int) (spots []Spot) {
	for i := range columns * rows {
		spot := within(r, (float64(i%columns)+0.5)/float64(columns), (float64(i/columns)+0.5)/float64(rows))
		if !s.leadsAway(spot) {
			spots = append(spots, spot)
		}
	}
	middle := within(r, 0.5, 0.5)
	distance := func(spot Spot) float64 {
		return (spot.X-middle.X)*(spot.X-middle.X) + (spot.Y-middle.Y)*(spot.Y-middle.Y)
	}
	slices.SortStableFunc(spots, func(a, b Spot) int { return cmp.Compare(distance(a), distance(b)) })
	return spots
}

// drag gives the moves that carry something from one spot to another.
func (s Screen) drag(from, to Spot) moves.Script {
	const leg = 2
	return moves.Script{
		s.at(moves.Point, from, 1), {Kind: moves.Press, Code: "MouseLeft", Hold: 3 * leg, Wait: leg},
		s.at(moves.Point, Spot{(from.X + to.X) / 2, (from.Y + to.Y) / 2}, leg), s.at(moves.Point, to, 2*leg),
	}
}

// deselect gives what must follow a press of the mouse, so that selected text does not pass for the game's doing.
func (s Screen) deselect() moves.Script {
	if !s.HasProse {
		return nil
	}
	return moves.Script{{Kind: moves.Deselect}}
}

// Says tells whether a text on screen matches pattern.
func (s Screen) Says(pattern *regexp.Regexp) bool {
	return slices.ContainsFunc(s.Texts, func(text framestep.Text) bool { return pattern.MatchString(text.Text) })
}

// Wording gives the texts on screen without their numbers, which change while the screen stays the same.
func (s Screen) Wording() (words []string) {
	for _, text := range s.Texts {
		if word := strings.TrimSpace(numbers.ReplaceAllString(text.Text, "")); word != "" {
			words = append(words, word)
		}
	}
	slices.Sort(words)
	return slices.Compact(words)
}

var numbers = regexp.MustCompile(`[-+]?\d[\d.,:]*`)
