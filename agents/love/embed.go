// Package love holds the agent that runs inside a LÖVE game.
package love

import "embed"

// Files are the agent. LÖVE is started on their folder boot, with the game's path in FRAMESTEP_GAME.
//
//go:embed *.lua boot/conf.lua
var Files embed.FS
