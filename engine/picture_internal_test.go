package engine

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"testing"
)

func TestBlendingGivesTheBytesOfDrawOver(t *testing.T) {
	random, bounds := rand.New(rand.NewPCG(1, 2)), image.Rect(0, 0, 256, 256)
	under, over, want := image.NewRGBA(bounds), image.NewRGBA(bounds), image.NewRGBA(bounds)
	level := func() uint8 { return uint8(random.UintN(256)) }
	for alpha := range 256 {
		for x := range 256 {
			under.Set(x, alpha, color.NRGBA{level(), level(), level(), level()})
			over.Set(x, alpha, color.NRGBA{level(), level(), level(), uint8(alpha)})
		}
	}
	copy(want.Pix, under.Pix)
	draw.Draw(want, bounds, over, image.Point{}, draw.Over)
	if blendRow(under.Pix, over.Pix); !bytes.Equal(under.Pix, want.Pix) {
		t.Error("blendRow differs from draw.Over")
	}
}
