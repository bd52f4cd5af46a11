# Delivers a player's input as events, which Godot puts through the input map.
extends Reference

const PIXELS_PER_NOTCH := 100.0
const DOUBLE_CLICK_SECONDS := 0.4
const BUTTONS := {
	"MouseLeft": BUTTON_LEFT, "MouseRight": BUTTON_RIGHT, "MouseMiddle": BUTTON_MIDDLE,
	"MouseBack": BUTTON_XBUTTON1, "MouseForward": BUTTON_XBUTTON2,
}
# In the order of Godot's numbers for them.
const PAD_BUTTONS := [
	"PadA", "PadB", "PadX", "PadY", "PadLB", "PadRB", "PadLT", "PadRT", "PadLS", "PadRS", "PadBack", "PadStart",
	"PadUp", "PadDown", "PadLeft", "PadRight", "PadHome",
]
const PAD_AXES := ["LeftX", "LeftY", "RightX", "RightY", "", "", "LeftTrigger", "RightTrigger"]
const NAMED_KEYS := {
	"ArrowLeft": KEY_LEFT, "ArrowRight": KEY_RIGHT, "ArrowUp": KEY_UP, "ArrowDown": KEY_DOWN,
	"ShiftLeft": KEY_SHIFT, "ShiftRight": KEY_SHIFT, "ControlLeft": KEY_CONTROL, "ControlRight": KEY_CONTROL,
	"AltLeft": KEY_ALT, "AltRight": KEY_ALT, "MetaLeft": KEY_META, "MetaRight": KEY_META,
	"Backspace": KEY_BACKSPACE, "Tab": KEY_TAB, "Enter": KEY_ENTER, "NumpadEnter": KEY_KP_ENTER, "Escape": KEY_ESCAPE,
	"Pause": KEY_PAUSE, "CapsLock": KEY_CAPSLOCK, "PageUp": KEY_PAGEUP, "PageDown": KEY_PAGEDOWN, "End": KEY_END,
	"Home": KEY_HOME, "PrintScreen": KEY_PRINT, "Insert": KEY_INSERT, "Delete": KEY_DELETE, "ContextMenu": KEY_MENU,
	"NumLock": KEY_NUMLOCK, "ScrollLock": KEY_SCROLLLOCK,
}
const SIGNS := {
	"Space": "  ", "Semicolon": ";:", "Equal": "=+", "Comma": ",<", "Minus": "-_", "Period": ".>", "Slash": "/?",
	"Backquote": "`~", "BracketLeft": "[{", "Backslash": "\\|", "BracketRight": "]}", "Quote": "'\"",
}
const NUMPAD_SIGNS := ["Multiply*", "Divide/", "Subtract-", "Decimal.", "Add+"]

var mouse := Vector2()  # in the window

var _screen: Reference
var _keys := {}  # by code: the scancode, and what it types without Shift and with it
var _waiting := []
var _foreseen := {}  # by action, its strength before the events that wait
var _down := {}  # by scancode
var _buttons := 0
var _click := [0, Vector2(), -INF]
var _fingers := {}
var _has_pad := false


func _init(screen: Reference) -> void:
	_screen = screen
	Input.set_use_accumulated_input(false)
	for code in NAMED_KEYS:
		_keys[code] = [NAMED_KEYS[code], ""]
	for code in SIGNS:
		_keys[code] = [ord(SIGNS[code][0]), SIGNS[code]]
	for scancode in range(KEY_A, KEY_Z + 1):
		_keys["Key" + char(scancode)] = [scancode, char(scancode).to_lower() + char(scancode)]
	for digit in 10:
		_keys["Digit%d" % digit] = [KEY_0 + digit, str(digit, ")!@#$%^&*("[digit])]
		_keys["Numpad%d" % digit] = [KEY_KP_0 + digit, str(digit, digit)]
	for index in NUMPAD_SIGNS.size():
		var both: String = NUMPAD_SIGNS[index]
		_keys["Numpad" + both.left(both.length() - 1)] = [KEY_KP_MULTIPLY + index, both[-1].repeat(2)]
	for number in 12:
		_keys["F%d" % (number + 1)] = [KEY_F1 + number, ""]


# Queues the events for one input.
func add(given: Dictionary, now: float) -> void:
	var code: String = given.get("code", "")
	var is_down: bool = given.get("down", false)
	var point := Vector2(given.x, given.y)
	match given.kind:
		"key":
			_down[_keys[code][0]] = is_down
			_add_key(_keys[code][0], _keys[code][1].substr(1 if _down.get(KEY_SHIFT) else 0, 1), is_down)
		"text":
			_add_key(0, code, true)
			_add_key(0, code, false)
		"button":
			_add_button(BUTTONS[code], is_down, 1, now)
		"move":
			_add_motion(_screen.design_to_window().xform(point))
		"moveBy":
			_add_motion(mouse + _screen.design_to_window().basis_xform(point))
		"wheel":
			_add_wheel(point.x, BUTTON_WHEEL_LEFT)
			_add_wheel(point.y, BUTTON_WHEEL_UP)
		"touch":
			_add_touch(int(given.get("id", 0)), _screen.design_to_window().xform(point), is_down)
		"pad":
			_queue(InputEventJoypadButton.new(), {"button_index": PAD_BUTTONS.find(code), "pressed": is_down, "pressure": float(is_down)})
		"padAxis":
			_queue(InputEventJoypadMotion.new(), {"axis": PAD_AXES.find(code), "axis_value": point.x})


