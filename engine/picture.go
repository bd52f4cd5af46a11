package engine

import (
	"encoding/binary"
	"fmt"
	"image"
	"image/draw"

	"example.com/framestep/engine/hud"
	"example.com/framestep/engine/internal/raster"
	"example.com/framestep/internal/goagent/guard"
)

// Layer is a picture that an engine can give.
type Layer uint8

// The pictures.
const (
	Composite   Layer = iota // the screen layer over the stage
	StageLayer               // the background and the scene
	ScreenLayer              // the 2D layer, transparent where nothing is drawn
	Window                   // Composite, under the overlay if that is shown
)

// pictures holds what drawing needs, so that it is not made anew each time.
type pictures struct {
	renderer raster.Renderer
	drawn    raster.Counts
	picture  *image.RGBA
	sheet    *image.RGBA // transparent between uses
}

// Picture draws the scene as it stands, through the last frame's camera. Before any frame there is only
// the background. The bytes are the same on every run and with any number of cores, and are good until
// the next call.
func (e *Engine[S, D]) Picture(layer Layer) (*image.RGBA, error) {
	p, fit := &e.pictures, e.Viewport()
	err := guard.Call(func() (err error) {
		if err := e.stage.complete(); err != nil {
			return err
		}
		if bounds := (image.Rectangle{Max: fit.Device}); p.picture == nil || p.picture.Rect != bounds {
			p.picture, p.sheet = image.NewRGBA(bounds), image.NewRGBA(bounds)
		}
		if layer == ScreenLayer {
			clear(p.picture.Pix)
			e.screen.Paint(p.picture)
			return nil
		}
		draw.Draw(p.picture, p.picture.Rect, image.NewUniform(e.options.Background), image.Point{}, draw.Src)
		if e.time.Count > 0 && fit.Scale > 0 {
			frame := raster.Frame{X: fit.OffsetX, Y: fit.OffsetY, Width: fit.Width * fit.Scale, Height: fit.Height * fit.Scale, Scale: fit.Scale}
			if p.drawn, err = p.renderer.Draw(p.picture, frame, e.scene, &e.view.camera); err != nil {
				return err
			}
		}
		if layer != StageLayer {
			p.blend(&e.screen)
		}
		if layer == Window && e.surface.overlay {
			p.blend(overlay(fit.Device, e.Diagnostics(), e.Metrics()))
		}
		return nil
	})
	if err != nil {
		p.picture = nil
		return nil, fmt.Errorf("drawing: %w", err)
	}
	return p.picture, nil
}

// blend lays canvas over the picture.
func (p *pictures) blend(canvas *hud.Canvas) {
	painted := canvas.Paint(p.sheet)
	for y := painted.Min.Y; y < painted.Max.Y; y++ {
		start, end := p.sheet.PixOffset(painted.Min.X, y), p.sheet.PixOffset(painted.Max.X, y)
		blendRow(p.picture.Pix[start:end], p.sheet.Pix[start:end])
		clear(p.sheet.Pix[start:end])
	}
}

// blendRow gives the bytes of draw.Over, and passes quickly over what is transparent or opaque, as most of a HUD is.
func blendRow(under, over []byte) {
	const full = 0xffff
	for i := 0; i < len(over); i += 4 {
		switch pixel := binary.LittleEndian.Uint32(over[i:]); {
		case pixel == 0:
		case pixel>>24 == 0xff:
			binary.LittleEndian.PutUint32(under[i:], pixel)
		default:
			kept := (full - pixel>>24*0x101) * 0x101
			for channel := i; channel < i+4; channel++ {
				under[channel] = uint8((uint32(under[channel])*kept/full + uint32(over[channel])*0x101) >> 8)
			}
		}
	}
}
