package framestep

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"

	"example.com/framestep/internal/host"
	"example.com/framestep/internal/media/picture"
)

const (
	filmstripFrames     = 12
	mostFilmstripFrames = 240
)

// picture gives the whole window now.
func (g *Game) picture(verb, layer string) (host.Picture, error) {
	if err := cmp.Or(g.lost, g.need(verb, host.Pictures), g.flush()); err != nil {
		return host.Picture{}, err
	}
	if taken, ok := g.pictures[layer]; ok && (g.live == nil || g.isHeld) {
		return taken, nil
	}
	taken, err := g.host.Picture(g.ctx, layer)
	if refusal := g.need(verb+" of a layer", host.Layers); err != nil && layer != "" && refusal != nil {
		return host.Picture{}, refusal
	}
	if err != nil {
		return host.Picture{}, fmt.Errorf("%s: %w", verb, err)
	}
	if g.pictures == nil {
		g.pictures = map[string]host.Picture{}
	}
	g.pictures[layer] = taken
	return taken, nil
}

// pictureOf is picture for the part of the window that is in region, if one is given.
func (g *Game) pictureOf(verb string, region Region, layer string) (host.Picture, error) {
	if region == (Region{}) {
		return g.picture(verb, layer)
	}
	if err := g.need(verb, host.Pictures); err != nil {
		return host.Picture{}, err
	}
	// The picture comes last: a live game may take it at the end of the frame in which the region was read.
	defer g.holdFrame()()
	part, err := g.devicePart(verb, region)
	if err != nil {
		return host.Picture{}, err
	}
	if part.Empty() {
		return host.Picture{}, blame(errors.New("no part of that region is in the window"), verb, region)
	}
	whole, err := g.picture(verb, layer)
	if err != nil {
		return host.Picture{}, err
	}
	return host.Picture{Image: picture.Crop(whole.Image, part)}, nil
}

// Image gives what a player sees, or one layer of it, without writing a file. The caller must not change it.
//
//framestep:go
func (g *Game) Image(layer ...string) (*image.NRGBA, error) {
	taken, err := g.picture("image", only(layer))
	return taken.Image, err
}

// PixelOptions chooses what Pixel reads.
type PixelOptions struct {
	// Layer is "stage" or "screen", for the pixels of that layer alone.
	Layer string `json:"layer,omitzero"`
	// In makes the position relative to the top left corner of a region.
	In Region `json:"in,omitzero"`
}

// Pixel gives [r, g, b, a] of what a player sees at a position, DOM included. It reaches into the
// letterbox, and fails outside the window.
func (g *Game) Pixel(x, y float64, options ...PixelOptions) ([4]int, error) {
	defer g.holdFrame()()
	atX, atY, err := g.locate("pixel", x, y, only(options).In)
	if err != nil {
		return [4]int{}, err
	}
	viewport, err := g.Viewport()
	if err != nil {
		return [4]int{}, err
	}
	const roundingSlack = 1e-6
	column := math.Floor(viewport.OffsetX + atX*viewport.Scale + roundingSlack)
	row := math.Floor(viewport.OffsetY + atY*viewport.Scale + roundingSlack)
	if window := g.host.Info().Window; column < 0 || row < 0 || column >= float64(window.X) || row >= float64(window.Y) {
		seen := viewport.design(window)
		return [4]int{}, blame(fmt.Errorf("that is outside the window, which is %g × %g from (%g, %g)",
			seen.Width, seen.Height, seen.X+0, seen.Y+0), "pixel", x, y)
	}
	whole, err := g.picture("pixel", only(options).Layer)
	if err != nil {
		return [4]int{}, err
	}
	color := whole.Image.NRGBAAt(int(column), int(row))
	return [4]int{int(color.R), int(color.G), int(color.B), int(color.A)}, nil
}

