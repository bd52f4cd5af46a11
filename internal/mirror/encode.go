package mirror

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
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
	e := encoder{budget: budget, homes: map[identity]*node{}}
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
	kind    reflect.Type
	length  int
}

// identify gives false for a container that holds nothing, as those may all share one address.
func identify(v reflect.Value) (identity, bool) {
	if v.Kind() == reflect.Map || v.Kind() == reflect.Slice {
		return identity{v.UnsafePointer(), v.Type(), v.Len()}, v.Len() > 0
	}
	return identity{v.Addr().UnsafePointer(), v.Type(), 0}, v.Type().Size() > 0
}

// node is a container. Its text has gaps for the containers in it.
type node struct {
	container reflect.Value
	parent    *node
	key       string
	depth     int
	at        int // where it goes in its parent's text
	text      []byte
	children  []*node
}

// encoder goes breadth first, so that each container is written where it is nearest to the root.
type encoder struct {
	budget int
	queue  []*node
	homes  map[identity]*node
}

func (e *encoder) run(root reflect.Value) ([]byte, error) {
	top := &node{depth: -1}
	e.add(top, "", root)
	for i := 0; i < len(e.queue) && e.budget >= 0; i++ {
		if e.queue[i].depth > value.MostDepth {
			return nil, errTooDeep
		}
		e.expand(e.queue[i])
	}
	if e.budget < 0 {
		return nil, errOverBudget
	}
	return top.join(nil), nil
}

var brackets = [...][2]string{list: {"[", "]"}, object: {"{", "}"}, pairs: {`{"$":"map","v":[`, "]}"}}

func (e *encoder) expand(n *node) {
	form := shapeOf(n.container)
	if n.container.Kind() != reflect.Struct && n.container.Len() > e.budget {
		e.budget = -1
		return
	}
	n.text = append(make([]byte, 0, 64), brackets[form][0]...)
	for key, part := range parts(n.container) {
		if len(n.text) > len(brackets[form][0]) || len(n.children) > 0 {
			n.text = append(n.text, ',')
		}
		if form == object {
			label := key
			if strings.HasPrefix(key, "$") {
				label = "$" + key
			}
			n.text = append(quote(n.text, label), ':')
			e.budget -= len(key) / value.BytesPerValue
		}
		if e.add(n, key, resolve(part)); e.budget < 0 {
			return
		}
	}
	n.text = append(n.text, brackets[form][1]...)
}

func (e *encoder) add(parent *node, key string, v reflect.Value) {
	e.budget--
	if shapeOf(v) == scalar {
		if v.Kind() == reflect.String {
			e.budget -= v.Len() / value.BytesPerValue
		}
		if e.budget >= 0 {
			parent.text = appendScalar(parent.text, v)
		}
		return
	}
	id, isKnowable := identify(v)
	if home := e.homes[id]; home != nil && isKnowable {
		e.budget -= home.depth / 4
		parent.text = append(home.appendPath(append(parent.text, `{"$":"ref","v":[`...)), "]}"...)
		return
	}
	n := &node{container: v, parent: parent, key: key, depth: parent.depth + 1, at: len(parent.text)}
	e.homes[id], e.queue, parent.children = n, append(e.queue, n), append(parent.children, n)
}

func (n *node) appendPath(text []byte) []byte {
	if n.depth == 0 {
		return text
	}
	if text = n.parent.appendPath(text); n.depth > 1 {
		text = append(text, ',')
	}
	return quote(text, n.key)
}

func (n *node) join(text []byte) []byte {
	written := 0
	for _, child := range n.children {
		text, written = child.join(append(text, n.text[written:child.at]...)), child.at
	}
	return append(text, n.text[written:]...)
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
	if number, ok := shown.(float64); ok && !math.IsNaN(number-number) && (number != 0 || !math.Signbit(number)) {
		if v.Kind() == reflect.Float32 {
			return jsontext.AppendFloat(text, number, 32)
		}
		return jsontext.AppendFloat(text, number, 64)
	}
	encoded, _ := value.Encode(shown) // every scalar has an encoding
	return append(text, encoded...)
}
