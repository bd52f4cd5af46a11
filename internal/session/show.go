package session

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/framestep/internal/suite/report"
	"example.com/framestep/internal/value"
)

// mostShown is the length in bytes past which a value is cut: about 2,500 tokens.
const mostShown = 8000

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
				largest = append(largest, report.Shorten(value.FormatPath([]string{part.key}), 40)+" "+kilobytes(part.size))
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

// cutLogs keeps the first lines.
func cutLogs(c call, lines []string) []string {
	room := mostShown
	for i, line := range lines {
		if !c.Full && len(line) > room {
			c.note("the log is cut in line %d of %d. Get it whole with %s", i+1, len(lines), c.Face.advice("").whole)
			return append(lines[:i], report.Shorten(line, max(room, 0)))
		}
		room -= len(line) + 1
	}
	return lines
}
