# Writes and reads the value encoding of docs/values.md.
extends Reference

const LIMIT := 2097152
const MOST_DEPTH := 1000
const MOST_LABELS := 4096
const EXACT := 1 << 53
const CONSTANTS := {"NaN": NAN, "Infinity": INF, "-Infinity": -INF, "undefined": null}
const FIELDS := {
	TYPE_VECTOR2: ["x", "y"],
	TYPE_VECTOR3: ["x", "y", "z"],
	TYPE_QUAT: ["x", "y", "z", "w"],
	TYPE_PLANE: ["normal", "d"],
	TYPE_AABB: ["position", "size"],
	TYPE_BASIS: ["x", "y", "z"],
	TYPE_TRANSFORM2D: ["x", "y", "origin"],
	TYPE_TRANSFORM: ["basis", "origin"],
}

# The parts of a container that is being written.
enum { CONTAINER, PARENT, KEY, DEPTH, PARTS }

var _bits := StreamPeerBuffer.new()
var _variables := {}  # their names, by script
var _labels := {}  # keys as they are written: a game has the same few over and over

var _budget: int
var _queue: Array
var _objects: Dictionary  # places in the queue, by instance id
var _dictionaries: Dictionary  # those that hold containers, and their places, by a likeness


func quote(text: String) -> String:
	var escaped := text.replace("\\", "\\\\").replace('"', '\\"')
	if escaped.strip_escapes() != escaped:
		for code in range(1, 32):
			escaped = escaped.replace(char(code), "\\u%04x" % code)
	return '"' + escaped + '"'


# Gives what is sent in place of a value: a scalar, an Array or a Dictionary.
func view(value):
	var type := typeof(value)
	if type <= TYPE_STRING or type == TYPE_DICTIONARY or type == TYPE_ARRAY:
		return value
	if type > TYPE_ARRAY:
		return Array(value)
	match type:
		TYPE_OBJECT:
			return _fields_of(value) if is_instance_valid(value) else null
		TYPE_RECT2:
			return {"x": value.position.x, "y": value.position.y, "width": value.size.x, "height": value.size.y}
		TYPE_COLOR:
			return "#" + value.to_html(false) + ("" if value.a == 1 else "%02x" % value.a8)
		TYPE_NODE_PATH:
			return str(value)
		TYPE_RID:
			return "[RID]"
	var fields := {}
	for key in FIELDS[type]:
		fields[key] = value[key]
	return fields


# Encodes a value. An array or object with over `budget` values in it goes as "large".
func encode(value, budget := LIMIT) -> String:
	var top := [null, null, "", -1, []]
	_budget = budget
	_queue = [top]
	_objects = {}
	_dictionaries = {}
	_add(top, "", "", value)
	var next := 1
	while next < _queue.size() and _budget >= 0:
		assert(_queue[next][DEPTH] <= MOST_DEPTH, "the value is nested over 1000 levels deep, or an array holds itself")
		_expand(_queue[next])
		next += 1
	var text := _join() if _budget >= 0 else ""
	_queue = []
	_dictionaries = {}
	if text:
		return text
	var shown = view(value)
	if shown is Array:
		return '{"$":"large","v":%d}' % shown.size()
	if shown is Dictionary and not _is_map(shown):
		return '{"$":"large"}'
	return '{"$":"large","v":false}' if budget == LIMIT else encode(value)


# Gives the part of a value at a path, as encode shows it.
func part_at(value, path: Array):
	for key in path:
		var container = view(value)
		if container is Dictionary:
			value = container.get(key, container.get(int(key)) if key.is_valid_integer() else null)
		elif container is Array and key.is_valid_integer() and int(key) < container.size():
			value = container[int(key)]
		else:
			return null
	return value


# Gives the value of an argument. A whole number is an int, and a set is an Array.
func revive(value, root):
	if value is float:
		return int(value) if value == floor(value) and abs(value) < EXACT else value
	if value is Array:
		var items := []
		for item in value:
			items.append(revive(item, root))
		return items
	if not value is Dictionary:
		return value
	var fields := {}
	match value.get("$"):
		null:
			for key in value:
				fields[key.trim_prefix("$")] = revive(value[key], root)
		"map":
			for index in range(0, value.v.size(), 2):
				fields[revive(value.v[index], root)] = revive(value.v[index + 1], root)
		"set":
			return revive(value.v, root)
		"int":
			return int(value.v)
		"ref":
			assert(value.v.size() > 0, "an argument holds itself")
			return part_at(root, value.v).duplicate(true)
		var tag:
			return CONSTANTS.get(tag, -1 / INF)
	return fields


# An object shows its script's variables. A node also shows its position, and the children that lead to a script.
func _fields_of(object: Object):
	var script: Script = object.get_script()
	var fields := {}
	if script:
		for name in _variables_of(object, script):
			fields[name] = object.get(name)
		if object is Node2D or object is Spatial:
			fields.position = fields.get("position", object.get("position" if object is Node2D else "translation"))
	if object is Node:
		for child in object.call("get_children"):
			if _leads_to_script(child) and not fields.has(child.name):
				fields[child.name] = child
	if script or fields or object == Engine.get_main_loop().get("root"):
		return fields
	var path: String = object.get("resource_path") if object is Resource else ""
	return "[%s]" % (object.get_class() + " " + path).strip_edges()


