package script

import (
	"slices"
	"strconv"

	"example.com/framestep"
	"example.com/framestep/internal/value"
	"github.com/dop251/goja"
)

// large is an array or object of a state, whose parts are fetched when a script touches them.
// What needs all of it, or changes it, makes it a plain copy first.
type large struct {
	copier copier
	source *value.Lazy
}

func (c copier) lazy(source *value.Lazy) *goja.Object {
	if source.IsArray {
		return c.realm.vm.NewDynamicArray(&largeArray{large: large{c, source}})
	}
	return c.realm.vm.NewDynamicObject(&largeObject{large: large{c, source}})
}

// keep gives a callback's result in the form in which a verb can hold on to it past this tick.
func keep(result goja.Value) any {
	var kept framestep.Value
	if array, ok := exportAs[*largeArray](result); ok && array.items == nil {
		kept.Adopt(array.source)
	} else if object, ok := exportAs[*largeObject](result); ok && object.fields == nil {
		kept.Adopt(object.source)
	} else {
		return result
	}
	return kept
}

func (l large) fetch(read func() (any, error)) any {
	r := l.copier.realm
	defer r.session.guard.during(true)()
	data, err := read()
	r.check(err)
	return data
}

func (l large) part(key string) goja.Value {
	return l.copier.copy(l.fetch(func() (any, error) { return l.source.Get(key) }))
}

type largeObject struct {
	large
	keys   []string
	fields map[string]goja.Value // nil until it is a plain copy
}

func (o *largeObject) complete() {
	if o.fields != nil {
		return
	}
	keys := o.fetch(o.source.Whole).(*value.Object).Keys
	fields := make(map[string]goja.Value, len(keys))
	for _, key := range keys {
		fields[key] = o.part(key)
	}
	o.keys, o.fields = slices.Clone(keys), fields
}

func (o *largeObject) Get(key string) goja.Value {
	if o.fields != nil {
		return o.fields[key]
	}
	if part := o.part(key); !goja.IsUndefined(part) {
		return part
	}
	return nil
}

func (o *largeObject) Has(key string) bool { return o.Get(key) != nil }

func (o *largeObject) Keys() []string {
	o.complete()
	return slices.Clone(o.keys)
}

func (o *largeObject) Set(key string, item goja.Value) bool {
	if o.complete(); !o.Has(key) {
		o.keys = append(o.keys, key)
	}
	o.fields[key] = item
	return true
}

func (o *largeObject) Delete(key string) bool {
	o.complete()
	delete(o.fields, key)
	o.keys = slices.DeleteFunc(o.keys, func(other string) bool { return other == key })
	return true
}

type largeArray struct {
	large
	items []goja.Value // nil until it is a plain copy
}

func (a *largeArray) complete() {
	if a.items != nil {
		return
	}
	a.fetch(a.source.Whole)
	items := make([]goja.Value, a.source.Length)
	for i := range items {
		items[i] = a.Get(i)
	}
	a.items = items
}

func (a *largeArray) Len() int {
	if a.items != nil {
		return len(a.items)
	}
	return a.source.Length
}

func (a *largeArray) Get(index int) goja.Value {
	switch {
	case index < 0 || index >= a.Len():
		return nil
	case a.items != nil:
		return a.items[index]
	}
	return a.part(strconv.Itoa(index))
}

func (a *largeArray) Set(index int, item goja.Value) bool {
	if index < 0 || !a.SetLen(max(a.Len(), index+1)) {
		return false
	}
	a.items[index] = item
	return true
}

func (a *largeArray) SetLen(length int) bool {
	a.complete()
	for len(a.items) < length {
		a.items = append(a.items, goja.Undefined())
	}
	a.items = a.items[:length]
	return true
}
