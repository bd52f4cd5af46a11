package camera

import (
	"cmp"
	"errors"

	"example.com/framestep/examples/orbit/space"
	"example.com/framestep/examples/orbit/universe"
)

// degreesPerUnit is how far a drag turns a camera for each unit of the screen.
const degreesPerUnit = 0.25

// ErrNoTarget refuses a move of an observatory that is not in use.
var ErrNoTarget = errors.New("the observatory looks at nothing. Call look(address) first")

// Observatory is a camera that is free of the ship. It is in use while it has a Body. A method that gives
// an error has changed nothing.
type Observatory struct {
	Body *universe.Body
	Pose Pose
	// Instant, if there is one, is the time that it shows in place of the world's.
	Instant *float64
	drop    *drop
}

// drop is a flight down to the stance.
type drop struct {
	from             space.Vec // in the body's own axes
	elapsed, seconds float64
}

// Time gives the time that it shows, when the world's is now.
func (o *Observatory) Time(now float64) float64 {
	if o.Instant != nil {
		return *o.Instant
	}
	return now
}

// Set cuts to a pose. An instant is held only while the body stays the same.
func (o *Observatory) Set(body *universe.Body, pose Pose) error {
	if body == nil {
		return ErrNoTarget
	} else if err := pose.check(body); err != nil {
		return err
	}
	if body != o.Body {
		o.Instant = nil
	}
	o.Body, o.Pose, o.drop = body, pose, nil
	return nil
}

// Framing gives the pose that shows all of a body.
func Framing(body *universe.Body, time float64) Pose {
	pose, _ := Compose("portrait", body, time)
	return pose
}

// change alters the orbit or the stance, whichever is in use.
func (o *Observatory) change(orbit func(*Pose), stand func(*Stance)) error {
	pose := o.Pose
	if pose.Stance == nil {
		orbit(&pose)
	} else {
		pose.Stance = new(*pose.Stance)
		stand(pose.Stance)
	}
	return o.Set(o.Body, pose)
}

// Drag swings it round its target, or turns its head where it stands.
func (o *Observatory) Drag(dx, dy float64) error {
	dx, dy = dx*degreesPerUnit, dy*degreesPerUnit
	return o.change(
		func(p *Pose) { p.Phase, p.Tilt = wrap(p.Phase-dx), space.Clamp(p.Tilt+dy, -89, 89) },
		func(s *Stance) { s.Heading, s.Pitch = wrap(s.Heading-dx), space.Clamp(s.Pitch+dy, -90, 90) })
}

// Dolly multiplies its distance, or its height where it stands.
func (o *Observatory) Dolly(factor float64) error {
	return o.change(
		func(p *Pose) { p.Radii = space.Clamp(p.Radii*factor, OrbitFloor, farthestRadii) },
		func(s *Stance) { s.Height = space.Clamp(s.Height*factor, EyeHeight, HighestStance(o.Body)) })
}

// Aim turns its head from the target, or from north and the level where it stands.
func (o *Observatory) Aim(yaw, pitch float64) error {
	return o.change(func(p *Pose) { p.Yaw, p.Pitch = yaw, pitch }, func(s *Stance) { s.Heading, s.Pitch = yaw, pitch })
}

// Scrub sets the height of its stance: 0 is eye height and 1 the orbit floor, on a logarithmic scale.
func (o *Observatory) Scrub(share float64) error {
	if o.Pose.Stance == nil {
		return errors.New("the camera is not standing. Call visit() first")
	} else if err := space.Within("the scrub", share, 0, 1); err != nil {
		return err
	}
	return o.change(nil, func(s *Stance) {
		s.Height = min(between(EyeHeight, HighestStance(o.Body), share), HighestStance(o.Body))
	})
}

// Stand cuts to a stance, and keeps the framing that it leaves.
func (o *Observatory) Stand(body *universe.Body, stance *Stance, now float64) error {
	if err := body.NeedGround(); err != nil {
		return err
	}
	pose := o.Pose
	if body != o.Body {
		pose = Framing(body, now)
	}
	pose.Stance, pose.Yaw, pose.Pitch = stance, 0, 0
	return o.Set(body, pose)
}

// Ascend returns to the framing that it left.
func (o *Observatory) Ascend() { o.Pose.Stance, o.drop = nil, nil }

// SunHeading gives the heading of the star from a place on a body.
func SunHeading(body *universe.Body, latitude, longitude, time float64) (heading, elevation float64) {
	return space.Level(space.Polar(latitude, longitude)).Bearing(body.Axes(time).In(body.Sunward(time)))
}

// Drop flies from its framing down to eye height, and ends level and facing the star.
func (o *Observatory) Drop(body *universe.Body, latitude, longitude, seconds, now float64) error {
	if err := cmp.Or(space.Within("seconds", seconds, 0.1, 600), universe.CheckLatLon(latitude, longitude)); err != nil {
		return err
	}
	stance := &Stance{Latitude: latitude, Longitude: longitude, Height: EyeHeight}
	if err := o.Stand(body, stance, now); err != nil {
		return err
	}
	time, framing := o.Time(now), o.Pose
	stance.Heading, _ = SunHeading(body, latitude, longitude, time)
	framing.Stance = nil
	o.drop = &drop{from: body.Axes(time).In(framing.View(body, time, Standard).Offset), seconds: seconds}
	return nil
}

// IsDropping tells whether a drop is under way.
func (o *Observatory) IsDropping() bool { return o.drop != nil }

func (o *Observatory) run(seconds float64) {
	if o.drop == nil {
		return
	}
	if o.drop.elapsed += seconds; o.drop.elapsed >= o.drop.seconds {
		o.drop = nil
	}
}

// Current gives its pose, which in a drop is not yet the one that was set.
func (o *Observatory) Current() Pose {
	pose := o.Pose
	if o.drop == nil {
		return pose
	}
	stance, share := *pose.Stance, o.drop.elapsed/o.drop.seconds
	goal, start := space.Polar(stance.Latitude, stance.Longitude), o.drop.from.Len()-o.Body.Radius
	stance.Height = between(start, stance.Height, space.Ease(0, 1, share))
	// The way still to go shrinks with the height, so the ground never rushes by.
	up := goal.Toward(o.drop.from.Across(goal), goal.Angle(o.drop.from)*stance.Height/start)
	stance.Latitude, stance.Longitude = up.LatLon()
	stance.Heading *= space.Ease(0, 0.4, share)
	stance.Pitch = -90 * space.Ease(0.55, 0.05, share)
	pose.Stance = &stance
	return pose
}
