// Engine is a game that makes things as large as a test asks for. ../web is the same game.
package main

import (
	"fmt"
	"strings"

	"example.com/framestep/engine"
	"example.com/framestep/engine/window"
)

type link struct{ Next *link }

type state struct {
	Numbers []int
	Chain   *link
	Ring    []*link
	Text    string
}

type hoard struct{ events *engine.Events }

// Numbers puts count of them into the state.
func (hoard) Numbers(s state, count int) state {
	s.Numbers = make([]int, count)
	return s
}

// Chain nests depth objects in the state.
func (hoard) Chain(s state, depth int) state {
	for range depth {
		s.Chain = &link{s.Chain}
	}
	return s
}

// Ring puts a list of count objects into the state, each of which leads to the next.
func (hoard) Ring(s state, count int) state {
	links := make([]link, count)
	for i := range links {
		links[i].Next = &links[(i+1)%count]
		s.Ring = append(s.Ring, &links[i])
	}
	return s
}

// Text puts a string of that length into the state.
func (hoard) Text(s state, length int) state {
	s.Text = strings.Repeat("x", length)
	return s
}

// Emit emits count events, of that many kinds in turn, each with a text of that length.
func (h *hoard) Emit(count, kinds, length int) {
	data := struct{ Text string }{strings.Repeat("x", length)}
	for i := range count {
		h.events.Emit(fmt.Sprint("kind", i%kinds), data)
	}
}

// Print logs count lines of that length.
func (hoard) Print(count, length int) {
	line := strings.Repeat("x", length)
	for range count {
		fmt.Println(line)
	}
}

// Take takes anything.
func (hoard) Take(any) {}

type game struct{}

func (game) Initialize(setup *engine.Setup[state]) (state, *hoard, error) {
	return state{}, &hoard{setup.Events}, nil
}

func (game) Update(s state, _ *engine.Frame) (state, error) { return s, nil }

func (game) Render(state, *engine.Stage) error { return nil }

func main() { window.Main(func() game { return game{} }, engine.Options{Width: 32, Height: 32}) }
