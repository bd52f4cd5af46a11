package controls

import (
	"strconv"
	"strings"
)

// Key is a key of the US layout, as a KeyboardEvent describes it.
type Key struct {
	Name     string // KeyboardEvent.key
	Shifted  string // the same with Shift down, where that differs
	KeyCode  int
	Location int
}

// The values of KeyboardEvent.location.
const (
	standard = iota
	left
	right
	Numpad
)

// Keys holds the keys by KeyboardEvent.code.
var Keys = usLayout()

// Text is what the key types, or "".
func (k Key) Text(shift bool) string {
	switch name := k.Value(shift); {
	case name == "Enter":
		return "\r"
	case len(name) == 1:
		return name
	}
	return ""
}

// Value is the key's KeyboardEvent.key.
func (k Key) Value(shift bool) string {
	if shift && k.Shifted != "" {
		return k.Shifted
	}
	return k.Name
}

// Typing gives the key that types character, and whether it needs Shift.
func Typing(character string) (code string, shift, ok bool) {
	switch character {
	case "\n":
		return "Enter", false, true
	case "\t":
		return "Tab", false, true
	case "":
		return "", false, false
	}
	for code, key := range Keys {
		if key.Location == standard && (key.Name == character || key.Shifted == character) {
			return code, key.Name != character, true
		}
	}
	return "", false, false
}

func usLayout() map[string]Key {
	keys := map[string]Key{
		"Space":          {Name: " ", KeyCode: 32},
		"Semicolon":      {Name: ";", Shifted: ":", KeyCode: 186},
		"Equal":          {Name: "=", Shifted: "+", KeyCode: 187},
		"Comma":          {Name: ",", Shifted: "<", KeyCode: 188},
		"Minus":          {Name: "-", Shifted: "_", KeyCode: 189},
		"Period":         {Name: ".", Shifted: ">", KeyCode: 190},
		"Slash":          {Name: "/", Shifted: "?", KeyCode: 191},
		"Backquote":      {Name: "`", Shifted: "~", KeyCode: 192},
		"BracketLeft":    {Name: "[", Shifted: "{", KeyCode: 219},
		"Backslash":      {Name: `\`, Shifted: "|", KeyCode: 220},
		"BracketRight":   {Name: "]", Shifted: "}", KeyCode: 221},
		"Quote":          {Name: "'", Shifted: `"`, KeyCode: 222},
		"NumpadEnter":    {Name: "Enter", KeyCode: 13, Location: Numpad},
		"NumpadMultiply": {Name: "*", KeyCode: 106, Location: Numpad},
		"NumpadAdd":      {Name: "+", KeyCode: 107, Location: Numpad},
		"NumpadSubtract": {Name: "-", KeyCode: 109, Location: Numpad},
		"NumpadDecimal":  {Name: ".", KeyCode: 110, Location: Numpad},
		"NumpadDivide":   {Name: "/", KeyCode: 111, Location: Numpad},
		"MetaRight":      {Name: "Meta", KeyCode: 92, Location: right},
		"MetaLeft":       {Name: "Meta", KeyCode: 91, Location: left},
	}
	for name, keyCode := range map[string]int{
		"Backspace": 8, "Tab": 9, "Enter": 13, "Pause": 19, "CapsLock": 20, "Escape": 27,
		"PageUp": 33, "PageDown": 34, "End": 35, "Home": 36,
		"ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40,
		"PrintScreen": 44, "Insert": 45, "Delete": 46, "ContextMenu": 93, "NumLock": 144, "ScrollLock": 145,
	} {
		keys[name] = Key{Name: name, KeyCode: keyCode}
	}
	for name, keyCode := range map[string]int{"Shift": 16, "Control": 17, "Alt": 18} {
		keys[name+"Left"] = Key{Name: name, KeyCode: keyCode, Location: left}
		keys[name+"Right"] = Key{Name: name, KeyCode: keyCode, Location: right}
	}
	for letter := 'A'; letter <= 'Z'; letter++ {
		upper := string(letter)
		keys["Key"+upper] = Key{Name: strings.ToLower(upper), Shifted: upper, KeyCode: int(letter)}
	}
	for number, shifted := range ")!@#$%^&*(" {
		digit := strconv.Itoa(number)
		keys["Digit"+digit] = Key{Name: digit, Shifted: string(shifted), KeyCode: '0' + number}
		keys["Numpad"+digit] = Key{Name: digit, KeyCode: 96 + number, Location: Numpad}
	}
	for number := 1; number <= 12; number++ {
		name := "F" + strconv.Itoa(number)
		keys[name] = Key{Name: name, KeyCode: 111 + number}
	}
	return keys
}
