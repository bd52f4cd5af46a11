package value

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// tagKey is the first key of an object that stands for something that JSON lacks.
const tagKey = "$"

var constants = map[string]any{
	"undefined": Undefined{},
	"NaN":       math.NaN(),
	"Infinity":  math.Inf(1),
	"-Infinity": math.Inf(-1),
	"-0":        math.Copysign(0, -1),
}

// reference stands for a container elsewhere in the value until all of it has been read.
type reference struct{ path []any }

type decoder struct {
	tokens        *jsontext.Decoder
	hasReferences bool
	room          int // for values; the tags and paths of one within Limit take some more
	large         int // how many of that tag

	// What the open containers hold so far. Each is then made once, at its size.
	keys  []string
	items []any
	// The objects of a game are of a few kinds, so they share their keys.
	names  [recentSlots]string
	shapes [recentSlots][]string
}

const recentSlots = 32

// slotOf spreads names over the slots well enough, at almost no cost.
func slotOf(name string) int {
	if name == "" {
		return 0
	}
	return (7*len(name) + 3*int(name[0]) + int(name[len(name)-1])) % recentSlots
}

// Decode reads one encoded value.
func Decode(text []byte) (any, error) {
	lenient := []jsontext.Options{jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true)}
	d := decoder{tokens: jsontext.NewDecoder(bytes.NewBuffer(text), lenient...), room: 8 * Limit}
	root, err := d.value()
	if _, isLarge := root.(*Lazy); err == nil && d.large > 0 && (!isLarge || d.large > 1) {
		err = errors.New(`the tag "large" stands for a whole value, and not for a part`)
	}
	if err == nil && d.hasReferences {
		err = link(root)
	}
	if err != nil {
		return nil, fmt.Errorf("malformed value: %w", err)
	}
	return root, nil
}

func (d *decoder) value() (any, error) {
	if d.room--; d.room < 0 {
		return nil, ErrTooMany
	}
	token, err := d.tokens.ReadToken()
	if err != nil {
		return nil, err
	}
	switch token.Kind() {
	case 't', 'f':
		return token.Bool(), nil
	case '"':
		return token.String(), nil
	case '0':
		return token.Float()
	case '[':
		return d.array()
	case '{':
		return d.object()
	}
	return nil, nil
}

// push reads a value onto items.
func (d *decoder) push() error {
	item, err := d.value()
	d.items = append(d.items, item)
	return err
}

// pop takes the items from first on.
func (d *decoder) pop(first int) (items []any) {
	if len(d.items) > first {
		items = make([]any, len(d.items)-first)
		copy(items, d.items[first:])
	}
	d.items = d.items[:first]
	return items
}

func (d *decoder) array() (any, error) {
	first := len(d.items)
	for d.tokens.PeekKind() != ']' {
		if err := d.push(); err != nil {
			return nil, err
		}
	}
	_, err := d.tokens.ReadToken()
	return &Array{Items: d.pop(first)}, err
}

func (d *decoder) object() (any, error) {
	firstKey, first, tagged := len(d.keys), len(d.items), false
	for {
		token, err := d.tokens.ReadToken()
		if err != nil {
			return nil, err
		}
		if token.Kind() == '}' {
			break
		}
		key := token.String()
		tagged = tagged || key == tagKey
		d.keys = append(d.keys, d.name(strings.TrimPrefix(key, tagKey)))
		if err := d.push(); err != nil {
			return nil, err
		}
	}
	keys := d.keys[firstKey:]
	d.keys = d.keys[:firstKey]
	if tagged {
		fields := Object{Keys: keys, Values: d.items[first:]}
		d.items = d.items[:first]
		tag, _ := fields.Get("").(string)
		return d.untag(tag, fields.Get("v"))
	}
	return &Object{Keys: d.shape(keys), Values: d.pop(first)}, nil
}

// name gives a copy of key that can be kept.
func (d *decoder) name(key string) string {
	recent := &d.names[slotOf(key)]
	if *recent != key {
		*recent = strings.Clone(key)
	}
	return *recent
}

// shape gives a copy of keys that can be kept, and has no room to append to.
func (d *decoder) shape(keys []string) []string {
	if len(keys) == 0 {
		return nil
	}
	recent := &d.shapes[(slotOf(keys[len(keys)-1])+len(keys))%recentSlots]
	if !slices.Equal(*recent, keys) {
		*recent = slices.Clip(slices.Clone(keys))
	}
	return *recent
}

func (d *decoder) untag(tag string, payload any) (any, error) {
	if constant, ok := constants[tag]; ok {
		return constant, nil
	}
	list, isList := payload.(*Array)
	switch {
	case tag == "int":
		digits, _ := payload.(string)
		if len(digits) > MostDigits+len("-") {
			return nil, fmt.Errorf("an integer has over %d digits", MostDigits)
		}
		if integer, ok := new(big.Int).SetString(digits, 10); ok {
			return integer, nil
		}
	case tag == "bits":
		digits, _ := payload.(string)
		if bits, err := strconv.ParseInt(digits, 10, 64); err == nil {
			return math.Float64frombits(uint64(bits)), nil
		}
	case tag == "set" && isList:
		return &Set{Items: list.Items}, nil
	case tag == "map" && isList && len(list.Items)%2 == 0:
		pairs := &Map{}
		for pair := range slices.Chunk(list.Items, 2) {
			pairs.Keys, pairs.Values = append(pairs.Keys, pair[0]), append(pairs.Values, pair[1])
		}
		return pairs, nil
	case tag == "ref" && isList && !slices.ContainsFunc(list.Items, isNoKey):
		d.hasReferences = true
		return reference{list.Items}, nil
	case tag == "large":
		const longest = 1 << 53
		if length, isArray := payload.(float64); length >= 0 && length <= longest {
			d.large++
			return &Lazy{IsArray: isArray, Length: int(length), IsIndivisible: payload == false, source: nowhere{}, parts: map[string]any{}}, nil
		}
	}
	return nil, fmt.Errorf("unknown or incomplete tag %.80q", tag)
}

func isNoKey(step any) bool {
	_, isKey := step.(string)
	return !isKey
}

// link replaces each reference in the tree with the container that it names.
func link(root any) error {
	if _, ok := root.(reference); ok {
		return errors.New("a reference to nothing")
	}
	var slots []*any
	findReferences(root, &slots)
	finder := finder{children: map[any]map[string]any{}}
	for _, slot := range slots {
		path := (*slot).(reference).path
		if *slot = finder.follow(root, path); !isContainer(*slot) {
			return fmt.Errorf("a reference to %s, which is not a container", Format(&Array{Items: path}, 200))
		}
	}
	return nil
}

func findReferences(v any, slots *[]*any) {
	var lists [2][]any
	if pairs, ok := v.(*Map); ok {
		lists = [2][]any{pairs.Keys, pairs.Values}
	} else {
		lists[0] = itemsOf(v)
	}
	for _, items := range lists {
		for i, item := range items {
			if _, ok := item.(reference); ok {
				*slots = append(*slots, &items[i])
			} else {
				findReferences(item, slots)
			}
		}
	}
}

// finder follows many paths in time that does not depend on the width of the containers.
type finder struct{ children map[any]map[string]any }

func (f finder) follow(v any, path []any) any {
	for _, step := range path {
		if !isContainer(v) {
			return nil
		}
		children, ok := f.children[v]
		if !ok {
			children = map[string]any{}
			for key, item := range entries(v) {
				if isContainer(item) {
					children[key] = item
				}
			}
			f.children[v] = children
		}
		key, _ := step.(string)
		v = children[key]
	}
	return v
}
