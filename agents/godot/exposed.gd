# What a game offers through Engine.get_meta("framestep"), and the calls into it.
extends Reference

const KINDS := {"call": "verb", "scenario": "scenario", "check": "check"}

var parts := {}

var _wire: Reference
var _screen: Reference
var _kind := ""  # of the last call
var _outcome := {}  # of the last call: a result, with its value not yet encoded
var _calls := 0


func _init(wire: Reference, screen: Reference) -> void:
	_wire = wire
	_screen = screen


# For the game: offers the parts that docs/godot.md lists.
func expose(given: Dictionary) -> void:
	for name in given:
		parts[name] = given[name]
	_screen.declared = parts.get("size", Vector2())


# For the game: logs an event.
func emit(kind: String, data := {}) -> void:
	_wire.emit(kind, data)


# Gives a part, which the game may have given as a FuncRef.
func part(name: String, otherwise = null):
	return resolved(parts.get(name, otherwise))


func resolved(given):
	return given.call_func() if given is FuncRef else given


# Gives the result for a name that the game lacks.
func lacks(what: String, name: String, names: Array) -> Dictionary:
	return {"error": "the game has no such " + what + ("." if names else ": it exposes none"), "wrong": name, "names": names}


func vocabulary() -> Dictionary:
	var help = parts.get("help", {})
	var words := {"help": help if help is String else ""}
	for kind in ["verbs", "scenarios", "checks"]:
		var members := _members(parts.get(kind))
		words[kind] = []
		for name in members:
			words[kind].append({"name": name, "params": members[name][2], "help": help.get(name, "") if help is Dictionary else ""})
	return words


# Carries out the op call, scenario, check or load. A function waits with yield.
func begin(op: String, name: String, args: Array) -> Dictionary:
	var members := _members(parts.get(KINDS.get(op, "") + "s"))
	if op == "load" and not parts.has("load"):
		return {"error": "the game exposes no load"}
	if op != "load" and not members.has(name):
		return lacks(KINDS[op], name, members.keys())
	_kind = op
	_calls += 1
	var value = parts["load"].call_funcv(args) if op == "load" else _invoke(members[name], args)
	if value is GDScriptFunctionState:
		value.connect("completed", self, "_on_completed", [_calls])
		_outcome = {"pending": true}
	else:
		var errors: Array = _wire.take_errors()
		_outcome = _concluded(value, "%s (%s)" % [errors[0].message, errors[0].source] if errors else "")
	return _outcome


func outcome() -> Dictionary:
	return _outcome


# Godot leaves the value out if it is null, and then the number of the call comes first.
func _on_completed(value, call_number = null) -> void:
	if (value if call_number == null else call_number) == _calls:
		_outcome = _concluded(null if call_number == null else value, "")


func _concluded(value, failure: String) -> Dictionary:
	if _kind == "check" and value is Dictionary:
		return {"value": {"passed": bool(value.get("passed", false)), "reason": str(value.get("reason", ""))}}
	if _kind == "check":
		var reason: String = failure if failure else value if value is String else ""
		return {"value": {"passed": not reason and (value == null or bool(value)), "reason": reason}}
	if _kind == "load" and not failure and (value is String or value is bool and not value):
		failure = value if value is String else "the game has refused the save"
	return {"error": failure} if failure else {"value": value}


func _invoke(member: Array, args: Array):
	return member[0].callv(member[1], args) if member[1] else member[0].call_funcv(args)


# Gives [owner, method, params] by name: of an object's own methods, or of a Dictionary's FuncRefs, objects and Dictionaries.
func _members(offer, prefix := "", found := {}) -> Dictionary:
	if offer is FuncRef:
		found[prefix.trim_suffix(".")] = [offer, "", "...args"]
	elif offer is Dictionary:
		for key in offer:
			_members(offer[key], prefix + str(key) + ".", found)
	elif offer is Object and offer.get_script():
		for method in offer.get_script().get_script_method_list():
			if not method.name.begins_with("_") and not method.name.begins_with("@"):
				found[prefix + method.name] = [offer, method.name, _params_of(offer.get_script(), method)]
	return found


# Godot knows neither the names of parameters nor which have a default, but the source does.
func _params_of(script: Script, method: Dictionary) -> String:
	var around := script.source_code.split("func %s(" % method.name)
	var written := around[-1].split(")")[0].split(",", false)
	var params := PoolStringArray()
	for index in method.args.size():
		var text: String = written[index] if around.size() == 2 and written.size() == method.args.size() else "arg%d" % index
		params.append(text.split(":")[0].split("=")[0].strip_edges() + ("?" if "=" in text else ""))
	return params.join(", ")
