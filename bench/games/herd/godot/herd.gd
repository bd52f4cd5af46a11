# The herd of ../README.md, on Godot 3.
extends Control

var state := {"frame": 0, "x": 0, "sheep": []}

var framestep: Object


class Words:
	var state: Dictionary

	func ping() -> int:
		return 1

	func pen() -> void:
		state.x = 0

	func counted() -> bool:
		return state.sheep.size() > 0


func _ready() -> void:
	for index in int(OS.get_environment("HERD")):
		state.sheep.append({
			"x": float(index * 37 % 640), "y": float(index * 53 % 360), "vx": 0.3 + index % 7 / 3.0, "vy": 0.3 + index % 5 / 3.0,
		})
	if OS.has_environment("HERD_ALONE"):
		call_deferred("_time_alone")
		return
	var words := Words.new()
	words.state = state
	framestep = Engine.get_meta("framestep")
	framestep.expose({
		"state": state, "verbs": words, "scenarios": {"pen": funcref(words, "pen")}, "checks": {"counted": funcref(words, "counted")},
		"regions": {"field": Rect2(0, 0, 640, 360)}, "settled": true,
	})
	set_meta("words", words)


func _process(_delta: float) -> void:
	state.frame += 1
	if Input.is_key_pressed(KEY_RIGHT):
		state.x += 1
	for one in state.sheep:
		one.x += one.vx
		one.y += one.vy
		if one.x < 0 or one.x > 640:
			one.vx = -one.vx
		if one.y < 0 or one.y > 360:
			one.vy = -one.vy
	if framestep and state.frame % 10 == 0:
		for index in range(0, state.sheep.size(), 200):
			framestep.emit("bleat", {"index": index})
	update()


func _draw() -> void:
	for index in state.sheep.size():
		draw_rect(Rect2(state.sheep[index].x, state.sheep[index].y, 4, 3), Color.white)
		if index % 20 == 0:
			draw_string(get_font(""), Vector2(20 + index % 560, 20 + index % 320), "no. %d" % index)


# Godot calls _draw when it sees fit, so a tick is timed as a turn of its main loop.
func _time_alone() -> void:
	OS.vsync_enabled = false
	yield(get_tree(), "idle_frame")
	var began := OS.get_ticks_usec()
	var count := 0
	while _is_in_span(began):
		yield(get_tree(), "idle_frame")
		count += 1
	var tick := (OS.get_ticks_usec() - began) / 1000.0 / count
	print("costs ", tick, " ", _mean("_encode"), " 0 ", _mean("_look"), " ", _encode().length())
	get_tree().quit()


func _is_in_span(began: int) -> bool:
	return OS.get_ticks_usec() - began < 1000 * int(OS.get_environment("HERD_ALONE"))


func _mean(work: String) -> float:
	call(work)
	var began := OS.get_ticks_usec()
	var count := 0
	while _is_in_span(began):
		call(work)
		count += 1
	return (OS.get_ticks_usec() - began) / 1000.0 / count


func _encode() -> String:
	return to_json(state)


func _look() -> Image:
	VisualServer.force_draw(false)
	return get_viewport().get_texture().get_data()
