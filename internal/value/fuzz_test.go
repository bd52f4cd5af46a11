package value

import (
	"strings"
	"testing"
)

// FuzzDecode requires that whatever is read can be shown, hashed and written, and then reads the same.
func FuzzDecode(f *testing.F) {
	for _, seed := range []string{
		`{"a":[1,-0.5e3,true,null,"\ud800é"],"$$b":{"$":"NaN"}}`, `{"$":"int","v":"-9223372036854775809"}`, `{"$":"bits","v":"4591870180066957722"}`,
		`[{"$":"map","v":[[],{"$":"ref","v":["0","0"]}]},{"$":"set","v":[{"$":"ref","v":[]}]}]`, `[{"$":"ref","v":["1"]},[{"$":"ref","v":["0"]}]]`,
		`{"$":"large","v":5}`, `{"$":"large","v":-1}`, `[{"$":"large"}]`, `{"$":"large","v":[{"$":"large"}]}`, `[{"$":"ref","v":[[{"$":"ref","v":[]}]]}]`,
		`{"a":[],"a":[{"$":"ref","v":["a"]}]}`, `1e999`, `{"$":"map","v":[1]}`, strings.Repeat("[", 50),
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		decoded, err := Decode(text)
		if lazy, isLarge := decoded.(*Lazy); isLarge && lazy.Length < 0 {
			t.Fatalf("an array has %d items", lazy.Length)
		} else if isLarge || err != nil {
			return
		}
		shown := Format(decoded, 200)
		encoded, err := Encode(decoded)
		if err != nil {
			t.Fatal(err)
		}
		again, err := Decode(encoded)
		if err != nil || strings.ToValidUTF8(string(text), "") == string(text) && Hash(again) != Hash(decoded) {
			t.Errorf("%s is written as %s, which reads as %s (%v)", shown, encoded, Format(again, 200), err)
		}
	})
}

func TestWhatIsTooLargeIsNotRead(t *testing.T) {
	for text, want := range map[string]string{
		`{"$":"int","v":"` + strings.Repeat("9", MostDigits+2) + `"}`: "over 100000 digits",
		strings.Repeat("[", 1e6): "depth",
	} {
		if _, err := Decode([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error for %.20s… is %.200v, want %q", text, err, want)
		}
	}
}
