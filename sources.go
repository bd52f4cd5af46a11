package framestep

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"example.com/framestep/internal/host/program/golang"
	"example.com/framestep/internal/inputs"
	"example.com/framestep/internal/reference"
)

// Refresh begins another run: the next Open of each Go package builds it again if its source has changed,
// a launch that has failed is tried again, and each reference picture may be written again.
// Call it while no game of the pool is in use.
func (p *Pool) Refresh() {
	p.claims = reference.Claims{}
	p.builder.Forget()
	p.mailboxes.Forget()
	p.goSources.Clear()
}

// Anticipate uses a pause to get ready for more games like the last few, which then open sooner. It returns when
// that is done, or soon after ctx ends.
func (p *Pool) Anticipate(ctx context.Context) { p.web.Anticipate(ctx) }

// noteSources tells options.Reads what the game at target is made from, and gives what to call with the
// outcome of its start. A page names its files as it loads them; if it fails, any in its folder may be to blame.
func (p *Pool) noteSources(ctx context.Context, target string, options Options) (started func(error)) {
	if options.Reads == nil {
		return func(error) {}
	}
	named := absolute(target, options.Dir)
	target, err := ResolveTarget(target, options.Dir)
	if err != nil {
		options.Reads(named) // it may yet be made
	}
	if !filepath.IsAbs(target) {
		return func(error) {}
	}
	folder, isPage := target, strings.Contains(strings.ToLower(filepath.Base(target)), ".htm")
	if info, err := os.Stat(target); err != nil || !info.IsDir() {
		folder = filepath.Dir(target)
	} else if _, err := os.Stat(filepath.Join(target, "index.html")); err == nil {
		isPage = true
	}
	if _, err := os.Stat(target); isPage || err != nil { // only a page has a query
		return func(err error) {
			if err != nil {
				inputs.Tree(folder, options.Hide, options.Reads)
			}
		}
	}
	inputs.Tree(folder, options.Hide, options.Reads)
	var listing sync.WaitGroup
	if _, isGo := golang.Find(target); isGo {
		list, _ := p.goSources.LoadOrStore(folder, sync.OnceValue(func() []string { return golang.Sources(ctx, folder) }))
		listing.Go(func() {
			for _, path := range list.(func() []string)() {
				options.Reads(path)
			}
		})
	}
	return func(error) { listing.Wait() }
}
