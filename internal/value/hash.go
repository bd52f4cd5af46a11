package value

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/zeebo/xxh3"
)

// Hash gives 16 hex digits for v, which holds no Lazy. The order of an object's keys does not count,
// nor whether equal parts are shared; the order of everything else does.
func Hash(v any) string {
	h := hasher{done: map[any]xxh3.Uint128{}, depths: map[any]int{}}
	h.write(v)
	return fmt.Sprintf("%016x", xxh3.Hash(h.buffer))
}

type hasher struct {
	buffer []byte
	done   map[any]xxh3.Uint128
	depths map[any]int // of the containers being written

	keys  []string // of the last object: the next is likely to have the same
	order []int    // of keys, sorted
}

func (h *hasher) word(kind byte, bits uint64) {
	h.buffer = binary.LittleEndian.AppendUint64(append(h.buffer, kind), bits)
}

func (h *hasher) text(kind byte, text string) {
	h.word(kind, uint64(len(text)))
	h.buffer = append(h.buffer, text...)
}

func (h *hasher) write(v any) {
	switch v := v.(type) {
	case float64:
		if math.IsNaN(v) {
			v = math.NaN()
		}
		h.word('n', math.Float64bits(v))
	case string:
		h.text('s', v)
	case *big.Int:
		h.text('i', v.String())
	case bool:
		h.text('b', strconv.FormatBool(v))
	case nil:
		h.word('0', 0)
	case Undefined:
		h.word('u', 0)
	default:
		h.container(v)
	}
}

func (h *hasher) container(v any) {
	if isSmallLeaf(v) {
		h.writeSum(h.sum(v))
		return
	}
	if depth, ok := h.depths[v]; ok {
		h.word('^', uint64(len(h.depths)-depth))
		return
	}
	sum, ok := h.done[v]
	if !ok {
		h.depths[v] = len(h.depths)
		sum = h.sum(v)
		delete(h.depths, v)
		h.done[v] = sum
	}
	h.writeSum(sum)
}

func (h *hasher) sum(v any) (sum xxh3.Uint128) {
	start := len(h.buffer)
	h.contents(v)
	sum, h.buffer = xxh3.Hash128(h.buffer[start:]), h.buffer[:start]
	return sum
}

func (h *hasher) writeSum(sum xxh3.Uint128) {
	h.word('c', sum.Hi)
	h.word('c', sum.Lo)
}

// orderOf gives the indexes of keys, in the order of their texts.
func (h *hasher) orderOf(keys []string) []int {
	if !slices.Equal(keys, h.keys) {
		h.keys, h.order = keys, make([]int, len(keys))
		for i := range h.order {
			h.order[i] = i
		}
		slices.SortFunc(h.order, func(a, b int) int { return strings.Compare(keys[a], keys[b]) })
	}
	return h.order
}

func (h *hasher) contents(v any) {
	switch v := v.(type) {
	case *Object:
		h.word('O', 0)
		for _, i := range h.orderOf(v.Keys) {
			h.text('k', v.Keys[i])
			h.write(v.Values[i])
		}
		return
	case *Map:
		h.word('M', 0)
	case *Set:
		h.word('S', 0)
	default:
		h.word('A', 0)
	}
	for _, item := range itemsOf(v) {
		h.write(item)
	}
}
