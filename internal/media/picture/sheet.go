package picture

import (
	"image"
	"image/color"
	"math"

	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"
)

const (
	sheetSide   = 1600 // frames shrink so that the sheet is about this wide and high at most
	gap         = 6
	labelHeight = 18
	labelWidth  = 84
)

var paper = color.NRGBA{0x20, 0x22, 0x28, 0xff}

// Sheet is a grid of labelled frames. It holds none of them at full size.
type Sheet struct {
	Image   *image.NRGBA
	columns int
	frame   image.Point
	cell    image.Point
	added   int
	scaler  draw.Scaler
}

// NewSheet lays out count frames of the given size.
func NewSheet(count int, size image.Point) *Sheet {
	aspect := float64(size.Y) / float64(size.X)
	columns := min(count, int(math.Ceil(math.Sqrt(float64(count)*aspect*1.5))))
	rows := (count + columns - 1) / columns
	shrink := min(1, sheetSide/float64(columns*size.X), sheetSide/float64(rows*size.Y))
	frame := image.Pt(max(1, int(float64(size.X)*shrink)), max(1, int(float64(size.Y)*shrink)))
	cell := image.Pt(max(frame.X, labelWidth)+gap, frame.Y+labelHeight+gap)
	sheet := image.NewNRGBA(image.Rect(0, 0, columns*cell.X+gap, rows*cell.Y+gap))
	draw.Draw(opaque(sheet), sheet.Rect, image.NewUniform(paper), image.Point{}, draw.Src)
	return &Sheet{Image: sheet, columns: columns, frame: frame, cell: cell, scaler: draw.BiLinear.NewScaler(frame.X, frame.Y, size.X, size.Y)}
}

// Add puts the next frame on the sheet.
func (s *Sheet) Add(label string, frame *image.NRGBA) {
	corner := image.Pt(gap+s.added%s.columns*s.cell.X, gap+s.added/s.columns*s.cell.Y)
	s.added++
	pen := font.Drawer{Dst: s.Image, Src: image.White, Face: basicfont.Face7x13, Dot: fixed.P(corner.X, corner.Y+12)}
	pen.DrawString(label)
	place := image.Rectangle{Max: s.frame}.Add(corner).Add(image.Pt(0, labelHeight))
	if frame.Rect.Size() == s.frame && frame.Opaque() {
		draw.Draw(opaque(s.Image), place, opaque(frame), frame.Rect.Min, draw.Src)
		return
	}
	s.scaler.Scale(opaque(s.Image), place, frame, frame.Rect, draw.Over, nil)
}

// opaque gives a picture with no transparency as the type that package draw is fast on. It has the same bytes.
func opaque(picture *image.NRGBA) *image.RGBA { return (*image.RGBA)(picture) }
