// Package golang builds a Go main package into a program that framestep can drive.
package golang

import (
	"context"
	"errors"
	"go/build"
	"os"
	"path/filepath"
	"sync"

	"example.com/framestep/internal/verdict"
)

// tag is the build tag by which a game leaves its window out.
const tag = "framestep"

// Find gives the folder of the Go package that the absolute path target names: a .go file, or a
// folder with Go files and no index.html.
func Find(target string) (folder string, isGo bool) {
	if !filepath.IsAbs(target) {
		return "", false
	}
	entries, err := os.ReadDir(target)
	if err != nil {
		return filepath.Dir(target), filepath.Ext(target) == ".go"
	}
	for _, entry := range entries {
		if entry.Name() == "index.html" {
			return "", false
		}
		isGo = isGo || filepath.Ext(entry.Name()) == ".go"
	}
	return target, isGo
}

// Builder builds each package once. It is safe for concurrent use.
type Builder struct {
	life    context.Context
	end     context.CancelFunc
	working sync.WaitGroup
	builds  sync.Map // of *outcome, by folder
}

type outcome struct {
	done chan struct{}
	path string
	err  error
}

// NewBuilder makes a builder that has built nothing.
func NewBuilder() *Builder {
	b := &Builder{}
	b.life, b.end = context.WithCancel(context.Background())
	return b
}

// Close ends the builds that are under way.
func (b *Builder) Close() {
	b.end()
	b.working.Wait()
}

// Build gives the path of the program of the main package in folder. It writes nothing into the
// package's module. With offline, no module is downloaded.
func (b *Builder) Build(ctx context.Context, folder string, offline bool) (string, error) {
	stored, isKnown := b.builds.LoadOrStore(folder, &outcome{done: make(chan struct{})})
	built := stored.(*outcome)
	if !isKnown {
		b.working.Go(func() {
			defer close(built.done)
			if built.err = checkMain(folder); built.err == nil {
				built.path, built.err = buildCached(b.life, folder, offline)
			}
		})
	}
	select {
	case <-built.done:
		return built.path, built.err
	case <-ctx.Done():
		return "", verdict.Inconclusivef("interrupted: %w", context.Cause(ctx))
	}
}

// checkMain refuses a library. Whatever else is wrong, the compiler says it better.
func checkMain(folder string) error {
	reader := build.Default
	reader.BuildTags = []string{tag}
	if found, err := reader.ImportDir(folder, 0); err == nil && !found.IsCommand() {
		return errors.New("that is the Go package " + found.Name + ", which is not a program. Open the folder of the game's main package")
	}
	return nil
}
