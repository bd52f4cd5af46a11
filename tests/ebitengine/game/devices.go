package main

import (
	"bytes"
	"fmt"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/audio"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

// pad notes the input of the last tick.
type pad struct {
	plain
	news  []string
	typed string
}

func newPad() ebiten.Game { return &pad{} }

func (p *pad) Update() error {
	p.news, p.typed = nil, p.typed+string(ebiten.InputChars())
	note := func(holds bool, words ...interface{}) {
		if holds {
			p.news = append(p.news, fmt.Sprint(words...))
		}
	}
	note(inpututil.IsKeyJustPressed(ebiten.KeyW), "W down")
	note(inpututil.IsKeyJustReleased(ebiten.KeyW), "W up")
	note(ebiten.IsKeyPressed(ebiten.KeyW), "W for ", inpututil.KeyPressDuration(ebiten.KeyW))
	note(ebiten.IsKeyPressed(ebiten.KeyShift), "Shift")
	note(ebiten.IsKeyPressed(ebiten.Key1), "1")
	note(inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonRight), "right button down")
	note(len(inpututil.JustPressedTouchIDs()) > 0, "fingers down ", inpututil.JustPressedTouchIDs())
	note(inpututil.IsTouchJustReleased(7), "finger up")
	note(len(inpututil.JustConnectedGamepadIDs()) > 0, "gamepad plugged in")
	note(inpututil.IsGamepadButtonJustPressed(0, ebiten.GamepadButton1), "B down")
	note(ebiten.GamepadAxis(0, 1) != 0, "stick at ", ebiten.GamepadAxis(0, 1))
	return nil
}

// band has a sound of half a second, a loop of it, and a reader of its own.
type band struct {
	plain
	players map[string]*audio.Player
	synth   synth
}

type synth struct{ bytes int }

func (s *synth) Read(samples []byte) (int, error) {
	s.bytes += len(samples)
	return len(samples), nil
}

func newBand() ebiten.Game {
	const rate, sampleBytes = 6000, 4
	b, speakers, samples := &band{}, audio.NewContext(rate), make([]byte, rate/2*sampleBytes)
	loop, _ := audio.NewPlayer(speakers, audio.NewInfiniteLoop(bytes.NewReader(samples), int64(len(samples))))
	own, _ := audio.NewPlayer(speakers, &b.synth)
	b.players = map[string]*audio.Player{"once": audio.NewPlayerFromBytes(speakers, samples), "loop": loop, "own": own}
	return b
}

func (b *band) Play(name string)         { b.players[name].Play() }
func (b *band) Rewind(name string) error { return b.players[name].Rewind() }

func (b *band) Where(name string) (isPlaying bool, ms time.Duration) {
	return b.players[name].IsPlaying(), b.players[name].Current() / time.Millisecond
}
