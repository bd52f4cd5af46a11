package value

import (
	"math"
	"math/big"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"
)

// generate draws a value whose containers may be shared, and may contain themselves.
func generate(t *rapid.T, made *[]any, depth int) any {
	children := func() []any {
		items := make([]any, rapid.IntRange(0, 2).Draw(t, "pairs")*2)
		for i := range items {
			items[i] = generate(t, made, depth-1)
		}
		return items
	}
	switch kind := rapid.IntRange(0, min(3+depth*2, 7)).Draw(t, "kind"); {
	case kind == 0:
		return rapid.SampledFrom([]any{nil, true, false, Undefined{}, math.NaN(), math.Inf(-1), math.Copysign(0, -1), big.NewInt(math.MinInt64)}).Draw(t, "odd")
	case kind == 1:
		return rapid.Float64().Draw(t, "number")
	case kind == 2 && len(*made) > 0:
		return (*made)[rapid.IntRange(0, len(*made)-1).Draw(t, "shared")]
	case kind <= 3:
		return rapid.String().Draw(t, "text")
	case kind == 4:
		array := &Array{}
		*made = append(*made, array)
		array.Items = children()
		return array
	case kind == 5:
		object := &Object{}
		*made = append(*made, object)
		for _, key := range rapid.SliceOfNDistinct(rapid.SampledFrom([]string{"", "$", "$$", "v", "0", "é"}), 0, 4, rapid.ID).Draw(t, "keys") {
			object.Set(key, generate(t, made, depth-1))
		}
		return object
	case kind == 6:
		return &Set{Items: children()}
	default:
		items := children()
		return &Map{Keys: items[:len(items)/2], Values: items[len(items)/2:]}
	}
}

func TestEncodingLosesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		original := generate(t, new([]any), 4)
		text, err := Encode(original)
		if err != nil {
			t.Fatal(err)
		}
		decoded, err := Decode(text)
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		again, _ := Encode(decoded)
		if string(again) != string(text) || Hash(decoded) != Hash(original) || Format(decoded, 5000) != Format(original, 5000) {
			t.Fatalf("%s came back as %s", text, again)
		}
	})
}

func mustDecode(t *testing.T, text string) any {
	t.Helper()
	decoded, err := Decode([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return decoded
}

func TestHash(t *testing.T) {
	for _, tc := range []struct {
		a, b  string
		equal bool
	}{
		{`{"a":1,"b":2}`, `{"b":2,"a":1}`, true},
		{`[[1],[1]]`, `[[1],{"$":"ref","v":["0"]}]`, true},
		{`[{"$":"ref","v":["1"]},[1]]`, `[[1],{"$":"ref","v":["0"]}]`, true},
		{`1.0`, `1`, true},
		{`[1,2]`, `[2,1]`, false},
		{`[[1],2]`, `[[1,2]]`, false},
		{`["a","b"]`, `["ab",""]`, false},
		{`0`, `{"$":"-0"}`, false},
		{`1`, `{"$":"int","v":"1"}`, false},
		{`null`, `{"$":"undefined"}`, false},
		{`[1]`, `{"$":"set","v":[1]}`, false},
		{`[[{"$":"ref","v":[]}]]`, `[[{"$":"ref","v":["0"]}]]`, false},
	} {
		if got := Hash(mustDecode(t, tc.a)) == Hash(mustDecode(t, tc.b)); got != tc.equal {
			t.Errorf("%s and %s hash alike: %v, want %v", tc.a, tc.b, got, tc.equal)
		}
	}
}

func TestMalformedValuesAreRefused(t *testing.T) {
	for _, text := range []string{
		``, `[1,`, `{"$":"what"}`, `{"$":"int","v":"x"}`, `{"$":"map","v":[1]}`, `{"$":"ref","v":[]}`,
		`[{"$":"ref","v":["5"]}]`, `[1,{"$":"ref","v":["0"]}]`, `[{"$":"ref","v":["0"]}]`,
	} {
		if decoded, err := Decode([]byte(text)); err == nil {
			t.Errorf("%s was read as %v", text, decoded)
		}
	}
}

func TestUnpack(t *testing.T) {
	var got struct {
		VZ    float64
		Lives int8 `json:"hp"`
		Name  *string
		Tags  []string
		Any   any
	}
	err := Unpack(mustDecode(t, `{"vz":{"$":"NaN"},"hp":{"$":"-0"},"name":null,"tags":{"$":"set","v":["a"]},"any":{"k":[1]},"more":1}`), &got)
	if err != nil || !math.IsNaN(got.VZ) || got.Name != nil || !slices.Equal(got.Tags, []string{"a"}) || got.Any.(map[string]any)["k"].([]any)[0] != 1.0 {
		t.Errorf("got %+v, %v", got, err)
	}
	const want = "value.hp is 1.5, which does not fit int8"
	if err := Unpack(mustDecode(t, `{"hp":1.5}`), &got); err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

// countingList is a source whose state is the numbers up to its length.
type countingList struct{ length, reads int }

func (c *countingList) Read(path []string, budget int) (any, error) {
	c.reads++
	if len(path) == 1 {
		return strconv.ParseFloat(path[0], 64)
	}
	if budget < c.length {
		return &Lazy{IsArray: true, Length: c.length}, nil
	}
	list := &Array{}
	for i := range c.length {
		list.Items = append(list.Items, float64(i))
	}
	return list, nil
}

func TestALoopOverALargeArrayTakesFewReads(t *testing.T) {
	source := &countingList{length: 50_000}
	list, _ := Fetch(source, nil, PartBudget)
	for i := range source.length {
		if item, err := Child(list, strconv.Itoa(i)); err != nil || item != float64(i) {
			t.Fatalf("item %d is %v, %v", i, item, err)
		}
	}
	if source.reads > source.length/200 {
		t.Errorf("%d reads for %d items", source.reads, source.length)
	}
}

// Users keep hashes in their play files.
func TestAHashNeverChanges(t *testing.T) {
	const text = `{"b":[{"y":1.5,"x":true},{"y":"a","x":null},{"x":[],"z":{}}],"a":{"$":"ref","v":["b","0"]},"self":{"$":"ref","v":[]},` +
		`"$$":{"$":"map","v":[{"$":"int","v":"7"},{"$":"set","v":[{"$":"-0"},{"$":"NaN"},{"$":"undefined"}]}]}}`
	if got, want := Hash(mustDecode(t, text)), "6b8aad2aab29ad21"; got != want {
		t.Errorf("the hash is %s, want %s", got, want)
	}
}

func TestDecodedObjectsGrowApart(t *testing.T) {
	items := mustDecode(t, `[{"a":1,"b":2,"c":3},{"a":4,"b":5,"c":6}]`).(*Array).Items
	items[0].(*Object).Set("d", 7.0)
	items[1].(*Object).Set("e", 8.0)
	if got, want := Format(&Array{Items: items}, 100), "[{a: 1, b: 2, c: 3, d: 7}, {a: 4, b: 5, c: 6, e: 8}]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
