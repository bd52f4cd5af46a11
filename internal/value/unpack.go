package value

import (
	"errors"
	"fmt"
	"math/big"
	"reflect"
	"strconv"
	"strings"
	"sync"
)

// Unpack stores v in the Go variable that target points to. A struct field takes the key of its
// json tag, else of its name in any letter case; keys without a field are left out. An empty
// interface takes a copy made of map[string]any and []any, and a type with an Adopt method takes v as it is.
func Unpack(v any, target any) error {
	pointer := reflect.ValueOf(target)
	if pointer.Kind() != reflect.Pointer || pointer.IsNil() {
		return fmt.Errorf("cannot store into %T: pass a pointer to a variable", target)
	}
	u := unpacker{inside: map[any]bool{}, budget: Limit}
	return u.store(v, pointer.Elem())
}

type unpacker struct {
	inside map[any]bool // a container inside itself is stored as zero
	budget int
	path   []step
}

// step is a part of a path. It becomes text only for an error.
type step struct {
	container any
	index     int
}

func (u *unpacker) storePart(at step, v any, into reflect.Value) error {
	u.path = append(u.path, at)
	err := u.store(v, into)
	u.path = u.path[:len(u.path)-1]
	return err
}

func (u *unpacker) store(v any, into reflect.Value) error {
	v, err := From(v)
	if err != nil {
		return err
	}
	if u.budget--; u.budget < 0 {
		return errors.New("the value is too large to copy: decode a part of it")
	}
	if holder, ok := reflect.TypeAssert[adopter](into.Addr()); ok {
		holder.Adopt(v)
		return nil
	}
	isNested := isContainer(v)
	switch {
	case v == nil || v == Undefined{} || isNested && u.inside[v]:
		into.SetZero()
		return nil
	case into.Kind() == reflect.Pointer && into.Type() != reflect.TypeOf(v):
		into.Set(reflect.New(into.Type().Elem()))
		return u.store(v, into.Elem())
	case into.Kind() == reflect.Interface && isNested:
		plain := reflect.New(plainType(v)).Elem()
		err := u.store(v, plain)
		into.Set(plain)
		return err
	case isNested && isSmallLeaf(v):
		return u.storeContainer(v, into)
	case isNested:
		u.inside[v] = true
		defer delete(u.inside, v)
		return u.storeContainer(v, into)
	case storeScalar(v, into):
		return nil
	}
	return u.mismatch(v, into)
}

type adopter interface{ Adopt(data any) }

func plainType(container any) reflect.Type {
	if _, ok := container.(*Object); ok {
		return reflect.TypeFor[map[string]any]()
	}
	return reflect.TypeFor[[]any]()
}

func (u *unpacker) mismatch(v any, into reflect.Value) error {
	path := []string{"value"}
	for _, at := range u.path {
		switch container := at.container.(type) {
		case *Object:
			path = append(path, container.Keys[at.index])
		case *Map:
			path = append(path, fmt.Sprint(container.Keys[at.index]))
		default:
			path = append(path, strconv.Itoa(at.index))
		}
	}
	return fmt.Errorf("%s is %s, which does not fit %s", FormatPath(path), Format(v, 40), into.Type())
}

func storeScalar(v any, into reflect.Value) bool {
	if reflect.TypeOf(v).AssignableTo(into.Type()) {
		into.Set(reflect.ValueOf(v))
		return true
	}
	var digits string
	switch v := v.(type) {
	case float64:
		digits = strconv.FormatFloat(v+0, 'f', -1, 64)
	case *big.Int:
		digits = v.String()
	default:
		if reflect.TypeOf(v).Kind() != into.Kind() {
			return false
		}
		into.Set(reflect.ValueOf(v).Convert(into.Type()))
		return true
	}
	switch {
	case into.CanFloat():
		number, err := strconv.ParseFloat(digits, 64)
		into.SetFloat(number)
		return err == nil
	case into.CanInt():
		number, err := strconv.ParseInt(digits, 10, into.Type().Bits())
		into.SetInt(number)
		return err == nil
	case into.CanUint():
		number, err := strconv.ParseUint(digits, 10, into.Type().Bits())
		into.SetUint(number)
		return err == nil
	}
	return false
}

func (u *unpacker) storeContainer(v any, into reflect.Value) error {
	object, isObject := v.(*Object)
	pairs, isMap := v.(*Map)
	switch kind := into.Kind(); {
	case kind == reflect.Struct && isObject:
		return u.storeStruct(object, into)
	case kind == reflect.Map && isMap:
		return u.storeMap(pairs, into)
	case kind == reflect.Map && isObject:
		pairs = &Map{Values: object.Values}
		for _, key := range object.Keys {
			pairs.Keys = append(pairs.Keys, key)
		}
		return u.storeMap(pairs, into)
	case kind == reflect.Slice && !isObject, kind == reflect.Array && into.Len() == len(itemsOf(v)):
		items := itemsOf(v)
		if kind == reflect.Slice {
			into.Set(reflect.MakeSlice(into.Type(), len(items), len(items)))
		}
		for i, item := range items {
			if err := u.storePart(step{index: i}, item, into.Index(i)); err != nil {
				return err
			}
		}
		return nil
	}
	return u.mismatch(v, into)
}

func (u *unpacker) storeMap(pairs *Map, into reflect.Value) error {
	into.Set(reflect.MakeMap(into.Type()))
	for i, name := range pairs.Keys {
		key, item := reflect.New(into.Type().Key()).Elem(), reflect.New(into.Type().Elem()).Elem()
		err := errors.Join(u.store(name, key), u.storePart(step{pairs, i}, pairs.Values[i], item))
		if err != nil {
			return err
		}
		if !key.Comparable() {
			return u.mismatch(pairs, into)
		}
		into.SetMapIndex(key, item)
	}
	return nil
}

// target is a field of a struct that can be stored into.
type target struct {
	index     []int
	tag, name string
}

var targetsByType sync.Map

func targetsOf(structure reflect.Type) (targets []target) {
	if known, ok := targetsByType.Load(structure); ok {
		return known.([]target)
	}
	for _, field := range reflect.VisibleFields(structure) {
		if tag, _, _ := strings.Cut(field.Tag.Get("json"), ","); field.IsExported() && !field.Anonymous {
			targets = append(targets, target{field.Index, tag, field.Name})
		}
	}
	targetsByType.Store(structure, targets)
	return targets
}

func (u *unpacker) storeStruct(object *Object, into reflect.Value) error {
	for _, field := range targetsOf(into.Type()) {
		slot, err := into.FieldByIndexErr(field.index)
		if err != nil {
			continue
		}
		for i, key := range object.Keys {
			if key == field.tag || field.tag == "" && strings.EqualFold(key, field.name) {
				if err := u.storePart(step{object, i}, object.Values[i], slot); err != nil {
					return err
				}
			}
		}
	}
	return nil
}
