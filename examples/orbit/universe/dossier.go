package universe

import (
	"math"

	"example.com/framestep/examples/orbit/space"
)

// Dossier says what a body is. PendingCount is how many of its facts are unknown.
type Dossier struct {
	Address      Address
	Name         string
	Kind         Kind
	Groups       []Group
	PendingCount int
}

// Group is the facts on one topic.
type Group struct {
	Name  string
	Facts []Fact
}

// Fact has a value, or else the reason why it is pending.
type Fact struct {
	Label   string
	Value   any
	Unit    string `json:",omitzero"`
	Pending string `json:",omitzero"`
}

func known(label string, value any, unit string) Fact {
	return Fact{Label: label, Value: value, Unit: unit}
}

func pending(label, reason string) Fact { return Fact{Label: label, Pending: reason} }

// Dossier gives its record.
func (b *Body) Dossier() Dossier {
	const gravitation = 6.6743e-11
	dossier := Dossier{Address: b.Address, Name: b.Name, Kind: b.Kind}
	add := func(name string, facts ...Fact) {
		dossier.Groups = append(dossier.Groups, Group{name, facts})
		for _, fact := range facts {
			if fact.Value == nil {
				dossier.PendingCount++
			}
		}
	}
	add("Body", known("mass", b.GM/gravitation, "kg"), known("radius", b.Radius/space.Km, "km"), known("gravity", b.Gravity(), "m/s²"),
		known("escape speed", math.Sqrt(2*b.GM/b.Radius), "m/s"), pending("magnetic field", "nothing has measured it"))
	if b.Parent == nil {
		add("Light", known("class", b.Star.Class(), ""), known("luminosity", b.Star.Luminosity(), "suns"), known("temperature", b.Star.Temperature(), "K"))
		add("System", known("planets", len(b.Children), ""), known("distance from Sol", b.Star.Position.Len()/space.LightYear, "ly"))
		return dossier
	}
	add("Orbit", known("parent", b.Parent.Address, ""), known("semi-major axis", b.Orbit.Axis/space.Km, "km"),
		known("eccentricity", b.Orbit.Eccentricity, ""), known("period", b.Orbit.Period()/space.Day, "days"), known("moons", len(b.Children), ""))
	add("Rotation", known("day", 2*math.Pi/math.Abs(b.Spin)/3600, "hours"),
		known("axial tilt", b.Equator.Z.Times(b.Spin).Angle(b.Orbit.Plane.Z)/space.Degree, "degrees"))
	if b.Air.Density > 0 {
		add("Atmosphere", known("density", b.Air.Density, "kg/m³"), known("scale height", b.Air.ScaleHeight/space.Km, "km"),
			pending("composition", "the generator does not model chemistry"))
	} else {
		add("Atmosphere", known("density", 0, "kg/m³"))
	}
	distance := b.Motion(0).Position.Len() / space.AU
	add("Light", known("starlight", 1361*b.Star.Luminosity()/(distance*distance), "W/m²"), pending("temperature", "the generator does not model climate"))
	if b.IsSolid() {
		add("Geology", known("archetype", b.Kind, ""), known("relief", b.Relief/space.Km, "km"), known("sea", b.Sea, ""))
	} else {
		add("Geology", pending("relief", "it has no solid surface"))
	}
	return dossier
}
