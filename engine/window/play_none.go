//go:build framestep && !js

package window

import (
	"errors"

	"example.com/framestep/engine"
)

func play[S, D any](engine.Game[S, D], engine.Options) error {
	return errors.New(`this program was built with the tag "framestep", so it has no window. Build it without the tag to play it`)
}
