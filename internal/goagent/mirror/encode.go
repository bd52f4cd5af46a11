package mirror

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unsafe"

	"example.com/framestep/internal/value"
	"github.com/go-json-experiment/json/jsontext"
)

var (
	errOverBudget = errors.New("over budget")
	errTooDeep    = fmt.Errorf("the value is nested over %d levels deep. Give a flatter one, such as a slice for a linked list", value.MostDepth)
)

// Encode writes the part of root at path in the encoding of package value. A list or an object that
// holds more than budget values is written as "large"; anything else may take up to value.Limit.
//
// Fields take their json tag, else their [Name]; those tagged "-", functions and channels are left
// out. Maps are sorted by key. Vectors are {x, y, z}, colours #rrggbb, and a TextMarshaler its text.
func Encode(root any, path []string, budget int) (jsontext.Value, error) {
	part, found := partAt(resolve(reflect.ValueOf(root)), path)
	if !found {
		return value.Encode(value.Undefined{})
	}
	form := shapeOf(part)
	if form == scalar || form == pairs {
		budget = value.Limit
	}
	e := encoders.Get().(*encoder)
	defer e.retire()
	e.budget = budget
	text, err := e.run(part)
	switch {
	case !errors.Is(err, errOverBudget):
		return text, err
	case form == list:
		return fmt.Appendf(nil, `{"$":"large","v":%d}`, part.Len()), nil
	case form != object:
		return jsontext.Value(`{"$":"large","v":false}`), nil
	}
	return jsontext.Value(`{"$":"large"}`), nil
}

// EncodeEvent writes the data of an event. Data that is no object becomes the field "value".
func EncodeEvent(data any) (jsontext.Value, error) {
	if data == nil {
		return jsontext.Value("{}"), nil
	}
	text, err := Encode(data, nil, value.Limit)
	if err == nil && (text[0] != '{' || bytes.HasPrefix(text, []byte(`{"$":`))) {
		return Encode(struct{ Value any }{data}, nil, value.Limit)
	}
	return text, err
}

func partAt(part reflect.Value, path []string) (reflect.Value, bool) {
	for _, key := range path {
		if part = child(part, key); !part.IsValid() {
			return part, false
		}
		part = resolve(part)
	}
	return part, true
}

func child(v reflect.Value, key string) reflect.Value {
	switch form := shapeOf(v); {
	case form == list:
		if i, err := strconv.Atoi(key); err == nil && i >= 0 && i < v.Len() {
			return v.Index(i)
		}
	case form == object && v.Kind() == reflect.Map:
		return v.MapIndex(reflect.ValueOf(key).Convert(v.Type().Key()))
	case form != scalar:
		for name, part := range parts(v) {
			if name == key {
				return part
			}
		}
	}
	return reflect.Value{}
}

// identity tells one container in memory from another.
type identity struct {
	address unsafe.Pointer
	kind    *layout
	length  int
}

// identify gives false for a container that holds nothing, as those may all share one address.
func identify(v reflect.Value, kind *layout) (identity, bool) {
	if v.Kind() == reflect.Map || v.Kind() == reflect.Slice {
		return identity{v.UnsafePointer(), kind, v.Len()}, v.Len() > 0
	}
	return identity{unsafe.Pointer(v.UnsafeAddr()), kind, 0}, v.Type().Size() > 0
}

// step leads from a container to a part: a name, or with isIndex an index.
type step struct {
	name    string
	index   int
	isIndex bool
}

// node is a container. Its text has gaps for the containers in it.
type node struct {
	container reflect.Value
	layout    *layout
	step
	parent, depth int
	at            int // where it goes in its parent's text
	start, end    int // of its own text
	first, last   int // its children are the nodes from first up to last
}

// encoder goes breadth first, so that each container is written where it is nearest to the root.
type encoder struct {
	budget  int
	text    []byte // that of one node after another
	nodes   []node
	current int // the node that is being written
	homes   map[identity]int
}

