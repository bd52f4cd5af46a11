package main

import (
	"image"
	"image/color"
	"math/rand"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/text"
	"golang.org/x/image/font/basicfont"
)

// painter draws at random, on images that feed each other and later frames.
type painter struct {
	plain
	images []*ebiten.Image
	seen   color.Color
}

func newPainter() ebiten.Game {
	ebiten.SetScreenClearedEveryFrame(rand.Intn(2) == 0)
	p := &painter{}
	for len(p.images) < 4 {
		p.images = append(p.images, ebiten.NewImage(32, 32))
	}
	return p
}

func (p *painter) Draw(screen *ebiten.Image) {
	for stroke := 0; stroke < 4; stroke++ {
		order := rand.Perm(len(p.images))
		target, source := p.images[order[0]], p.images[order[1]]
		paint := color.NRGBA{uint8(rand.Int()), uint8(rand.Int()), uint8(rand.Int()), uint8(rand.Int() | 0x80)}
		part := target.SubImage(image.Rect(rand.Intn(16), rand.Intn(16), 16+rand.Intn(17), 16+rand.Intn(17))).(*ebiten.Image)
		var options ebiten.DrawImageOptions
		options.GeoM.Translate(float64(rand.Intn(16)-8), float64(rand.Intn(16)-8))
		switch kind := rand.Intn(80); {
		case kind < 6:
			target.Fill(paint)
		case kind < 25:
			part.Fill(paint)
		case kind < 40:
			target.DrawImage(source, &options)
		case kind < 50:
			options.CompositeMode = ebiten.CompositeModeCopy
			part.DrawImage(source, &options)
		case kind < 55:
			target.Set(rand.Intn(32), rand.Intn(32), paint)
		case kind < 57:
			target.Dispose()
			p.images[order[0]] = ebiten.NewImage(32, 32)
		case kind < 58:
			p.seen = target.At(16, 16)
		default:
			options.GeoM.Translate(float64(rand.Intn(width-32)), float64(rand.Intn(height-32)))
			screen.DrawImage(source, &options)
		}
	}
}

// sign writes on the screen, on an image that it then draws larger, and out of sight.
type sign struct {
	plain
	board *ebiten.Image
}

func newSign() ebiten.Game {
	s := &sign{board: ebiten.NewImage(30, 20)}
	text.Draw(s.board, "old", basicfont.Face7x13, 0, 11, color.White)
	s.board.Clear()
	ebitenutil.DebugPrint(s.board, "new")
	return s
}

func (s *sign) Draw(screen *ebiten.Image) {
	text.Draw(screen, "Hi", basicfont.Face7x13, 2, 12, color.White)
	ebitenutil.DebugPrintAt(screen, "away", width, 0)
	var options ebiten.DrawImageOptions
	options.GeoM.Scale(2, 2)
	options.GeoM.Translate(10, 20)
	screen.DrawImage(s.board, &options)
}
