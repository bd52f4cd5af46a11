package mirror

import (
	"errors"
	"fmt"
	"reflect"
	"strings"

	"example.com/framestep/internal/suggest"
	"example.com/framestep/internal/value"
)

// completer sees to the keys that value.Unpack has passed over: it fills unexported fields, and refuses a key that names no field.
type completer struct {
	inside map[any]bool
	budget int
}

// complete takes an addressable value into which data has been unpacked.
func (c *completer) complete(data any, into reflect.Value) error {
	for into.Kind() == reflect.Pointer && !into.IsNil() {
		into = into.Elem()
	}
	object, isObject := data.(*value.Object)
	list, isList := data.(*value.Array)
	if !isObject && !isList || c.inside[data] {
		return nil
	}
	if c.budget--; c.budget < 0 {
		return errors.New("the value is too large to copy")
	}
	c.inside[data] = true
	defer delete(c.inside, data)
	switch kind := into.Kind(); {
	case isObject && kind == reflect.Struct:
		return c.completeStruct(object, into)
	case isObject && kind == reflect.Map:
		return c.completeMap(object, into)
	case isList && (kind == reflect.Slice || kind == reflect.Array):
		for i, item := range list.Items[:min(len(list.Items), into.Len())] {
			if err := c.complete(item, into.Index(i)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *completer) completeStruct(object *value.Object, into reflect.Value) error {
	for i, key := range object.Keys {
		named, err := fieldCalled(key, into.Type())
		if err != nil {
			return err
		}
		item, slot := object.Values[i], named.in(into)
		isSkipped := !into.Type().FieldByIndex(named.index).IsExported() && item != nil && item != value.Undefined{} && !c.inside[item]
		if isSkipped && !store(item, slot.Addr()) {
			return misfit(item, slot.Type())
		}
		if err := c.complete(item, slot); err != nil {
			return err
		}
	}
	return nil
}

func (c *completer) completeMap(object *value.Object, into reflect.Value) error {
	for i, name := range object.Keys {
		key, item := reflect.New(into.Type().Key()), reflect.New(into.Type().Elem()).Elem()
		if value.Unpack(name, key.Interface()) != nil || !into.MapIndex(key.Elem()).IsValid() {
			continue
		}
		item.Set(into.MapIndex(key.Elem()))
		if err := c.complete(object.Values[i], item); err != nil {
			return err
		}
		into.SetMapIndex(key.Elem(), item)
	}
	return nil
}

// fieldCalled finds a field by its name in a state, or else by its Go name in any letter case, as value.Unpack does.
func fieldCalled(key string, structure reflect.Type) (field, error) {
	fields := fieldsOf(structure)
	for _, candidate := range fields {
		if candidate.name == key {
			return candidate, nil
		}
	}
	var names []string
	for _, candidate := range fields {
		declared := structure.FieldByIndex(candidate.index)
		if tag, _, _ := strings.Cut(declared.Tag.Get("json"), ","); tag == "" && strings.EqualFold(key, declared.Name) {
			return candidate, nil
		}
		names = append(names, candidate.name)
	}
	if len(names) == 0 {
		return field{}, fmt.Errorf("there is no field %q", key)
	}
	return field{}, fmt.Errorf("there is no field %q, only %s", key, suggest.List(names))
}
