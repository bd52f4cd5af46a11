package reference

import (
	"image"
	"image/color"
	"slices"
)

// Difference is how two pictures of one size differ.
type Difference struct {
	Compared int             // the pixels that no mask covers
	Pixels   int             // those of them that differ by more than the tolerance
	Largest  int             // the most by which a channel differs
	Bounds   image.Rectangle // encloses those that differ
	// Picture is the reference in pale grey, with what differs in red and the masks in blue.
	Picture *image.NRGBA
}

var (
	differentColor = color.NRGBA{R: 255, A: 255}
	maskedColor    = color.NRGBA{R: 150, G: 190, B: 255, A: 255}
)

// Compare counts the pixels outside masks in which a channel differs by more than tolerance.
func Compare(want, got *image.NRGBA, masks []image.Rectangle, tolerance int) Difference {
	found := Difference{Picture: image.NewNRGBA(want.Rect)}
	for y := range want.Rect.Dy() {
		for x := range want.Rect.Dx() {
			if slices.ContainsFunc(masks, image.Pt(x, y).In) {
				found.Picture.SetNRGBA(x, y, maskedColor)
				continue
			}
			found.Compared++
			wanted := want.NRGBAAt(x, y)
			gap := distance(wanted, got.NRGBAAt(x, y))
			if gap <= tolerance {
				found.Picture.SetNRGBA(x, y, pale(wanted))
				continue
			}
			found.Pixels, found.Largest = found.Pixels+1, max(found.Largest, gap)
			found.Bounds = found.Bounds.Union(image.Rect(x, y, x+1, y+1))
			found.Picture.SetNRGBA(x, y, differentColor)
		}
	}
	return found
}

func distance(a, b color.NRGBA) int {
	if a.A == 0 && b.A == 0 {
		return 0 // neither has a colour that can be seen
	}
	gap := func(a, b uint8) int { return int(max(a, b) - min(a, b)) }
	return max(gap(a.R, b.R), gap(a.G, b.G), gap(a.B, b.B), gap(a.A, b.A))
}

func pale(c color.NRGBA) color.NRGBA {
	grey := uint8(170 + (int(c.R)+int(c.G)+int(c.B))/9)
	return color.NRGBA{R: grey, G: grey, B: grey, A: 255}
}
