package planted

import "example.com/framestep/internal/explore/moves"

var turretControls = []string{"Enter", "KeyJ", "KeyL", "KeyK", "KeyU"}

// pageBugs are those of turret.html, whose keys a search has to learn.
var pageBugs = []Bug{{
	Game: "turret", Name: "reload", Needs: "a title screen, then a shot while reloading", Controls: turretControls,
	Shortest: moves.Script{hold("Enter", 1, 0), hold("KeyU", 1, 0), hold("KeyK", 1, 1)},
}}
