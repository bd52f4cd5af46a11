package flicker

import (
	"image"
	"image/color"
	"strconv"

	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"
)

var outline = image.NewUniform(color.NRGBA{0x40, 0xff, 0xc0, 0xff})

// HeatMap shows the last picture in dark grey. What has moved over it is blue, and what flickers goes
// from red to yellow with how often it does. Each of regions has a frame and its number, from 1.
func (d *Detector) HeatMap(regions []Region) *image.NRGBA {
	heat := image.NewNRGBA(d.shown.Rect)
	for y := range heat.Rect.Max.Y {
		for x := range heat.Rect.Max.X {
			p, shown := d.at(x, y), colorAt(d.shown, x, y)
			grey := uint8((int(shown[0]) + 2*int(shown[1]) + int(shown[2])) / 12)
			shade := color.NRGBA{grey, grey, grey, 0xff}
			if p.flickers() {
				shade = color.NRGBA{0xff, uint8(min(0xff*int(p.turns)/int(d.frame), 0xff)), 0, 0xff}
			} else if p.turned != 0 {
				shade.G, shade.B = grey+24, grey+96
			}
			heat.SetNRGBA(x, y, shade)
		}
	}
	for i, region := range regions {
		mark(heat, region.Bounds.Inset(-3).Intersect(heat.Rect), strconv.Itoa(i+1))
	}
	return heat
}

func mark(heat *image.NRGBA, box image.Rectangle, label string) {
	for _, side := range []image.Rectangle{
		{box.Min, image.Pt(box.Max.X, box.Min.Y+1)}, {box.Min, image.Pt(box.Min.X+1, box.Max.Y)},
		{image.Pt(box.Min.X, box.Max.Y-1), box.Max}, {image.Pt(box.Max.X-1, box.Min.Y), box.Max},
	} {
		draw.Draw(heat, side, outline, image.Point{}, draw.Src)
	}
	face := basicfont.Face7x13
	plate := image.Rect(0, 0, face.Advance*len(label)+2, face.Height)
	corner := image.Pt(box.Min.X, box.Min.Y-face.Height)
	if corner.Y < 0 {
		corner.Y = min(box.Max.Y, heat.Rect.Max.Y-face.Height)
	}
	draw.Draw(heat, plate.Add(corner), outline, image.Point{}, draw.Src)
	pen := font.Drawer{Dst: heat, Src: image.Black, Face: face, Dot: fixed.P(corner.X+1, corner.Y+face.Ascent)}
	pen.DrawString(label)
}
