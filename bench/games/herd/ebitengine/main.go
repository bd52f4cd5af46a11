// Ebitengine is the herd of ../README.md, on Ebitengine.
package main

import (
	"fmt"
	"image"
	"image/color"
	"log"

	"example.com/framestep/bench/games/herd/flock"
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
)

type herd struct {
	Frame, X int
	Sheep    []flock.Sheep
}

var fleece = ebiten.NewImage(4, 3)

func (*herd) Ping() int { return 1 }

func (h *herd) Update() error {
	if flock.Span > 0 {
		h.timeAlone()
		return ebiten.Termination
	}
	h.move(func(index int) { fmt.Println("bleat", index) })
	return nil
}

func (h *herd) move(bleat func(index int)) {
	h.Frame++
	if ebiten.IsKeyPressed(ebiten.KeyArrowRight) {
		h.X++
	}
	flock.Move(h.Sheep, h.Frame, bleat)
}

func (h *herd) Draw(screen *ebiten.Image) {
	screen.Fill(color.RGBA{0x20, 0x40, 0x20, 0xff})
	h.paint(screen, (*ebiten.Image).DrawImage, ebitenutil.DebugPrintAt)
}

func (h *herd) paint(screen *ebiten.Image, draw func(onto, what *ebiten.Image, how *ebiten.DrawImageOptions), write func(*ebiten.Image, string, int, int)) {
	var options ebiten.DrawImageOptions
	for index, one := range h.Sheep {
		options.GeoM.Reset()
		options.GeoM.Translate(one.X, one.Y)
		draw(screen, fleece, &options)
		if index%20 == 0 {
			write(screen, fmt.Sprint("no. ", index), 20+index%560, 20+index%320)
		}
	}
}

func (*herd) Layout(int, int) (width, height int) { return 640, 360 }

func (h *herd) timeAlone() {
	screen, pixels := ebiten.NewImage(640, 360), image.NewRGBA(image.Rect(0, 0, 640, 360))
	flock.PrintCosts(func() herd { return *h }, func() {
		h.move(func(int) {})
		h.paint(screen, func(_, _ *ebiten.Image, _ *ebiten.DrawImageOptions) {}, func(*ebiten.Image, string, int, int) {})
	}, func() {
		h.Draw(screen)
		screen.ReadPixels(pixels.Pix)
	})
}

func main() {
	fleece.Fill(color.White)
	ebiten.SetWindowSize(640, 360)
	if err := ebiten.RunGame(&herd{Sheep: flock.New()}); err != nil {
		log.Fatal(err)
	}
}
