package flight

import (
	"errors"

	"example.com/framestep/examples/orbit/space"
	"example.com/framestep/examples/orbit/universe"
)

const (
	walkingSpeed = 3.0
	walkingTurn  = 90 * space.Degree
	jumpSpeed    = 3.0
)

// Walker is the pilot on foot, in the axes of the ship's body. It is zero while the pilot is aboard.
type Walker struct {
	Active bool
	// Position is the ground underfoot, and Facing a level direction.
	Position, Facing space.Vec
	// Jump is the height over it, and Rise how fast that grows.
	Jump, Rise float64
}

// StepOut puts the pilot beside the ship, facing it, and cuts the drive.
func (w *World) StepOut() error {
	if w.Walker.Active {
		return errors.New("the pilot is on foot already")
	} else if !w.Ship.Landed {
		return errors.New("the ship has not landed on solid ground. Land it, and step one tick")
	}
	stand := w.Ship.Stand
	out := stand.Attitude.Y.Across(stand.Position.Unit())
	w.Walker, w.Ship.Controls = Walker{Active: true, Facing: out.Times(-1)}, Controls{}
	w.Walker.standAt(w.Body, stand.Position.Step(out, 42))
	w.read(Controls{})
	return nil
}

// Board puts the pilot back into the ship.
func (w *World) Board() error {
	if !w.Walker.Active {
		return errors.New("the pilot is aboard already")
	}
	w.Steer(w.Ship.Controls)
	return nil
}

// WalkerPose gives the place of the pilot's feet and the way they face, in axes that do not turn.
func (w *World) WalkerPose() (space.Vec, space.Basis) {
	axes, up := w.Body.Axes(w.Time()), w.Walker.Position.Unit()
	return axes.Out(w.Walker.Position.Step(up, w.Walker.Jump)), axes.Carry(space.Facing(w.Walker.Facing, up))
}

func (k *Walker) standAt(body *universe.Body, position space.Vec) {
	up := position.Unit()
	k.Position, k.Facing = up.Times(body.Radius+body.Ground(up)), k.Facing.Across(up)
}

// walk runs one tick. The stick's translation walks and jumps, and its yaw turns.
func (k *Walker) walk(body *universe.Body, stick Controls) {
	right := k.Facing.Cross(k.Position.Unit())
	stride := k.Facing.Times(stick.Translation.Z).Step(right, stick.Translation.X)
	k.Facing = k.Facing.Toward(right, stick.Rotation.Y*walkingTurn*tickLength)
	k.standAt(body, k.Position.Step(stride, walkingSpeed*tickLength))
	if k.Jump == 0 && stick.Translation.Y > 0 {
		k.Rise = jumpSpeed
	}
	k.Jump, k.Rise = k.Jump+k.Rise*tickLength, k.Rise-body.Gravity()*tickLength
	if k.Jump <= 0 {
		k.Jump, k.Rise = 0, 0
	}
}
