package ebitenutil

import (
	"strings"
	"unicode/utf8"

	"example.com/framestep/internal/goagent/ebitenhost"
	"github.com/hajimehoshi/ebiten/v2"
)

func DebugPrintAt(target *ebiten.Image, text string, x, y int) {
	const glyphWidth, glyphHeight = 6, 16
	realDebugPrintAt(target, text, x, y)
	var options ebiten.DrawImageOptions
	options.GeoM.Translate(float64(x+1), float64(y))
	ebiten.FramestepText(target, text, &options, func() (box ebitenhost.Rect) {
		for line := range strings.Lines(text) {
			box.Width = max(box.Width, float64(glyphWidth*utf8.RuneCountInString(strings.TrimSuffix(line, "\n"))))
			box.Height += glyphHeight
		}
		return box
	})
}
