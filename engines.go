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
	open, folder := p.godot.Open, ""
	game, isOne := godot.Find(target)
	if !isOne {
		if game, isOne = love.Find(target); !isOne {
			return nil, false, nil
		}
		open, folder = p.love.Open, game
		if info, err := os.Stat(game); err == nil && !info.IsDir() {
			folder = filepath.Dir(game)
		}
	}
	command, err := options.command(folder)
	if err == nil {
		started, err = open(ctx, game, command, config)
	}
	return started, true, err
}
