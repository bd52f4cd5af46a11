// Game is several small games, chosen by the first argument, for the oldest Ebitengine and a Go of its time.
package main

import (
	"embed"
	"image/color"
	"log"
	"os"

	"github.com/hajimehoshi/ebiten/v2"
)

const width, height = 96, 64

// plain has what most of the games have no need of.
type plain struct{}

func (plain) Update() error              { return nil }
func (plain) Draw(screen *ebiten.Image)  { screen.Fill(color.White) }
func (plain) Layout(int, int) (int, int) { return width, height }

// These are the state of the game whose struct is empty.
var (
	lives = 3
	//go:embed art
	art embed.FS
)

func main() {
	games := map[string]func() ebiten.Game{
		"empty": func() ebiten.Game { return plain{} }, "clocks": newClocks, "chance": newChance, "faulty": newFaulty,
		"pad": newPad, "painter": newPainter, "sign": newSign, "band": newBand, "saver": newSaver,
	}
	ebiten.SetWindowSize(width, height)
	if err := ebiten.RunGame(games[os.Args[1]]()); err != nil && err != errQuit {
		log.Fatal(err)
	}
}
