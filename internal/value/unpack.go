package value

import (
	"errors"
	"fmt"
	"math/big"
	"reflect"
	"strconv"
	"strings"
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
	return u.store(v, pointer.Elem(), nil)
}

type unpacker struct {
	inside map[any]bool // a container inside itself is stored as zero
	budget int
}

func (u *unpacker) store(v any, into reflect.Value, path []string) error {
	v, err := From(v)
	if err != nil {
		return err
	}
	if u.budget--; u.budget < 0 {
		return errors.New("the value is too large to copy: decode a part of it")
	}
	if holder, ok := reflect.TypeAssert[interface{ Adopt(data any) }](into.Addr()); ok {
		holder.Adopt(v)
		return nil
	}
	switch {
	case v == nil || v == Undefined{} || u.inside[v]:
		into.SetZero()
		return nil
	case into.Kind() == reflect.Pointer && into.Type() != reflect.TypeOf(v):
		into.Set(reflect.New(into.Type().Elem()))
		return u.store(v, into.Elem(), path)
	case into.Kind() == reflect.Interface && isContainer(v):
		plain := reflect.New(plainType(v)).Elem()
		err := u.store(v, plain, path)
		into.Set(plain)
		return err
	case isContainer(v):
		u.inside[v] = true
		defer delete(u.inside, v)
		return u.storeContainer(v, into, path)
	case storeScalar(v, into):
		return nil
	}
	return mismatch(v, into, path)
}

func plainType(container any) reflect.Type {
	if _, ok := container.(*Object); ok {
		return reflect.TypeFor[map[string]any]()
	}
	return reflect.TypeFor[[]any]()
}

func mismatch(v any, into reflect.Value, path []string) error {
	return fmt.Errorf("%s is %s, which does not fit %s",
		FormatPath(append([]string{"value"}, path...)), Format(v, 40), into.Type())
}

func storeScalar(v any, into reflect.Value) bool {
	if reflect.TypeOf(v).AssignableTo(into.Type()) {
		into.Set(reflect.ValueOf(v))
		return true
	}
	digits := fmt.Sprint(v)
	switch v := v.(type) {
	case float64:
		digits = strconv.FormatFloat(v+0, 'f', -1, 64)
	case *big.Int:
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

func (u *unpacker) storeContainer(v any, into reflect.Value, path []string) error {
	object, isObject := v.(*Object)
	pairs, isMap := v.(*Map)
	switch kind := into.Kind(); {
	case kind == reflect.Struct && isObject:
		return u.storeStruct(object, into, path)
	case kind == reflect.Map && isMap:
		return u.storeMap(pairs, into, path)
	case kind == reflect.Map && isObject:
		pairs = &Map{Values: object.Values}
		for _, key := range object.Keys {
			pairs.Keys = append(pairs.Keys, key)
		}
		return u.storeMap(pairs, into, path)
	case kind == reflect.Slice && !isObject, kind == reflect.Array && into.Len() == len(itemsOf(v)):
		items := itemsOf(v)
		if kind == reflect.Slice {
			into.Set(reflect.MakeSlice(into.Type(), len(items), len(items)))
		}
		for i, item := range items {
			if err := u.store(item, into.Index(i), append(path, strconv.Itoa(i))); err != nil {
				return err
			}
		}
		return nil
	}
	return mismatch(v, into, path)
}

func (u *unpacker) storeMap(pairs *Map, into reflect.Value, path []string) error {
	into.Set(reflect.MakeMap(into.Type()))
	for i, name := range pairs.Keys {
		key, item := reflect.New(into.Type().Key()).Elem(), reflect.New(into.Type().Elem()).Elem()
		err := errors.Join(u.store(name, key, path), u.store(pairs.Values[i], item, append(path, fmt.Sprint(name))))
		if err != nil {
			return err
		}
		if !key.Comparable() {
			return mismatch(pairs, into, path)
		}
		into.SetMapIndex(key, item)
	}
	return nil
}

func (u *unpacker) storeStruct(object *Object, into reflect.Value, path []string) error {
	for _, field := range reflect.VisibleFields(into.Type()) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		slot, err := into.FieldByIndexErr(field.Index)
		if err != nil || !field.IsExported() || field.Anonymous {
			continue
		}
		for i, key := range object.Keys {
			if key == name || name == "" && strings.EqualFold(key, field.Name) {
				if err := u.store(object.Values[i], slot, append(path, key)); err != nil {
					return err
				}
			}
		}
	}
	return nil
}
