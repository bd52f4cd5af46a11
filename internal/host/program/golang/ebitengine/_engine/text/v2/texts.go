package text

import (
	"example.com/framestep/internal/goagent/ebitenhost"
	"github.com/hajimehoshi/ebiten/v2"
)

func Draw(target *ebiten.Image, text string, face Face, options *DrawOptions) {
	realDraw(target, text, face, options)
	if options == nil {
		options = &DrawOptions{}
	}
	if sized, ok := face.(*GoTextFace); ok { // a game may change one face for each text
		face = new(*sized)
	}
	layout := options.LayoutOptions
	ebiten.FramestepText(target, text, &options.DrawImageOptions, func() ebitenhost.Rect {
		width, height := Measure(text, face, layout.LineSpacing)
		across, down := calcAligns(face.direction(), layout.PrimaryAlign, layout.SecondaryAlign)
		return ebitenhost.Rect{
			X:     0 - width*map[horizontalAlign]float64{horizontalAlignCenter: 0.5, horizontalAlignRight: 1}[across],
			Y:     0 - height*map[verticalAlign]float64{verticalAlignCenter: 0.5, verticalAlignBottom: 1}[down],
			Width: width, Height: height,
		}
	})
}
