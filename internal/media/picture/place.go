package picture

import (
	"image"

	"golang.org/x/image/draw"
)

// Place stretches frame over a part of a window. As a screen, the result is opaque and has black bars;
// otherwise the rest is transparent. It may use up frame.
func Place(frame *image.RGBA, part, window image.Rectangle, isScreen bool) *image.NRGBA {
	if frame.Rect != window || part != window {
		whole := image.NewRGBA(window)
		draw.NearestNeighbor.Scale(whole, part, frame, frame.Rect, draw.Src, nil)
		frame = whole
	}
	if !isScreen {
		return Crop(frame, window)
	}
	for alpha := 3; alpha < len(frame.Pix); alpha += 4 {
		frame.Pix[alpha] = 0xff
	}
	return (*image.NRGBA)(frame)
}
