package value

import "slices"

// Budgets are counted in values: each scalar and each container is one.
const (
	// PartBudget is the size up to which a part costs about as much to send as one more round trip.
	PartBudget = 500
	// Limit is the size of the largest value that can be read in one piece.
	Limit = 1 << 21
	// BytesPerValue is how much of a string or a key counts as one more value.
	BytesPerValue = 16
)

// firstBulkRead is how many parts are fetched one by one before trying for all of them at once.
const firstBulkRead = 8

// Source reads parts of one state. It gives a *Lazy for an array or object that is over budget,
// unless the budget is Limit: that is an error.
type Source interface {
	Read(path []string, budget int) (any, error)
}

// Lazy is an array or object too large to have been sent. Its parts are fetched when asked for.
type Lazy struct {
	IsArray bool
	Length  int // of an array
	// IsIndivisible is for a text, a map or a set that is past Limit. It has no parts to read.
	IsIndivisible bool

	source   Source
	path     []string
	parts    map[string]any
	whole    any
	nextBulk int
}

// nowhere is the source of a Lazy that Fetch has not made.
type nowhere struct{}

func (nowhere) Read([]string, int) (any, error) { return nil, ErrTooMany }

// Fetch reads the part at path from source.
func Fetch(source Source, path []string, budget int) (any, error) {
	part, err := source.Read(path, budget)
	if lazy, ok := part.(*Lazy); ok {
		part = &Lazy{
			IsArray: lazy.IsArray, Length: lazy.Length,
			source: source, path: path, parts: map[string]any{}, nextBulk: firstBulkRead,
		}
	}
	return part, err
}

// Get gives the part under a name or a decimal index, or Undefined. The same key gives the same part.
func (l *Lazy) Get(key string) (any, error) {
	if part, ok := l.parts[key]; ok {
		return part, nil
	}
	if l.whole == nil && len(l.parts) == l.nextBulk {
		// A loop over the parts must not cost a round trip each.
		if err := l.fetchAll(min(l.nextBulk*PartBudget, Limit-1)); err != nil {
			return nil, err
		}
		l.nextBulk *= 4
		return l.Get(key)
	}
	if l.IsArray && l.whole != nil {
		return Child(l.whole, key)
	}
	if l.whole != nil {
		return Undefined{}, nil
	}
	part, err := Fetch(l.source, append(slices.Clip(l.path), key), PartBudget)
	if err == nil {
		l.parts[key] = part
	}
	return part, err
}

// Whole gives all of it, as an *Array or *Object with no Lazy inside.
func (l *Lazy) Whole() (any, error) {
	if l.whole == nil {
		if err := l.fetchAll(Limit); err != nil {
			return nil, err
		}
	}
	return l.whole, nil
}

func (l *Lazy) fetchAll(budget int) error {
	whole, err := l.source.Read(l.path, budget)
	if _, tooLarge := whole.(*Lazy); err != nil || tooLarge {
		return err
	}
	l.whole = whole
	if !l.IsArray {
		for key, part := range entries(whole) {
			if _, ok := l.parts[key]; !ok {
				l.parts[key] = part
			}
		}
	}
	return nil
}
