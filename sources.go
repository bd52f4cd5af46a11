package framestep

import (
	"context"
	"sync"

	"example.com/framestep/internal/host/program/golang"
	"example.com/framestep/internal/suite/inputs"
)

// noteSources tells options.Reads what the game at target is made from, and gives what to call with the
// outcome of its start. A page names its files as it loads them; if it fails, any in its folder may be to blame.
func (p *Pool) noteSources(ctx context.Context, target string, options Options) (started func(error)) {
	if options.Reads == nil {
		return func(error) {}
	}
	switch found, err := findTarget(target, options.Dir); {
	case err != nil:
		options.Reads(absolute(target, options.Dir)) // it may yet be made
	case found.kind == liveTarget || found.folder == "":
	case found.kind == pageTarget:
		return func(err error) {
			if err != nil {
				inputs.Tree(found.folder, options.Hide, options.Reads)
			}
		}
	default:
		inputs.Tree(found.folder, options.Hide, options.Reads)
		if found.kind == goTarget {
			return p.noteImports(ctx, found.folder, options.Reads)
		}
	}
	return func(error) {}
}

// noteImports tells note the files that a Go package is built from, while it is being built.
func (p *Pool) noteImports(ctx context.Context, folder string, note func(path string)) (started func(error)) {
	list, _ := p.goSources.LoadOrStore(folder, sync.OnceValue(func() []string { return golang.Sources(ctx, folder) }))
	var listing sync.WaitGroup
	listing.Go(func() {
		for _, path := range list.(func() []string)() {
			note(path)
		}
	})
	return func(error) { listing.Wait() }
}
