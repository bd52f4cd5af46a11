package engine_test

import (
	"encoding/binary"
	"math"
	"testing"
	"testing/fstest"

	"example.com/framestep/engine"
)

// wav gives a mono file of 16-bit samples at the engine's rate.
func wav(samples ...int16) []byte {
	file := []byte("RIFF\x00\x00\x00\x00WAVEfmt ")
	file = must(binary.Append(file, binary.LittleEndian, []uint32{16, 1 | 1<<16, engine.SampleRate, 2 * engine.SampleRate, 2 | 16<<16}))
	file = binary.LittleEndian.AppendUint32(append(file, "data"...), uint32(2*len(samples)))
	file = must(binary.Append(file, binary.LittleEndian, samples))
	binary.LittleEndian.PutUint32(file[4:], uint32(len(file)-8))
	return file
}

// startAudio declares "hum", a square wave so slow that it is a level of 0.5, and "steps", a clip.
func startAudio(t *testing.T) (*rig, *engine.Audio) {
	r := start(t, engine.Options{Files: fstest.MapFS{"assets/steps.wav": {Data: wav(1<<13, 1<<14, -1<<14)}}})
	r.setup.Cues.Define("hum", engine.Tone{Wave: engine.Square, Frequency: 0.01, Gain: 0.5, DurationMs: 100})
	succeed(t, r.setup.Cues.Load("steps", "steps.wav"))
	return r.record(), r.Audio()
}

// listen gives the next samples of each ear, to three decimals.
func listen(audio *engine.Audio, count int) (left, right []float64) {
	pairs := make([][2]float32, count)
	if err := binary.Read(audio.Output(), binary.LittleEndian, pairs); err != nil {
		panic(err)
	}
	for _, pair := range pairs {
		left, right = append(left, math.Round(float64(pair[0])*1000)/1000), append(right, math.Round(float64(pair[1])*1000)/1000)
	}
	return left, right
}

func hear(audio *engine.Audio, count int) []float64 {
	left, _ := listen(audio, count)
	return left
}

func TestCueEvents(t *testing.T) {
	r, audio := startAudio(t)
	r.setup.Cues.Define("plain", engine.Tone{})
	r.step(3)
	at := engine.Vec3{0, 0, 500}
	for _, err := range []error{
		audio.Play("plain"), audio.PlayAt("steps", at), audio.Stop("hum"),
		audio.LoopAt("hum", at), audio.Loop("hum"), audio.Place("hum", engine.Vec3{}), audio.Play("hum"),
	} {
		succeed(t, err)
	}
	same(t, "looping", []bool{audio.Looping("hum"), audio.Looping("steps"), audio.Looping("nothing")}, []bool{true, false, false})
	succeed(t, audio.Stop("hum"))
	same(t, "the last event", r.events[4], engine.Event{Kind: engine.SoundStoppedEvent, TimeMs: 50, Data: engine.SoundStopped{Name: "hum"}})
	same(t, "events", r.heard()[:4], []any{
		engine.Sound{Name: "plain", Gain: 0.2}, engine.Sound{Name: "steps", Gain: 1, At: &at},
		engine.Sound{Name: "hum", Gain: 0.5, At: &at, Loop: true}, engine.Sound{Name: "hum", Gain: 0.5},
	})
}

func TestAnUndeclaredCue(t *testing.T) {
	r, audio := startAudio(t)
	for verb, err := range map[string]error{
		"Play": audio.Play("humm"), "PlayAt": audio.PlayAt("humm", engine.Vec3{}), "Loop": audio.Loop("humm"),
		"LoopAt": audio.LoopAt("humm", engine.Vec3{}), "Stop": audio.Stop("humm"), "Place": audio.Place("humm", engine.Vec3{}),
	} {
		failWith(t, err, verb+`("humm"): no such cue. Did you mean "hum"?`)
	}
	same(t, "events", r.heard(), nil)
}

