package verbs

import "example.com/framestep/examples/orbit/camera"

func (d Debug) directed(err error) (*camera.Playhead, error) { return d.s.Rig.Director.Playhead(), err }

// Play starts a cutscene from its first frame. The world carries on behind it.
func (d Debug) Play(id *string) (*camera.Playhead, error) {
	return d.directed(d.s.Rig.Director.Play(or(id, camera.Cutscenes[0].ID)))
}

// Pause holds the cutscene at its frame.
func (d Debug) Pause() (*camera.Playhead, error) { return d.directed(d.s.Rig.Director.Pause(true)) }

// Resume lets a paused cutscene go on.
func (d Debug) Resume() (*camera.Playhead, error) { return d.directed(d.s.Rig.Director.Pause(false)) }

// SeekCutscene goes to a frame. Pause first, and the next tick shows exactly that one.
func (d Debug) SeekCutscene(frame int) (*camera.Playhead, error) {
	return d.directed(d.s.Rig.Director.Seek(frame))
}

// StopCutscene ends the cutscene, and gives the outcome.
func (d Debug) StopCutscene() *camera.Outcome {
	d.s.Rig.Director.End(camera.Stopped)
	return d.s.Rig.Director.Last
}

type cutscene struct{ s *Session }

// List gives the cutscenes, with their lengths.
func (cutscene) List() []camera.Cutscene { return camera.Cutscenes }

// Status gives the playhead, or null.
func (c cutscene) Status() *camera.Playhead { return c.s.Rig.Director.Playhead() }

// LastOutcome says whether the last one ended, was stopped, or was abandoned for another camera.
func (c cutscene) LastOutcome() *camera.Outcome { return c.s.Rig.Director.Last }
