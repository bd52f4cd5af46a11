package script

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"example.com/framestep"
	"example.com/framestep/internal/suggest"
	"example.com/framestep/internal/value"
	"github.com/dop251/goja"
	"github.com/go-json-experiment/json"
)

const largestWhole = 1 << 53

// arguments turns the arguments of a call into those of the verb's method.
func (r *realm) arguments(form method, args []goja.Value) ([]reflect.Value, error) {
	signature := form.function.Type()
	given := goja.FunctionCall{Arguments: args}
	var in []reflect.Value
	for i, param := range form.Params {
		kind, taken := signature.In(i+1), []goja.Value{given.Argument(i)}
		isVariadic := signature.IsVariadic() && i == len(form.Params)-1
		if isVariadic {
			kind = kind.Elem()
		}
		switch {
		case param.Rest:
			taken, args = args[min(i, len(args)):], nil
		case !goja.IsUndefined(taken[0]):
		case isVariadic:
			taken = nil
		case param.Optional:
			slot := reflect.New(kind)
			if err := json.Unmarshal([]byte(param.Default), slot.Interface()); err != nil {
				return nil, err
			}
			in, taken = append(in, slot.Elem()), nil
		default:
			return nil, fmt.Errorf("%s is missing. The call is %s", param.Name, form.Usage())
		}
		for _, arg := range taken {
			slot := reflect.New(kind).Elem()
			if err := r.decode(arg, slot, param.Name); err != nil {
				return nil, err
			}
			in = append(in, slot)
		}
	}
	if len(args) > len(form.Params) {
		return nil, fmt.Errorf("there are too many arguments. The call is %s", form.Usage())
	}
	return in, nil
}

// decode stores a script's value in a Go variable, converting no type into another. name is what
// errors call the value.
func (r *realm) decode(from goja.Value, into reflect.Value, name string) error {
	mismatch := func(wanted string) error {
		return fmt.Errorf("%s must be %s, not %s", name, wanted, r.formatArgument(from))
	}
	_, isFunction := goja.AssertFunction(from)
	switch target := into.Addr().Interface().(type) {
	case *framestep.Code:
		if !isFunction && !goja.IsString(from) {
			return mismatch("a function or source text")
		}
		return r.decodeCode(from, target, isFunction)
	case *any, *framestep.Value, json.Unmarshaler:
		return r.decodePlain(from, target, name)
	}
	switch kind := into.Kind(); {
	case kind == reflect.Pointer:
		into.Set(reflect.New(into.Type().Elem()))
		return r.decode(from, into.Elem(), name)
	case kind == reflect.Func && isFunction:
		into.Set(r.callback(from, into.Type()))
	case kind == reflect.String && goja.IsString(from):
		into.SetString(from.String())
	case kind == reflect.Bool && from.ExportType() == reflect.TypeFor[bool]():
		into.SetBool(from.ToBoolean())
	case into.CanFloat() && goja.IsNumber(from) && !goja.IsNaN(from) && !goja.IsInfinity(from):
		into.SetFloat(from.ToFloat())
	case into.CanInt() && goja.IsNumber(from) && math.Trunc(from.ToFloat()) == from.ToFloat() && math.Abs(from.ToFloat()) <= largestWhole:
		into.SetInt(from.ToInteger())
	case kind == reflect.Slice && classOf(from) == "Array":
		return r.decodeSlice(from, into, name)
	case kind == reflect.Map && classOf(from) == "Object":
		return r.decodeMap(from.ToObject(r.vm), into, name)
	case kind == reflect.Struct && classOf(from) == "Object":
		return r.decodeStruct(from.ToObject(r.vm), into, name)
	default:
		return mismatch(describeType(into))
	}
	return nil
}

func describeType(slot reflect.Value) string {
	switch kind := slot.Kind(); {
	case slot.CanInt():
		return "a whole number"
	case slot.CanFloat():
		return "a finite number"
	case kind == reflect.Struct:
		return "an object like { " + strings.Join(fieldNames(slot.Type()), ", ") + " }"
	default:
		return map[reflect.Kind]string{
			reflect.Func: "a function", reflect.String: "a string", reflect.Bool: "true or false",
			reflect.Slice: "an array", reflect.Map: "an object",
		}[kind]
	}
}

