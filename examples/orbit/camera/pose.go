package camera

import (
	"cmp"
	"math"

	"example.com/framestep/engine/portable"
	"example.com/framestep/examples/orbit/space"
	"example.com/framestep/examples/orbit/universe"
)

const (
	// OrbitFloor is the least distance of the orbit arm, in radii. Below it a camera stands.
	OrbitFloor = 1.5
	// EyeHeight is the least height of a stance.
	EyeHeight = 2.0

	farthestRadii = 1e5
)

// View is all that decides a picture of the universe.
type View struct {
	universe.Place
	Attitude space.Basis
	Time     float64
	Lens     Lens
}

// Pose is where the observatory is, relative to its target. Angles are degrees. With a Stance it stands
// on the ground, and the rest is what it returns to.
type Pose struct {
	// Phase is round the pole from the star, and Tilt towards the pole. Radii is the distance from the centre.
	Phase, Tilt, Radii float64
	// Roll, and then Yaw and Pitch, turn it away from the centre.
	Roll, Yaw, Pitch float64
	Stance           *Stance
}

// Stance is a place over the ground, which turns with it. Heading is from north.
type Stance struct{ Latitude, Longitude, Height, Heading, Pitch float64 }

// HighestStance gives the height at which the two arms meet.
func HighestStance(body *universe.Body) float64 { return (OrbitFloor - 1) * body.Radius }

func checkAngle(name string, degrees float64) error { return space.Within(name, degrees, -360, 360) }

func (p Pose) check(body *universe.Body) error {
	err := cmp.Or(checkAngle("the phase", p.Phase), space.Within("the tilt", p.Tilt, -90, 90), checkAngle("the roll", p.Roll),
		space.Within("the distance in radii", p.Radii, OrbitFloor, farthestRadii), checkAngle("the yaw", p.Yaw), checkAngle("the pitch", p.Pitch))
	if s := p.Stance; s != nil {
		return cmp.Or(err, universe.CheckLatLon(s.Latitude, s.Longitude), space.Within("the height", s.Height, 0.5, HighestStance(body)),
			checkAngle("the heading", s.Heading), space.Within("the pitch", s.Pitch, -90, 90))
	}
	return err
}

// sunlit gives the axes in which a pose orbits: X to the star, and Z as near to the pole as it can be.
func sunlit(body *universe.Body, time float64) space.Basis {
	sunward := body.Sunward(time)
	north := body.Equator.Z.Across(sunward)
	return space.Basis{X: sunward, Y: north.Cross(sunward), Z: north}
}

// View gives what it sees of a body at a time.
func (p Pose) View(body *universe.Body, time float64, lens Lens) View {
	view := View{Place: universe.Place{Body: body}, Time: time, Lens: lens}
	if s := p.Stance; s != nil {
		axes, up := body.Axes(time), space.Polar(s.Latitude, s.Longitude)
		view.Offset = axes.Out(up).Times(body.Radius + body.Ground(up) + s.Height)
		view.Attitude = axes.Carry(space.Level(up).Looking(s.Heading, s.Pitch))
		return view
	}
	axes := sunlit(body, time)
	view.Offset = axes.Out(space.Polar(p.Tilt, p.Phase)).Times(p.Radii * body.Radius)
	view.Attitude = space.Facing(view.Offset.Times(-1), axes.Z).Turned(space.Vec{Z: p.Roll * space.Degree}).Aimed(p.Yaw, p.Pitch)
	return view
}

// stanceAt gives the stance at a distance along out that looks along forward, both in axes that do not turn.
func stanceAt(body *universe.Body, time float64, out space.Vec, distance float64, forward space.Vec) *Stance {
	axes := body.Axes(time)
	up := axes.In(out)
	stance := &Stance{Height: space.Clamp(distance-body.Radius-body.Ground(up), EyeHeight, HighestStance(body))}
	stance.Latitude, stance.Longitude = up.LatLon()
	stance.Heading, stance.Pitch = space.Level(up).Bearing(axes.In(forward))
	return stance
}

// Dip gives how far below the level the horizon of a sphere is, from a distance in radii.
func Dip(radii float64) float64 { return portable.Acos(min(1/radii, 1)) }

// between gives the number that is share of the way from start to end, on a logarithmic scale.
func between(start, end, share float64) float64 { return start * portable.Pow(end/start, share) }

func wrap(degrees float64) float64 { return math.Remainder(degrees, 360) }

// bisect finds where excess, which is above 0 at low and below it at high, is 0.
func bisect(low, high float64, excess func(float64) float64) float64 {
	for range 50 {
		if middle := (low + high) / 2; excess(middle) > 0 {
			low = middle
		} else {
			high = middle
		}
	}
	return low
}

// Light says how a view is lit. Sun is the star's elevation where the camera stands, or null from orbit.
// Phase is 0 over the full face and 180 in the shadow.
type Light struct {
	Address universe.Address
	Sun     *float64
	Phase   float64
	// Lit tells whether a picture taken now would show anything.
	Lit bool
}

// Light gives that of its body.
func (v View) Light() Light {
	light := Light{Address: v.Body.Address, Phase: v.Phase(v.Time)}
	if light.Lit = light.Phase < 120 || v.Body.Parent == nil; v.Body.Parent != nil && v.Offset.Len() < OrbitFloor*v.Body.Radius {
		light.Sun, light.Lit = new(90-light.Phase), light.Phase < 87
	}
	return light
}
