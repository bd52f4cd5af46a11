package learn

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/framestep/internal/game/controls"
)

// The keys by what games tend to use them for.
var (
	startKeys    = []string{"Space", "Enter"}
	arrowKeys    = []string{"ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"}
	letterArrows = []string{"KeyA", "KeyD", "KeyW", "KeyS"}
	// leavingKeys pause, restart or quit a game more often than they play it.
	leavingKeys = []string{"Escape", "KeyP", "KeyQ", "KeyR", "Backspace"}
	otherKeys   = slices.Concat(
		named("Key", "ZXCEFJKLVBGHIMNOTUY"), named("Digit", "1234567890"),
		[]string{"ShiftLeft", "ControlLeft", "Minus", "Equal", "Comma", "Period", "Slash", "BracketLeft", "BracketRight", "Delete"},
	)
	padButtons = []string{"PadA", "PadStart", "PadB", "PadX", "PadY", "PadLeft", "PadRight", "PadUp", "PadDown", "PadLB", "PadRB"}
)

func named(prefix, characters string) (codes []string) {
	for _, character := range characters {
		codes = append(codes, prefix+string(character))
	}
	return codes
}

// keysByWord gives a key by each word that code may name it with, in lower case.
var keysByWord = func() map[string]string {
	words := map[string]string{"spacebar": "Space", "return": "Enter", "esc": "Escape", "ctrl": "ControlLeft"}
	for _, code := range slices.Backward(slices.Sorted(maps.Keys(controls.Keys))) {
		if key := controls.Keys[code]; key.Location != controls.Numpad {
			for _, word := range []string{code, key.Name, strings.TrimPrefix(code, "Arrow")} {
				words[strings.ToLower(word)] = code
			}
			if key.KeyCode > 9 {
				words[strconv.Itoa(key.KeyCode)] = code
			}
		}
	}
	return words
}()

// keysNamed gives the keys that words name.
func keysNamed(words []string) (codes []string) {
	for _, word := range words {
		if code, isKey := keysByWord[strings.ToLower(word)]; isKey {
			codes = including(codes, code)
		}
	}
	return codes
}

// prompt finds the key in "Press F to start", "[E] open" and "X: fire".
var prompt = regexp.MustCompile(`(?i:press|hit|hold|push)(?: the)?\W+(\w+)|[\[(<'"](\w)[\])>'"]|\b([A-Z])(?: ?[:=] | - | to )`)

// keysPrompted gives the keys that a text on screen asks for.
func keysPrompted(text string) (codes []string) {
	for _, match := range prompt.FindAllStringSubmatch(text, -1) {
		codes = append(codes, keysNamed(match[1:])...)
	}
	return codes
}

func including(list []string, items ...string) []string {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

func without(list []string, others ...[]string) []string {
	all := slices.Concat(others...)
	return slices.DeleteFunc(slices.Clone(list), func(item string) bool { return slices.Contains(all, item) })
}
