package universe

import "example.com/framestep/examples/orbit/space"

const (
	sunGM     = 1.32712440018e20
	sunRadius = 695_700 * space.Km
	obliquity = 23.43928 * space.Degree
)

// celestial gives the direction at a right ascension and a declination.
func celestial(ascension, declination float64) space.Vec {
	return tilted(space.Axes, 0, -obliquity).Out(space.Polar(declination, ascension))
}

// figures are the published ones for a body, at J2000, which is time 0. Lengths are km, GM is km³/s², and angles
// are degrees. A planet's axis is in AU.
type figures struct {
	name                            string
	radius, gm, relief              float64
	axis, eccentricity, inclination float64
	nature                          *Nature
}

// angles place a body along its orbit: its mean longitude, and those of its periapsis and its ascending node.
type angles struct{ mean, periapsis, node float64 }

// rotation is the right ascension and declination of the pole, the prime meridian, and its degrees a day.
type rotation struct{ ascension, declination, meridian, rate float64 }

var planets = []struct {
	figures
	angles
	rotation
	rings float64
	moons []figures
}{
	{
		figures{"Mercury", 2439.4, 22031.87, 5, 0.38709927, 0.20563593, 7.00497902, mercury},
		angles{252.2503235, 77.45779628, 48.33076593}, rotation{281.0103, 61.4155, 329.5988, 6.1385108}, 0, nil,
	},
	{
		figures{"Venus", 6051.8, 324858.59, 11, 0.72333566, 0.00677672, 3.39467605, venus},
		angles{181.9790995, 131.60246718, 76.67984255}, rotation{272.76, 67.16, 160.2, -1.4813688}, 0, nil,
	},
	{
		figures{"Earth", 6371, 398600.435, 8.85, 1.00000261, 0.01671123, 0, earth},
		angles{100.46457166, 102.93768193, 0}, rotation{0, 90, 190.147, 360.9856235}, 0,
		[]figures{{"Luna", 1737.4, 4902.8, 9, 384400, 0.0549, 5.145, luna}},
	},
	{
		figures{"Mars", 3389.5, 42828.37, 14, 1.52371034, 0.0933941, 1.84969142, mars},
		angles{-4.55343205, -23.94362959, 49.55953891}, rotation{317.681, 52.887, 176.63, 350.89198226}, 0,
		[]figures{{"Phobos", 11.08, 0.0007087, 1.5, 9376, 0.0151, 1.08, soot}, {"Deimos", 6.2, 0.0000962, 0.8, 23458, 0.0003, 1.79, soot}},
	},
	{
		figures{"Jupiter", 69911, 126686532, 0, 5.202887, 0.04838624, 1.30439695, jupiter},
		angles{34.39644051, 14.72847983, 100.47390909}, rotation{268.057, 64.495, 284.95, 870.536}, 0,
		[]figures{
			{"Io", 1821.5, 5959.9, 9, 421800, 0.004, 0.04, sulphur},
			{"Europa", 1560.8, 3202.7, 2, 671100, 0.009, 0.47, crackedIce},
			{"Ganymede", 2631.2, 9887.8, 4, 1070400, 0.001, 0.18, dirtyIce},
			{"Callisto", 2410.3, 7179.3, 4, 1882700, 0.007, 0.19, soot},
		},
	},
	{
		figures{"Saturn", 58232, 37931206, 0, 9.53667594, 0.05386179, 2.48599187, saturn},
		angles{49.95424423, 92.59887831, 113.66242448}, rotation{40.589, 83.537, 38.9, 810.7939024}, 2.35,
		[]figures{
			{"Mimas", 198.2, 2.503, 6, 185540, 0.02, 1.57, ice},
			{"Enceladus", 252.1, 7.21, 2, 238040, 0.005, 0, ice},
			{"Tethys", 531.1, 41.21, 5, 294670, 0, 1.09, ice},
			{"Dione", 561.4, 73.12, 4, 377420, 0.002, 0.03, ice},
			{"Rhea", 763.5, 153.94, 5, 527070, 0.001, 0.33, ice},
			{"Titan", 2574.8, 8978.1, 2, 1221870, 0.029, 0.31, titan},
			{"Iapetus", 734.3, 120.52, 12, 3560840, 0.028, 15.47, dirtyIce},
		},
	},
	{
		figures{"Uranus", 25362, 5793951, 0, 19.18916464, 0.04725744, 0.77263783, uranus},
		angles{313.23810451, 170.9542763, 74.01692503}, rotation{257.311, -15.175, 203.81, -501.1600928}, 0,
		[]figures{ // they go round as it turns: backwards
			{"Miranda", 235.8, 4.3, 8, 129900, 0.001, 175.7, ice},
			{"Ariel", 578.9, 83.5, 5, 190900, 0.001, 180, ice},
			{"Umbriel", 584.7, 85.1, 5, 266000, 0.004, 179.9, soot},
			{"Titania", 788.9, 226.9, 5, 436300, 0.001, 179.9, dirtyIce},
			{"Oberon", 761.4, 205.3, 8, 583500, 0.001, 179.9, dirtyIce},
		},
	},
	{
		figures{"Neptune", 24622, 6835100, 0, 30.06992276, 0.00859048, 1.77004347, neptune},
		angles{-55.12002969, 44.96476227, 131.78422574}, rotation{299.36, 43.46, 249.978, 541.1397757}, 0,
		[]figures{{"Triton", 1352.6, 1428.5, 1.5, 354760, 0, 156.9, crackedIce}},
	},
}

// body makes one whose orbit is given against a plane, with its axis in a unit.
func (f figures) body(plane space.Basis, unit float64, at angles) *Body {
	return &Body{
		Name: f.name, Nature: f.nature, Radius: f.radius * space.Km, GM: f.gm * 1e9, Relief: f.relief * space.Km,
		Orbit: space.Ellipse{
			Plane: spun(tilted(plane, at.node*space.Degree, f.inclination*space.Degree), (at.periapsis-at.node)*space.Degree),
			Axis:  f.axis * unit, Eccentricity: f.eccentricity, Anomaly: (at.mean - at.periapsis) * space.Degree,
		},
	}
}

func addSolarPlanets(sun *Body) {
	for _, row := range planets {
		planet := sun.adopt(row.body(space.Axes, space.AU, row.angles))
		pole, node := celestial(row.ascension, row.declination), celestial(row.ascension+90, 0)
		planet.Equator = spun(space.Basis{X: node, Y: pole.Cross(node), Z: pole}, row.meridian*space.Degree)
		planet.Spin, planet.Rings = row.rate*space.Degree/space.Day, row.rings
		for i, moon := range row.moons {
			plane, at := planet.Equator, angles{mean: 137.5 * float64(i)} // only Luna starts where it truly was
			if moon.nature == luna {
				plane, at = space.Axes, angles{218.316, 83.353, 125.045}
			}
			planet.adopt(moon.body(plane, space.Km, at))
		}
	}
}
