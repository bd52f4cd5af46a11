// Package memo keeps the results of slow work within a budget of bytes.
package memo

import (
	"container/list"
	"sync"
)

// Value is a result that can be kept.
type Value interface {
	// Size is about how many bytes the value holds.
	Size() int
	// Fresh reports whether doing the work again would give the same value.
	Fresh() bool
}

// Table is safe for concurrent use. When it is over its budget it drops the values that were used longest ago,
// but never the last one.
type Table[V Value] struct {
	mutex   sync.Mutex
	budget  int
	size    int
	entries map[string]*list.Element
	recent  list.List // of *entry[V], the latest first
}

type entry[V Value] struct {
	key  string
	size int // guarded by the table's mutex

	work  sync.Mutex // guards value and done
	value V
	done  bool
}

const entryOverhead = 256

// New gives an empty table that holds about budget bytes.
func New[V Value](budget int) *Table[V] {
	return &Table[V]{budget: budget, entries: map[string]*list.Element{}}
}

// Get gives the fresh value that is kept under key, or else what compute gives. Callers with the same key wait
// for each other, so the work is done once. An error is not kept.
func (t *Table[V]) Get(key string, compute func() (V, error)) (V, error) {
	slot := t.use(key)
	slot.work.Lock()
	defer slot.work.Unlock()
	if slot.done && slot.value.Fresh() {
		return slot.value, nil
	}
	value, err := compute()
	slot.value, slot.done = value, err == nil
	size := len(key) + entryOverhead
	if slot.done {
		size += value.Size()
	}
	t.resize(slot, size)
	return value, err
}

func (t *Table[V]) use(key string) *entry[V] {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	element, ok := t.entries[key]
	if !ok {
		element = t.recent.PushFront(&entry[V]{key: key})
		t.entries[key] = element
	}
	t.recent.MoveToFront(element)
	return element.Value.(*entry[V])
}

func (t *Table[V]) resize(slot *entry[V], size int) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if element, ok := t.entries[slot.key]; !ok || element.Value != slot {
		return // dropped while its value was computed
	}
	t.size += size - slot.size
	slot.size = size
	for t.size > t.budget && t.recent.Len() > 1 {
		oldest := t.recent.Remove(t.recent.Back()).(*entry[V])
		delete(t.entries, oldest.key)
		t.size -= oldest.size
	}
}
