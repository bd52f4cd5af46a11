package universe

import (
	"math"
	"strconv"

	"example.com/framestep/examples/orbit/space"
)

const (
	earthRadius = 6371 * space.Km
	earthGM     = 3.986e14
)

// generate makes a system anew. Any goroutine may call it.
func (g *Galaxy) generate(star Star) *Body {
	sun := &Body{
		Address: star.Address(), Name: star.Name(), Star: star, Nature: plasma,
		Radius: sunRadius * math.Sqrt(star.Mass*math.Sqrt(star.Mass)), GM: sunGM * star.Mass,
		Equator: space.Axes, Spin: 2 * math.Pi / (25.38 * space.Day), Influence: math.Inf(1),
		Dice: star.dice.With(g.Seed).With(int64(len(star.name))),
	}
	if star.ID == "SOL" {
		addSolarPlanets(sun)
		return sun
	}
	dice := sun.Dice.With(-1)
	plane := space.Level(dice.Direction())
	temperate := math.Sqrt(star.Luminosity()) * space.AU // where a planet gets as much light as Earth
	axis := max(temperate*dice.Roll(0.3, 0.7), 0.04*space.AU)
	for index := range 2 + dice.Pick(6) {
		planet := newWorld(&dice, choose(&dice, axis/temperate), 1, plane, axis)
		planet.Name = sun.Name + " " + string(rune('b'+index))
		planet.Equator = tilted(planet.Orbit.Plane, dice.Roll(0, 2*math.Pi), dice.Roll(0.05, 0.55))
		planet.Spin = 2 * math.Pi / (dice.Roll(0.4, 2) * space.Day)
		addMoons(&dice, sun.adopt(planet))
		axis *= dice.Roll(1.6, 2.2)
	}
	return sun
}

// The natures of worlds that are hot, temperate and cold, and of moons.
var (
	hotWorlds       = []*Nature{mercury, mercury, venus, sulphur, dunes}
	temperateWorlds = []*Nature{garden, violetGarden, dunes, rust, rust, venus, mercury}
	coldWorlds      = []*Nature{ochreGiant, saturn, roseGiant, uranus, neptune, ice, titan, dirtyIce}
	moonWorlds      = []*Nature{mercury, soot, ice, dirtyIce, crackedIce, sulphur}
)

// choose gives the nature of a planet at a distance, where 1 is temperate.
func choose(dice *space.Dice, distance float64) *Nature {
	natures := temperateWorlds
	if distance < 0.8 {
		natures = hotWorlds
	} else if distance > 1.8 {
		natures = coldWorlds
	}
	return natures[dice.Pick(len(natures))]
}

func newWorld(dice *space.Dice, nature *Nature, scale float64, plane space.Basis, axis float64) *Body {
	size, density, relief := dice.Roll(0.4, 1.4)*scale, dice.Roll(0.55, 1.05), dice.Roll(4, 11)*space.Km
	world := &Body{Nature: nature}
	if nature.Bands != nil {
		if size, density, relief = dice.Roll(3.5, 4.5), dice.Roll(0.15, 0.3), 0; nature.Kind == GasGiant {
			size *= 2.5
		}
		if dice.Pick(3) == 0 {
			world.Rings = dice.Roll(1.9, 2.5)
		}
	}
	world.Radius, world.GM, world.Relief = size*earthRadius, density*size*size*size*earthGM, relief
	world.Orbit = space.Ellipse{
		Plane: tilted(plane, dice.Roll(0, 2*math.Pi), dice.Roll(0, 0.06)),
		Axis:  axis, Eccentricity: dice.Roll(0, 0.08), Anomaly: dice.Roll(0, 2*math.Pi),
	}
	return world
}

func addMoons(dice *space.Dice, planet *Body) {
	count, scale := dice.Pick(2), 0.15*planet.Radius/earthRadius
	if !planet.IsSolid() {
		count, scale = 1+dice.Pick(4), 0.25
	}
	axis := planet.Radius * dice.Roll(6, 14)
	for index := 0; index < count && axis < planet.Influence/2; index, axis = index+1, axis*dice.Roll(1.7, 2.1) {
		moon := newWorld(dice, moonWorlds[dice.Pick(len(moonWorlds))], scale, planet.Equator, axis)
		moon.Name = planet.Name + " " + strconv.Itoa(index+1)
		planet.adopt(moon)
	}
}
