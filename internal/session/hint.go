package session

import (
	"regexp"
	"strings"

	"example.com/framestep/internal/suggest"
	"example.com/framestep/internal/value"
)

var statePath = regexp.MustCompile(`\bgame\.state((?:\.[\w$]+|\[\d+\])+)(\(?)`)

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
