// Package mirror shows Go values as framestep's plain data, by reflection.
package mirror

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"unicode"
)

// Name gives a Go name in lower camel case: VZ is vz, URLPath is urlPath, and IDs is ids.
func Name(name string) string {
	letters := []rune(name)
	capitals := slices.IndexFunc(letters, func(letter rune) bool { return !unicode.IsUpper(letter) })
	switch {
	case capitals < 0:
		capitals = len(letters)
	case capitals > 1 && unicode.IsLower(letters[capitals]) && string(letters[capitals:]) != "s":
		capitals-- // the last one starts the next word
	}
	return strings.ToLower(string(letters[:capitals])) + string(letters[capitals:])
}

// FieldName gives a field's json tag, else its Name, or "" if it is tagged "-".
func FieldName(field reflect.StructField) string {
	tag := field.Tag.Get("json")
	if tag == "-" || field.Name == "_" {
		return ""
	}
	name, _, _ := strings.Cut(tag, ",")
	return cmp.Or(name, Name(field.Name))
}

type field struct {
	name     string
	index    []int
	optional bool
	isBasic  bool
	label    []byte // its name as a key, with the colon
}

func fieldsOf(structure reflect.Type) []field { return layoutOfType(structure).fields }

// appendFields lists the data fields of a struct, unexported ones too. Those of an embedded struct count as
// its own. No field is lost to a clash: the later name gains underscores.
func appendFields(fields []field, structure reflect.Type, path []int) []field {
	for declared := range structure.Fields() {
		name, tag, index := FieldName(declared), declared.Tag.Get("json"), slices.Concat(path, declared.Index)
		switch {
		case name == "" || !isData(declared.Type):
		case declared.Anonymous && tag == "" && declared.Type.Kind() == reflect.Struct && !isText(declared.Type):
			fields = appendFields(fields, declared.Type, index)
		default:
			for slices.ContainsFunc(fields, func(taken field) bool { return taken.name == name }) {
				name += "_"
			}
			optional := strings.Contains(tag, ",omitzero") || strings.Contains(tag, ",omitempty")
			fields = append(fields, field{name, index, optional, isBasic(declared.Type), appendLabel(nil, name)})
		}
	}
	return fields
}

func isData(t reflect.Type) bool {
	return t.Kind() != reflect.Func && t.Kind() != reflect.Chan && t.Kind() != reflect.UnsafePointer
}

// in gives the field of an addressable struct, in a form that can be read even if it is unexported.
func (f *field) in(structure reflect.Value) reflect.Value {
	value := structure.FieldByIndex(f.index)
	if value.CanInterface() {
		return value
	}
	return reflect.NewAt(value.Type(), value.Addr().UnsafePointer()).Elem()
}
