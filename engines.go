package framestep

import (
	"context"
	"os"
	"path/filepath"

	"example.com/framestep/internal/host"
	"example.com/framestep/internal/host/program/godot"
	"example.com/framestep/internal/host/program/love"
)

// startOnEngine starts a game on LÖVE or Godot, and tells whether target is one. A folder with a page is that page.
func (p *Pool) startOnEngine(ctx context.Context, target string, config host.Config, options Options) (started host.Host, isOne bool, err error) {
	if _, err := os.Stat(filepath.Join(target, "index.html")); err == nil || !filepath.IsAbs(target) {
		return nil, false, nil
	}
	if folder, isGodot := godot.Find(target); isGodot {
		command, err := options.command("")
		if err == nil {
			started, err = p.godot.Open(ctx, godot.Project{Folder: folder, Hide: options.Hide}, command, config)
		}
		return started, true, err
	}
	game, folder, isLove := love.Find(target)
	if !isLove {
		return nil, false, nil
	}
	command, err := options.command(folder)
	if err == nil {
		started, err = p.love.Open(ctx, game, command, config)
	}
	return started, true, err
}
