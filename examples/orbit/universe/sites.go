package universe

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/framestep/examples/orbit/space"
)

// Site is a named place on a world. Angles are degrees, and the elevation is that of the ground.
type Site struct {
	Name                           string
	Latitude, Longitude, Elevation float64
}

// The first four sites are the best of a search, by a score for terrain surveyed at a grain. The other
// two are where a renderer's mistakes show: a corner of the cube of patches, and the pole.
var siteRules = []struct {
	name  string
	score func(b *Body, at space.Vec, grain float64) float64
	fixed space.Vec
}{
	{name: "summit", score: func(b *Body, at space.Vec, grain float64) float64 { return b.Survey(at, grain).Height }},
	{name: "basin", score: func(b *Body, at space.Vec, grain float64) float64 { return -b.Survey(at, grain).Height }},
	{name: "shore", score: func(b *Body, at space.Vec, grain float64) float64 {
		spot := b.Survey(at, grain)
		return 40*(spot.Rough-math.Abs(at.Z)) - math.Abs(spot.Height-3)
	}},
	{name: "rough", score: func(b *Body, at space.Vec, grain float64) float64 {
		grain = max(grain, b.Relief/20)
		beside := at.Step(space.Level(at).X, b.Relief/4/b.Radius).Unit()
		return math.Abs(b.Afloat(b.Survey(at, grain).Height) - b.Afloat(b.Survey(beside, grain).Height))
	}},
	{name: "corner", fixed: space.Vec{X: 1, Y: 1, Z: 1}.Unit()},
	{name: "pole", fixed: space.Vec{Z: 1}},
}

// Sites lists the named places of a world. One without ground has none.
func (b *Body) Sites() (sites []Site) {
	for _, rule := range siteRules {
		if site, err := b.Site(rule.name); err == nil {
			sites = append(sites, site)
		}
	}
	return sites
}

// Site finds one place by its name.
func (b *Body) Site(name string) (Site, error) {
	if err := b.NeedGround(); err != nil {
		return Site{}, err
	}
	var names []string
	for _, rule := range siteRules {
		if names = append(names, rule.name); rule.name != name {
			continue
		}
		at := rule.fixed
		if rule.score != nil {
			at = b.search(rule.score)
		}
		latitude, longitude := at.LatLon()
		return Site{name, latitude, longitude, b.Ground(space.Polar(latitude, longitude))}, nil
	}
	return Site{}, fmt.Errorf("there is no site %.60q. There are: %s", name, strings.Join(names, ", "))
}

// search is a beam search: it scatters places over the globe, and then ever more closely round the best.
func (b *Body) search(score func(*Body, space.Vec, float64) float64) space.Vec {
	type candidate struct {
		at    space.Vec
		score float64
	}
	const beam, scatter = 6, 16
	dice, candidates := b.Dice.With(6), make([]candidate, 1000)
	for i := range candidates {
		candidates[i].at = dice.Direction()
	}
	for spread := b.Radius / 10; ; spread /= 2 {
		for i := range candidates {
			candidates[i].score = score(b, candidates[i].at, max(spread/16, Finest))
		}
		slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
		if spread < 2 {
			return candidates[0].at
		}
		candidates = candidates[:beam]
		for i := range beam * scatter {
			candidates = append(candidates, candidate{at: candidates[i%beam].at.Step(dice.Direction(), spread/b.Radius).Unit()})
		}
	}
}

// Zoo finds the largest world of each archetype round the Sun.
func (g *Galaxy) Zoo() []*Body {
	zoo, worlds := make([]*Body, len(Archetypes)), g.Sol().Family()
	slices.SortStableFunc(worlds, func(a, b *Body) int { return cmp.Compare(b.Radius, a.Radius) })
	for i, kind := range Archetypes {
		zoo[i] = worlds[slices.IndexFunc(worlds, func(world *Body) bool { return world.Kind == kind })]
	}
	return zoo
}

// CheckLatLon refuses degrees that are no place on a globe.
func CheckLatLon(latitude, longitude float64) error {
	return cmp.Or(space.Within("the latitude", latitude, -90, 90), space.Within("the longitude", longitude, -360, 360))
}

// Morning gives a level, dry place where the star is 22° high in the east.
func (b *Body) Morning(time float64) (latitude, longitude float64) {
	sun := b.Axes(time).In(b.Sunward(time))
	best, least, level := sun, math.Inf(1), space.Level(sun)
	for round := -40.0; round <= 40 && b.IsSolid(); round += 2.5 {
		at := sun.Toward(level.X.Toward(level.Y, round*space.Degree), -68*space.Degree)
		height, around, unevenness := b.Ground(at), space.Level(at), 0.0
		for _, way := range [...]space.Vec{around.X, around.Y, around.X.Times(-3), around.Y.Times(-3)} {
			unevenness += math.Abs(b.Ground(at.Step(way, 20/b.Radius).Unit()) - height)
		}
		if b.Sea && height < 100 {
			unevenness += 1000
		}
		if unevenness < least {
			best, least = at, unevenness
		}
	}
	return best.LatLon()
}
