# The herd of ../README.md, on Godot 3.
extends Control

var state := {"frame": 0, "x": 0, "sheep": []}

onready var framestep: Object = Engine.get_meta("framestep")


class Verbs:
	var state: Dictionary

	func ping() -> int:
		return 1

	func encode() -> int:
		return to_json(state).length()


func _ready() -> void:
	for index in int(OS.get_environment("HERD")):
		state.sheep.append({
			"x": float(index * 37 % 640), "y": float(index * 53 % 360), "vx": 0.3 + index % 7 / 3.0, "vy": 0.3 + index % 5 / 3.0,
		})
	var verbs := Verbs.new()
	verbs.state = state
	framestep.expose({"state": state, "verbs": verbs})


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
	if state.frame % 10 == 0:
		for index in range(0, state.sheep.size(), 200):
			framestep.emit("bleat", {"index": index})
	update()


func _draw() -> void:
	for index in state.sheep.size():
		draw_rect(Rect2(state.sheep[index].x, state.sheep[index].y, 4, 3), Color.white)
		if index % 20 == 0:
			draw_string(get_font(""), Vector2(20 + index % 560, 20 + index % 320), "no. %d" % index)
