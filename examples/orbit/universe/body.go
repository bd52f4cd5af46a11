package universe

import (
	"fmt"
	"math"
	"strconv"

	"example.com/framestep/engine/portable"
	"example.com/framestep/engine/scene"
	"example.com/framestep/examples/orbit/space"
)

// Kind is the sort of a body. All but the first three are the archetypes of solid ground.
type Kind string

// The kinds.
const (
	Sun      Kind = "star"
	GasGiant Kind = "gas-giant"
	IceGiant Kind = "ice-giant"
	Rocky    Kind = "rocky"
	Icy      Kind = "icy"
	Desert   Kind = "desert"
	Ocean    Kind = "ocean"
	Volcanic Kind = "volcanic"
	Shrouded Kind = "shrouded"
)

// Kinds lists those of planets and moons, and Archetypes those that can be stood on.
var (
	Kinds      = []Kind{GasGiant, IceGiant, Rocky, Icy, Desert, Ocean, Volcanic, Shrouded}
	Archetypes = Kinds[2:]
)

// Body is a star, a planet or a moon: a sphere on a fixed orbit. Nothing changes one once it is made.
type Body struct {
	Address  Address
	Name     string
	Star     Star
	Parent   *Body
	Children []*Body
	*Nature

	Radius float64
	// GM is its mass times the constant of gravitation.
	GM    float64
	Orbit space.Ellipse
	// Equator is its orientation at time 0, and Spin how fast it turns about that Z.
	Equator space.Basis
	Spin    float64
	// Influence is the distance within which it alone pulls a ship.
	Influence float64
	// Relief bounds the height and the depth of its ground.
	Relief float64
	// Rings is the outer edge of its rings in radii, or 0.
	Rings float64
	// Dice decides its terrain and its weather.
	Dice space.Dice
}

// Air is an atmosphere that thins evenly with height.
type Air struct {
	// Density is at the mean radius, in kg/m³, and falls to 1/e in each ScaleHeight.
	Density, ScaleHeight float64
	// Gas and Dust are the optical depths straight up. Dust scatters forwards.
	Gas, Dust scene.Light
}

// adopt makes child the next in orbit round b. The plane of its orbit is given.
func (b *Body) adopt(child *Body) *Body {
	separator := "."
	if b.Parent == nil {
		separator = "/b:"
	}
	index := len(b.Children)
	child.Address, child.Star, child.Parent = b.Address+Address(separator+strconv.Itoa(index)), b.Star, b
	child.Dice = b.Dice.With(int64(index))
	axis := child.Orbit.Axis
	child.Orbit.Rate = math.Sqrt((b.GM + child.GM) / (axis * axis * axis))
	// Laplace's sphere is too small to fly round a moon that is close to its planet.
	child.Influence = max(axis*portable.Exp(0.4*portable.Log(child.GM/b.GM)), 12*child.Radius)
	if b.Parent != nil { // a moon keeps one face to its planet
		child.Equator, child.Spin = spun(child.Orbit.Plane, child.Orbit.Anomaly+math.Pi), child.Orbit.Rate
	}
	b.Children = append(b.Children, child)
	return child
}

func spun(b space.Basis, angle float64) space.Basis {
	x := b.X.Toward(b.Y, angle)
	return space.Basis{X: x, Y: b.Z.Cross(x), Z: b.Z}
}

// tilted inclines a plane about the line at the angle node, and gives it with X along that line.
func tilted(b space.Basis, node, inclination float64) space.Basis {
	b = spun(b, node)
	y := b.Y.Toward(b.Z, inclination)
	return space.Basis{X: b.X, Y: y, Z: b.X.Cross(y)}
}

// Sun gives the star of its system.
func (b *Body) Sun() *Body {
	for b.Parent != nil {
		b = b.Parent
	}
	return b
}

// Family lists it and all that goes round it.
func (b *Body) Family() []*Body {
	family := []*Body{b}
	for _, child := range b.Children {
		family = append(family, child.Family()...)
	}
	return family
}

// IsSolid tells whether it has ground.
func (b *Body) IsSolid() bool { return b.Relief > 0 }

// NeedGround refuses a body that has none.
func (b *Body) NeedGround() error {
	if b.IsSolid() {
		return nil
	}
	kinds := map[Kind]string{Sun: "a star", GasGiant: "a gas giant", IceGiant: "an ice giant"}
	return fmt.Errorf("%s is %s, and has no solid surface. Orbit it, or choose a solid world from targets()", b.Name, kinds[b.Kind])
}

// Axes gives its orientation at a time.
func (b *Body) Axes(time float64) space.Basis { return spun(b.Equator, b.Spin*time) }

// Wind gives the velocity of the ground or the air at a position.
func (b *Body) Wind(position space.Vec) space.Vec { return b.Equator.Z.Cross(position).Times(b.Spin) }

// Gravity gives the pull at its mean radius.
func (b *Body) Gravity() float64 { return b.GM / (b.Radius * b.Radius) }

// AirTop gives the height at which its air ends.
func (b *Body) AirTop() float64 { return min(11.5*b.Air.ScaleHeight, 200*space.Km) }

// Band gives the height below which a ship may meet ground or air.
func (b *Body) Band() float64 { return max(b.Relief, b.AirTop()) }

// Density gives that of its air at a height.
func (b *Body) Density(height float64) float64 {
	if height >= b.AirTop() || b.Air.Density == 0 {
		return 0
	}
	return b.Air.Density * (portable.Exp(-height/b.Air.ScaleHeight) - portable.Exp(-b.AirTop()/b.Air.ScaleHeight))
}

// Motion gives how it moves relative to its star.
func (b *Body) Motion(time float64) space.Motion {
	if b.Parent == nil {
		return space.Motion{}
	}
	return b.Parent.Motion(time).Plus(b.Orbit.At(time))
}

// Sunward gives the direction to its star. For a star that is X.
func (b *Body) Sunward(time float64) space.Vec {
	if b.Parent == nil {
		return space.Vec{X: 1}
	}
	return b.Motion(time).Position.Unit().Times(-1)
}

// Place is a point, as its offset from the centre of a body near it. So it is as precise at any star.
type Place struct {
	Body   *Body
	Offset space.Vec
}

// To gives the way from the place to the centre of a body. Large parts are subtracted first.
func (p Place) To(body *Body, time float64) space.Vec {
	if body == p.Body {
		return p.Offset.Times(-1)
	}
	stars := body.Star.Position.Minus(p.Body.Star.Position)
	return stars.Plus(body.Motion(time).Position.Minus(p.Body.Motion(time).Position).Minus(p.Offset))
}

// Galactic gives its position from the Sun.
func (p Place) Galactic(time float64) space.Vec {
	return p.Body.Star.Position.Plus(p.Body.Motion(time).Position.Plus(p.Offset))
}

// Phase gives the angle at its body between the place and the star, in degrees: 0 over the full face.
func (p Place) Phase(time float64) float64 {
	return p.Offset.Angle(p.Body.Sunward(time)) / space.Degree
}
