package learn

import (
	"fmt"
	"slices"
	"strings"

	"example.com/framestep/internal/explore/moves"
)

const (
	holdTicks = 12
	// afterTicks is the time that an input gets to show.
	afterTicks = 6
	groupSize  = 12
)

// Trial is input that a game may answer to.
type Trial struct {
	// Name is a key or a button, one of the gestures, or "" for several keys.
	Name   string
	Script moves.Script

	id    string // by which it is tried only once on a screen
	codes []string
	spots []Spot
}

// The gestures.
const (
	pointing = "mouse moves"
	clicking = "clicks"
	dragging = "drags"
	wheeling = "wheel"
	touching = "touch"
	tilting  = "left stick"
)

// placebo gives the script without its presses, so that what only follows the mouse is the same in both games.
func (t Trial) placebo() (script moves.Script) {
	for _, move := range t.Script {
		if t.Name == pointing || move.Kind != moves.Click && move.Kind != moves.Point {
			script = append(script, moves.Wait(move.Wait))
		} else {
			move.Kind = moves.Point
			script = append(script, move)
		}
	}
	return script
}

func (s Screen) eachKey(codes []string) (trials []Trial) {
	for _, code := range s.pressable(including(nil, codes...)) {
		press := moves.Move{Kind: moves.Press, Code: code, Hold: holdTicks, Wait: holdTicks + afterTicks}
		trials = append(trials, Trial{Name: code, id: code, codes: []string{code}, Script: moves.Script{press}})
	}
	return trials
}

// keyGroups presses several keys in each trial, for different times, so that opposites do not cancel.
func (s Screen) keyGroups(codes []string, size int) (trials []Trial) {
	for group := range slices.Chunk(s.pressable(codes), size) {
		trial := Trial{id: strings.Join(group, " "), codes: group}
		for i, code := range group {
			trial.Script = append(trial.Script, moves.Move{Kind: moves.Press, Code: code, Hold: 2 + i%4, Wait: 3 + i%4})
		}
		trial.Script = append(trial.Script, moves.Wait(afterTicks))
		trials = append(trials, trial)
	}
	return trials
}

// parts splits a trial of several keys.
func (s Screen) parts(trial Trial) []Trial {
	const fewest = 4
	if len(trial.codes) > fewest {
		return s.keyGroups(trial.codes, fewest)
	}
	return s.eachKey(trial.codes)
}

// clicks makes trials of at most size clicks each. A click rests on its spot first, and lasts, as a hand's does.
func (s Screen) clicks(spots []Spot, size int) (trials []Trial) {
	if !s.hasMouse {
		return nil
	}
	for group := range slices.Chunk(spots, size) {
		trial := Trial{Name: clicking, id: fmt.Sprint(group), spots: group}
		for _, spot := range group {
			trial.Script = append(trial.Script, s.at(moves.Point, spot, 1), moves.Move{Kind: moves.Press, Code: "MouseLeft", Hold: 2, Wait: 3})
		}
		trial.Script = append(append(trial.Script, s.deselect()...), moves.Wait(holdTicks))
		trials = append(trials, trial)
	}
	return trials
}

func gesture(name string, isPossible bool, script ...moves.Move) []Trial {
	if !isPossible {
		return nil
	}
	return []Trial{{Name: name, id: name, Script: append(script, moves.Wait(holdTicks))}}
}

// starters are what most title screens wait for.
func (s Screen) starters() []Trial {
	const mostLabels = 3
	var labels []Spot
	for _, label := range s.startLabels() {
		labels = append(labels, within(overlap(label.Bounds, s.Window), 0.5, 0.5))
	}
	prompted := without(s.prompted(), leavingKeys)
	return slices.Concat(
		s.clicks(labels[:min(len(labels), mostLabels)], 1),
		s.eachKey(slices.Concat(prompted[:min(len(prompted), mostLabels)], startKeys)),
		s.clicks(s.grid(s.Stage, 1, 1), 1),
	)
}

