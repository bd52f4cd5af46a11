// Package sound turns cues into samples.
package sound

import (
	"bytes"
	"errors"
	"io"
	"math"

	"github.com/gopxl/beep/v2"
	"github.com/gopxl/beep/v2/mp3"
	"github.com/gopxl/beep/v2/vorbis"
	"github.com/gopxl/beep/v2/wav"

	"example.com/framestep/engine/portable"
	"example.com/framestep/internal/goagent/guard"
)

// Source is something that can be heard.
type Source interface {
	// sample gives left and right at a time in seconds, and false once it is over.
	sample(time, gain float64, loop bool) (left, right float64, sounding bool)
}

// Wave is the shape of a tone.
type Wave uint8

// The waves.
const (
	Sine Wave = iota
	Square
	Sawtooth
	Triangle
)

func (w Wave) level(cycles float64) float64 {
	_, phase := math.Modf(math.Abs(cycles))
	switch w {
	case Square:
		return math.Copysign(1, 0.5-phase)
	case Sawtooth:
		return 2 * (phase - math.Round(phase))
	case Triangle:
		return 1 - 4*math.Abs(phase-0.25-math.Round(phase-0.25))
	}
	return portable.Sin(2 * math.Pi * phase)
}

// Tone sweeps From one frequency To another while it dies away.
type Tone struct {
	Wave              Wave
	From, To, Seconds float64
}

const lastGain = 0.0001

func (t Tone) sample(time, gain float64, loop bool) (left, right float64, sounding bool) {
	cycles := t.From * time
	if !loop {
		if !(time < t.Seconds) {
			return 0, 0, false
		}
		progress := time / t.Seconds
		cycles += (t.To - t.From) * time * progress / 2
		gain *= portable.Pow(lastGain/gain, progress)
	}
	level := gain * t.Wave.level(cycles)
	return level, level, true
}

// Clip is recorded sound.
type Clip struct {
	Samples [][2]float32
	Rate    int
}

func (c *Clip) sample(time, gain float64, loop bool) (left, right float64, sounding bool) {
	whole, share := math.Modf(time * float64(c.Rate))
	count := len(c.Samples)
	if count == 0 || !loop && int(whole) >= count {
		return 0, 0, false
	}
	this, next := c.Samples[int(whole)%count], c.Samples[(int(whole)+1)%count]
	between := func(channel int) float64 {
		return gain * (float64(this[channel])*(1-share) + float64(next[channel])*share)
	}
	return between(0), between(1), true
}

// Decode reads a WAV, Ogg Vorbis or MP3 file.
func Decode(file []byte) (*Clip, error) {
	clip := &Clip{}
	// A decoder may panic on a damaged file.
	if err := guard.Call(func() error { return clip.read(file) }); err != nil {
		return nil, err
	}
	return clip, nil
}

func (c *Clip) read(file []byte) error {
	stream, format, err := open(file)
	if err != nil {
		return err
	}
	if c.Rate = int(format.SampleRate); c.Rate <= 0 {
		return errors.New("it has no sample rate")
	}
	var block [1024][2]float64
	for {
		count, _ := stream.Stream(block[:])
		if count == 0 {
			return stream.Err()
		}
		for _, pair := range block[:count] {
			c.Samples = append(c.Samples, [2]float32{float32(pair[0]), float32(pair[1])})
		}
	}
}

func open(file []byte) (beep.StreamSeekCloser, beep.Format, error) {
	reader := io.NopCloser(bytes.NewReader(file))
	switch {
	case bytes.HasPrefix(file, []byte("RIFF")):
		return wav.Decode(reader)
	case bytes.HasPrefix(file, []byte("OggS")):
		return vorbis.Decode(reader)
	case bytes.HasPrefix(file, []byte("ID3")), bytes.HasPrefix(file, []byte{0xff}):
		return mp3.Decode(reader)
	}
	return nil, beep.Format{}, errors.New("it is not WAV, Ogg Vorbis or MP3")
}
