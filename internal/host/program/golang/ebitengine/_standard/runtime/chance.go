package runtime

import (
	"internal/abi"
	"internal/runtime/maps"
	"unsafe"
)

// stream is a SplitMix64 generator.
type stream uint64

func (s *stream) next() uint64 {
	*s += 0x9e3779b97f4a7c15
	mixed := uint64(*s)
	mixed = (mixed ^ mixed>>30) * 0xbf58476d1ce4e5b9
	mixed = (mixed ^ mixed>>27) * 0x94d049bb133111eb
	return mixed ^ mixed>>31
}

// Each use has a stream of its own, so that one more map or select leaves the game's numbers as they were.
var numberStream, selectStream stream

// So has each type of map, since the engine ranges over maps of its own more or less often as the
// garbage collector has it.
var (
	mapSeed   uint64
	mapRanges [1 << 16]uint32
)

func seedGame(seed uint64) {
	seeds := stream(seed)
	numberStream, selectStream, mapSeed = stream(seeds.next()), stream(seeds.next()), seeds.next()
	maps.GameOffset = gameMapOffset
}

// gameRand stands behind the top-level functions of math/rand and math/rand/v2.
//
//go:linkname gameRand
func gameRand() uint64 {
	if getg().isInGame {
		return numberStream.next()
	}
	return rand()
}

// gameRandn orders the cases of a select.
func gameRandn(n uint32) uint32 {
	if getg().isInGame {
		return uint32(selectStream.next() % uint64(n))
	}
	return cheaprandn(n)
}

func gameMapOffset(kind *abi.MapType, hashedKey *abi.Type) uint64 {
	if !getg().isInGame {
		return 0
	}
	if hashedKey != nil && isHashedByAddress(hashedKey) {
		GameEscapes("map")
	}
	count := &mapRanges[uint16(kind.Hash)]
	*count++
	offsets := stream(mapSeed + uint64(*count))
	return offsets.next()
}

func isHashedByAddress(t *abi.Type) bool {
	switch t.Kind() {
	case abi.Pointer, abi.UnsafePointer, abi.Chan:
		return true
	case abi.Array:
		return isHashedByAddress(t.Elem())
	case abi.Struct:
		for _, field := range t.StructType().Fields {
			if isHashedByAddress(field.Typ) {
				return true
			}
		}
	}
	return false
}

// alginit gives every run the same hash function.
func alginit() {
	realAlginit()
	var keys stream
	for i := range hashkey {
		hashkey[i] = uintptr(keys.next())
	}
	words := (*[hashRandomBytes / 8]uint64)(unsafe.Pointer(&aeskeysched))
	for i := range words {
		words[i] = keys.next()
	}
}
