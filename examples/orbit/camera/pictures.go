package camera

import (
	"cmp"
	"fmt"

	"example.com/framestep/examples/orbit/flight"
	"example.com/framestep/examples/orbit/space"
	"example.com/framestep/examples/orbit/universe"
)

const pictureVersion = 1

// Picture is all that is needed to take the same one again.
type Picture struct {
	Version   int
	ID, Label string
	// Seed is text, so that JSON keeps all of its digits.
	Seed      string
	Generator int
	Instant   float64
	Target    universe.Address
	Pose      Pose
	Lens      Lens
}

func newPicture(id, label string, body *universe.Body, galaxy *universe.Galaxy, instant float64, pose Pose, lens Lens) Picture {
	return Picture{pictureVersion, id, label, fmt.Sprint(galaxy.Seed), universe.Generator, instant, body.Address, pose, lens}
}

// Capture gives the picture that the observatory has now.
func (r *Rig) Capture(id, label string, w *flight.World) (Picture, error) {
	o := &r.Observatory
	if o.Body == nil {
		return Picture{}, ErrNoTarget
	}
	picture := newPicture(id, label, o.Body, w.Galaxy, o.Time(w.Time()), o.Current(), r.Lens)
	if err := picture.Pose.check(o.Body); err != nil {
		return Picture{}, fmt.Errorf("a drop is still too high for a picture: %w", err)
	}
	return picture, nil
}

// Take restores a picture, and holds its instant.
func (r *Rig) Take(picture Picture, galaxy *universe.Galaxy) error {
	switch {
	case picture.Version != pictureVersion:
		return fmt.Errorf("the picture has version %d, and this build reads version %d. Give what capturePicture gave", picture.Version, pictureVersion)
	case picture.Seed != fmt.Sprint(galaxy.Seed):
		return fmt.Errorf("the picture is of seed %.30s, and this universe has seed %d. Open the game with that seed", picture.Seed, galaxy.Seed)
	case picture.Generator != universe.Generator:
		return fmt.Errorf("the picture is from generator version %d, and this build has %d. Take it in the build that made it", picture.Generator, universe.Generator)
	}
	body, err := galaxy.Body(picture.Target)
	if err = cmp.Or(err, picture.Lens.Check(), space.Within("the instant", picture.Instant, 0, float64(flight.LastTick/flight.Hz))); err != nil {
		return err
	}
	if err = r.Look(body, picture.Pose, picture.Lens); err == nil {
		r.Observatory.Instant = &picture.Instant
	}
	return err
}

// Preset is a picture that is built in.
type Preset struct {
	ID, Label, Description string
	Target                 universe.Address
	Instant                float64
	frame                  framer
}

// framer solves a pose and its lens.
type framer func(body *universe.Body, time float64) (Pose, Lens)

func orbiting(pose Pose, fov float64) framer {
	return func(*universe.Body, float64) (Pose, Lens) { return pose, Standard.WithFOV(fov) }
}

func composed(id string) framer {
	return func(body *universe.Body, time float64) (Pose, Lens) {
		pose, _ := Compose(id, body, time)
		return pose, Standard
	}
}

func rising(clearance float64) framer {
	return func(moon *universe.Body, time float64) (Pose, Lens) {
		pose := Framing(moon, time)
		stance, fov, _ := Rise{Clearance: &clearance}.Solve(moon, time)
		pose.Stance = stance
		return pose, Standard.WithFOV(fov)
	}
}

// Presets are the pictures that are built in.
var Presets = []Preset{
	{"earthrise", "Earthrise", "Earth over the horizon of Luna, from 110 km", "s:SOL/b:2.0", 28.5 * space.Day, rising(0.5)},
	{"blue-marble", "The blue marble", "Africa at noon in January", "s:SOL/b:2", 0, composed("blue-marble")},
	{"rings", "The rings", "Saturn's shadow across its rings", "s:SOL/b:5", 0, orbiting(Pose{Phase: 62, Tilt: -4, Radii: 7, Roll: 162}, 24)},
	{"jupiter-rise", "Jupiter from Europa", "the giant over cracked ice", "s:SOL/b:4.1", 1.05 * space.Day, rising(-2)},
	{"mars-limb", "The limb of Mars", "craters under a thin sky", "s:SOL/b:3", 0, composed("oblique")},
}

// FindPreset gives the picture of a preset, for a galaxy.
func FindPreset(id string, galaxy *universe.Galaxy) (Picture, error) {
	preset, err := Find("preset", id, Presets, func(p Preset) string { return p.ID })
	if err != nil {
		return Picture{}, err
	}
	body, err := galaxy.Body(preset.Target)
	if err != nil {
		return Picture{}, err
	}
	pose, lens := preset.frame(body, preset.Instant)
	return newPicture(id, preset.Label, body, galaxy, preset.Instant, pose, lens), nil
}
