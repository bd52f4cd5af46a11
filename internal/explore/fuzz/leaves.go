package fuzz

import (
	"math"
	"strings"

	"example.com/framestep/internal/value"
	"github.com/zeebo/xxh3"
)

// leaf is one number, text or flag in a state.
type leaf struct {
	path, shape   uint64  // the shape is the path without its indexes
	bucket        uint64  // the same for values that are about the same
	number, level float64 // exact, and rounded
	depth         int
	isWhole       bool // not a fraction
	isInCrowd     bool // one of a long list
}

// rounded keeps small whole numbers exact, and larger ones to that many binary digits.
func rounded(number float64, digits int) float64 {
	switch size := math.Abs(number); {
	case size < 1:
		return math.Trunc(number*4)/4 + 0
	case size <= exactUpTo:
		return math.Trunc(number)
	}
	return math.Float64frombits(math.Float64bits(number) >> (52 - digits) << (52 - digits))
}

func bucketOf(number float64, digits int) uint64 { return math.Float64bits(rounded(number, digits)) }

// flattener lists the leaves of a state.
type flattener struct {
	leaves []leaf
	sum    uint64 // of their exact values, in any order
	seen   map[any]bool
}

func (f *flattener) flatten(state any) {
	if f.leaves, f.sum = f.leaves[:0], 0; f.seen == nil {
		f.seen = map[any]bool{}
	}
	clear(f.seen)
	f.add(state, leaf{isWhole: true})
}

func (f *flattener) add(part any, at leaf) {
	exact := uint64(0)
	switch part := part.(type) {
	case float64:
		at.number, at.level, at.isWhole, exact = part, rounded(part, 4), part == math.Trunc(part), math.Float64bits(part)
		at.bucket = math.Float64bits(at.level)
	case string:
		exact = xxh3.HashString(part)
		if at.bucket = exact; len(part) > longText {
			at.bucket = bucketOf(float64(len(part)), 2)
		}
	case bool:
		if at.bucket = 1; part {
			at.bucket = 2
		}
	case *value.Object, *value.Array, *value.Map, *value.Set:
		items := value.Items(part)
		if !f.seen[part] && at.depth < mostDepth && len(f.leaves) < mostLeaves {
			f.seen[part] = true
			f.addItems(part, items, at)
		}
		at.number = float64(len(items))
		at.level = rounded(at.number, 4)
		at.bucket = math.Float64bits(at.level) + 3
	}
	f.sum += mix(at.path, exact+at.bucket)
	f.leaves = append(f.leaves, at)
}

func (f *flattener) addItems(container any, items []any, parent leaf) {
	object, isObject := container.(*value.Object)
	for i, item := range items {
		at := leaf{path: parent.path + 1, shape: parent.shape + 1, depth: parent.depth + 1, isWhole: true, isInCrowd: parent.isInCrowd}
		switch {
		case isObject:
			key := xxh3.HashString(object.Keys[i])
			at.path, at.shape = mix(parent.path, key), mix(parent.shape, key)
			f.addPosition(object, i, at)
		case len(items) <= longList:
			at.path, at.depth = mix(parent.path, uint64(i)+1), at.depth+1
		default:
			at.isInCrowd = true
		}
		f.add(item, at)
	}
}

// addPosition adds a leaf for a place, if the field at index is the x of one: a maze is not seen by
// having been in each row and each column.
func (f *flattener) addPosition(object *value.Object, index int, at leaf) {
	key := object.Keys[index]
	x, isNumber := object.Values[index].(float64)
	if !isNumber || !strings.HasSuffix(key, "x") && !strings.HasSuffix(key, "X") || at.isInCrowd {
		return
	}
	at.path, at.shape, at.bucket, at.isWhole = at.path+7, at.shape+7, bucketOf(x, 2), false
	for next := index + 1; next < min(index+3, len(object.Keys)); next++ {
		name := object.Keys[next]
		other, isNumber := object.Values[next].(float64)
		if !isNumber || len(name) != len(key) || name[:len(name)-1] != key[:len(key)-1] {
			break
		}
		at.bucket, at.number = mix(at.bucket, bucketOf(other, 2)), 1
	}
	if at.number != 0 {
		at.number = float64(at.bucket >> 12)
		f.leaves = append(f.leaves, at)
	}
}
