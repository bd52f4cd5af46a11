package journal

import (
	"fmt"
	"reflect"

	"example.com/framestep/internal/value"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Stored is an entry in a form that JSON holds.
type Stored struct {
	Method string           `json:"method"`
	Args   []jsontext.Value `json:"args,omitempty"`
	Tick   int              `json:"tick"`
	Failed bool             `json:"failed,omitzero"`
}

// IsStep tells whether the call is a step.
func (s Stored) IsStep() bool { return s.Method == stepMethod }

// Store gives the calls without their lines.
func (j Journal) Store() ([]Stored, error) {
	all := make([]Stored, len(j))
	for i, entry := range j {
		all[i] = Stored{Method: entry.Method, Tick: entry.Tick, Failed: entry.Failed}
		for _, arg := range entry.Args {
			text, err := value.Encode(arg)
			if err != nil {
				return nil, err
			}
			all[i].Args = append(all[i].Args, text)
		}
	}
	return all, nil
}

// Restore is the reverse of Store. The methods are those of Game.
func Restore[Game any](all []Stored) (restored Journal, err error) {
	for _, stored := range all {
		method, found := reflect.TypeFor[Game]().MethodByName(stored.Method)
		if !found || method.Type.NumOut() == 0 { // Replay reads its last result
			return nil, fmt.Errorf("a game has no call %q", stored.Method)
		}
		entry := Entry{Method: stored.Method, Tick: stored.Tick, Failed: stored.Failed}
		if entry.Args, err = restoreArgs(stored.Args, method.Type); err != nil {
			return nil, fmt.Errorf("%s: %w", stored.Method, err)
		}
		restored.Note(entry)
	}
	return restored, nil
}

func restoreArgs(texts []jsontext.Value, method reflect.Type) (args []any, err error) {
	var kinds []reflect.Type
	for i := 1; i < method.NumIn(); i++ {
		kinds = append(kinds, method.In(i))
	}
	if method.IsVariadic() {
		rest := kinds[len(kinds)-1].Elem()
		for kinds = kinds[:len(kinds)-1]; len(kinds) < len(texts); {
			kinds = append(kinds, rest)
		}
	}
	if len(kinds) != len(texts) {
		return nil, fmt.Errorf("it takes %d arguments, not %d", len(kinds), len(texts))
	}
	args = make([]any, len(texts))
	for i, text := range texts {
		if args[i], err = restoreArg(text, kinds[i]); err != nil {
			return nil, err
		}
	}
	return args, nil
}

func restoreArg(text jsontext.Value, kind reflect.Type) (any, error) {
	if kind.Kind() == reflect.Interface {
		return value.Decode(text)
	}
	slot := reflect.New(kind)
	if json.Unmarshal(text, slot.Interface()) == nil {
		return slot.Elem().Interface(), nil
	}
	plain, err := value.Decode(text) // such as a −0, which has a tag
	if err == nil {
		err = value.Unpack(plain, slot.Interface())
	}
	return slot.Elem().Interface(), err
}