// encoders keeps their buffers from one read to the next, which spares the game most of our garbage.
var encoders = sync.Pool{New: func() any { return new(encoder) }}

func (e *encoder) retire() {
	const mostNodes, mostText = 1 << 16, 8 << 20
	if cap(e.nodes) <= mostNodes && cap(e.text) <= mostText {
		clear(e.nodes)
		*e = encoder{text: e.text[:0], nodes: e.nodes[:0]}
		encoders.Put(e)
	}
}

func (e *encoder) run(root reflect.Value) ([]byte, error) {
	e.nodes, e.homes = append(e.nodes, node{depth: -1, first: 1}), map[identity]int{}
	e.add(step{}, root)
	for {
		e.nodes[e.current].end, e.nodes[e.current].last = len(e.text), len(e.nodes)
		switch e.current++; {
		case e.budget < 0:
			return nil, errOverBudget
		case e.current == len(e.nodes):
			return e.join(make([]byte, 0, len(e.text)), &e.nodes[0]), nil
		case e.nodes[e.current].depth > value.MostDepth:
			return nil, errTooDeep
		}
		next := &e.nodes[e.current]
		next.start, next.first = len(e.text), len(e.nodes)
		e.expand(next.container, next.layout)
	}
}

var brackets = [...][2]string{list: {"[", "]"}, object: {"{", "}"}, pairs: {`{"$":"map","v":[`, "]}"}}

func (e *encoder) expand(container reflect.Value, kind *layout) {
	if container.Kind() != reflect.Struct && container.Len() > e.budget {
		e.budget = -1
		return
	}
	e.text = append(e.text, brackets[kind.shape][0]...)
	start := len(e.text)
	switch {
	case container.Kind() == reflect.Struct:
		e.addFields(container, kind.fields)
	case kind.shape == list:
		e.addItems(container, kind.hasBasicItems)
	default:
		e.addEntries(container, kind.shape)
	}
	if len(e.text) > start {
		e.text = e.text[:len(e.text)-len(",")]
	}
	e.text = append(e.text, brackets[kind.shape][1]...)
}

// addFields, like addItems and addEntries, writes a comma after each part.
func (e *encoder) addFields(structure reflect.Value, fields []field) {
	for i := 0; i < len(fields) && e.budget >= 0; i++ {
		field := &fields[i]
		part := field.in(structure)
		if field.optional && part.IsZero() {
			continue
		}
		e.text = append(e.text, field.label...)
		e.budget -= len(field.name) / value.BytesPerValue
		e.addPart(step{name: field.name}, part, field.isBasic)
	}
}

func (e *encoder) addItems(items reflect.Value, areBasic bool) {
	const many = 64
	if !areBasic && items.Len() > many+2*len(e.nodes) { // make room once, and not step by step
		homes := make(map[identity]int, len(e.homes)+items.Len())
		maps.Copy(homes, e.homes)
		e.nodes, e.homes = slices.Grow(e.nodes, items.Len()), homes
	}
	for i := 0; i < items.Len() && e.budget >= 0; i++ {
		e.addPart(step{index: i, isIndex: true}, items.Index(i), areBasic)
	}
}

func (e *encoder) addEntries(container reflect.Value, form shape) {
	for key, part := range parts(container) {
		if form == object {
			e.text = appendLabel(e.text, key)
			e.budget -= len(key) / value.BytesPerValue
		}
		if e.addPart(step{name: key}, part, false); e.budget < 0 {
			return
		}
	}
}

func (e *encoder) addPart(at step, part reflect.Value, isBasic bool) {
	if part.Kind() == reflect.Interface && layoutOf(part.Elem()).isBasic { // resolve would copy it
		part, isBasic = part.Elem(), true
	}
	if isBasic {
		e.addScalar(part, appendBasic)
	} else {
		e.add(at, resolve(part))
	}
	e.text = append(e.text, ',')
}

