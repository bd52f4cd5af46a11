package session

import (
	"fmt"
	"slices"

	"example.com/framestep/internal/suite/report"
	"example.com/framestep/internal/value"
)

// outline says how much of a value is kept.
type outline struct{ depth, items, keys, letters int }

// outlines go from the most detail to the least.
var outlines = []outline{
	{8, 50, 200, 4000}, {6, 20, 200, 500}, {5, 10, 200, 200}, {4, 5, 200, 200}, {4, 3, 100, 100}, {3, 3, 100, 80},
	{2, 3, 100, 80}, {2, 2, 30, 60}, {1, 10, 200, 60}, {1, 10, 40, 40}, {0, 0, 0, 100},
}

// copier copies values so that a part which is shared stands in each of its places.
type copier struct {
	room   int         // for further values
	inside map[any]any // the copies of the containers that are under way
}

// copy gives the part of data that is within kept, whose negative numbers keep all. It gives up when room runs out.
func (c *copier) copy(data any, kept outline) (_ any, fits bool) {
	c.inside = map[any]any{}
	return c.part(data, kept), c.room >= 0
}

func (c *copier) part(data any, kept outline) any {
	if c.room--; c.room < 0 {
		return "…"
	}
	if begun, isCycle := c.inside[data]; isCycle {
		return begun
	}
	if text, isString := data.(string); isString && kept.letters >= 0 {
		return report.Shorten(text, kept.letters)
	}
	if kept.depth == 0 {
		return summarize(data)
	}
	defer delete(c.inside, data)
	kept.depth--
	switch data := data.(type) {
	case *value.Array:
		array := &value.Array{}
		c.inside[data] = array
		array.Items = c.items(data.Items, kept)
		return array
	case *value.Set:
		set := &value.Set{}
		c.inside[data] = set
		set.Items = c.items(data.Items, kept)
		return set
	case *value.Map:
		pairs := &value.Map{}
		c.inside[data] = pairs
		pairs.Keys, pairs.Values = c.items(data.Keys, kept), c.items(data.Values, kept)
		return pairs
	case *value.Object:
		object := &value.Object{}
		c.inside[data] = object
		values, left := c.first(data.Values, kept.keys, kept)
		if object.Keys, object.Values = slices.Clone(data.Keys[:len(values)]), values; left > 0 {
			object.Set("…", fmt.Sprintf("%d more", left))
		}
		return object
	}
	return data
}

// first copies at most that many parts, and counts the rest.
func (c *copier) first(parts []any, most int, kept outline) (copies []any, left int) {
	if most >= 0 && len(parts) > most {
		parts, left = parts[:most], len(parts)-most
	}
	for _, part := range parts {
		copies = append(copies, c.part(part, kept))
	}
	return copies, left
}

// items copies those of a list, and ends with a word on any that are left out.
func (c *copier) items(all []any, kept outline) []any {
	copies, left := c.first(all, kept.items, kept)
	if left > 0 {
		copies = append(copies, fmt.Sprintf("… %d more", left))
	}
	return copies
}

// summarize gives a few words in place of a container that is too deep to show.
func summarize(data any) any {
	switch data := data.(type) {
	case *value.Array:
		if len(data.Items) == 0 {
			return &value.Array{}
		}
		return fmt.Sprintf("[… %d items]", len(data.Items))
	case *value.Object:
		if len(data.Keys) == 0 {
			return &value.Object{}
		}
		return fmt.Sprintf("{… %d keys}", len(data.Keys))
	case *value.Set:
		return fmt.Sprintf("[… a set of %d]", len(data.Items))
	case *value.Map:
		return fmt.Sprintf("{… a map of %d}", len(data.Keys))
	}
	return data
}
