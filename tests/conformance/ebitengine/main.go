// Probe is the probe of ../README.md, on Ebitengine.
package main

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"image"
	"image/color"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"strconv"
	"time"

	"example.com/framestep/expose"
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/audio"
	"github.com/hajimehoshi/ebiten/v2/audio/wav"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/font/gofont/goregular"
)

//go:embed assets/jump.wav
var jumpFile []byte

var (
	panel      = image.Rect(10, 10, 110, 40)
	background = color.RGBA{0x10, 0x10, 0x18, 0xff}
	started    = time.Now()
	jump       = must(audio.NewContext(8000).NewPlayer(must(wav.DecodeWithoutResampling(bytes.NewReader(jumpFile)))))
	face       = &text.GoTextFace{Source: must(text.NewGoTextFaceSource(bytes.NewReader(goregular.TTF))), Size: 16}
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

type position struct{ x, y float64 }

type cell struct{ index int }

type probe struct {
	frames      int
	time, delta float64
	x           float64
	jumps       int
	pointer     struct{ x, y, buttons int }
	wheel       position
	fingers     []position
	stick, roll float64
	cells       []cell
	odd         struct{ nan, infinite, negativeZero float64 }
	trap        int
}

// SetX moves the box.
func (p *probe) SetX(x float64) { p.x = x }

func (p *probe) Sum(a, b float64) float64 { return a + b }
func (p *probe) Refuse() error            { return errors.New("not today") }
func (p *probe) FailAt(tick int)          { p.trap = tick }

func (p *probe) Fill(count int) {
	p.cells = make([]cell, count)
	for index := range p.cells {
		p.cells[index].index = index
	}
}

func (p *probe) Update() error {
	if int(ebiten.Tick())+1 == p.trap {
		panic("trapped")
	}
	now := float64(time.Since(started)) / float64(time.Millisecond)
	p.frames, p.time, p.delta, p.roll = p.frames+1, now, now-p.time, rand.Float64()
	p.followInput()
	if p.frames%10 == 0 {
		expose.Emit("lap", struct{ count int }{p.frames / 10})
		fmt.Println("tick", p.frames)
	}
	if !inpututil.IsKeyJustPressed(ebiten.KeySpace) {
		return nil
	}
	p.jumps++
	defer jump.Play()
	return jump.Rewind()
}

func (p *probe) followInput() {
	// IsKeyPressed would also count a key that went down and up between two ticks.
	if inpututil.KeyPressDuration(ebiten.KeyArrowRight) > 0 || ebiten.IsStandardGamepadButtonPressed(0, ebiten.StandardGamepadButtonLeftRight) {
		p.x++
	}
	p.stick = ebiten.StandardGamepadAxisValue(0, ebiten.StandardGamepadAxisLeftStickHorizontal)
	p.pointer.x, p.pointer.y = ebiten.CursorPosition()
	p.pointer.buttons = 0
	for bit, button := range []ebiten.MouseButton{ebiten.MouseButtonLeft, ebiten.MouseButtonRight, ebiten.MouseButtonMiddle} {
		if ebiten.IsMouseButtonPressed(button) {
			p.pointer.buttons |= 1 << bit
		}
	}
	const notch = -100
	dx, dy := ebiten.Wheel()
	p.wheel = position{p.wheel.x + dx*notch, p.wheel.y + dy*notch}
	p.fingers = nil
	for _, id := range ebiten.AppendTouchIDs(nil) {
		x, y := ebiten.TouchPosition(id)
		p.fingers = append(p.fingers, position{float64(x), float64(y)})
	}
}

func (p *probe) Draw(screen *ebiten.Image) {
	screen.Fill(background)
	box := image.Rect(-15, -15, 15, 15).Add(image.Pt(160+int(1.6*p.x), 74))
	screen.SubImage(box).(*ebiten.Image).Fill(color.RGBA{0, 0xff, 0, 0xff})
	screen.SubImage(panel).(*ebiten.Image).Fill(color.RGBA{0xff, 0, 0, 0xff})
	var options text.DrawOptions
	options.GeoM.Translate(14, 30-face.Metrics().HAscent)
	text.Draw(screen, fmt.Sprint("x ", p.x), face, &options)
}

func (p *probe) DrawFinalScreen(window ebiten.FinalScreen, screen *ebiten.Image, fit ebiten.GeoM) {
	window.Fill(background)
	window.DrawImage(screen, &ebiten.DrawImageOptions{GeoM: fit})
}

func (p *probe) Layout(int, int) (width, height int) { return 320, 180 }

func (p *probe) offerVocabulary() {
	expose.Region("panel", panel)
	expose.Diagnostic("x", func() any { return p.x })
	expose.Diagnostic("side", func() any {
		if p.x < 10 {
			return "left"
		}
		return "right"
	})
	expose.Scenario("far", "", func() { p.x = 50 })
	expose.Scenario("late", "", func() func() (any, bool) {
		return func() (any, bool) { return nil, p.frames >= 5 }
	})
	expose.Check("isAt", "", func(x float64) (bool, string) { return p.x == x, fmt.Sprint("it is at ", p.x) })
	expose.Check("isLeft", "", func() (bool, string) { return p.x < 10, fmt.Sprint("it is at ", p.x) })
	expose.Saves(func() (string, error) { return fmt.Sprint(p.x), nil }, func(saved string) error {
		x, err := strconv.ParseFloat(saved, 64)
		if err != nil {
			return errors.New("not a save")
		}
		p.x = x
		return nil
	})
}

func main() {
	for _, name := range []string{"assets/here.txt", "assets/gone.txt"} {
		_, _ = os.ReadFile(name) // the suite reads the events
	}
	jump.SetVolume(0.5)
	p := &probe{}
	p.odd.nan, p.odd.infinite, p.odd.negativeZero = math.NaN(), math.Inf(-1), math.Copysign(0, -1)
	p.offerVocabulary()
	ebiten.SetWindowSize(320, 180)
	if err := ebiten.RunGame(p); err != nil {
		log.Fatal(err)
	}
}