func (e *encoder) addScalar(v reflect.Value, write func([]byte, reflect.Value) []byte) {
	if e.budget--; v.Kind() == reflect.String {
		e.budget -= v.Len() / value.BytesPerValue
	}
	if e.budget >= 0 {
		e.text = write(e.text, v)
	}
}

func (e *encoder) add(at step, v reflect.Value) {
	kind := layoutOf(v)
	switch {
	case kind.isBasic:
		e.addScalar(v, appendBasic)
		return
	case kind.shape == scalar:
		e.addScalar(v, appendScalar)
		return
	}
	e.budget--
	if id, isKnowable := identify(v, kind); isKnowable {
		if home, isKnown := e.homes[id]; isKnown {
			e.budget -= e.nodes[home].depth / 4
			e.text = append(e.appendPath(append(e.text, `{"$":"ref","v":[`...), &e.nodes[home]), "]}"...)
			return
		}
		e.homes[id] = len(e.nodes)
	}
	e.nodes = append(e.nodes, node{container: v, layout: kind, step: at, parent: e.current, depth: e.nodes[e.current].depth + 1, at: len(e.text)})
}

func (e *encoder) appendPath(text []byte, n *node) []byte {
	if n.depth == 0 {
		return text
	}
	if text = e.appendPath(text, &e.nodes[n.parent]); n.depth > 1 {
		text = append(text, ',')
	}
	if n.isIndex {
		return quote(text, strconv.Itoa(n.index))
	}
	return quote(text, n.name)
}

func (e *encoder) join(text []byte, n *node) []byte {
	written := n.start
	for i := n.first; i < n.last; i++ {
		child := &e.nodes[i]
		text, written = e.join(append(text, e.text[written:child.at]...), child), child.at
	}
	return append(text, e.text[written:n.end]...)
}

// appendLabel writes a key and its colon.
func appendLabel(text []byte, key string) []byte {
	if strings.HasPrefix(key, "$") {
		key = "$" + key
	}
	return append(quote(text, key), ':')
}

// appendBasic is appendScalar for a value whose type is shown as what it is.
func appendBasic(text []byte, v reflect.Value) []byte {
	switch {
	case v.Kind() == reflect.Float64 && isOrdinary(v.Float()):
		if whole := int64(v.Float()); math.Abs(v.Float()) <= largestExact && float64(whole) == v.Float() {
			return strconv.AppendInt(text, whole, 10)
		}
		return jsontext.AppendFloat(text, v.Float(), 64)
	case v.CanInt() && v.Int() >= -largestExact && v.Int() <= largestExact:
		return strconv.AppendInt(text, v.Int(), 10)
	case v.CanUint() && v.Uint() <= largestExact:
		return strconv.AppendUint(text, v.Uint(), 10)
	case v.Kind() == reflect.String:
		return quote(text, v.String())
	case v.Kind() == reflect.Bool:
		return strconv.AppendBool(text, v.Bool())
	}
	return appendScalar(text, v)
}

// isOrdinary tells whether JSON has that number.
func isOrdinary(number float64) bool {
	return !math.IsNaN(number-number) && (number != 0 || !math.Signbit(number))
}

// quote writes bytes that are not UTF-8 as U+FFFD.
func quote(text []byte, words string) []byte {
	text, _ = jsontext.AppendQuote(text, words)
	return text
}

func appendScalar(text []byte, v reflect.Value) []byte {
	shown := plain(v)
	switch shown := shown.(type) {
	case string:
		return quote(text, shown)
	case bool:
		return strconv.AppendBool(text, shown)
	}
	if number, ok := shown.(float64); ok && isOrdinary(number) {
		if v.Kind() == reflect.Float32 {
			return jsontext.AppendFloat(text, number, 32)
		}
		return jsontext.AppendFloat(text, number, 64)
	}
	encoded, _ := value.Encode(shown) // every scalar has an encoding
	return append(text, encoded...)
}
