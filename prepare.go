package framestep

import (
	"context"

	"example.com/framestep/internal/host/program/golang"
)

// Prepare starts to compile the game at target if it is a Go package, so that Open need not wait for
// that. It returns at once, and runs none of the game. Whatever is wrong with it, Open says.
func (p *Pool) Prepare(target string, options Options) {
	target, err := ResolveTarget(target, options.Dir)
	if folder, isGo := golang.Find(target); err == nil && isGo {
		noWait, cancel := context.WithCancel(context.Background())
		cancel()
		_, _ = p.builder.Build(noWait, folder, goAgent, options.Offline)
	}
}
