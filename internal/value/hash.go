package value

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/big"
	"slices"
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
		h.text('b', fmt.Sprint(v))
	case nil:
		h.word('0', 0)
	case Undefined:
		h.word('u', 0)
	default:
		h.container(v)
	}
}

func (h *hasher) container(v any) {
	if depth, ok := h.depths[v]; ok {
		h.word('^', uint64(len(h.depths)-depth))
		return
	}
	sum, ok := h.done[v]
	if !ok {
		start := len(h.buffer)
		h.depths[v] = len(h.depths)
		h.contents(v)
		delete(h.depths, v)
		sum, h.buffer = xxh3.Hash128(h.buffer[start:]), h.buffer[:start]
		h.done[v] = sum
	}
	h.word('c', sum.Hi)
	h.word('c', sum.Lo)
}

func (h *hasher) contents(v any) {
	switch v := v.(type) {
	case *Object:
		order := make([]int, len(v.Keys))
		for i := range order {
			order[i] = i
		}
		slices.SortFunc(order, func(a, b int) int { return strings.Compare(v.Keys[a], v.Keys[b]) })
		h.word('O', 0)
		for _, i := range order {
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
