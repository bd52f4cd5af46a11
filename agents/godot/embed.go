// Package godot holds the agent that runs inside a Godot 3 game.
package godot

import "embed"

// Files are the agent. They go into one folder of the game's pack, and hooks.gd is the first autoload.
//
//go:embed *.gd
var Files embed.FS
