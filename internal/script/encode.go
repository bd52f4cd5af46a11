package script

import (
	"reflect"
	"slices"
	"strings"
	"sync"

	"example.com/framestep"
	"example.com/framestep/internal/value"
	"github.com/dop251/goja"
)

// field is a field of a struct that scripts see.
type field struct {
	index  int
	name   string
	option string // of its json tag
}

var fieldsByType sync.Map

func fieldsOf(structure reflect.Type) (fields []field) {
	if known, ok := fieldsByType.Load(structure); ok {
		return known.([]field)
	}
	for declared := range structure.Fields() {
		if tag := declared.Tag.Get("json"); tag != "" && tag != "-" {
			name, option, _ := strings.Cut(tag, ",")
			fields = append(fields, field{declared.Index[0], name, option})
		}
	}
	fieldsByType.Store(structure, fields)
	return fields
}

func fieldNames(structure reflect.Type) (names []string) {
	for _, field := range fieldsOf(structure) {
		names = append(names, field.name)
	}
	return names
}

// encode turns the result of a verb into plain data of the script.
func (r *realm) encode(result reflect.Value) goja.Value {
	if held, isValue := reflect.TypeAssert[framestep.Value](result); isValue {
		r.check(held.Err())
		if number, isNumber := held.Data().(float64); isNumber { // there may be thousands, and none needs a copier
			return r.vm.ToValue(number)
		}
		return r.newCopier().copy(held.Data())
	}
	if own, isOwn := reflect.TypeAssert[goja.Value](result); isOwn {
		return own
	}
	switch result.Kind() {
	case reflect.Pointer, reflect.Interface:
		if result.IsNil() {
			return goja.Null()
		}
		return r.encode(result.Elem())
	case reflect.Slice, reflect.Array:
		items := make([]any, result.Len())
		for i := range items {
			items[i] = r.encode(result.Index(i))
		}
		return r.vm.NewArray(items...)
	case reflect.Map:
		object, keys := r.vm.NewObject(), result.MapKeys()
		slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
		for _, key := range keys {
			define(object, key.String(), r.encode(result.MapIndex(key)))
		}
		return object
	case reflect.Struct:
		return r.encodeStruct(result)
	case reflect.String:
		return r.vm.ToValue(result.String())
	default:
		return r.vm.ToValue(result.Interface())
	}
}

func (r *realm) encodeStruct(result reflect.Value) goja.Value {
	object := r.vm.NewObject()
	for _, field := range fieldsOf(result.Type()) {
		switch part := result.Field(field.index); {
		case field.option == "inline":
			r.newCopier().fill(object, part.Interface().(*value.Object))
		case field.option != "omitzero" || !part.IsZero():
			define(object, field.name, r.encode(part))
		}
	}
	return object
}

// define adds a plain property. Unlike an assignment, it treats "__proto__" as any other name.
func define(object *goja.Object, key string, item goja.Value) {
	must(object.DefineDataProperty(key, item, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE))
}
