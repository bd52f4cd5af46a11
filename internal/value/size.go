package value

import (
	"fmt"
	"math/big"
)

const (
	// MostDepth is how many levels a value may have.
	MostDepth = 1000
	// MostDigits is the length of the longest integer. Reading one takes time that grows faster than it does.
	MostDigits = 100_000
)

// ErrTooMany is the error for what holds more than Limit values.
var ErrTooMany = fmt.Errorf("it holds over %d values or %d MB", Limit, Limit*BytesPerValue>>20)

// CheckSize refuses values that together are past the limits of what a game is sent.
func CheckSize(values ...any) error {
	s := scale{room: Limit, seen: map[any]bool{}}
	for _, v := range values {
		if err := s.add(v, 0); err != nil {
			return err
		}
	}
	return nil
}

type scale struct {
	room int
	seen map[any]bool
}

func (s *scale) add(v any, depth int) error {
	s.room--
	switch v := v.(type) {
	case string:
		s.room -= len(v) / BytesPerValue
	case *big.Int:
		const bitsPerDigit = 3.33
		if s.room -= v.BitLen() / 8 / BytesPerValue; float64(v.BitLen()) > MostDigits*bitsPerDigit {
			return fmt.Errorf("it holds an integer of over %d digits", MostDigits)
		}
	case *Object:
		for i := 0; i < len(v.Keys) && !s.seen[v]; i++ {
			s.room -= len(v.Keys[i]) / BytesPerValue
		}
	}
	switch {
	case s.room < 0:
		return ErrTooMany
	case !isContainer(v) || s.seen[v]:
		return nil
	case depth > MostDepth:
		return fmt.Errorf("it is nested over %d levels deep", MostDepth)
	}
	s.seen[v] = true
	for _, item := range itemsOf(v) {
		if err := s.add(item, depth+1); err != nil {
			return err
		}
	}
	return nil
}
