package framestep

import (
	"cmp"

	"example.com/framestep/internal/host"
)

// Glimpse is a picture for a person who plays, which need not be exact.
type Glimpse = host.Glimpse

// Glimpse gives what a player sees, as fast as the host can.
// It serves framestep's own commands, and may change.
//
//framestep:go
func (g *Game) Glimpse() (Glimpse, error) {
	quick, isQuick := g.host.(host.Glimpser)
	if !isQuick {
		taken, err := g.picture("record", "")
		return Glimpse{Image: taken.Image, File: taken.PNG}, err
	}
	if err := cmp.Or(g.lost, g.flush()); err != nil {
		return Glimpse{}, err
	}
	return quick.Glimpse(g.ctx)
}

// Window gives the size of the window in device pixels.
// It serves framestep's own commands, and may change.
//
//framestep:go
func (g *Game) Window() (width, height int) { return g.host.Info().Window.X, g.host.Info().Window.Y }
