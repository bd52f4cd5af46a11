package audio

import (
	"bytes"
	"errors"
	"io"
	"math"
	"reflect"
	"slices"
	"strings"
	"time"

	"example.com/framestep/internal/goagent/ebitenhost"
	"github.com/hajimehoshi/ebiten/v2/internal/hook"
)

// playing is in the order of starting, since a game's own readers can tell.
var playing []*silentPlayer

func NewContext(sampleRate int) *Context {
	c := realNewContext(sampleRate)
	c.playerFactory.context, c.playerFactory.vmGuest, c.ready = silentDevice{}, true, true
	hook.AppendHookOnBeforeUpdate(func() error {
		for _, p := range slices.Clone(playing) {
			if err := p.catchUp(); err != nil {
				return err
			}
			p.owner.updatePosition()
			p.owner.removeFromContextIfNotPlaying()
		}
		return nil
	})
	return c
}

type silentDevice struct{}

func (silentDevice) NewPlayer(io.Reader) player { return nil }
func (silentDevice) Suspend() error             { return nil }
func (silentDevice) Resume() error              { return nil }
func (silentDevice) Err() error                 { return nil }

// silentPlayer goes through a stream in game time. It reads the stream only if the game could tell.
type silentPlayer struct {
	owner   *playerImpl
	name    string
	volume  float64
	length  int64 // of a stream that is not read, or -1
	skipped int64 // how far it is ahead of the stream
	since   time.Time
	samples int64 // played since then
	isHeard bool  // it has played since it was paused or moved
	isOn    bool
	buffer  []byte
}

func newSilentPlayer(owner *playerImpl) player {
	p := &silentPlayer{owner: owner, name: ebitenhost.SoundName(owner.srcIdent), length: knownLength(owner.srcIdent)}
	if isWidened := reflect.TypeOf(owner.src) != reflect.TypeOf(owner.srcIdent); isWidened && p.length > 0 && p.length < math.MaxInt64 {
		p.length *= bitDepthInBytesFloat32 / bitDepthInBytesInt16
	}
	return p
}

// knownLength gives -1 for a reader of the game's own.
func knownLength(source any) int64 {
	switch source := source.(type) {
	case *bytes.Reader:
		return source.Size()
	case *InfiniteLoop:
		if knownLength(source.src) > 0 {
			return math.MaxInt64
		}
	case interface{ Length() int64 }:
		if t := reflect.TypeOf(source); t.Kind() == reflect.Pointer && source.Length() > 0 && strings.HasPrefix(t.Elem().PkgPath(), reflect.TypeFor[Context]().PkgPath()) {
			return source.Length()
		}
	}
	return -1
}

func (p *playerImpl) Play() {
	p.realPlay()
	if silent, ok := p.player.(*silentPlayer); ok && silent.isOn && !silent.isHeard {
		silent.isHeard = true
		ebitenhost.EmitSound(silent.name, silent.volume)
	}
}

func (p *silentPlayer) Play() {
	if !p.isOn && !p.isOver() {
		p.isOn, p.since, p.samples = true, time.Now(), 0
		playing = append(playing, p)
	}
}

func (p *silentPlayer) isOver() bool {
	return p.length >= 0 && p.owner.stream.position()+p.skipped >= p.length
}

func (p *silentPlayer) catchUp() error {
	if !p.isOn {
		return nil
	}
	samples := int64(math.Round(time.Since(p.since).Seconds() * float64(p.owner.factory.sampleRate)))
	count := (samples - p.samples) * int64(p.owner.bytesPerSample)
	if p.samples = samples; p.length >= 0 {
		if p.skipped = min(p.skipped+count, p.length-p.owner.stream.position()); p.isOver() {
			p.Pause()
		}
		return nil
	}
	p.buffer = slices.Grow(p.buffer[:0], int(count))[:count]
	for rest := p.buffer; len(rest) > 0; {
		read, err := p.owner.stream.Read(rest)
		if errors.Is(err, io.EOF) {
			p.Pause()
			return nil
		} else if rest = rest[read:]; err != nil || read == 0 {
			return err
		}
	}
	return nil
}

// Pause is also called by the garbage collector, for a player that is not on.
func (p *silentPlayer) Pause() {
	if p.isOn {
		p.isOn, p.isHeard = false, false
		playing = slices.DeleteFunc(playing, func(other *silentPlayer) bool { return other == p })
	}
}

func (p *silentPlayer) Seek(offset int64, whence int) (int64, error) {
	p.skipped, p.isHeard = 0, false
	return p.owner.stream.Seek(offset, whence)
}

func (p *silentPlayer) PauseAndStopReading()     { p.Pause() }
func (p *silentPlayer) IsPlaying() bool          { return p.isOn }
func (p *silentPlayer) Volume() float64          { return p.volume }
func (p *silentPlayer) SetVolume(volume float64) { p.volume = volume }
func (p *silentPlayer) BufferedSize() int        { return -int(p.skipped) }
func (p *silentPlayer) Err() error               { return nil }
func (p *silentPlayer) SetBufferSize(int)        {}
