package value

import (
	"maps"
	"math"
)

// Walk calls visit for v and all that it holds, parents first. A container that is shared is visited
// once. visit must not keep path.
func Walk(v any, visit func(path []string, part any)) {
	seen := map[any]bool{}
	var walk func(path []string, part any)
	walk = func(path []string, part any) {
		if !isContainer(part) {
			visit(path, part)
			return
		}
		if !seen[part] {
			seen[part] = true
			visit(path, part)
			for key, item := range entries(part) {
				walk(append(path, key), item)
			}
		}
	}
	walk(make([]string, 0, 16), v)
}

// Items lists what a container holds, with a map's keys and values in turn. Anything else holds nothing.
func Items(v any) []any { return itemsOf(v) }

// Difference is a place at which two values differ.
type Difference struct {
	Path        []string
	Left, Right any
}

// FirstDifference finds the first part, in the order of left, by which two values have another Hash.
// It gives nil if there is none.
func FirstDifference(left, right any) *Difference {
	return comparison{}.first(nil, left, right)
}

// comparison holds the pairs of containers that have been begun.
type comparison map[[2]any]bool

func (c comparison) first(path []string, left, right any) *Difference {
	if !isContainer(left) || !isContainer(right) || kindOf(left) != kindOf(right) {
		if isSameScalar(left, right) {
			return nil
		}
		return &Difference{path, left, right}
	}
	if c[[2]any{left, right}] {
		return nil
	}
	c[[2]any{left, right}] = true
	others := maps.Collect(entries(right))
	for key, item := range entries(left) {
		other, isThere := others[key]
		if !isThere {
			return &Difference{append(path, key), item, Undefined{}}
		}
		if found := c.first(append(path, key), item, other); found != nil {
			return found
		}
		delete(others, key)
	}
	for key, item := range entries(right) {
		if _, isExtra := others[key]; isExtra {
			return &Difference{append(path, key), Undefined{}, item}
		}
	}
	return nil
}

func kindOf(container any) byte {
	switch container.(type) {
	case *Object:
		return 'O'
	case *Map:
		return 'M'
	case *Set:
		return 'S'
	}
	return 'A'
}

func isSameScalar(left, right any) bool {
	if isContainer(left) || isContainer(right) {
		return false
	}
	a, isNumber := left.(float64)
	if b, isToo := right.(float64); isNumber && isToo {
		return math.Float64bits(a) == math.Float64bits(b) || math.IsNaN(a) && math.IsNaN(b)
	}
	return Literal(left) == Literal(right)
}
