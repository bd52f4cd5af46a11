package universe

import (
	"fmt"
	"regexp"
	"strconv"
)

// Address names a body: s:SOL is the Sun, s:SOL/b:2 its third planet, and s:SOL/b:2.0 that planet's first moon.
type Address string

var addressForm = regexp.MustCompile(`^s:([A-Z0-9]+)(?:/b:(0|[1-9]\d?)(?:\.(0|[1-9]\d?))?)?$`)

// parse is strict: it takes only the form in which the game writes an address.
func (a Address) parse() (system string, path []int, err error) {
	parts := addressForm.FindStringSubmatch(string(a))
	if parts == nil {
		return "", nil, fmt.Errorf("%.60q is no address. One looks like s:SOL/b:2.0", a)
	}
	for _, part := range parts[2:] {
		if index, err := strconv.Atoi(part); err == nil {
			path = append(path, index)
		}
	}
	return parts[1], path, nil
}

// Body gives the body at an address, which must be exact.
func (g *Galaxy) Body(address Address) (*Body, error) {
	id, path, err := address.parse()
	if err != nil {
		return nil, err
	}
	star, exists := g.star(id)
	if !exists {
		return nil, fmt.Errorf("there is no system %.60s", id)
	}
	body := g.System(star)
	for _, index := range path {
		if index >= len(body.Children) {
			return nil, fmt.Errorf("there is nothing at %s", address)
		}
		body = body.Children[index]
	}
	return body, nil
}
