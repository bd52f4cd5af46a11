package sound

import (
	"encoding/binary"
	"math"
	"slices"
	"sync"

	"example.com/framestep/engine/portable"
	"github.com/go-gl/mathgl/mgl64"
)

const (
	// Rate is the samples in a second of a mixer's output.
	Rate = 48_000

	pairBytes   = 8
	farthest    = 10_000
	mostOneShot = 256 // so that a device that reads nothing does not fill the memory
)

// Placement says whether a sound repeats, and where it is.
type Placement struct {
	Loop, Positioned bool
	At               mgl64.Vec3
}

// Voice is a sound as it is played.
type Voice struct {
	Source Source
	Gain   float64
	Placement
}

type playing struct {
	Voice
	name    string
	samples int
	over    bool
}

// Mixer adds voices up. It is safe for concurrent use, and a nil one ignores what it is told.
type Mixer struct {
	mutex    sync.Mutex
	voices   []playing
	muted    bool
	position mgl64.Vec3
	rotation mgl64.Quat
	sum      [][2]float64
}

func (m *Mixer) locked(change func()) {
	if m != nil {
		m.mutex.Lock()
		defer m.mutex.Unlock()
		change()
	}
}

// Play starts a voice.
func (m *Mixer) Play(name string, voice Voice) {
	m.locked(func() {
		if voice.Loop || len(m.voices) < mostOneShot {
			m.voices = append(m.voices, playing{Voice: voice, name: name})
		}
	})
}

// Stop ends the loop of that name.
func (m *Mixer) Stop(name string) {
	m.locked(func() {
		m.voices = slices.DeleteFunc(m.voices, func(v playing) bool { return v.Loop && v.name == name })
	})
}

// Place moves the loop of that name.
func (m *Mixer) Place(name string, at mgl64.Vec3) {
	m.locked(func() {
		for i, v := range m.voices {
			if v.Loop && v.name == name {
				m.voices[i].At = at
			}
		}
	})
}

// Mute silences the loops, which keep their time.
func (m *Mixer) Mute(muted bool) { m.locked(func() { m.muted = muted }) }

// Listen moves the ears.
func (m *Mixer) Listen(position mgl64.Vec3, rotation mgl64.Quat) {
	m.locked(func() { m.position, m.rotation = position, rotation })
}

// Read fills buffer with whole pairs of little-endian float32.
func (m *Mixer) Read(buffer []byte) (int, error) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.sum = append(m.sum[:0], make([][2]float64, len(buffer)/pairBytes)...)
	for i := range m.voices {
		m.add(&m.voices[i])
	}
	m.voices = slices.DeleteFunc(m.voices, func(v playing) bool { return v.over })
	out := buffer[:0]
	for _, pair := range m.sum {
		for _, level := range pair {
			if math.IsNaN(level) {
				level = 0
			}
			out = binary.LittleEndian.AppendUint32(out, math.Float32bits(float32(mgl64.Clamp(level, -1, 1))))
		}
	}
	return len(out), nil
}

func (m *Mixer) add(voice *playing) {
	leftShare, rightShare := m.shares(voice.Placement)
	for i := range m.sum {
		left, right, sounding := voice.Source.sample(float64(voice.samples)/Rate, voice.Gain, voice.Loop)
		if voice.over = !sounding; voice.over {
			return
		}
		if voice.samples++; voice.Positioned {
			left = (left + right) / 2
			right = left
		}
		m.sum[i][0] += left * leftShare
		m.sum[i][1] += right * rightShare
	}
}

// shares gives how much of a sound each ear gets: equal-power panning, and inverse falloff.
func (m *Mixer) shares(placement Placement) (left, right float64) {
	switch {
	case placement.Loop && m.muted:
		return 0, 0
	case !placement.Positioned:
		return 1, 1
	}
	heard := m.rotation.Conjugate().Rotate(placement.At.Sub(m.position))
	azimuth := portable.Atan2(heard.X(), math.Abs(heard.Z()))
	right, left = portable.Sincos(azimuth/2 + math.Pi/4)
	distance := mgl64.Clamp(heard.Len(), 1, farthest)
	return left / distance, right / distance
}
