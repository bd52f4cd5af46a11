package engine

import (
	"cmp"

	"example.com/framestep/internal/goagent/guard"
)

// Defer puts off the rest of a render until someone looks: work runs once, before this frame's first
// picture or reading of the scene or the screen layer, and never if the next frame comes first. It may
// change the scene and draw on the screen layer, and its View is this frame's. It cannot move the camera.
//
// So that looking changes nothing, what work shows must not depend on which earlier frames were looked at.
// A panic in it fails every picture of the frame.
func (s *Stage) Defer(work func(*Stage)) { s.deferred = append(s.deferred, work) }

// complete does the deferred work, and gives its first failure.
func (s *Stage) complete() error {
	for s.done < len(s.deferred) {
		work := s.deferred[s.done]
		s.done++
		camera := *s.Camera
		s.failure = cmp.Or(s.failure, guard.Call(func() error {
			work(s)
			return nil
		}))
		*s.Camera = camera
	}
	return s.failure
}
