package session

import (
	"regexp"
	"slices"
	"strings"

	"example.com/framestep/internal/suggest"
	"example.com/framestep/internal/value"
	"example.com/framestep/internal/verbs"
)

var statePath = regexp.MustCompile(`\bgame\.state((?:\.[\w$]+|\[\d+\])+)(\(?)`)

var unknownName = regexp.MustCompile(`^ReferenceError: ([\w$]+) is not defined`)

// hintAtVerb helps with a verb that lacks its game, and with a name that only the game has.
func hintAtVerb(c call, message string) {
	switch match := unknownName.FindStringSubmatch(message); {
	case match == nil:
	case slices.Contains(verbs.Builtin().Names(), match[1]):
		c.note("did you mean game.%s?", match[1])
	case slices.Contains([]string{"window", "document", "localStorage", "love"}, match[1]):
		c.note("this code runs outside the game. To run some inside it: game.eval(%q)", match[1]+"…")
	}
}

// hintAtState says what the state has in place of the first part that code names in vain.
func (s *session) hintAtState(c call, code string) {
	for _, match := range statePath.FindAllStringSubmatch(code, -1) {
		if !s.isOpen() {
			return
		}
		state, err := s.game.State()
		if err != nil {
			return
		}
		path := strings.FieldsFunc(match[1], func(letter rune) bool { return strings.ContainsRune(".[]", letter) })
		if match[2] != "" { // it ends in a method
			path = path[:len(path)-1]
		}
		for i, key := range path {
			if state.Get(key).Exists() {
				state = state.Get(key)
				continue
			}
			whole, _ := state.Whole() // a part that is too large to list gets no hint
			if object, isObject := whole.(*value.Object); isObject {
				c.note("game.%s has no %s. %s", value.FormatPath(append([]string{"state"}, path[:i]...)), key, suggest.Hint(key, object.Keys))
				return
			}
			break
		}
	}
}
