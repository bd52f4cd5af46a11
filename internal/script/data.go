package script

import (
	"errors"
	"fmt"
	"math/big"
	"reflect"
	"strconv"

	"example.com/framestep/internal/value"
	"github.com/dop251/goja"
)

// copier copies one value from a game into a script. Parts that are shared stay shared.
type copier struct {
	realm  *realm
	copies map[any]*goja.Object
}

func (r *realm) newCopier() copier { return copier{r, map[any]*goja.Object{}} }

func (c copier) copy(data any) goja.Value {
	vm := c.realm.vm
	switch data.(type) {
	case nil, bool, float64, string, *big.Int:
		return vm.ToValue(data)
	case value.Undefined:
		return goja.Undefined()
	}
	if known, ok := c.copies[data]; ok {
		return known
	}
	remember := func(object *goja.Object) *goja.Object {
		c.copies[data] = object
		return object
	}
	switch data := data.(type) {
	case *value.Object:
		c.fill(remember(vm.NewObject()), data)
	case *value.Array:
		array := remember(vm.NewArray())
		for i, item := range data.Items {
			define(array, strconv.Itoa(i), c.copy(item))
		}
	case *value.Set:
		set := remember(c.realm.construct("Set"))
		for _, item := range data.Items {
			callMethod(set, "add", c.copy(item))
		}
	case *value.Map:
		pairs := remember(c.realm.construct("Map"))
		for i, key := range data.Keys {
			callMethod(pairs, "set", c.copy(key), c.copy(data.Values[i]))
		}
	case *value.Lazy:
		remember(c.lazy(data))
	}
	return c.copies[data]
}

func (c copier) fill(object *goja.Object, fields *value.Object) {
	for i, key := range fields.Keys {
		define(object, key, c.copy(fields.Values[i]))
	}
}

// toData copies a script's value for a game. copies holds the containers that have been begun.
// standIn, which may be nil, gives what to take in the place of an object, or nil to copy it.
func (r *realm) toData(from goja.Value, copies map[*goja.Object]any, standIn func(*goja.Object) any) (data any, err error) {
	object, isObject := from.(*goja.Object)
	if !isObject {
		return scalarData(from)
	}
	if known, ok := copies[object]; ok {
		return known, nil
	}
	if standIn != nil {
		if other := standIn(object); other != nil {
			return other, nil
		}
	}
	if _, isFunction := goja.AssertFunction(from); isFunction || r.games[object] {
		return nil, fmt.Errorf("only plain data can be sent into a game, not %s", r.formatArgument(from))
	}
	const mostNesting = 100_000 // far past what a game takes, and far short of the end of the stack
	if r.nesting++; r.nesting > mostNesting || len(copies) > value.Limit {
		err = fmt.Errorf("the value is nested over %d levels deep, or %w", value.MostDepth, value.ErrTooMany)
	}
	defer func() { r.nesting-- }()
	part := func(from goja.Value) (data any) {
		if err == nil {
			data, err = r.toData(from, copies, standIn)
		}
		return data
	}
	parts := func(iterable goja.Value) (all []any) {
		for _, item := range r.itemsOf(iterable) {
			all = append(all, part(item))
		}
		return all
	}
	switch {
	case r.isInstance(object, "Date"):
		return scalarData(callMethod(object, "toJSON"))
	case r.isInstance(object, "Map"):
		pairs := &value.Map{}
		copies[object] = pairs
		pairs.Keys, pairs.Values = parts(callMethod(object, "keys")), parts(callMethod(object, "values"))
	case r.isInstance(object, "Set"):
		set := &value.Set{}
		copies[object] = set
		set.Items = parts(object)
	case object.GetSymbol(goja.SymIterator) != nil:
		array := &value.Array{}
		copies[object] = array
		array.Items = parts(object)
	default:
		fields := &value.Object{Keys: object.Keys()}
		copies[object] = fields
		for _, key := range fields.Keys {
			fields.Values = append(fields.Values, part(object.Get(key)))
		}
	}
	return copies[object], err
}

func scalarData(from goja.Value) (any, error) {
	if _, isSymbol := from.(*goja.Symbol); isSymbol {
		return nil, errors.New("only plain data can be sent into a game, not a symbol")
	}
	switch {
	case from == nil || goja.IsUndefined(from):
		return value.Undefined{}, nil
	case goja.IsNumber(from):
		return from.ToFloat(), nil
	}
	return from.Export(), nil
}

func (r *realm) itemsOf(iterable goja.Value) (items []goja.Value) {
	r.vm.ForOf(iterable, func(item goja.Value) bool {
		items = append(items, item)
		return len(items) <= value.Limit
	})
	if len(items) > value.Limit {
		r.check(fmt.Errorf("a list is too large: %w", value.ErrTooMany))
	}
	return items
}

func (r *realm) construct(class string, args ...goja.Value) *goja.Object {
	object, err := r.vm.New(r.vm.Get(class), args...)
	must(err)
	return object
}

func (r *realm) isInstance(object *goja.Object, class string) bool {
	return r.vm.InstanceOf(object, r.vm.Get(class).ToObject(r.vm))
}

func callMethod(object *goja.Object, name string, args ...goja.Value) goja.Value {
	method, _ := goja.AssertFunction(object.Get(name))
	result, err := method(object, args...)
	must(err)
	return result
}

// classOf gives "Object", "Array", "Function" and so on, and "" for what is not an object.
func classOf(from goja.Value) string {
	if object, ok := from.(*goja.Object); ok {
		return object.ClassName()
	}
	return ""
}

// exportAs gives the Go value behind a script's value if it is a T, without copying any other.
func exportAs[T any](from goja.Value) (exported T, ok bool) {
	if from != nil && from.ExportType() == reflect.TypeFor[T]() {
		exported, ok = from.Export().(T)
	}
	return exported, ok
}