func TestDeclaringAgain(t *testing.T) {
	r, audio := startAudio(t)
	succeed(t, audio.Loop("hum"))
	failWith(t, r.setup.Cues.Load("hum", "gone.wav"), "gone.wav")
	same(t, "after a failed load", hear(audio, 1), []float64{0.5})
	r.heard()
	succeed(t, r.setup.Cues.Load("hum", "steps.wav"))
	same(t, "after a load", r.heard()[1], any(engine.SoundStopped{Name: "hum"}))
	succeed(t, audio.Loop("hum"))
	r.setup.Cues.Define("hum", engine.Tone{})
	same(t, "after Define", r.heard(), []any{engine.Sound{Name: "hum", Gain: 1, Loop: true}, engine.SoundStopped{Name: "hum"}})
	same(t, "sound", hear(audio, 1), []float64{0})
}

func TestMute(t *testing.T) {
	r, audio := startAudio(t)
	same(t, "at first", audio.Muted(), false)
	succeed(t, audio.Loop("steps"))
	same(t, "a loop has no gap", hear(audio, 4), []float64{0.25, 0.5, -0.5, 0.25})
	audio.SetMuted(true)
	succeed(t, audio.Play("hum"))
	same(t, "muted", hear(audio, 1), []float64{0})
	same(t, "its event", r.heard()[1], any(engine.Sound{Name: "hum"}))
	audio.SetMuted(false)
	same(t, "the loop has run on", hear(audio, 2), []float64{-0.5, 0.25})
	succeed(t, audio.Play("steps"))
	audio.SetMuted(true)
	same(t, "a one-shot plays out", hear(audio, 4), []float64{0.25, 0.5, -0.5, 0})
}

func TestTones(t *testing.T) {
	r, audio := startAudio(t)
	audio.Output()
	for wave, want := range map[engine.Wave][]float64{
		engine.Sine: {0.707, 1, -0.707}, engine.Square: {1, 1, -1}, engine.Sawtooth: {0.25, 0.5, -0.75}, engine.Triangle: {0.5, 1, -0.5},
	} {
		r.setup.Cues.Define("tone", engine.Tone{Wave: wave, Frequency: engine.SampleRate / 8, EndFrequency: 1, Gain: 1, DurationMs: 0.01})
		succeed(t, audio.Loop("tone"))
		levels := hear(audio, 86)[80:]
		same(t, "a loop holds its frequency and gain", []float64{levels[1], levels[2], levels[5]}, want)
	}
	r.setup.Cues.Define("tone", engine.Tone{Wave: engine.Square, Frequency: 1000, EndFrequency: 3000, Gain: 1, DurationMs: 100})
	succeed(t, audio.Play("tone"))
	levels, flips := hear(audio, 4801), 0
	for i := range 2400 {
		if levels[i]*levels[i+1] < 0 {
			flips++
		}
	}
	same(t, "decay", []float64{levels[0], math.Abs(levels[1200]), math.Abs(levels[2400]), levels[4800]}, []float64{1, 0.1, 0.01, 0})
	if flips < 149 || flips > 150 {
		t.Errorf("50 ms at a mean of 1500 Hz had %d half cycles", flips)
	}
}

func TestAPositionedCueIsHeardFromTheCamera(t *testing.T) {
	r, audio := startAudio(t)
	r.inRender(func(s *engine.Stage) {
		s.Camera.Position = engine.Vec3{}
		s.Camera.LookAt(engine.Vec3{1, 0, 0})
	})
	succeed(t, audio.LoopAt("hum", engine.Vec3{}))
	for at, want := range map[engine.Vec3][]float64{
		{0, 0, 2}: {0, 0.25}, {0, 0, -0.5}: {0.5, 0}, {1, 0, 0}: {0.354, 0.354}, {-5, 0, 0}: {0.071, 0.071},
	} {
		succeed(t, audio.Place("hum", at))
		left, right := listen(audio, 1)
		same(t, "left and right", append(left, right...), want)
	}
	succeed(t, audio.Stop("hum"))
	succeed(t, audio.Loop("hum"))
	succeed(t, audio.Place("hum", engine.Vec3{0, 0, 9}))
	same(t, "a loop without a point", hear(audio, 1), []float64{0.5})
}
