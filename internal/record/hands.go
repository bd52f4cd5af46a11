package record

import (
	"math"
	"slices"
	"time"

	"example.com/framestep"
	"example.com/framestep/internal/game/controls"
	"example.com/framestep/internal/host"
	"example.com/framestep/internal/record/viewer"
)

// glideTicks is the least between two moves that nothing else follows. More would only lengthen the file.
const glideTicks = 2

// hands gives a person's input to a game, in its order and in a form that prints shortly: between two
// ticks, releases come first and in the order of their presses, as those of taps do. So what is pressed
// is seen by at least one tick.
type hands struct {
	game    *framestep.Game
	waiting []viewer.Event
	held    []string // in the order pressed
	mouse   [2]float64
	glided  int // the tick of the last move
}

func newHands(game *framestep.Game) *hands {
	return &hands{game: game, mouse: [2]float64{math.NaN()}, glided: -glideTicks}
}

// runTick delivers what can go before the next tick of all that came by until, and runs it.
func (h *hands) runTick(until time.Time) error {
	releasable := slices.Clone(h.held)
	for len(h.waiting) > 0 && !h.waiting[0].At.After(until) {
		h.merge(until)
		next := h.waiting[0].Input
		isLast := len(h.waiting) == 1 || h.waiting[1].At.After(until)
		if isGlide(next) && isLast && h.game.Tick() < h.glided+glideTicks {
			break
		}
		place := slices.Index(releasable, next.Code)
		if isPress(next) && !next.Down && slices.Contains(h.held, next.Code) && place < 0 {
			break
		}
		isSent, err := h.deliver(next)
		if err != nil {
			return err
		}
		if h.waiting = h.waiting[1:]; isSent && isPress(next) && !next.Down {
			releasable = releasable[place+1:]
		} else if isSent {
			releasable = nil
		}
	}
	return h.game.Step(1)
}

func isPress(input host.Input) bool {
	return input.Kind == host.Key || input.Kind == host.Button || input.Kind == host.Pad
}

func isGlide(input host.Input) bool { return input.Kind == host.Move || input.Kind == host.MoveBy }

// merge makes one of the first events, as long as they only move the same thing.
func (h *hands) merge(until time.Time) {
	for ; len(h.waiting) > 1 && !h.waiting[1].At.After(until); h.waiting = h.waiting[1:] {
		first, second := h.waiting[0], &h.waiting[1]
		if isPress(first.Input) || first.Kind != second.Kind || first.Code != second.Code || first.ID != second.ID || first.Down != second.Down {
			return
		}
		if first.Kind == host.MoveBy || first.Kind == host.Wheel {
			second.X, second.Y = first.X+second.X, first.Y+second.Y
		}
	}
}

// deliver leaves out what the game cannot take, and what changes nothing.
func (h *hands) deliver(input host.Input) (isSent bool, err error) {
	if !h.game.Can(input.Kind.Ability()) {
		return false, nil
	}
	if isPress(input) {
		return h.press(input)
	}
	x, y, err := h.position(input)
	switch kind := input.Kind; {
	case err != nil:
		return false, err
	case kind == host.PadAxis:
		return true, h.game.Axis(input.Code, input.X)
	case kind == host.Finger && input.Down:
		return h.game.Touch(input.ID, x, y) == nil, nil // it refuses one finger too many
	case kind == host.Finger:
		return h.game.Lift(input.ID) == nil, nil
	case kind == host.Move && h.mouse != [2]float64{x, y}:
		h.mouse, h.glided = [2]float64{x, y}, h.game.Tick()
		return true, h.game.Move(x, y)
	case kind == host.Move, x == 0 && y == 0:
		return false, nil
	case kind == host.MoveBy:
		h.mouse, h.glided = [2]float64{math.NaN()}, h.game.Tick()
		return true, h.game.MoveBy(x, y)
	}
	return true, h.game.Wheel(x, y)
}

func (h *hands) press(input host.Input) (isSent bool, err error) {
	place := slices.Index(h.held, input.Code)
	switch _, unknown := controls.KindOf(input.Code); {
	case unknown != nil, input.Down == (place >= 0):
		return false, nil
	case input.Down:
		h.held = append(h.held, input.Code)
		return true, h.game.Hold(input.Code)
	}
	h.held = slices.Delete(h.held, place, place+1)
	return true, h.game.Release(input.Code)
}

// position gives that of input in the game's units, with no more digits than tell pixels apart.
func (h *hands) position(input host.Input) (x, y float64, err error) {
	viewport := framestep.Viewport{Scale: 1}
	if input.Kind != host.Wheel && input.Kind != host.PadAxis && h.game.Can(host.Viewport) {
		viewport, err = h.game.Viewport()
	}
	if input.Kind != host.MoveBy {
		input.X, input.Y = input.X-viewport.OffsetX, input.Y-viewport.OffsetY
	}
	const coarsest = 4 // pixels that may share a whole number
	steps := math.Pow(10, max(0, math.Ceil(math.Log10(viewport.Scale/coarsest))))
	round := func(pixels float64) float64 { return math.Round(pixels/viewport.Scale*steps)/steps + 0 }
	return round(input.X), round(input.Y), err
}
