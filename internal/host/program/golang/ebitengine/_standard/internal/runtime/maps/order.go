package maps

import "internal/abi"

// GameOffset gives the slot at which a range starts. hashedKey is the type of the keys, if their
// hashes decide the order: a small map keeps its entries in the order in which they came.
var GameOffset func(kind *abi.MapType, hashedKey *abi.Type) uint64

func (it *Iter) Init(typ *abi.MapType, m *Map) {
	if it.realInit(typ, m); it.m == nil || GameOffset == nil {
		return
	}
	var hashedKey *abi.Type
	if it.entryOffset, it.dirOffset = 0, 0; m.dirLen > 0 {
		hashedKey = it.keyType()
	}
	offset := GameOffset(typ, hashedKey)
	it.entryOffset, it.dirOffset = offset, offset>>32
}

// keyType looks into the first key, if keys are interfaces.
func (it *Iter) keyType() *abi.Type {
	declared := it.typ.Key
	if declared.Kind() != abi.Interface {
		return declared
	}
	first := *it
	first.Next()
	if len(declared.InterfaceType().Methods) == 0 {
		return (*abi.EmptyInterface)(first.key).Type
	}
	if table := (*abi.NonEmptyInterface)(first.key).ITab; table != nil {
		return table.Type
	}
	return nil
}
