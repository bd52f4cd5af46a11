package host

// InputKind is the kind of an Input.
type InputKind string

// The kinds of input. Positions are in the game's design units.
const (
	Key     InputKind = "key"     // Code goes Down or up
	Text    InputKind = "text"    // Code is typed text that no key gives
	Button  InputKind = "button"  // the mouse button Code goes Down or up
	Move    InputKind = "move"    // the mouse goes to X, Y
	MoveBy  InputKind = "moveBy"  // the mouse moves by X, Y
	Wheel   InputKind = "wheel"   // the wheel turns by X, Y
	Finger  InputKind = "touch"   // finger ID is Down at X, Y, or lifts
	Pad     InputKind = "pad"     // the gamepad button Code goes Down or up
	PadAxis InputKind = "padAxis" // the gamepad axis Code is at X
)

// Input is one thing that a player does.
type Input struct {
	Kind InputKind `json:"kind"`
	Code string    `json:"code,omitzero"`
	Down bool      `json:"down,omitzero"`
	ID   int       `json:"id,omitzero"`
	X    float64   `json:"x"`
	Y    float64   `json:"y"`
}

// Ability is what a host needs to deliver this kind of input.
func (k InputKind) Ability() Ability {
	switch k {
	case Key, Text:
		return Keyboard
	case Finger:
		return Touch
	case Pad, PadAxis:
		return Gamepad
	default:
		return Mouse
	}
}
