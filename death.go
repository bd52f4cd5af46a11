package framestep

import "errors"

// Err gives the reason why the game has died, or nil if it is running or was closed.
//
//framestep:go
func (g *Game) Err() error {
	if errors.Is(g.lost, errClosed) {
		return nil
	}
	return g.lost
}
