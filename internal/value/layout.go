package value

import (
	"math"
	"slices"
	"strings"
)

const lineWidth = 100

// Literal is like Format, whole.
func Literal(v any) string { return Format(v, math.MaxInt) }

// Layout is like Format, whole, on as many lines as are needed. Each line but the first starts with indent.
func Layout(v any, indent string) string { return layout(v, indent, len(indent), nil) }

func layout(v any, indent string, column int, inside []any) string {
	if slices.Contains(inside, v) {
		return "…"
	}
	if !isContainer(v) {
		return Literal(v)
	}
	f := formatter{most: lineWidth - column, inside: map[any]bool{}}
	for _, outer := range inside {
		f.inside[outer] = true
	}
	if f.write(v); f.Len() < f.most || IsEmpty(v) {
		return f.String()
	}
	inside = append(inside, v)
	deeper, opening, closing, items := indent+"  ", "[", "]", itemsOf(v)
	object, isObject := v.(*Object)
	switch v := v.(type) {
	case *Object:
		opening, closing = "{", "}"
	case *Set:
		opening, closing = "new Set([", "])"
	case *Map:
		opening, closing, items = "new Map([", "])", nil
		for i, key := range v.Keys {
			items = append(items, &Array{Items: []any{key, v.Values[i]}})
		}
	}
	fills := !isObject && !slices.ContainsFunc(items, isContainer)
	var text strings.Builder
	text.WriteString(opening)
	used := lineWidth
	for i, item := range items {
		label := ""
		if isObject {
			label = FormatKey(object.Keys[i]) + ": "
		}
		written := label + layout(item, deeper, len(deeper)+len(label), inside) + ","
		if used += len(written) + 1; fills && used <= lineWidth {
			text.WriteString(" " + written)
		} else {
			text.WriteString("\n" + deeper + written)
			used = len(deeper) + len(written)
		}
	}
	return text.String() + "\n" + indent + closing
}
