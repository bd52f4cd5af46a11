// Package universe makes stars, worlds and their terrain from a seed.
package universe

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"

	"example.com/framestep/examples/orbit/space"
)

// Generator is the version of the rules in this package. Raise it when a seed gives another universe:
// saves and pictures of any other version are refused.
const Generator = 1

// Reach is how far from the Sun there are stars.
const Reach = 200 * space.LightYear

const (
	cellSize     = 10 * space.LightYear
	cellsToReach = int(Reach / cellSize)
	// clearing is the distance from the Sun within which no star is generated.
	clearing = 5.5 * space.LightYear
)

// Galaxy is the universe of one seed.
type Galaxy struct {
	Seed    int64
	systems map[string]*Body
}

// New makes a galaxy. Nothing in it is generated until it is asked for.
func New(seed int64) *Galaxy { return &Galaxy{seed, map[string]*Body{}} }

// Star is an entry of the catalogue. Stars do not move.
type Star struct {
	ID string
	// Position is from the Sun.
	Position space.Vec
	// Mass is in suns.
	Mass float64
	name string
	dice space.Dice
}

var fixedStars = []Star{
	{ID: "SOL", name: "Sol", Mass: 1},
	{ID: "ACEN", name: "Alpha Centauri", Mass: 1.079, Position: celestial(219.902, -60.834).Times(4.37 * space.LightYear)},
}

// Address gives that of the star itself.
func (s Star) Address() Address { return Address("s:" + s.ID) }

var syllables = [...][]string{
	{"Al", "Bel", "Cor", "Den", "Er", "Fom", "Gal", "Hal", "Iz", "Kel", "Lyr", "Mir", "Nash", "Or", "Pol", "Ras", "Sar", "Tal", "Ul", "Ves", "Yed", "Zan"},
	{"a", "e", "i", "o", "u", "ara", "eni", "ima", "ora", "ude"},
	{"b", "dar", "k", "lis", "mar", "n", "phon", "ra", "s", "th", "tis", "x"},
}

// Name gives what it is called.
func (s Star) Name() string {
	if s.name != "" {
		return s.name
	}
	dice := s.dice.With(2)
	pick := func(part int) string { return syllables[part][dice.Pick(len(syllables[part]))] }
	return pick(0) + pick(1) + pick(2) + "-" + strconv.Itoa(100+dice.Pick(9900))
}

// Classes are the spectral classes, from the coolest up.
var Classes = []string{"M", "K", "G", "F", "A"}

// Class gives its spectral class.
func (s Star) Class() string {
	index, _ := slices.BinarySearch([]float64{0.5, 0.82, 1.1, 1.45}, s.Mass)
	return Classes[index]
}

// Luminosity gives its light in suns.
func (s Star) Luminosity() float64 { return s.Mass * s.Mass * s.Mass * math.Sqrt(s.Mass) }

// Temperature gives that of its surface in kelvin.
func (s Star) Temperature() float64 { return 5772 * math.Sqrt(max(s.Mass, 0.26)) }

// cell yields the stars of one cube of the galaxy, which has 2.7 on average.
func (g *Galaxy) cell(x, y, z int) iter.Seq[Star] {
	return func(yield func(Star) bool) {
		dice := space.Dice(1).With(g.Seed).With(int64(x)).With(int64(y)).With(int64(z))
		for index := range int(dice.Roll(1, 5.4)) {
			position := space.Vec{X: float64(x) + dice.Roll(0, 1), Y: float64(y) + dice.Roll(0, 1), Z: float64(z) + dice.Roll(0, 1)}.Times(cellSize)
			if position.Len() < clearing || position.Len() > Reach {
				continue
			}
			id := []byte{'G', 0, 0, 0, 0, 0, 0, byte('A' + index)}
			for axis, at := range [...]int{x + cellsToReach, y + cellsToReach, z + cellsToReach} {
				id[1+2*axis], id[2+2*axis] = byte('0'+at/10), byte('0'+at%10)
			}
			rank := dice.Roll(0, 1) // most stars are small
			square := rank * rank
			mass := 0.15 + 0.55*square + 1.2*square*square*square*square*square*square
			if !yield(Star{ID: string(id), Position: position, Mass: mass, dice: dice.With(3)}) {
				return
			}
		}
	}
}

func (g *Galaxy) star(id string) (Star, bool) {
	stars := fixedStars
	var x, y, z int
	if _, err := fmt.Sscanf(id, "G%2d%2d%2d", &x, &y, &z); err == nil {
		stars = slices.Collect(g.cell(x-cellsToReach, y-cellsToReach, z-cellsToReach))
	}
	if i := slices.IndexFunc(stars, func(star Star) bool { return star.ID == id }); i >= 0 {
		return stars[i], true
	}
	return Star{}, false
}

// Stars yields those within radius of a point, in a fixed order. Any goroutine may call it.
func (g *Galaxy) Stars(centre space.Vec, radius float64) iter.Seq[Star] {
	cellAt := func(position float64) int { return int(math.Floor(space.Clamp(position, -Reach, Reach) / cellSize)) }
	return func(yield func(Star) bool) {
		offer := func(star Star) bool { return star.Position.Minus(centre).Len() > radius || yield(star) }
		for _, star := range fixedStars {
			if !offer(star) {
				return
			}
		}
		for x := cellAt(centre.X - radius); x <= cellAt(centre.X+radius); x++ {
			for y := cellAt(centre.Y - radius); y <= cellAt(centre.Y+radius); y++ {
				for z := cellAt(centre.Z - radius); z <= cellAt(centre.Z+radius); z++ {
					for star := range g.cell(x, y, z) {
						if !offer(star) {
							return
						}
					}
				}
			}
		}
	}
}

// Near lists the stars within radius of a point, the nearest first.
func (g *Galaxy) Near(centre space.Vec, radius float64) []Star {
	return sortedFrom(centre, slices.Collect(g.Stars(centre, radius)))
}

func sortedFrom(centre space.Vec, stars []Star) []Star {
	slices.SortStableFunc(stars, func(a, b Star) int {
		return cmp.Compare(a.Position.Minus(centre).Len(), b.Position.Minus(centre).Len())
	})
	return stars
}

// System gives a star as a body, with its planets. It is the same one each time.
func (g *Galaxy) System(star Star) *Body {
	if g.systems[star.ID] == nil {
		g.systems[star.ID] = g.generate(star)
	}
	return g.systems[star.ID]
}

// Sol gives the Sun.
func (g *Galaxy) Sol() *Body { return g.System(fixedStars[0]) }

// AlphaCentauri gives the nearest other star.
func (g *Galaxy) AlphaCentauri() *Body { return g.System(fixedStars[1]) }

// Earth gives the third planet of Sol.
func (g *Galaxy) Earth() *Body { return g.Sol().Children[2] }

// Mars gives the fourth.
func (g *Galaxy) Mars() *Body { return g.Sol().Children[3] }