// ShotOptions chooses what Shot shows.
type ShotOptions struct {
	// Region is the part to show. The default is the whole window.
	Region Region `json:"region,omitzero"`
	// Layer is "stage" or "screen", for that layer alone.
	Layer string `json:"layer,omitzero"`
	// Scale resizes the picture. The default is 1.
	Scale float64 `json:"scale,omitzero"`
}

// Shot is a picture that has been written.
type Shot struct {
	// Path is that of the PNG file.
	Path string `json:"path"`
	// Width is in device pixels.
	Width int `json:"width"`
	// Height is in device pixels.
	Height int `json:"height"`
	// Tick is when it was taken.
	Tick int `json:"tick"`
	// Hash stands for its pixels.
	Hash string `json:"hash"`
}

// Shot writes a PNG of what a player sees into the output folder. The name defaults to the tick; one
// that is taken gets a number, so no picture replaces another.
//
//framestep:default name ""
func (g *Game) Shot(name string, options ...ShotOptions) (Shot, error) {
	name = cmp.Or(name, fmt.Sprintf("tick-%d", g.tick))
	if err := picture.CheckName(name); err != nil {
		return Shot{}, blame(err, "shot", name)
	}
	chosen := only(options)
	taken, err := g.pictureOf("shot", chosen.Region, chosen.Layer)
	if err != nil {
		return Shot{}, err
	}
	if chosen.Scale != 0 && chosen.Scale != 1 {
		scaled, err := picture.Scale(taken.Image, chosen.Scale)
		if err != nil {
			return Shot{}, blame(err, "shot", name)
		}
		taken = host.Picture{Image: scaled}
	}
	return g.save(name, taken)
}

func (g *Game) save(name string, taken host.Picture) (shot Shot, err error) {
	if taken.PNG == nil {
		if taken.PNG, err = picture.Encode(taken.Image); err != nil {
			return Shot{}, err
		}
	}
	shot = Shot{Width: taken.Image.Rect.Dx(), Height: taken.Image.Rect.Dy(), Tick: g.tick, Hash: picture.Hash(taken.Image)}
	shot.Path, err = g.media.Save(name, taken.PNG)
	return shot, err
}

// FilmstripOptions chooses the frames of a filmstrip.
type FilmstripOptions struct {
	// Every is the ticks from one frame to the next. The default gives at most 12 frames.
	Every int `json:"every,omitzero"`
	// Region is the part to show. The default is the whole window.
	Region Region `json:"region,omitzero"`
}

// Filmstrip runs ticks and writes one sheet of frames, each labelled with its tick: motion for those
// who cannot watch a video. The last frame is that of the last tick.
func (g *Game) Filmstrip(ticks int, options ...FilmstripOptions) (Shot, error) {
	chosen := only(options)
	every := cmp.Or(chosen.Every, (ticks+filmstripFrames-1)/filmstripFrames)
	if err := cmp.Or(checkTicks(ticks, 1), checkTicks(every, 1)); err != nil {
		return Shot{}, blame(err, "filmstrip", argsWith(options, ticks)...)
	}
	frames := (ticks + every - 1) / every
	if frames > mostFilmstripFrames {
		return Shot{}, blame(fmt.Errorf("a sheet holds %d frames, not %d. Raise every", mostFilmstripFrames, frames), "filmstrip", argsWith(options, ticks)...)
	}
	var sheet *picture.Sheet
	start := g.tick
	for end := start + ticks; g.tick < end; {
		if err := g.step(min(every, end-g.tick), 0); err != nil {
			return Shot{}, err
		}
		frame, err := g.pictureOf("filmstrip", chosen.Region, "")
		if err != nil {
			return Shot{}, err
		}
		if sheet == nil {
			sheet = picture.NewSheet(frames, frame.Image.Rect.Size())
		}
		sheet.Add(fmt.Sprintf("tick %d", g.tick), frame.Image)
	}
	return g.save(fmt.Sprintf("filmstrip-%d-%d", start, g.tick), host.Picture{Image: sheet.Image})
}
