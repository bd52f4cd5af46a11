// Package moves holds input as plain data, which a search can cut and join.
package moves

import (
	"math"
	"slices"

	"example.com/framestep"
	"example.com/framestep/internal/game/journal"
)

// Kind says what a Move does.
type Kind uint8

// The kinds of move.
const (
	Rest     Kind = iota // nothing
	Press                // holds Code for Hold ticks
	Point                // puts the mouse at X, Y
	Click                // clicks at X, Y
	Wheel                // turns the wheel by X, Y
	Touch                // touches X, Y for the ticks of the wait
	Tilt                 // sets the axis Code to X
	Deselect             // undoes what the mouse has selected of a page's text
)

// Move is one input, and the ticks from it to the next. A press may outlast its wait.
type Move struct {
	Kind       Kind
	Code       string
	X, Y       float64
	Hold, Wait int
}

// Script is moves in order.
type Script []Move

// Wait is the move that only lets ticks pass.
func Wait(ticks int) Move { return Move{Wait: ticks} }

// At gives a move of the mouse or a finger. Its position is rounded where that is too little to matter,
// in a space that is width wide.
func At(kind Kind, x, y, width float64, wait int) Move {
	unit := 1.0
	if width < 100 {
		unit = 100
	}
	return Move{Kind: kind, X: math.Round(x*unit) / unit, Y: math.Round(y*unit) / unit, Wait: wait}
}

// Ticks is how long the script runs.
func (s Script) Ticks() (ticks int) {
	for _, move := range s {
		ticks += move.Wait
	}
	return ticks
}

// Until gives a copy of the script that ends after that many ticks. Presses may go on past its end.
func (s Script) Until(ticks int) (part Script) {
	for _, move := range s {
		if ticks <= 0 {
			break
		}
		move.Wait = min(move.Wait, ticks)
		part, ticks = append(part, move), ticks-move.Wait
	}
	return part
}

// From gives the rest of the script after that many ticks, with the presses that are under way then.
func (s Script) From(ticks int) (rest Script) {
	for i, move := range s {
		if ticks <= 0 {
			return append(append(rest, Wait(-ticks)), s[i:]...)
		}
		if move.Kind == Press && move.Hold > ticks {
			rest = append(rest, Move{Kind: Press, Code: move.Code, Hold: move.Hold - ticks})
		}
		ticks -= move.Wait
	}
	return append(rest, Wait(max(-ticks, 0)))
}

// Inputs counts the moves that do something.
func (s Script) Inputs() (count int) {
	for _, move := range s {
		if move.Kind != Rest {
			count++
		}
	}
	return count
}

// Released gives a copy of the script in which no press goes on past its end.
func (s Script) Released() Script {
	script, left := slices.Clone(s), s.Ticks()
	for i, move := range script {
		script[i].Hold, left = min(move.Hold, max(left, 1)), left-move.Wait
	}
	return script
}

// Tidy gives a script that does the same, with each rest joined to the move before it.
func (s Script) Tidy() (script Script) {
	for _, move := range s {
		switch last := len(script) - 1; {
		case move.Kind == Rest && last >= 0 && script[last].Kind != Touch:
			script[last].Wait += move.Wait
		case move.Kind != Rest || move.Wait > 0:
			script = append(script, move)
		}
	}
	return script
}

// Journal gives the calls on a game that the script stands for.
func (s Script) Journal() (calls framestep.Journal) {
	call := func(method string, args ...any) { calls.Note(journal.Entry{Method: method, Args: args}) }
	for _, move := range s {
		switch move.Kind {
		case Press:
			if move.Hold > 1 {
				call("Tap", move.Code, framestep.TapOptions{Ticks: move.Hold})
			} else {
				call("Tap", move.Code)
			}
		case Point:
			call("Move", move.X, move.Y)
		case Click:
			call("Click", move.X, move.Y)
		case Wheel:
			call("Wheel", move.X, move.Y)
		case Touch:
			call("Touch", 0, move.X, move.Y)
		case Tilt:
			call("Axis", move.Code, move.X)
		case Deselect:
			call("Eval", framestep.Code("getSelection().removeAllRanges()"))
		}
		if move.Wait > 0 {
			call("Step", move.Wait)
		}
		if move.Kind == Touch {
			call("Lift", 0)
		}
	}
	return calls
}

// Play makes the moves on game.
func (s Script) Play(game *framestep.Game) error { return s.Journal().Replay(game) }