func _variables_of(object: Object, script: Script) -> Array:
	if not _variables.has(script):
		_variables[script] = []
		for property in object.get_property_list():
			if property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE:
				_variables[script].append(property.name)
	return _variables[script]


func _leads_to_script(node: Node) -> bool:
	if node.get_script():
		return true
	for child in node.get_children():
		if _leads_to_script(child):
			return true
	return false


func _scalar(value) -> String:
	match typeof(value):
		TYPE_INT:
			return str(value) if value <= EXACT and value >= -EXACT else '{"$":"int","v":"%d"}' % value
		TYPE_REAL:
			if value != 0 and abs(value) < EXACT and value == floor(value):
				return str(int(value))
			_bits.seek(0)
			_bits.put_double(value)
			_bits.seek(0)
			return str('{"$":"bits","v":"', _bits.get_64(), '"}')
		TYPE_STRING:
			_budget -= value.length() >> 4
			return quote(value)
		TYPE_BOOL:
			return "true" if value else "false"
	return "null"


# Writes a label and an item into a container. A container joins the queue, so it is written where it is nearest to the root.
func _add(node: Array, label: String, key, item) -> void:
	_budget -= 1 + (label.length() >> 4)
	var type := typeof(item)
	if type <= TYPE_STRING:
		node[PARTS].append(label + _scalar(item))
		return
	var home := _home_of(item) if type == TYPE_DICTIONARY or type == TYPE_OBJECT else 0
	if home > 0:
		node[PARTS].append(label + '{"$":"ref","v":[' + _path_to(_queue[home]) + "]}")
		return
	var shown = view(item)
	if typeof(shown) <= TYPE_STRING:
		node[PARTS].append(label + _scalar(shown))
		return
	if type == TYPE_OBJECT:
		_objects[item.get_instance_id()] = _queue.size()
	node[PARTS].append(label)
	node[PARTS].append(_queue.size())
	_queue.append([shown, node, key, node[DEPTH] + 1, []])


# Gives the place in the queue that a container has already, or 0. A Dictionary has no id, but equals only itself.
func _home_of(container) -> int:
	if typeof(container) == TYPE_OBJECT:
		return _objects.get(container.get_instance_id(), 0) if is_instance_valid(container) else 0
	var items: Array = container.values()
	if not _has_container(items):
		return 0
	var likeness: int = container.size()
	for item in items:
		if typeof(item) != TYPE_DICTIONARY and typeof(item) != TYPE_ARRAY:
			likeness = (likeness * 31 + hash(item)) & 0xffffffffff
	if not _dictionaries.has(likeness):
		_dictionaries[likeness] = [[], []]
	var alike: Array = _dictionaries[likeness]
	var index: int = alike[0].find(container)
	if index >= 0:
		return alike[1][index]
	alike[0].append(container)
	alike[1].append(_queue.size())
	return 0


func _has_container(items: Array) -> bool:
	for item in items:
		if item is Dictionary or item is Array:
			return true
	return false


func _is_map(container: Dictionary) -> bool:
	for key in container:
		if typeof(key) != TYPE_STRING and (typeof(key) != TYPE_INT or container.has(str(key))):
			return true
	return false


func _expand(node: Array) -> void:
	var container = node[CONTAINER]
	var comma := ""
	if container.size() > _budget:
		_budget = -1
	elif container is Array:
		node[PARTS].append("[")
		for index in container.size():
			_add(node, "," if index > 0 else "", index, container[index])
		node[PARTS].append("]")
	elif _is_map(container):
		node[PARTS].append('{"$":"map","v":[')
		var index := 0
		for key in container:
			_add(node, "," if index > 0 else "", index, key)
			_add(node, ",", index + 1, container[key])
			index += 2
		node[PARTS].append("]}")
	else:
		node[PARTS].append("{")
		for key in container:
			_add(node, comma + (_labels[key] if _labels.has(key) else _label_of(key)), key, container[key])
			comma = ","
		node[PARTS].append("}")


func _label_of(key) -> String:
	var name := str(key)
	if _labels.size() == MOST_LABELS:
		_labels.clear()
	_labels[key] = quote("$" + name if name.begins_with("$") else name) + ":"
	return _labels[key]


func _path_to(node: Array) -> String:
	var keys := PoolStringArray()
	_budget -= node[DEPTH] >> 2
	while node[DEPTH] > 0:
		keys.append(quote(str(node[KEY])))
		node = node[PARENT]
	keys.invert()
	return keys.join(",")


# Puts the texts together, from the leaves up. A number among the parts is a place in the queue.
func _join() -> String:
	for place in range(_queue.size() - 1, -1, -1):
		var parts: Array = _queue[place][PARTS]
		for index in parts.size():
			if typeof(parts[index]) == TYPE_INT:
				var child: int = parts[index]
				parts[index] = _queue[child]
				_queue[child] = null
		_queue[place] = PoolStringArray(parts).join("")
	return _queue[0]
