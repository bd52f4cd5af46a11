package mirror

import (
	"encoding"
	"encoding/hex"
	"fmt"
	"image/color"
	"reflect"
	"slices"
	"strings"

	"example.com/framestep/internal/value"
)

// Decode makes a Go value of type t from an encoded one. Only a pointer, a slice, a map or an interface
// takes null, and a struct takes only the keys that its fields have.
func Decode(text []byte, t reflect.Type) (reflect.Value, error) {
	data, err := value.Decode(text)
	if err != nil {
		return reflect.Value{}, err
	}
	target := reflect.New(t)
	if !store(data, target) {
		return reflect.Value{}, misfit(data, t)
	}
	rest := completer{inside: map[any]bool{}, budget: value.Limit}
	return target.Elem(), rest.complete(data, target.Elem())
}

func misfit(data any, t reflect.Type) error {
	return fmt.Errorf("%s does not fit %s", value.Format(data, 60), Describe(t))
}

func store(data any, target reflect.Value) bool {
	t := target.Type().Elem()
	words, isString := data.(string)
	switch parser, isParser := reflect.TypeAssert[encoding.TextUnmarshaler](target); {
	case data == nil || data == value.Undefined{}:
		return slices.Contains([]reflect.Kind{reflect.Pointer, reflect.Slice, reflect.Map, reflect.Interface}, t.Kind())
	case t.Kind() == reflect.Pointer && t.Elem() != bigType:
		target.Elem().Set(reflect.New(t.Elem()))
		return store(data, target.Elem())
	case t == colorType:
		levels, err := hex.DecodeString(strings.TrimPrefix(words, "#") + "ff")
		if err != nil || len(levels) != 4 && len(levels) != 5 {
			return false
		}
		target.Elem().Set(reflect.ValueOf(color.NRGBA{levels[0], levels[1], levels[2], levels[3]}))
		return true
	case isParser && isString:
		return parser.UnmarshalText([]byte(words)) == nil
	}
	orderAxes(data, map[any]bool{})
	if fields, ok := data.(*value.Object); ok && t.Kind() == reflect.Array && !slices.Equal(fields.Keys, axes[:min(t.Len(), len(axes))]) {
		return false
	}
	return value.Unpack(data, target.Interface()) == nil
}

// orderAxes puts the keys of every point in the order x, y, z, in which a vector takes them.
func orderAxes(data any, seen map[any]bool) {
	if seen[data] {
		return
	}
	var items []any
	switch data := data.(type) {
	case *value.Array:
		seen[data], items = true, data.Items
	case *value.Object:
		if keys := slices.Sorted(slices.Values(data.Keys)); len(keys) <= len(axes) && slices.Equal(keys, axes[:len(keys)]) {
			ordered := value.Object{}
			for _, key := range keys {
				ordered.Set(key, data.Get(key))
			}
			*data = ordered
		}
		seen[data], items = true, data.Values
	}
	for _, item := range items {
		orderAxes(item, seen)
	}
}

// Describe writes a type in TypeScript, as a play file may give it. A whole number is an integer.
func Describe(t reflect.Type) string { return describe(t, 3) }

func describe(t reflect.Type, depth int) string {
	switch zero := reflect.Zero(t); {
	case t == colorType:
		return "`#${string}`"
	case isPoint(t):
		return "{" + strings.Join(axes[:t.Len()], ": number, ") + ": number}"
	case t.Kind() == reflect.String || isText(t):
		return "string"
	case t.Kind() == reflect.Bool:
		return "boolean"
	case zero.CanFloat():
		return "number"
	case zero.CanInt() || zero.CanUint():
		return "integer"
	case depth == 0:
	case t.Kind() == reflect.Pointer:
		return describe(t.Elem(), depth-1)
	case t.Kind() == reflect.Slice || t.Kind() == reflect.Array:
		return describe(t.Elem(), depth-1) + "[]"
	case t.Kind() == reflect.Map:
		return "Record<string, " + describe(t.Elem(), depth-1) + ">"
	case t.Kind() == reflect.Struct:
		var fields []string
		for _, field := range fieldsOf(t) {
			fields = append(fields, value.FormatKey(field.name)+"?: "+describe(t.FieldByIndex(field.index).Type, depth-1))
		}
		return "{" + strings.Join(fields, ", ") + "}"
	}
	return "any"
}
