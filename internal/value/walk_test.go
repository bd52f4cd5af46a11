package value

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

func TestFirstDifference(t *testing.T) {
	for _, tc := range []struct{ left, right, want string }{
		{`{"a":1,"b":[1,2]}`, `{"b":[1,2],"a":1}`, ""},
		{`{"a":{"$":"NaN"}}`, `{"a":{"$":"NaN"}}`, ""},
		{`{"a":[{"x":1},{"x":2}],"b":1}`, `{"a":[{"x":1},{"x":3}],"b":2}`, "a[1].x 2 3"},
		{`{"a":[1]}`, `{"a":[1,5]}`, "a[1] undefined 5"},
		{`{"a":0}`, `{"a":{"$":"-0"}}`, "a 0 -0"},
		{`{"a":[]}`, `{"a":{}}`, "a [] {}"},
		{`{"me":{"$":"ref","v":[]},"n":1}`, `{"me":{"$":"ref","v":[]},"n":"1"}`, `n 1 "1"`},
	} {
		left, _ := Decode([]byte(tc.left))
		right, _ := Decode([]byte(tc.right))
		got := ""
		if found := FirstDifference(left, right); found != nil {
			got = fmt.Sprint(FormatPath(found.Path), " ", Format(found.Left, 20), " ", Format(found.Right, 20))
		}
		if got != tc.want {
			t.Errorf("%s and %s differ at %q, want %q", tc.left, tc.right, got, tc.want)
		}
	}
}

func TestValuesDifferIfTheirHashesDo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var anyValue func(depth int) any
	anyValue = func(depth int) any {
		items := make([]any, random.IntN(depth+1))
		for i := range items {
			items[i] = anyValue(depth - 1)
		}
		keys := [][]string{{"a", "b"}, {"b", "a"}}[random.IntN(2)][:len(items)]
		return []any{1.0, "1", nil, Undefined{}, &Array{items}, &Set{items}, &Object{keys, items}}[random.IntN(7)]
	}
	for range 20_000 {
		left, right := anyValue(2), anyValue(2)
		if differs := FirstDifference(left, right) != nil; differs != (Hash(left) != Hash(right)) {
			t.Fatalf("%s and %s: a difference is found: %v", Format(left, 99), Format(right, 99), differs)
		}
	}
}
