package mirror

import (
	"bytes"
	"cmp"
	"encoding"
	"fmt"
	"image/color"
	"iter"
	"math/big"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"example.com/framestep/internal/value"
)

// shape is the form in which a Go value is shown.
type shape uint8

const (
	scalar shape = iota
	list
	object
	pairs
)

var (
	textType  = reflect.TypeFor[encoding.TextMarshaler]()
	colorType = reflect.TypeFor[color.NRGBA]()
	bigType   = reflect.TypeFor[big.Int]()
	axes      = []string{"x", "y", "z"}
)

var (
	textByType    sync.Map
	isAbbreviated = func(reflect.Type) bool { return false }
	abbreviation  func(reflect.Value) string
)

// Abbreviate shows each value of the chosen types as a string, which describe makes of it. Call it
// before anything is encoded.
func Abbreviate(isChosen func(reflect.Type) bool, describe func(reflect.Value) string) {
	isAbbreviated, abbreviation = isChosen, describe
}

// isText tells whether a type is shown as a string.
func isText(t reflect.Type) bool {
	if t.PkgPath() == "" {
		return false
	}
	known, ok := textByType.Load(t)
	if !ok {
		known = t == colorType || isAbbreviated(t) || reflect.PointerTo(t).Implements(textType) && !borrowsText(t)
		textByType.Store(t, known)
	}
	return known.(bool)
}

// borrowsText tells whether the text of a struct may be that of just one embedded field among others.
func borrowsText(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && t.NumField() > 1 && slices.ContainsFunc(slices.Collect(t.Fields()), func(field reflect.StructField) bool {
		return field.Anonymous && (field.Type.Implements(textType) || reflect.PointerTo(field.Type).Implements(textType))
	})
}

// isPoint goes by name, so that a game that has no use for that module need not download it.
func isPoint(t reflect.Type) bool {
	return t.Kind() == reflect.Array && t.PkgPath() == "github.com/go-gl/mathgl/mgl64" && (t.Name() == "Vec3" || t.Name() == "Vec2")
}

// resolve follows pointers and interfaces to something addressable. Nil gives the zero Value, and so
// does a pointer that leads only to itself.
func resolve(v reflect.Value) reflect.Value {
	for hops := 0; v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface; hops++ {
		if v = v.Elem(); hops == value.MostDepth {
			return reflect.Value{}
		}
	}
	if !v.IsValid() || v.CanAddr() {
		return v
	}
	copied := reflect.New(v.Type()).Elem()
	copied.Set(v)
	return copied
}

// layout is what holds for all values of one type. Each type has one, so its address stands for the type.
type layout struct {
	shape                  shape
	isBasic, hasBasicItems bool
	fields                 []field // of a struct
}

var (
	layoutsByType sync.Map
	nilLayout     layout
)

// layoutOf takes a resolved value.
func layoutOf(v reflect.Value) *layout {
	if !v.IsValid() {
		return &nilLayout
	}
	return layoutOfType(v.Type())
}

func layoutOfType(t reflect.Type) *layout {
	known, ok := layoutsByType.Load(t)
	if !ok {
		made := &layout{shape: shapeOfType(t), isBasic: isBasic(t)}
		if made.shape == list {
			made.hasBasicItems = isBasic(t.Elem())
		} else if t.Kind() == reflect.Struct {
			made.fields = appendFields(nil, t, nil)
		}
		known, _ = layoutsByType.LoadOrStore(t, made)
	}
	return known.(*layout)
}

// isBasic tells whether a type is a boolean, a number or a string, and is shown as that.
func isBasic(t reflect.Type) bool {
	return (t.Kind() >= reflect.Bool && t.Kind() <= reflect.Float64 || t.Kind() == reflect.String) && !isText(t)
}

// shapeOf takes a resolved value.
func shapeOf(v reflect.Value) shape { return layoutOf(v).shape }

func shapeOfType(t reflect.Type) shape {
	switch kind := t.Kind(); {
	case kind != reflect.Struct && kind != reflect.Map && kind != reflect.Slice && kind != reflect.Array, isText(t):
		return scalar
	case kind == reflect.Struct, isPoint(t), kind == reflect.Map && t.Key().Kind() == reflect.String:
		return object
	case kind == reflect.Map:
		return pairs
	}
	return list
}

