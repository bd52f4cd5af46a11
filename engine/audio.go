package engine

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"example.com/framestep/engine/internal/sound"
	"example.com/framestep/engine/scene"
	"example.com/framestep/internal/suggest"
)

// SampleRate is that of [Audio.Output], in Hz.
const SampleRate = sound.Rate

// Wave is the shape of a tone.
type Wave = sound.Wave

// The waves.
const (
	Sine     = sound.Sine
	Square   = sound.Square
	Sawtooth = sound.Sawtooth
	Triangle = sound.Triangle
)

// Tone is a synthesized sound. As a loop, it holds its first frequency and gain.
type Tone struct {
	Wave Wave
	// Frequency sweeps linearly to EndFrequency, which is the same by default. Both are in Hz.
	Frequency, EndFrequency float64
	// Gain is up to 1, and 0.2 by default. It decays exponentially to 0.0001.
	Gain       float64
	DurationMs float64
}

// Cues names a game's sounds. Naming one again replaces it, and stops its loop.
type Cues struct {
	audio  *Audio
	assets *Assets
}

// Define names a tone.
func (c *Cues) Define(name string, tone Tone) {
	c.audio.declare(name, cmp.Or(tone.Gain, 0.2), sound.Tone{
		Wave: tone.Wave, From: tone.Frequency, To: cmp.Or(tone.EndFrequency, tone.Frequency), Seconds: tone.DurationMs / 1000,
	})
}

// Load names an audio asset, with gain 1. If it fails, the name keeps whatever it had.
func (c *Cues) Load(name, path string) error {
	clip, err := c.assets.Audio(path)
	if err == nil {
		c.audio.declare(name, 1, clip)
	}
	return err
}

// Audio plays cues. Its events are the same with and without a device. Naming a cue that was never
// declared is an error. A cue at a point is heard from the camera of the last frame: panned, and at
// 1 / distance of its gain beyond a distance of 1.
type Audio struct {
	events   *Events
	cues     []*cue
	muted    bool
	listener scene.Transform
	mixer    *sound.Mixer // nil until someone listens
}

type cue struct {
	name  string
	voice sound.Voice // how it plays, and where if it loops
}

func (a *Audio) declare(name string, gain float64, source sound.Source) {
	declared := a.lookUp(name)
	if declared == nil {
		declared = &cue{name: name}
		a.cues = append(a.cues, declared)
	}
	a.stop(declared)
	declared.voice = sound.Voice{Source: source, Gain: gain}
}

func (a *Audio) lookUp(name string) *cue {
	if i := slices.IndexFunc(a.cues, func(c *cue) bool { return c.name == name }); i >= 0 {
		return a.cues[i]
	}
	return nil
}

func (a *Audio) find(verb, name string) (*cue, error) {
	if found := a.lookUp(name); found != nil {
		return found, nil
	}
	names := make([]string, len(a.cues))
	for i, declared := range a.cues {
		names[i] = declared.name
	}
	return nil, fmt.Errorf("%s(%q): no such cue. %s Declare it with Cues.Define or Cues.Load", verb, name, suggest.Hint(name, names))
}

// Play sounds a cue once.
func (a *Audio) Play(name string) error { return a.start("Play", name, sound.Placement{}) }

// PlayAt sounds a cue once, at a point of the world.
func (a *Audio) PlayAt(name string, point Vec3) error {
	return a.start("PlayAt", name, sound.Placement{Positioned: true, At: point})
}

// Loop repeats a cue until Stop. If it loops already, nothing happens.
func (a *Audio) Loop(name string) error { return a.start("Loop", name, sound.Placement{Loop: true}) }

// LoopAt is Loop at a point of the world.
func (a *Audio) LoopAt(name string, point Vec3) error {
	return a.start("LoopAt", name, sound.Placement{Loop: true, Positioned: true, At: point})
}

func (a *Audio) start(verb, name string, placement sound.Placement) error {
	cue, err := a.find(verb, name)
	if err != nil || placement.Loop && cue.voice.Loop {
		return err
	}
	voice := cue.voice
	if voice.Placement = placement; placement.Loop {
		cue.voice = voice
		a.mixer.Play(name, voice)
	}
	a.announce(name, voice)
	if !placement.Loop && !a.muted {
		a.mixer.Play(name, voice)
	}
	return nil
}

func (a *Audio) announce(name string, voice sound.Voice) {
	if !a.events.isHeard(SoundEvent) {
		return
	}
	started := Sound{Name: name, Loop: voice.Loop}
	if !a.muted {
		started.Gain = voice.Gain
	}
	if voice.Positioned {
		started.At = new(voice.At)
	}
	a.events.Emit(SoundEvent, started)
}

// Stop ends the loop of a cue. If it has none, nothing happens.
func (a *Audio) Stop(name string) error {
	cue, err := a.find("Stop", name)
	if err == nil {
		a.stop(cue)
	}
	return err
}

func (a *Audio) stop(cue *cue) {
	if !cue.voice.Loop {
		return
	}
	cue.voice.Placement = sound.Placement{}
	a.mixer.Stop(cue.name)
	if a.events.isHeard(SoundStoppedEvent) {
		a.events.Emit(SoundStoppedEvent, SoundStopped{cue.name})
	}
}

// Place moves a loop that was started at a point. For any other cue nothing happens.
func (a *Audio) Place(name string, point Vec3) error {
	cue, err := a.find("Place", name)
	if err == nil && cue.voice.Positioned {
		cue.voice.At = point
		a.mixer.Place(name, point)
	}
	return err
}

// Looping tells whether a cue loops. An unknown one does not.
func (a *Audio) Looping(name string) bool {
	cue := a.lookUp(name)
	return cue != nil && cue.voice.Loop
}

// Muted tells whether the sound is off.
func (a *Audio) Muted() bool { return a.muted }

// SetMuted turns the sound off or on. Loops run on in silence, and a one-shot that has begun plays out.
func (a *Audio) SetMuted(muted bool) {
	a.muted = muted
	a.mixer.Mute(muted)
}

func (a *Audio) listen(from *scene.Transform) {
	a.listener = *from
	a.mixer.Listen(from.Position, from.Rotation)
}

// Output gives all that sounds from now on, without end: pairs of little-endian float32, left and
// right, at SampleRate. Another goroutine may read it. Until it is asked for, no sound is made.
func (a *Audio) Output() io.Reader {
	if a.mixer == nil {
		a.mixer = &sound.Mixer{}
		a.SetMuted(a.muted)
		a.listen(&a.listener)
		for _, cue := range a.cues {
			if cue.voice.Loop {
				a.mixer.Play(cue.name, cue.voice)
			}
		}
	}
	return a.mixer
}
