//go:build framestep_overlay

package expose

// The game's own module requires it, and framestep adds the function.
import "github.com/hajimehoshi/ebiten/v2"

func offer(kind, name, help string, value any) { ebiten.FramestepOffer(kind, name, help, value) }
