// Package flock is what the two herds that are written in Go share.
package flock

import (
	"encoding/json"
	"fmt"
	"os"
	"strconv"
	"time"
)

// Sheep bounces in the window.
type Sheep struct{ X, Y, VX, VY float64 }

// New makes as many sheep as HERD says.
func New() (all []Sheep) {
	count, _ := strconv.Atoi(os.Getenv("HERD")) // without it the field is empty
	for index := range count {
		all = append(all, Sheep{float64(index * 37 % 640), float64(index * 53 % 360), 0.3 + float64(index%7)/3, 0.3 + float64(index%5)/3})
	}
	return all
}

// Move runs one frame, and calls bleat for each of its events.
func Move(all []Sheep, frame int, bleat func(index int)) {
	for index := range all {
		one := &all[index]
		if one.X += one.VX; one.X < 0 || one.X > 640 {
			one.VX = -one.VX
		}
		if one.Y += one.VY; one.Y < 0 || one.Y > 360 {
			one.VY = -one.VY
		}
		if frame%10 == 0 && index%200 == 0 {
			bleat(index)
		}
	}
}

// Save writes a state as text.
func Save(state any) (string, error) {
	text, err := json.Marshal(state)
	return string(text), err
}

// Span is for how long the game is to time each of its own costs, or 0 if it is to be played.
var Span = func() time.Duration {
	ms, _ := strconv.Atoi(os.Getenv("HERD_ALONE"))
	return time.Duration(ms) * time.Millisecond
}()

// PrintCosts prints the line that ../README.md describes.
func PrintCosts[S any](state func() S, tick, frame func()) {
	var text string
	fmt.Println("costs", mean(tick), mean(func() { text, _ = Save(state()) }),
		mean(func() { _ = json.Unmarshal([]byte(text), new(S)) }), mean(frame), len(text))
}

func mean(work func()) float64 {
	work()
	began, count := time.Now(), 0.0
	for ; time.Since(began) < Span; count++ {
		work()
	}
	return time.Since(began).Seconds() * 1000 / count
}
