package text

import (
	"example.com/framestep/internal/goagent/ebitenhost"
	"github.com/hajimehoshi/ebiten/v2"
	"golang.org/x/image/font"
)

func DrawWithOptions(target *ebiten.Image, text string, face font.Face, options *ebiten.DrawImageOptions) {
	realDrawWithOptions(target, text, face, options)
	ebiten.FramestepText(target, text, options, func() ebitenhost.Rect {
		box := BoundString(face, text)
		return ebitenhost.Rect{X: float64(box.Min.X), Y: float64(box.Min.Y), Width: float64(box.Dx()), Height: float64(box.Dy())}
	})
}