// parts yields what a container holds, in a fixed order, under the keys that a path uses.
func parts(v reflect.Value) iter.Seq2[string, reflect.Value] {
	return func(yield func(string, reflect.Value) bool) {
		switch v.Kind() {
		case reflect.Struct:
			for _, field := range fieldsOf(v.Type()) {
				if part := field.in(v); (!field.optional || !part.IsZero()) && !yield(field.name, part) {
					return
				}
			}
		case reflect.Map:
			mapParts(v, yield)
		default:
			for i := range v.Len() {
				key := strconv.Itoa(i)
				if isPoint(v.Type()) {
					key = axes[i]
				}
				if !yield(key, v.Index(i)) {
					return
				}
			}
		}
	}
}

type entry struct {
	key, item reflect.Value
	text      []byte // orders keys that are neither strings nor integers
}

func mapParts(v reflect.Value, yield func(string, reflect.Value) bool) {
	var entries []entry
	for key, item := range v.Seq2() {
		entries = append(entries, entry{key: key, item: item})
	}
	sortEntries(entries)
	for i, entry := range entries {
		if entry.key.Kind() == reflect.String {
			if !yield(entry.key.String(), entry.item) {
				return
			}
		} else if !yield(strconv.Itoa(2*i), entry.key) || !yield(strconv.Itoa(2*i+1), entry.item) {
			return
		}
	}
}

func sortEntries(entries []entry) {
	for i, e := range entries {
		if key := e.key; key.Kind() != reflect.String && !key.CanInt() && !key.CanUint() {
			entries[i].text = outline(outline(nil, key, sortDepth), e.item, sortDepth)
		}
	}
	slices.SortFunc(entries, func(a, b entry) int {
		switch key := a.key; {
		case key.Kind() == reflect.String:
			return strings.Compare(key.String(), b.key.String())
		case key.CanInt():
			return cmp.Compare(key.Int(), b.key.Int())
		case key.CanUint():
			return cmp.Compare(key.Uint(), b.key.Uint())
		}
		return bytes.Compare(a.text, b.text)
	})
}

// sortDepth is how far into a key, and then into its item, the order of a map looks.
const sortDepth = 4

// outline describes v by its contents and never by an address. It does not enter maps, which may hold v.
func outline(text []byte, v reflect.Value, depth int) []byte {
	switch v = resolve(v); {
	case shapeOf(v) == scalar:
		text = appendScalar(text, v)
	case v.Kind() == reflect.Map:
		text = strconv.AppendInt(text, int64(v.Len()), 10)
	case depth > 0:
		for _, part := range parts(v) {
			text = outline(text, part, depth-1)
		}
	}
	return append(text, ',')
}

// largestExact is the largest integer from which a float64 can count on by one.
const largestExact = 1<<53 - 1

// plain gives a resolved scalar as package value holds it.
func plain(v reflect.Value) any {
	switch {
	case !v.IsValid():
		return nil
	case v.Type() == bigType:
		return v.Addr().Interface()
	case v.Type() == colorType:
		c := v.Interface().(color.NRGBA)
		return strings.TrimSuffix(fmt.Sprintf("%s%02x", Hex(c), c.A), "ff")
	case isText(v.Type()) && isAbbreviated(v.Type()):
		return abbreviation(v)
	case isText(v.Type()):
		text, err := v.Addr().Interface().(encoding.TextMarshaler).MarshalText()
		if err != nil {
			return "[fails with " + err.Error() + "]"
		}
		return string(text)
	case v.Kind() == reflect.Bool:
		return v.Bool()
	case v.Kind() == reflect.String:
		return v.String()
	case v.CanFloat():
		return v.Float()
	case v.CanInt() && v.Int() >= -largestExact && v.Int() <= largestExact:
		return float64(v.Int())
	case v.CanInt():
		return big.NewInt(v.Int())
	case v.CanUint() && v.Uint() <= largestExact:
		return float64(v.Uint())
	case v.CanUint():
		return new(big.Int).SetUint64(v.Uint())
	case v.CanComplex():
		return fmt.Sprint(v.Complex())
	}
	return value.Undefined{}
}

// Hex gives a colour as #rrggbb.
func Hex(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }
