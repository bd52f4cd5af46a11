# The agent's messages and events. GDScript cannot open a pipe, so they go through the files of a spool.
extends Reference

const Values := preload("values.gd")

const QUICK_POLLS := 300
const SLOWER_POLLS := 1300
const EMPTIED_AT := 1 << 20
const MOST_READ := 1 << 20
const MISSING := ["Failed loading resource: ", "No loader found for resource: "]

var tick := 0  # the one under way, or else the last that ended
var has_thrown := false  # in the request under way
var values := Values.new()

var _folder := OS.get_environment("FRAMESTEP_SPOOL")
var _requests := File.new()
var _answers := File.new()
var _output := File.new()
var _printed := 0
var _events := PoolStringArray()
var _told := {}  # the escapes and assets that have had their event


func _init() -> void:
	_requests.open(_folder + "/requests", File.READ)
	_answers.open(_folder + "/answers", File.READ_WRITE)
	_output.open(_folder + "/output", File.READ)


func exit() -> void:
	OS.kill(OS.get_process_id())


# Waits for a request. The longer none comes, the less often it looks.
func receive() -> Dictionary:
	var position := _requests.get_position()
	var polls := 0
	while true:
		_requests.seek_end()
		if _requests.get_position() > position:
			_requests.seek_end(-1)
			if _requests.get_8() == 10:
				break
		polls += 1
		OS.delay_usec(1 if polls < QUICK_POLLS else 1000 if polls < SLOWER_POLLS else 10000)
	var end := _requests.get_position()
	_requests.seek(position)
	var line := _requests.get_buffer(end - position).get_string_from_utf8()
	if end > EMPTIED_AT:
		_requests.open(_folder + "/requests", File.WRITE_READ)
	has_thrown = false
	_answers.seek_end()
	return parse_json(line)


# Sends a message. Each of its further fields has a comma in front.
func send(fields: String, attachment = null) -> void:
	if _events.size() > 0:
		fields += ',"events":[' + _events.join(",") + "]"
		_events = PoolStringArray()
	_answers.store_string(str('{"tick":', tick, ',"printed":', _printed, fields, "}\n"))
	if attachment:
		_answers.store_buffer(attachment)
	_answers.seek_end()  # which flushes


func emit(kind: String, data: Dictionary) -> void:
	_events.append('{"kind":%s,"tick":%d,"data":%s}' % [values.quote(kind), tick, values.encode(data)])


# Says, once for each place, that real time or chance has a way in.
func escape(name: String, source: String, message: String) -> void:
	if not _told.has(name + source):
		_told[name + source] = true
		emit("escape", {"name": name, "source": source, "message": message})


func report_asset(path: String, problem: String) -> void:
	if not _told.has([path, problem == ""]):
		_told[[path, problem == ""]] = true
		emit("asset", {"path": path.trim_prefix("res://"), "ok": problem == "", "reason": problem if problem else null})


# Gives the script errors since the last call. Godot only prints them.
func take_errors() -> Array:
	_output.seek_end()
	var end := _output.get_position()
	if end == _printed:
		return []
	_output.seek(_printed)
	var errors := []
	while _printed < end:
		var bytes := _output.get_buffer(int(min(end - _printed, MOST_READ)))
		var text := bytes.get_string_from_utf8()
		_printed += bytes.size()
		text = text if text else bytes.get_string_from_ascii()
		for start in MISSING:
			for rest in _after_each(text, start):
				report_asset(rest.split("\n")[0].split(". Make sure")[0].rstrip(".\r"), "it could not be loaded")
		for rest in _after_each(text, "SCRIPT ERROR: "):
			if rest.findn("   at: ") >= 0:
				errors.append(_error_of(rest))
	return errors


func report_errors() -> void:
	for error in take_errors():
		has_thrown = true
		emit("error", error)


# The agent uses no RegEx, with which some builds of Godot print an error for each search.
func _after_each(text: String, start: String) -> Array:
	var parts := Array(text.split(start))
	parts.pop_front()
	return parts


# Godot 3.2 puts the function in front of the message, and later versions in front of the place.
func _error_of(text: String) -> Dictionary:
	var at := text.findn("   at: ")
	var message := text.left(at).strip_edges()
	var source := text.right(at + 7).split("\n")[0].strip_edges()
	var function := source.split(" (")[0] if source.ends_with(")") else message.split(": ")[0]
	source = source.trim_prefix(function + " (").trim_prefix("res://").rstrip(".)")
	return {"message": message.trim_prefix(function + ": "), "source": source, "stack": "  at %s (%s)" % [function, source]}
