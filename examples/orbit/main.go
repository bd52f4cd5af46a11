// Orbit is a space game on framestep's engine. H lists its keys, and README.md has its vocabulary.
package main

import (
	"example.com/framestep/engine/window"
	"example.com/framestep/examples/orbit/game"
)

func main() { window.Main(game.New, game.Options) }
