package mirror_test

import (
	"image/color"
	"math"
	"math/big"
	"reflect"
	"strings"
	"testing"
	"time"

	"example.com/framestep/internal/goagent/mirror"
	"example.com/framestep/internal/value"
	"github.com/go-gl/mathgl/mgl64"
)

func encode(t *testing.T, root any, budget int, path ...string) string {
	t.Helper()
	text, err := mirror.Encode(root, path, budget)
	if err == nil {
		_, err = value.Decode(text)
	}
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestName(t *testing.T) {
	for name, want := range map[string]string{"VZ": "vz", "X": "x", "SetBall": "setBall", "URLPath": "urlPath", "IDs": "ids", "P95Ms": "p95Ms", "HP2": "hp2", "x": "x", "Ärger": "ärger"} {
		if got := mirror.Name(name); got != want {
			t.Errorf("%s is %s, want %s", name, got, want)
		}
	}
}

type base struct{ ID, id int }

type dated struct {
	time.Time
	X int
}

type node struct {
	Name string
	Next *node
}

func TestEncode(t *testing.T) {
	ring := &node{Name: "a"}
	ring.Next = &node{"b", ring}
	loop := []any{nil}
	loop[0] = loop
	var itself any
	itself = &itself
	shared := &node{Name: "s"}
	for _, tc := range []struct {
		root any
		want string
	}{
		{struct {
			base
			VZ     float32
			Tagged bool `json:"on"`
			Pose   int  `json:"-"`
			Spare  int  `json:",omitzero"`
			Call   func()
			secret map[string]time.Duration
		}{base{1, 2}, 0.1, true, 9, 0, nil, map[string]time.Duration{"$b": 2, "a": 1}}, `{"id":1,"id_":2,"vz":0.1,"on":true,"secret":{"$$b":2,"a":1}}`},
		{[]float64{math.NaN(), math.Inf(-1), math.Copysign(0, -1), 0, 1e21}, `[{"$":"NaN"},{"$":"-Infinity"},{"$":"-0"},0,1e+21]`},
		{[]any{1<<53 - 1, int64(-1 << 53), uint64(math.MaxUint64), big.NewInt(3)},
			`[9007199254740991,{"$":"int","v":"-9007199254740992"},{"$":"int","v":"18446744073709551615"},{"$":"int","v":"3"}]`},
		{[]any{[]int(nil), []int(nil), map[string]int(nil), (*node)(nil), nil, itself}, `[[],[],{},null,null,null]`},
		{[]any{mgl64.Vec3{1, 2, 3}, color.NRGBA{1, 2, 255, 255}, color.NRGBA{A: 16}}, `[{"x":1,"y":2,"z":3},"#0102ff","#00000010"]`},
		{struct{ at time.Time }{time.Unix(0, 0).UTC()}, `{"at":"1970-01-01T00:00:00Z"}`},
		{dated{time.Unix(0, 0).UTC(), 1}, `{"time":"1970-01-01T00:00:00Z","x":1}`},
		{map[int]string{10: "b", -2: "c", 9: "a"}, `{"$":"map","v":[-2,"c",9,"a",10,"b"]}`},
		{map[*node]int{{Name: "b"}: 1, {Name: "a"}: 3, {Name: "a"}: 2},
			`{"$":"map","v":[{"name":"a","next":null},2,{"name":"a","next":null},3,{"name":"b","next":null},1]}`},
		{ring, `{"name":"a","next":{"name":"b","next":{"$":"ref","v":[]}}}`},
		{loop, `[{"$":"ref","v":[]}]`},
		{[]any{[]any{[]any{shared}}, []any{shared}}, `[[[{"$":"ref","v":["1","0"]}]],[{"name":"s","next":null}]]`},
	} {
		for range 20 { // Go's own order of a map differs from one time to the next
			if got := encode(t, tc.root, value.Limit); got != tc.want {
				t.Fatalf("got  %s\nwant %s", got, tc.want)
			}
		}
	}
}

func TestPathsAndBudgets(t *testing.T) {
	root := struct {
		Cells []mgl64.Vec2
		Names map[string]string
		Ranks map[int]bool
	}{[]mgl64.Vec2{{1, 2}, {3, 4}}, map[string]string{"a": strings.Repeat("x", 32)}, map[int]bool{1: true}}
	for _, tc := range []struct {
		path   string
		budget int
		want   string
	}{
		{"", 5, `{"$":"large"}`},
		{"cells", 6, `{"$":"large","v":2}`},
		{"cells", 7, `[{"x":1,"y":2},{"x":3,"y":4}]`},
		{"cells 1 y", 1, `4`},
		{"names", 3, `{"$":"large"}`},
		{"names a", 1, `"` + strings.Repeat("x", 32) + `"`},
		{"ranks", 1, `{"$":"map","v":[1,true]}`},
		{"cells 2", 9, `{"$":"undefined"}`},
		{"names b", 9, `{"$":"undefined"}`},
		{"cells 0 x deeper", 9, `{"$":"undefined"}`},
	} {
		if got := encode(t, root, tc.budget, strings.Fields(tc.path)...); got != tc.want {
			t.Errorf("%q within %d is %s, want %s", tc.path, tc.budget, got, tc.want)
		}
	}
}

func TestALongChainIsRefused(t *testing.T) {
	var chain *node
	for range 2000 {
		chain = &node{Next: chain}
	}
	if _, err := mirror.Encode(chain, nil, value.Limit); err == nil || !strings.Contains(err.Error(), "nested over 1000 levels") {
		t.Errorf("got %v", err)
	}
}

func TestDecode(t *testing.T) {
	for text, want := range map[string]any{
		`{"z":3,"x":1,"y":2}`: mgl64.Vec3{1, 2, 3}, `[{"y":2,"x":1}]`: []mgl64.Vec2{{1, 2}}, `"#0102ff"`: color.NRGBA{1, 2, 255, 255},
		`null`: (*int)(nil), `4`: new(4), `{"name":"a"}`: node{Name: "a"}, `"1970-01-01T00:00:00Z"`: time.Unix(0, 0).UTC(),
		`{"$":"int","v":"9007199254740993"}`: int64(1<<53 + 1), `{"NAME":"a"}`: node{Name: "a"},
		`{"a":[{"id":1,"id_":2}]}`: map[string][]*base{"a": {{1, 2}}}, `{"a":{"id_":2}}`: map[string]base{"a": {0, 2}},
	} {
		if got, err := mirror.Decode([]byte(text), reflect.TypeOf(want)); err != nil || !reflect.DeepEqual(got.Interface(), want) {
			t.Errorf("%s gives %v, %v", text, got, err)
		}
	}
	for _, tc := range []struct {
		text string
		into any
		want string
	}{
		{`1.5`, 0, "1.5 does not fit integer"},
		{`null`, 0.0, "null does not fit number"},
		{`"1"`, []bool{}, `"1" does not fit boolean[]`},
		{`"red"`, color.NRGBA{}, "\"red\" does not fit `#${string}`"},
		{`{"a":1,"b":2}`, mgl64.Vec2{}, "does not fit {x: number, y: number}"},
		{`{"naem":"a"}`, node{}, `there is no field "naem", only name, next`},
		{`[{"next":{"height":5}}]`, []*node{}, `there is no field "height", only name, next`},
		{`{"id_":"a"}`, base{}, `"a" does not fit integer`},
		{`7`, base{}, "7 does not fit {id?: integer, id_?: integer}"},
	} {
		if _, err := mirror.Decode([]byte(tc.text), reflect.TypeOf(tc.into)); err == nil || !strings.HasSuffix(err.Error(), tc.want) {
			t.Errorf("%s gives %v, want %s", tc.text, err, tc.want)
		}
	}
}

func BenchmarkTenThousandEntities(b *testing.B) {
	entities := make([]struct {
		Name               string
		Position, Velocity mgl64.Vec3
		Alive              bool
	}, 10_000)
	for i := range entities {
		entities[i].Position = mgl64.Vec3{float64(i) / 7, 1, 2}
	}
	for b.Loop() {
		if _, err := mirror.Encode(entities, nil, value.Limit); err != nil {
			b.Fatal(err)
		}
	}
}
