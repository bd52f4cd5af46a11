package mirror_test

import (
	"image/color"
	"math/big"
	"reflect"
	"testing"
	"time"

	"example.com/framestep/internal/goagent/mirror"
	"example.com/framestep/internal/value"
)

type anyArgument struct {
	Small  int8
	Large  uint64
	Number float32
	Point  [3]float64
	Names  map[string][]string
	Counts map[int]*bool
	Color  color.NRGBA
	Big    *big.Int
	When   time.Time
	Free   any
	Next   *anyArgument
	More   []anyArgument
}

// FuzzDecode requires that any argument is refused, or gives a Go value that can be sent back.
func FuzzDecode(f *testing.F) {
	for _, seed := range []string{
		`{"small":-128,"large":{"$":"int","v":"18446744073709551615"},"number":{"$":"NaN"},"point":{"x":1,"y":2,"z":3}}`,
		`{"names":{"a":["b"]},"counts":{"$":"map","v":[1,true]},"color":"#102030","big":7,"when":"2025-01-01T00:00:00Z"}`,
		`{"next":{"$":"ref","v":[]}}`, `{"more":[{"$":"ref","v":[]}],"free":{"$":"ref","v":["more"]}}`, `{"free":{"$":"set","v":[[]]}}`, `{"$":"large"}`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		decoded, err := mirror.Decode(text, reflect.TypeFor[anyArgument]())
		if err != nil {
			return
		}
		if encoded, err := mirror.Encode(decoded.Interface(), nil, value.Limit); err == nil {
			if _, err := value.Decode(encoded); err != nil {
				t.Errorf("it is sent back as %s: %v", encoded, err)
			}
		}
	})
}
