// Ebitengine is the herd of ../README.md, on Ebitengine.
package main

import (
	"encoding/json"
	"fmt"
	"image/color"
	"log"
	"os"
	"strconv"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
)

type sheep struct{ X, Y, VX, VY float64 }

type herd struct {
	Frame, X int
	Sheep    []sheep
}

var fleece = ebiten.NewImage(4, 3)

func (*herd) Ping() int { return 1 }

func (h *herd) Encode() (int, error) {
	text, err := json.Marshal(h)
	return len(text), err
}

func (h *herd) Update() error {
	h.Frame++
	if ebiten.IsKeyPressed(ebiten.KeyArrowRight) {
		h.X++
	}
	for index := range h.Sheep {
		one := &h.Sheep[index]
		if one.X += one.VX; one.X < 0 || one.X > 640 {
			one.VX = -one.VX
		}
		if one.Y += one.VY; one.Y < 0 || one.Y > 360 {
			one.VY = -one.VY
		}
		if h.Frame%10 == 0 && index%200 == 0 {
			fmt.Println("bleat", index)
		}
	}
	return nil
}

func (h *herd) Draw(screen *ebiten.Image) {
	screen.Fill(color.RGBA{0x20, 0x40, 0x20, 0xff})
	for index, one := range h.Sheep {
		var options ebiten.DrawImageOptions
		options.GeoM.Translate(one.X, one.Y)
		screen.DrawImage(fleece, &options)
		if index%20 == 0 {
			ebitenutil.DebugPrintAt(screen, fmt.Sprint("no. ", index), 20+index%560, 20+index%320)
		}
	}
}

func (*herd) Layout(int, int) (width, height int) { return 640, 360 }

func main() {
	count, _ := strconv.Atoi(os.Getenv("HERD")) // without it the field is empty
	var h herd
	for index := range count {
		h.Sheep = append(h.Sheep, sheep{float64(index * 37 % 640), float64(index * 53 % 360), 0.3 + float64(index%7)/3, 0.3 + float64(index%5)/3})
	}
	fleece.Fill(color.White)
	ebiten.SetWindowSize(640, 360)
	if err := ebiten.RunGame(&h); err != nil {
		log.Fatal(err)
	}
}
