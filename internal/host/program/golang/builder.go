// Package golang builds a Go main package into a program that framestep can drive.
package golang

import (
	"context"
	"errors"
	"go/build"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"example.com/framestep/internal/host/program/golang/ebitengine"
	"example.com/framestep/internal/verdict"
)

const (
	// tag is the build tag by which a game leaves its window out.
	tag = "framestep"
	// windowPackage has the agent of a game on package engine.
	windowPackage = "example.com/framestep/engine/window"
)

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
	done    chan struct{}
	program Program
	err     error
}

// Program is a built game.
type Program struct {
	Path string
	// Ebitengine is nil for a game that has an agent of its own.
	Ebitengine *ebitengine.Game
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

// Forget makes the next Build of each package ask the go command again.
func (b *Builder) Forget() { b.builds.Clear() }

// Build gives the program of the main package in folder. It writes nothing into the
// package's module. With offline, no module is downloaded. agent is laid over an Ebitengine game.
func (b *Builder) Build(ctx context.Context, folder string, agent fs.FS, offline bool) (Program, error) {
	stored, isKnown := b.builds.LoadOrStore(folder, &outcome{done: make(chan struct{})})
	built := stored.(*outcome)
	if !isKnown {
		b.working.Go(func() {
			defer close(built.done)
			built.program, built.err = buildMain(goCommand{life: b.life, folder: folder, offline: offline}, agent)
		})
	}
	select {
	case <-built.done:
		return built.program, built.err
	case <-ctx.Done():
		return Program{}, verdict.Interrupted(ctx)
	}
}

func buildMain(command goCommand, agent fs.FS) (Program, error) {
	reader := build.Default
	reader.BuildTags = []string{tag}
	found, err := reader.ImportDir(command.folder, 0)
	// Whatever else is wrong, the compiler says it better.
	if err == nil && !found.IsCommand() {
		return Program{}, errors.New("that is the Go package " + found.Name + ", which is not a program. Open the folder of the game's main package")
	}
	var program Program
	compile := command.compile
	if !slices.Contains(found.Imports, windowPackage) {
		over, err := findEbitengine(command, found, agent)
		if err != nil {
			return program, err
		}
		if over != nil {
			program.Ebitengine, compile = over.Game, over.compile
		}
	}
	program.Path, err = buildCached(command.folder, compile)
	return program, err
}
