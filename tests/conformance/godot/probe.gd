# The probe of ../README.md, on Godot 3.
extends Node

const SIZE := Vector2(320, 180)
const PIXELS_PER_NOTCH := 100
const WHEEL := {
	BUTTON_WHEEL_UP: Vector2.UP, BUTTON_WHEEL_DOWN: Vector2.DOWN, BUTTON_WHEEL_LEFT: Vector2.LEFT, BUTTON_WHEEL_RIGHT: Vector2.RIGHT,
}

var state := {
	"frames": 0, "time": 0, "delta": 0, "x": 0, "jumps": 0, "pointer": {"x": 0, "y": 0, "buttons": 0}, "wheel": Vector2(),
	"fingers": [], "stick": 0, "roll": 0, "cells": [], "odd": {"nan": NAN, "infinite": -INF, "negativeZero": -1 / INF}, "trap": 0,
}
var ticks := 0
var has_jumped := false
var fingers := {}

onready var framestep: Object = Engine.get_meta("framestep")
onready var corner := (get_viewport().get_visible_rect().size - SIZE) / 2


class Verbs:
	var state: Dictionary

	func setX(x) -> void:
		state.x = x

	func sum(a, b):
		return a + b

	func fill(count: int) -> void:
		state.cells = []
		for index in count:
			state.cells.append({"index": index})

	func refuse() -> void:
		assert(false, "not today")

	func failAt(tick: int) -> void:
		state.trap = tick


class Checks:
	var state: Dictionary

	func isAt(x) -> Dictionary:
		return {"passed": state.x == x, "reason": "it is at %s" % state.x}

	func isLeft() -> Dictionary:
		return {"passed": state.x < 10, "reason": "it is at %s" % state.x}


func _ready() -> void:
	randomize()
	$Screen.offset = corner
	for path in ["res://assets/here.tres", "res://assets/gone.tres"]:
		load(path)
	var verbs := Verbs.new()
	var checks := Checks.new()
	verbs.state = state
	checks.state = state
	framestep.expose({
		"state": state,
		"size": SIZE,
		"diagnostics": {"x": funcref(self, "get_x"), "side": funcref(self, "get_side")},
		"verbs": verbs,
		"scenarios": {"far": funcref(self, "go_far"), "late": funcref(self, "be_late")},
		"checks": checks,
		"save": funcref(self, "save"),
		"load": funcref(self, "restore"),
	})


func _input(event) -> void:
	if event.is_action_pressed("jump"):
		has_jumped = true
	elif event is InputEventMouseButton and event.pressed and WHEEL.has(event.button_index):
		state.wheel += WHEEL[event.button_index] * event.factor * PIXELS_PER_NOTCH
	elif event is InputEventScreenTouch and not event.pressed:
		fingers.erase(event.index)
	elif event is InputEventScreenTouch or event is InputEventScreenDrag:
		fingers[event.index] = event.position - corner


func _process(delta: float) -> void:
	ticks += 1
	assert(ticks != state.trap, "trapped")
	var mouse := get_viewport().get_mouse_position() - corner
	state.frames += 1
	state.time = OS.get_ticks_usec() / 1000.0
	state.delta = delta * 1000
	state.roll = randf()
	state.pointer = {"x": mouse.x, "y": mouse.y, "buttons": Input.get_mouse_button_mask()}
	state.fingers = fingers.values()
	state.stick = Input.get_joy_axis(0, JOY_AXIS_0)
	state.x += 1 if Input.is_action_pressed("right") else 0
	if has_jumped:
		has_jumped = false
		state.jumps += 1
		$jump.translation.x = state.x
		$jump.play()
	if state.frames % 10 == 0:
		framestep.emit("lap", {"count": state.frames / 10})
		print("tick ", state.frames)
	$world/box.translation.x = state.x / 10.0
	$Screen/Label.text = "x %s" % state.x


func get_x():
	return state.x


func get_side() -> String:
	return "left" if state.x < 10 else "right"


func go_far() -> void:
	state.x = 50


func be_late() -> void:
	while ticks < 4:
		yield(get_tree(), "idle_frame")


func save() -> String:
	return str(state.x)


func restore(saved: String):
	if not saved.is_valid_integer():
		return "not a save"
	state.x = int(saved)
