//go:build !framestep && !js

package window

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"example.com/framestep/engine"
	"github.com/hajimehoshi/ebiten/v2"
)

func play[S, D any](game engine.Game[S, D], options engine.Options) error {
	e, err := engine.New(game, options)
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	display, err := runInLockstep(ctx, e)
	if err != nil {
		return err
	}
	size := e.Options().Window
	ebiten.SetWindowSize(int(math.Ceil(size.Width)), int(math.Ceil(size.Height)))
	ebiten.SetWindowTitle(cmp.Or(options.Title, "Game"))
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	if err := ebiten.RunGame(&desktop{display: display, devices: devices{surface: e.Surface()}}); err != nil {
		return fmt.Errorf("the window failed: %w\nPlaying needs a display. framestep and gametest run the game without one", err)
	}
	return nil
}

// desktop is the game as Ebitengine sees it.
type desktop struct {
	display *lockstep
	devices devices
	size    engine.Size
	picture *ebiten.Image
}

func (d *desktop) Layout(width, height int) (int, int) {
	ratio := ebiten.Monitor().DeviceScaleFactor()
	d.size = engine.Size{Width: float64(width), Height: float64(height), DPR: ratio}
	return max(int(math.Round(d.size.Width*ratio)), 1), max(int(math.Round(d.size.Height*ratio)), 1)
}

func (d *desktop) Update() error {
	d.devices.surface.Resize(d.size)
	d.devices.poll(d.size.DPR)
	drawn := d.display.tick(engine.HostTime())
	if drawn == nil || drawn.Rect.Empty() {
		return nil
	}
	if d.picture == nil || d.picture.Bounds() != drawn.Rect {
		d.picture = ebiten.NewImage(drawn.Rect.Dx(), drawn.Rect.Dy())
	}
	d.picture.WritePixels(drawn.Pix)
	return nil
}

func (d *desktop) Draw(screen *ebiten.Image) {
	if d.picture != nil {
		screen.DrawImage(d.picture, nil)
	}
}
