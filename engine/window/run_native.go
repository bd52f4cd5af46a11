//go:build !js

package window

import (
	"example.com/framestep/engine"
	"example.com/framestep/internal/goagent/enginehost"
	"example.com/framestep/internal/host"
	"example.com/framestep/internal/wire"
)

func run[S, D any](newGame func() engine.Game[S, D], options engine.Options) error {
	if !wire.IsDriven() {
		return play(newGame(), options)
	}
	return wire.Serve(func(config host.Config) (host.Host, error) {
		return enginehost.Start(newGame(), options, config)
	})
}