# Sets the actions ahead of the events. Godot calls _integrate_forces before the agent has its turn in a frame.
func foresee() -> void:
	if not _waiting:
		return
	for action in InputMap.get_actions():
		var before := Input.get_action_strength(action)
		var after := before
		for event in _waiting:
			after = event.get_action_strength(action) if event.is_action(action) else after
		if (after > 0) != (before > 0):
			_foreseen[action] = before
			_set_action(action, after)


# Delivers the events. Only at the start of a frame does an action count as just pressed in both physics and idle.
func deliver() -> void:
	if not _waiting:
		return
	for action in _foreseen:
		_set_action(action, _foreseen[action])
	var events := _waiting
	_foreseen = {}
	_waiting = []
	for event in events:
		if not _has_pad and (event is InputEventJoypadButton or event is InputEventJoypadMotion):
			_has_pad = true
			Input.joy_connection_changed(0, true, "framestep gamepad", "")
		Input.parse_input_event(event)


# Gives the codes that the input map has bound, for the actions in `used`.
func bound_codes(used: Array) -> Array:
	var codes := {}
	for action in InputMap.get_actions():
		if action.begins_with("ui_") and not action in used:
			continue
		for event in InputMap.get_action_list(action):
			codes[_code_of(event)] = true
	codes.erase("")
	return codes.keys()


func _code_of(event: InputEvent) -> String:
	if event is InputEventJoypadButton and event.get("button_index") < PAD_BUTTONS.size():
		return PAD_BUTTONS[event.get("button_index")]
	for code in BUTTONS if event is InputEventMouseButton else {}:
		if BUTTONS[code] == event.get("button_index"):
			return code
	for code in _keys if event is InputEventKey else {}:
		if _keys[code][0] in [event.get("scancode"), event.get("physical_scancode")]:
			return code
	return ""


func _set_action(action: String, strength: float) -> void:
	if strength > 0:
		Input.action_press(action, strength)
	else:
		Input.action_release(action)


func _queue(event: InputEvent, properties: Dictionary) -> void:
	for name in properties:
		event.set(name, properties[name])
	for pair in [["shift", KEY_SHIFT], ["control", KEY_CONTROL], ["alt", KEY_ALT], ["meta", KEY_META]]:
		if event is InputEventWithModifiers and properties.get("scancode") != pair[1]:
			event.set(pair[0], _down.get(pair[1], false))
	_waiting.append(event)


func _add_key(scancode: int, typed: String, is_down: bool) -> void:
	var unicode := ord(typed) if typed else 0
	_queue(InputEventKey.new(), {"scancode": scancode, "physical_scancode": scancode, "unicode": unicode, "pressed": is_down})


func _add_motion(to: Vector2) -> void:
	_queue(InputEventMouseMotion.new(), {"position": to, "global_position": to, "relative": to - mouse, "button_mask": _buttons})
	mouse = to


func _add_button(button: int, is_down: bool, factor: float, now: float) -> void:
	var bit := 1 << (button - 1)
	var is_double: bool = is_down and _click[0] == button and _click[1] == mouse and now - _click[2] < DOUBLE_CLICK_SECONDS
	if is_down:
		_click = [button, mouse, -INF if is_double else now]
	_buttons = _buttons | bit if is_down else _buttons & ~bit
	_queue(InputEventMouseButton.new(), {
		"position": mouse, "global_position": mouse, "button_mask": _buttons,
		"button_index": button, "pressed": is_down, "factor": factor, "doubleclick": is_double,
	})


# The button for the other way follows `backward`.
func _add_wheel(pixels: float, backward: int) -> void:
	for is_down in [true, false] if pixels != 0 else []:
		_add_button(backward + int(pixels > 0), is_down, abs(pixels) / PIXELS_PER_NOTCH, -INF)


func _add_touch(id: int, at: Vector2, is_down: bool) -> void:
	if is_down and _fingers.has(id):
		_queue(InputEventScreenDrag.new(), {"index": id, "position": at, "relative": at - _fingers[id]})
	else:
		_queue(InputEventScreenTouch.new(), {"index": id, "position": _fingers.get(id, at), "pressed": is_down})
	_fingers[id] = at
	if not is_down:
		_fingers.erase(id)
