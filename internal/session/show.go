package session

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/framestep/internal/value"
)

// mostShown is the length in bytes past which a value is cut: about 2,500 tokens.
const mostShown = 8000

// outline says how much of a value is kept.
type outline struct{ depth, items, keys, letters int }

// outlines go from the most detail to the least.
var outlines = []outline{
	{8, 50, 200, 4000}, {6, 20, 200, 500}, {5, 10, 200, 200}, {4, 5, 200, 200}, {4, 3, 100, 100}, {3, 3, 100, 80},
	{2, 3, 100, 80}, {2, 2, 30, 60}, {1, 10, 200, 60}, {1, 10, 40, 40}, {0, 0, 0, 100},
}

// show makes data the output of a call: JSON, or for a console what a person would type.
func show(c call, data any) (err error) {
	if data == (value.Undefined{}) {
		return nil
	}
	write := func(data any) string {
		if c.Face == Console {
			return value.Layout(data, "")
		}
		text, problem := value.Encode(data)
		err = cmp.Or(err, problem)
		return string(text)
	}
	c.IsText = c.Face == Console
	size := sizeOf(data, map[any]bool{})
	if c.Full || size <= mostShown {
		whole, fits := (&copier{room: max(4*size, mostShown)}).copy(data, outline{-1, -1, -1, -1})
		if !fits && c.Face != Console {
			whole = data // its parts refer to each other so much that each can be written only once
		}
		if c.Output = write(whole); c.Full || fits && len(c.Output) <= mostShown {
			return err
		}
	}
	for _, kept := range outlines {
		if part, fits := (&copier{room: mostShown}).copy(data, kept); fits {
			if c.Output = write(part); len(c.Output) <= mostShown {
				break
			}
		}
	}
	c.note("the value is cut where it says …: it has about %s. Narrow it%s, or get it whole with %s or attach(\"name\", value)",
		kilobytes(max(size, mostShown)), narrowing(data), c.Face.advice("").whole)
	return err
}

// narrowing says how to ask for less of data.
func narrowing(data any) string {
	switch data := data.(type) {
	case *value.Object:
		type part struct {
			key  string
			size int
		}
		parts := make([]part, len(data.Keys))
		for i, key := range data.Keys {
			parts[i] = part{key, sizeOf(data.Values[i], map[any]bool{data: true})}
			if len(data.Keys) > mostShown/10 { // they may all share one large part
				return ", as with Object.keys(value).slice(0, 20)"
			}
		}
		slices.SortStableFunc(parts, func(a, b part) int { return b.size - a.size })
		var largest []string
		for _, part := range parts[:min(len(parts), 3)] {
			if largest == nil || part.size >= 1000 {
				largest = append(largest, shorten(value.FormatPath([]string{part.key}), 40)+" "+kilobytes(part.size))
			}
		}
		return " to one part (the largest: " + strings.Join(largest, ", ") + ")"
	case *value.Map, *value.Set:
		return ", as with [...value].slice(0, 10)"
	case string:
		return ", as with .slice(0, 1000)"
	}
	return ", as with .slice(0, 10), .filter(…) or .map(…)"
}

func kilobytes(size int) string { return fmt.Sprintf("%d kB", (size+999)/1000) }

// sizeOf gives about the length of data as text, with each container counted once.
func sizeOf(data any, seen map[any]bool) int {
	var parts []any
	size := 2
	switch data := data.(type) {
	case *value.Array:
		parts = data.Items
	case *value.Set:
		parts = data.Items
	case *value.Map:
		parts = slices.Concat(data.Keys, data.Values)
	case *value.Object:
		parts = data.Values
		for _, key := range data.Keys {
			size += len(key) + 3
		}
	case string:
		return len(data) + 2
	default:
		return len(fmt.Sprint(data))
	}
	if seen[data] {
		return 1
	}
	seen[data] = true
	for _, part := range parts {
		size += sizeOf(part, seen) + 1
	}
	return size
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
	defer delete(c.inside, data)
	isTooDeep := kept.depth == 0
	kept.depth--
	list := func(items []any, most int) (copies []any, left int) {
		if most >= 0 && len(items) > most {
			items, left = items[:most], len(items)-most
		}
		for _, item := range items {
			copies = append(copies, c.part(item, kept))
		}
		return copies, left
	}
	listed := func(items []any) []any {
		copies, left := list(items, kept.items)
		if left > 0 {
			copies = append(copies, fmt.Sprintf("… %d more", left))
		}
		return copies
	}
	switch data := data.(type) {
	case string:
		if kept.letters >= 0 {
			return shorten(data, kept.letters)
		}
	case *value.Array:
		if isTooDeep && len(data.Items) > 0 {
			return fmt.Sprintf("[… %d items]", len(data.Items))
		}
		array := &value.Array{}
		c.inside[data] = array
		array.Items = listed(data.Items)
		return array
	case *value.Set:
		if isTooDeep {
			return fmt.Sprintf("[… a set of %d]", len(data.Items))
		}
		set := &value.Set{}
		c.inside[data] = set
		set.Items = listed(data.Items)
		return set
	case *value.Map:
		if isTooDeep {
			return fmt.Sprintf("{… a map of %d}", len(data.Keys))
		}
		pairs := &value.Map{}
		c.inside[data] = pairs
		pairs.Keys, pairs.Values = listed(data.Keys), listed(data.Values)
		return pairs
	case *value.Object:
		if isTooDeep && len(data.Keys) > 0 {
			return fmt.Sprintf("{… %d keys}", len(data.Keys))
		}
		object := &value.Object{}
		c.inside[data] = object
		values, left := list(data.Values, kept.keys)
		if object.Keys, object.Values = slices.Clone(data.Keys[:len(values)]), values; left > 0 {
			object.Set("…", fmt.Sprintf("%d more", left))
		}
		return object
	}
	return data
}

// shorten cuts text to at most that many bytes, and marks the cut.
func shorten(text string, most int) string {
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most], "") + "…"
}

// cutLogs keeps the first lines.
func cutLogs(c call, lines []string) []string {
	room := mostShown
	for i, line := range lines {
		if !c.Full && len(line) > room {
			c.note("the log is cut in line %d of %d. Get it whole with %s", i+1, len(lines), c.Face.advice("").whole)
			return append(lines[:i], shorten(line, max(room, 0)))
		}
		room -= len(line) + 1
	}
	return lines
}
