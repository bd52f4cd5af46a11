// Package value holds data that comes from a game. docs/values.md gives the encoding.
//
// A value is nil, bool, float64, string, *big.Int, Undefined, *Array, *Object, *Map, *Set or *Lazy.
// Containers may be shared, and may contain themselves.
package value

import (
	"iter"
	"slices"
	"strconv"
)

// Undefined is the value of something that is not there.
type Undefined struct{}

// Array is a list.
type Array struct{ Items []any }

// Set is a list of distinct items, in the game's order.
type Set struct{ Items []any }

// Map pairs keys of any kind with values, in the game's order.
type Map struct{ Keys, Values []any }

// Object pairs names with values, in the game's order. Objects may share their Keys.
type Object struct {
	Keys   []string
	Values []any
}

// Get gives the value under key, or Undefined.
func (o *Object) Get(key string) any {
	if i := slices.Index(o.Keys, key); i >= 0 {
		return o.Values[i]
	}
	return Undefined{}
}

// Set replaces the value under key, or adds it at the end.
func (o *Object) Set(key string, v any) {
	if i := slices.Index(o.Keys, key); i >= 0 {
		o.Values[i] = v
		return
	}
	o.Keys, o.Values = append(o.Keys, key), append(o.Values, v)
}

// NewObject makes an object from names and values in turn.
func NewObject(pairs ...any) *Object {
	object := &Object{}
	for i := 0; i < len(pairs); i += 2 {
		object.Set(pairs[i].(string), pairs[i+1])
	}
	return object
}

// Child gives the part of v under key, or Undefined. The key of an item is its index; a map counts
// its keys and values in turn. Only a Lazy can fail.
func Child(v any, key string) (any, error) {
	switch v := v.(type) {
	case *Lazy:
		return v.Get(key)
	case *Object:
		return v.Get(key), nil
	}
	items := itemsOf(v)
	if i, err := strconv.Atoi(key); err == nil && i >= 0 && i < len(items) {
		return items[i], nil
	}
	return Undefined{}, nil
}

// itemsOf lists what a container holds, with a map's keys and values in turn.
func itemsOf(v any) []any {
	switch v := v.(type) {
	case *Array:
		return v.Items
	case *Set:
		return v.Items
	case *Object:
		return v.Values
	case *Map:
		items := make([]any, 0, 2*len(v.Keys))
		for i, key := range v.Keys {
			items = append(items, key, v.Values[i])
		}
		return items
	}
	return nil
}

func isContainer(v any) bool {
	switch v.(type) {
	case *Array, *Set, *Object, *Map:
		return true
	}
	return false
}

// isSmallLeaf tells whether a container holds no other, and is gone through again faster than it is looked up.
func isSmallLeaf(v any) bool {
	const mostItems, longestText = 16, 64
	isLong := func(text string) bool { return len(text) > longestText }
	var items []any
	switch v := v.(type) {
	case *Array:
		items = v.Items
	case *Object:
		if items = v.Values; len(items) > mostItems || slices.ContainsFunc(v.Keys, isLong) {
			return false
		}
	default:
		return false
	}
	return len(items) <= mostItems && !slices.ContainsFunc(items, func(item any) bool {
		switch item := item.(type) {
		case nil, float64, bool:
			return false
		case string:
			return isLong(item)
		}
		return true
	})
}

// IsEmpty tells whether v holds no data at all.
func IsEmpty(v any) bool {
	return v == nil || v == Undefined{} || isContainer(v) && len(itemsOf(v)) == 0
}

// entries yields what a container holds, under the keys that Child takes.
func entries(v any) iter.Seq2[string, any] {
	return func(yield func(string, any) bool) {
		object, isObject := v.(*Object)
		for i, item := range itemsOf(v) {
			key := strconv.Itoa(i)
			if isObject {
				key = object.Keys[i]
			}
			if !yield(key, item) {
				return
			}
		}
	}
}
