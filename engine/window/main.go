// Package window is the main function of a game on package engine.
//
// The same program plays in a window, plays in a browser when it is built for WebAssembly, and is
// stepped by framestep in either form. The build tag "framestep" leaves the window and the sound
// device out, so that the program builds fast and needs no display.
package window

import (
	"fmt"
	"os"

	"example.com/framestep/engine"
)

// Main plays the game that newGame makes until its window is closed, or hands it to framestep if
// that has started the program. On a failure it prints the cause and exits with status 1.
func Main[G engine.Game[S, D], S, D any](newGame func() G, options engine.Options) {
	if err := run(func() engine.Game[S, D] { return newGame() }, options); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
