package value

import (
	"fmt"
	"math/big"
	"regexp"
	"strings"
)

var identifier = regexp.MustCompile(`^[A-Za-z_$][\w$]*$`)

// Format writes v as a JavaScript expression on one line. Past most bytes it cuts the text short
// with an ellipsis. It fetches nothing: a Lazy, like a cycle, is an ellipsis too.
func Format(v any, most int) string {
	f := formatter{most: most, inside: map[any]bool{}}
	f.write(v)
	if f.Len() > most {
		return strings.ToValidUTF8(f.String()[:most], "") + "…"
	}
	return f.String()
}

// FormatPath writes a path as it would be typed after a variable, without the first dot.
func FormatPath(path []string) string {
	var text strings.Builder
	for _, key := range path {
		switch {
		case identifier.MatchString(key):
			text.WriteString("." + key)
		case key != "" && strings.Trim(key, "0123456789") == "":
			text.WriteString("[" + key + "]")
		default:
			text.WriteString("[" + literal(key) + "]")
		}
	}
	return strings.TrimPrefix(text.String(), ".")
}

type formatter struct {
	strings.Builder
	most   int
	inside map[any]bool
}

func (f *formatter) write(v any) {
	switch v := v.(type) {
	case *Lazy:
		f.WriteString("…")
	case string:
		f.WriteString(literal(v[:min(len(v), f.most)]))
	case *big.Int:
		fmt.Fprintf(f, "%vn", v)
	case *Array:
		f.list(v, "[", len(v.Items), "]", func(i int) { f.write(v.Items[i]) })
	case *Set:
		f.list(v, "new Set([", len(v.Items), "])", func(i int) { f.write(v.Items[i]) })
	case *Map:
		f.list(v, "new Map([", len(v.Keys), "])", func(i int) { f.write(&Array{Items: []any{v.Keys[i], v.Values[i]}}) })
	case *Object:
		f.list(v, "{", len(v.Keys), "}", func(i int) {
			f.WriteString(FormatKey(v.Keys[i]) + ": ")
			f.write(v.Values[i])
		})
	default:
		if name := constantName(v); name != "" {
			f.WriteString(name)
		} else {
			f.WriteString(literal(v))
		}
	}
}

// FormatKey writes the name of a field as it stands in an object.
func FormatKey(key string) string {
	switch {
	case key == "__proto__":
		return `["__proto__"]`
	case identifier.MatchString(key):
		return key
	}
	return literal(key)
}

func (f *formatter) list(container any, opening string, length int, closing string, writeItem func(int)) {
	if f.inside[container] {
		f.WriteString("…")
		return
	}
	f.inside[container] = true
	defer delete(f.inside, container)
	f.WriteString(opening)
	for i := 0; i < length && f.Len() <= f.most; i++ {
		if i > 0 {
			f.WriteString(", ")
		}
		writeItem(i)
	}
	f.WriteString(closing)
}
