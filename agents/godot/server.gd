# Answers framestep's requests.
extends Reference

const Interface := preload("interface.gd")
const Scene := preload("scene.gd")

const ABILITIES := [
	"keyboard", "mouse", "touch", "gamepad", "eval", "debug", "scenarios", "checks", "picture", "layers", "state", "status",
	"vocabulary", "save", "settled", "controls", "diagnostics", "scene", "camera", "project", "viewport", "texts", "regions", "region",
]

var _loop: Object
var _wire: Reference
var _screen: Reference
var _exposed: Reference
var _interface: Interface
var _scene: Scene

var _ops := []  # of the request under way
var _next := 0
var _results := PoolStringArray()
var _told := 0  # the last tick that framestep has heard of


func _init(loop: Object) -> void:
	_loop = loop
	_wire = loop.get("wire")
	_screen = loop.get("screen")
	_exposed = loop.get("exposed")
	_interface = Interface.new(_screen)
	_scene = Scene.new(_screen)


func greet(hz: float) -> void:
	var hello := {"version": 1, "host": "godot", "abilities": ABILITIES, "width": _screen.window.x, "height": _screen.window.y}
	_wire.send(',"hello":%s,"hz":%.16f}' % [_wire.values.encode(hello).trim_suffix("}"), hz])


# Serves until the game is to run a tick.
func serve(stops_on_error: bool) -> void:
	while true:
		while _next < _ops.size():
			var op: Dictionary = _ops[_next]
			if op.op == "step" and _wire.tick < op.get("to", 0) and not (stops_on_error and _wire.has_thrown):
				if _wire.tick > _told:
					_wire.send(',"more":true')  # if the next tick never ends, framestep knows which it is
				return
			if op.op == "input":
				_loop.input.add(op.input, _loop.clock.now)
			elif op.op != "step":
				_results.append(_result_of(op))
			_next += 1
		if _ops:
			_wire.send(',"results":[' + _results.join(",") + "]")
		var request: Dictionary = _wire.receive()
		_ops = request.get("ops", [])
		_next = 0
		_results = PoolStringArray()
		_told = _wire.tick
		if request.has("look"):
			_look(request.look.get("layer", ""))


func _look(layer: String) -> void:
	if layer and not layer in _screen.LAYERS:
		_wire.send(',"error":' + _wire.values.quote('the game has no layer "%s". It has "stage" and "screen"' % layer))
		return
	var taken: Array = _screen.capture(layer)
	for index in 4:
		taken[0].part[index] = int(taken[0].part[index])
	_wire.send(',"picture":' + _wire.values.encode(taken[0]), taken[1])


func _result_of(op: Dictionary) -> String:
	var result = _carry_out(op)
	var text = null
	if result and result.has("value"):
		text = _wire.values.encode(result.value, int(op.get("budget", _wire.values.LIMIT)))
	var errors: Array = _wire.take_errors()
	if errors:
		var place: String = "" if errors[0].source.begins_with(".framestep/") else " (%s)" % errors[0].source
		return _wire.values.encode({"error": errors[0].message.trim_prefix("Assertion failed: ") + place})
	return '{"value":' + text + "}" if text else _wire.values.encode(result)


func _carry_out(op: Dictionary) -> Dictionary:
	var args := []
	for arg in op.get("args", []):
		args.append(_wire.values.revive(arg, arg))
	if op.op == "read":
		return _read(op.name, args[0] if args else null, op.get("path", []))
	if op.op == "await":
		return _exposed.outcome()
	_screen.is_current = false
	return _evaluate(op.source, args) if op.op == "eval" else _exposed.begin(op.op, op.get("name", ""), args)


func _read(name: String, arg, path: Array) -> Dictionary:
	var names := []
	match name:
		"state":
			return {"value": _wire.values.part_at(_exposed.part("state", _screen.root), path)}
		"status":
			var status := {"phase": "ready" if _exposed.part("ready", true) else "booting", "summary": str(_exposed.part("summary", ""))}
			if _exposed.parts.has("status"):
				status.game = _exposed.part("status")
			return {"value": status}
		"settled":
			return {"value": {"said": _exposed.part("settled"), "busy": false}}
		"save":
			return {"value": _exposed.part("save")} if _exposed.parts.has("save") else {"error": "the game exposes no save"}
		"diagnostics":
			var offered: Dictionary = _exposed.part("diagnostics", {})
			for key in offered:
				names.append({"name": key, "value": _exposed.resolved(offered[key])})
			return {"value": names}
		"controls":
			return {"value": {"codes": _loop.input.bound_codes(_loop.findings.actions), "places": _interface.places()}}
		"scene":
			var node := _scene.find(arg, names, _screen.root)
			return {"value": _scene.describe(node)} if node else _exposed.lacks("node", arg, names)
		"regions":
			return {"value": _regions()}
		"region":
			var regions := _regions()
			return {"value": regions[arg]} if regions.has(arg) else _exposed.lacks("region", arg, regions.keys())
		"project":
			return {"value": _scene.project(arg)}
	return {"value": {"vocabulary": _exposed, "camera": _scene, "viewport": _screen, "texts": _interface}[name].call(name)}


func _regions() -> Dictionary:
	var regions := _interface.regions()
	var offered: Dictionary = _exposed.part("regions", {})
	for name in offered:
		regions[name] = _exposed.resolved(offered[name])
	return regions


# Runs an expression on the current scene. It also sees the root's children and Godot's singletons by name, and `args`.
func _evaluate(source: String, args: Array) -> Dictionary:
	var inputs := {"args": args}
	source = _with_node_paths(source)
	for name in ClassDB.get_class_list():
		if name.trim_prefix("_") + "." in source and Engine.has_singleton(name.trim_prefix("_")):
			inputs[name.trim_prefix("_")] = Engine.get_singleton(name.trim_prefix("_"))
	for child in _screen.root.get_children():
		inputs[child.name] = child
	var expression := Expression.new()
	if expression.parse(source, PoolStringArray(inputs.keys())) != OK:
		return {"error": expression.get_error_text() + ". On this host, eval takes one GDScript expression as text; assign with set(name, value)"}
	var scene: Node = _screen.root.get_tree().current_scene
	var value = expression.execute(inputs.values(), scene if scene else _screen.root, false)
	return {"error": expression.get_error_text()} if expression.has_execute_failed() else {"value": value}


# Spells out each $Path, which an Expression does not know.
func _with_node_paths(source: String) -> String:
	var pieces := source.split("$")
	var spelled := pieces[0]
	for index in range(1, pieces.size()):
		var piece := pieces[index]
		var length := 0
		while length < piece.length() and (piece[length] == "/" or ("_" + piece[length]).is_valid_identifier()):
			length += 1
		var is_in_string := spelled.count('"') % 2 == 1
		spelled += "$" + piece if is_in_string else 'get_node("%s")%s' % [piece.left(length), piece.right(length)]
	return spelled
