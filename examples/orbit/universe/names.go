package universe

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/framestep/examples/orbit/space"
	"github.com/agnivade/levenshtein"
)

// longestName keeps the search for a near name short.
const longestName = 60

var otherNames = map[string]string{"sun": "sol", "moon": "luna", "the moon": "luna", "hip71683": "alpha centauri"}

func plain(text string) string {
	text = strings.ToLower(strings.TrimSpace(text))
	return cmp.Or(otherNames[text], text)
}

// Resolve finds the body that a person means: by its address in any letter case, with or without
// g:milky-way/ and s:; by b:2 in the system of here; or by its name. Its error lists the nearest names.
func (g *Galaxy) Resolve(text string, here *Body) (*Body, error) {
	wanted := plain(text)
	system, path, hasPath := strings.Cut("/"+strings.TrimPrefix(wanted, "g:milky-way/"), "/b:")
	address := "s:" + cmp.Or(strings.ToUpper(strings.TrimPrefix(strings.TrimPrefix(system, "/"), "s:")), here.Star.ID)
	if hasPath {
		address += "/b:" + path
	}
	if body, err := g.Body(Address(address)); err == nil && wanted != "" {
		return body, nil
	}
	isWanted := func(body *Body) bool { return strings.EqualFold(body.Name, wanted) }
	known := g.familiar(here)
	if i := slices.IndexFunc(known, isWanted); i >= 0 {
		return known[i], nil
	}
	for _, star := range g.named(here.Star, func(name string) bool { return strings.HasPrefix(wanted, name) }) {
		bodies := g.System(star).Family()
		if i := slices.IndexFunc(bodies, isWanted); i >= 0 {
			return bodies[i], nil
		}
	}
	return nil, fmt.Errorf("%.60q names nothing. The nearest names are %s. targets() and search(text) list more", text, nearest(wanted, known))
}

// familiar lists the bodies of the system of here, and of the two that are not generated.
func (g *Galaxy) familiar(here *Body) []*Body {
	bodies := here.Sun().Family()
	for _, star := range fixedStars {
		if star.ID != here.Star.ID {
			bodies = append(bodies, g.System(star).Family()...)
		}
	}
	return bodies
}

// named lists the stars whose name, in lower case, matches. The nearest to origin is first.
func (g *Galaxy) named(origin Star, matches func(name string) bool) (stars []Star) {
	for star := range g.Stars(space.Vec{}, Reach) {
		if matches(strings.ToLower(star.Name())) {
			stars = append(stars, star)
		}
	}
	return sortedFrom(origin.Position, stars)
}

func nearest(wanted string, bodies []*Body) string {
	wanted = wanted[:min(len(wanted), longestName)]
	distance := func(body *Body) int {
		return min(levenshtein.ComputeDistance(wanted, strings.ToLower(body.Name)), levenshtein.ComputeDistance(wanted, strings.ToLower(string(body.Address))))
	}
	slices.SortStableFunc(bodies, func(a, b *Body) int { return distance(a) - distance(b) })
	names := make([]string, 5)
	for i := range names {
		names[i] = fmt.Sprintf("%s (%s)", bodies[i].Name, bodies[i].Address)
	}
	return strings.Join(names, ", ")
}

// Target is a row in a list of places to go.
type Target struct {
	Address Address
	Name    string
	Kind    Kind
	// Distance is in metres, from whoever asked.
	Distance, LightYears float64
}

func targets(bodies []*Body, stars []Star, from Place, time float64) (rows []Target) {
	add := func(address Address, name string, kind Kind, distance float64) {
		if !slices.ContainsFunc(rows[:min(len(rows), len(bodies))], func(row Target) bool { return row.Address == address }) {
			rows = append(rows, Target{address, name, kind, distance, distance / space.LightYear})
		}
	}
	for _, body := range bodies {
		add(body.Address, body.Name, body.Kind, from.To(body, time).Len())
	}
	origin := from.Galactic(time)
	for _, star := range stars {
		add(star.Address(), star.Name(), Sun, star.Position.Minus(origin).Len())
	}
	slices.SortStableFunc(rows, func(a, b Target) int { return cmp.Compare(a.Distance, b.Distance) })
	return rows
}

// Targets lists what is near: the bodies of this system and the stars within radius, the nearest first.
func (g *Galaxy) Targets(from Place, time, radius float64) []Target {
	return targets(from.Body.Sun().Family(), slices.Collect(g.Stars(from.Galactic(time), radius)), from, time)
}

// Search lists the 50 nearest whose name holds text, of all stars and of the bodies of familiar systems.
func (g *Galaxy) Search(text string, from Place, time float64) []Target {
	const most = 50
	wanted := plain(text)
	matches := func(name string) bool { return strings.Contains(name, wanted) }
	bodies := slices.DeleteFunc(g.familiar(from.Body), func(body *Body) bool { return !matches(strings.ToLower(body.Name)) })
	stars := g.named(from.Body.Star, matches)
	rows := targets(bodies, stars[:min(len(stars), most)], from, time)
	return rows[:min(len(rows), most)]
}