// steering is what most games are played with.
func (s Screen) steering() []Trial {
	const mostHinted = 16
	hinted := without(s.hinted(), leavingKeys, startKeys)
	return slices.Concat(
		s.eachKey(slices.Concat(arrowKeys, hinted[:min(len(hinted), mostHinted)])),
		gesture(pointing, s.hasMouse, s.at(moves.Point, within(s.Stage, 0.7, 0.6), 2), s.at(moves.Point, within(s.Stage, 0.3, 0.7), 2)),
	)
}

// rarer has the keys that are not yet known, and the other devices that the game listens to.
func (s Screen) rarer(known []string) []Trial {
	return slices.Concat(
		s.keyGroups(without(letterArrows, s.hinted(), known), groupSize),
		s.keyGroups(without(otherKeys, s.hinted(), known), groupSize),
		gesture(wheeling, s.hasMouse && slices.Contains(s.Devices, "wheel"), moves.Move{Kind: moves.Wheel, Y: 120}),
	)
}

// hunt looks for a button that may be anywhere.
func (s Screen) hunt() []Trial {
	const singly = 6
	buttons := s.buttons()
	first := min(len(buttons), singly)
	var drags moves.Script
	for _, spot := range slices.Concat(buttons[:min(len(buttons), 2*groupSize)], s.grid(s.Stage, 3, 3)) {
		drags = append(drags, s.drag(spot, Spot{spot.X, max(spot.Y-s.Stage.Height/8, s.Window.Y)})...)
	}
	return slices.Concat(
		s.clicks(buttons[:first], 1), s.clicks(s.grid(s.Stage, 1, 15), 5), s.clicks(buttons[first:], groupSize),
		s.clicks(s.grid(s.Stage, 9, 7), 21), gesture(dragging, s.hasMouse, append(drags, s.deselect()...)...),
	)
}

// lastResort is all else that a player could do.
func (s Screen) lastResort() []Trial {
	const longHold = 150
	var holds, touches moves.Script
	for _, code := range s.pressable(slices.Concat(startKeys, arrowKeys, []string{"MouseLeft"})) {
		holds = append(holds, moves.Move{Kind: moves.Press, Code: code, Hold: longHold, Wait: longHold / 2})
	}
	for _, spot := range slices.Concat(s.buttons(), s.grid(s.Stage, 9, 7)) {
		touches = append(touches, s.at(moves.Touch, spot, 2))
	}
	var links []Spot
	for _, link := range s.Links[:min(len(s.Links), 3)] {
		links = append(links, within(link, 0.5, 0.5))
	}
	return slices.Concat(
		s.eachKey(slices.Concat(leavingKeys, []string{"MouseRight"})), []Trial{{id: "holds", Script: holds}},
		s.keyGroups([]string{"F1", "F2", "F3", "F4", "Home", "End", "Insert", "NumpadEnter", "Numpad8", "Numpad4", "Numpad6", "Numpad2"}, groupSize),
		s.keyGroups(padButtons, groupSize),
		gesture(tilting, s.hasPad, moves.Move{Kind: moves.Tilt, Code: "LeftX", X: 1, Wait: holdTicks}, moves.Move{Kind: moves.Tilt, Code: "LeftX"}),
		gesture(wheeling, s.hasMouse, moves.Move{Kind: moves.Wheel, Y: 120}), gesture(touching, s.hasTouch, touches...),
		s.clicks(s.grid(s.Stage, 28, 18), 63), s.clicks(links, 1),
	)
}

// Leaving gives a script that pauses and restarts the game, if it has the usual keys for that.
func (s Screen) Leaving() (script moves.Script) {
	for _, code := range s.pressable([]string{"KeyP", "KeyP", "KeyR", "Backspace", "MouseRight", "Escape", "Escape", "KeyQ"}) {
		script = append(script, moves.Move{Kind: moves.Press, Code: code, Hold: 2, Wait: afterTicks})
	}
	return script
}

// Everything gives a trial of all that a game at a standstill might be waiting for, the likeliest first.
func (s Screen) Everything() []Trial {
	return slices.Concat(s.starters(), s.eachKey([]string{"KeyR", "KeyP", "Escape"}), s.steering(), s.rarer(nil), s.hunt())
}
