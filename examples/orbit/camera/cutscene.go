package camera

import (
	"errors"

	"example.com/framestep/examples/orbit/flight"
	"example.com/framestep/examples/orbit/space"
	"example.com/framestep/examples/orbit/universe"
)

const (
	cutFrames  = 5 * flight.Hz
	fadeFrames = flight.Hz / 2
)

// Cutscene is a film whose every frame follows from its number. It has 64 a second.
type Cutscene struct {
	ID, Description string
	Frames          int
	Seconds         float64
	Cuts            []Cut
}

// Cut starts from a preset, and moves.
type Cut struct {
	Preset, Caption string
	move            func(picture *Picture, share float64)
}

// Cutscenes lists all that there are.
var Cutscenes = []Cutscene{newCutscene("grand-tour", "from Earth out to Saturn",
	Cut{"blue-marble", "Every voyage starts at home.", func(p *Picture, share float64) {
		p.Pose.Phase, p.Pose.Radii = space.Mix(75, 16, share), between(2.2, 3.6, share)
	}},
	Cut{"earthrise", "Three days out, it rises.", func(p *Picture, share float64) { p.Pose.Stance.Height *= space.Mix(0.7, 1.1, share) }},
	Cut{"jupiter-rise", "Under this ice is a sea.", func(p *Picture, share float64) { p.Pose.Stance.Heading += space.Mix(-5, 3, share) }},
	Cut{"rings", "And there are 90,000 more suns.", func(p *Picture, share float64) {
		p.Pose.Phase, p.Pose.Radii = space.Mix(45, 85, share), between(6, 9, share)
	}},
)}

func newCutscene(id, description string, cuts ...Cut) Cutscene {
	frames := len(cuts) * cutFrames
	return Cutscene{id, description, frames, float64(frames) / flight.Hz, cuts}
}

// Ending is how a cutscene was over: it ran out, it was told to, or another camera took the view.
type Ending string

// The endings.
const (
	Ended     Ending = "ended"
	Stopped   Ending = "stopped"
	Abandoned Ending = "abandoned"
)

// Outcome is how the last cutscene was over, and at which frame.
type Outcome struct {
	ID      string
	Outcome Ending
	Frame   int
}

// Playhead is where a cutscene is. Fade is 1 on a black screen.
type Playhead struct {
	ID            string
	Frame, Frames int
	Paused        bool
	Caption       string
	Fade          float64
}

// Director plays cutscenes.
type Director struct {
	Last   *Outcome
	scene  *Cutscene
	frame  float64
	paused bool
}

var errNoCutscene = errors.New("no cutscene is playing. Call play(id) first")

// Play starts one from its first frame.
func (d *Director) Play(id string) error {
	scene, err := Find("cutscene", id, Cutscenes, func(c Cutscene) string { return c.ID })
	if err == nil {
		d.End(Abandoned)
		d.scene, d.frame, d.paused = &scene, 0, false
	}
	return err
}

// Pause holds the playhead, or lets it go.
func (d *Director) Pause(paused bool) error {
	if d.scene == nil {
		return errNoCutscene
	}
	d.paused = paused
	return nil
}

// Seek moves the playhead.
func (d *Director) Seek(frame int) error {
	if d.scene == nil {
		return errNoCutscene
	} else if err := space.Within("the frame", float64(frame), 0, float64(d.scene.Frames-1)); err != nil {
		return err
	}
	d.frame = float64(frame)
	return nil
}

// End ends the one that is playing, if one is.
func (d *Director) End(ending Ending) {
	if d.scene != nil {
		d.Last, d.scene = &Outcome{d.scene.ID, ending, min(int(d.frame), d.scene.Frames-1)}, nil
	}
}

// Playhead gives nil if none is playing.
func (d *Director) Playhead() *Playhead {
	if d.scene == nil {
		return nil
	}
	frame := int(d.frame)
	fade := space.Ease(fadeFrames, 0, float64(min(frame%cutFrames, cutFrames-1-frame%cutFrames)))
	return &Playhead{d.scene.ID, frame, d.scene.Frames, d.paused, d.scene.Cuts[frame/cutFrames].Caption, fade}
}

func (d *Director) run(seconds float64) {
	if d.scene == nil || d.paused {
		return
	}
	if d.frame += seconds * flight.Hz; int(d.frame) >= d.scene.Frames {
		d.End(Ended)
	}
}

func (d *Director) view(galaxy *universe.Galaxy) View {
	cut := d.scene.Cuts[int(d.frame)/cutFrames]
	picture, _ := FindPreset(cut.Preset, galaxy)
	cut.move(&picture, float64(int(d.frame)%cutFrames)/cutFrames)
	body, _ := galaxy.Body(picture.Target)
	return picture.Pose.View(body, picture.Instant, picture.Lens)
}
