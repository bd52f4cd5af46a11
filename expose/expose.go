// Package expose lets an Ebitengine game offer framestep more than its struct and its methods.
//
// In any build but framestep's its functions do nothing, and it depends on no other module. Call them at
// any time. A later call replaces an earlier one of the same name.
package expose

import "image"

// Verb offers function as game.debug.NAME. It may take any plain data, and give values and an error. If it
// gives a func() (result any, isOver bool), framestep steps until that says that it is over.
func Verb(name, help string, function any) { offer("verb", name, help, function) }

// Scenario offers a function like a verb's, which takes nothing, as game.scenario(name).
func Scenario(name, help string, function any) { offer("scenario", name, help, function) }

// Check offers a function to toPass and selfTest. It gives any of a bool for whether it has passed, a
// string for the reason, and an error.
func Check(name, help string, function any) { offer("check", name, help, function) }

// State makes game.state what read gives, in place of the game's struct. read must change nothing.
func State(read func() any) { offer("state", "", "", read) }

// Diagnostic adds what read gives to game.diagnostics(). read must change nothing.
func Diagnostic(name string, read func() any) { offer("diagnostic", name, "", read) }

// Region names a part of the game's screen.
func Region(name string, area image.Rectangle) { offer("region", name, "", area) }

// Saves stands behind game.save() and game.load(text).
func Saves(save func() (string, error), load func(text string) error) {
	offer("save", "", "", save)
	offer("load", "", "", load)
}

// Emit adds an event to game.events(), with the fields of data as they are now.
func Emit(kind string, data any) { offer("event", kind, "", data) }
