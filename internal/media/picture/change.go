package picture

import (
	"bytes"
	"image"
)

// Change gives the part of the pixels that differ between two pictures of one size, from 0 to 1.
// Without pictures it is 0.
func Change(a, b *image.NRGBA) float64 {
	if a == nil || b == nil || bytes.Equal(a.Pix, b.Pix) {
		return 0
	}
	if len(a.Pix) != len(b.Pix) {
		return 1
	}
	changed := 0
	for i := 0; i < len(a.Pix); i += 4 {
		if [4]byte(a.Pix[i:]) != [4]byte(b.Pix[i:]) {
			changed += 4
		}
	}
	return float64(changed) / float64(len(a.Pix))
}

// IsPlain tells whether a part of picture has a single colour.
func IsPlain(picture *image.NRGBA, part image.Rectangle) bool {
	row := bytes.Repeat(picture.Pix[picture.PixOffset(part.Min.X, part.Min.Y):][:4], part.Dx())
	for y := part.Min.Y; y < part.Max.Y; y++ {
		if !bytes.HasPrefix(picture.Pix[picture.PixOffset(part.Min.X, y):], row) {
			return false
		}
	}
	return true
}