func (r *realm) decodeCode(from goja.Value, into *framestep.Code, isFunction bool) (err error) {
	text := from.String()
	if isFunction {
		if _, known := r.sent[text]; !known {
			source, err := r.moduleWith(text).forPage(text)
			if err != nil {
				return err
			}
			r.sent[text] = source
		}
		text = r.sent[text]
	}
	*into = framestep.Code(text)
	return nil
}

// decodePlain stores data of any shape, or hands it to a type that reads its own JSON.
func (r *realm) decodePlain(from goja.Value, target any, name string) error {
	data, err := r.toData(from, map[*goja.Object]any{}, nil)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	switch target := target.(type) {
	case *any:
		*target = data
	case *framestep.Value:
		target.Adopt(data)
	case json.Unmarshaler:
		text, err := value.Encode(data)
		if err = errors.Join(err, target.UnmarshalJSON(text)); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

func (r *realm) decodeSlice(from goja.Value, into reflect.Value, name string) error {
	items := r.itemsOf(from)
	into.Set(reflect.MakeSlice(into.Type(), len(items), len(items)))
	for i, item := range items {
		if err := r.decode(item, into.Index(i), fmt.Sprintf("%s[%d]", name, i)); err != nil {
			return err
		}
	}
	return nil
}

func (r *realm) decodeMap(from *goja.Object, into reflect.Value, name string) error {
	into.Set(reflect.MakeMap(into.Type()))
	for _, key := range from.Keys() {
		item := reflect.New(into.Type().Elem()).Elem()
		if err := r.decode(from.Get(key), item, value.FormatPath([]string{name, key})); err != nil {
			return err
		}
		into.SetMapIndex(reflect.ValueOf(key), item)
	}
	return nil
}

// decodeStruct leaves the fields that are missing or undefined as they are. Only options refuse
// further keys: a point may be any object that has the coordinates.
func (r *realm) decodeStruct(from *goja.Object, into reflect.Value, name string) error {
	names := fieldNames(into.Type())
	isOptions := strings.HasSuffix(into.Type().Name(), "Options")
	for _, key := range from.Keys() {
		if isOptions && !slices.Contains(names, key) {
			return fmt.Errorf("%q is not an option. %s", key, suggest.Hint(key, names))
		}
	}
	found := false
	for _, field := range fieldsOf(into.Type()) {
		if given := from.Get(field.name); given != nil && !goja.IsUndefined(given) {
			found = true
			if err := r.decode(given, into.Field(field.index), field.name); err != nil {
				return err
			}
		}
	}
	if !found && !isOptions {
		return fmt.Errorf("%s must be %s, not %s", name, describeType(into), r.formatArgument(from))
	}
	return nil
}

// callback makes a Go function of that type, which gives a result and an error, from a script's function.
func (r *realm) callback(function goja.Value, signature reflect.Type) reflect.Value {
	return reflect.MakeFunc(signature, func(in []reflect.Value) []reflect.Value {
		defer r.session.guard.during(false)()
		r.callbacks++
		defer func() { r.callbacks-- }()

		args := make([]any, len(in))
		for i, arg := range in {
			args[i] = r.encode(arg)
		}
		result, err := r.call(function, args...)
		if _, thrown := err.(*goja.Exception); thrown { //nolint:errorlint // goja returns it bare
			err = r.explain(err)
		} else {
			must(err)
			result, err = r.settled(result)
		}
		out := reflect.New(signature.Out(0)).Elem()
		switch {
		case err != nil:
		case out.Kind() == reflect.Bool:
			out.SetBool(result.ToBoolean())
		default:
			out.Set(reflect.ValueOf(keep(result)))
		}
		return []reflect.Value{out, reflect.ValueOf(&err).Elem()}
	})
}
