# A game that knows nothing of framestep.
extends Node2D

var steps := {"physics": 0, "idle": 0}
var jumps := {"physics": 0, "idle": 0}
var clicks := 0
var finished := 0
var odd := {"tenth": 0.1, "tiny": 1.0 / (1 << 60), "long": 9007199254740993, "text": "a\"\\\n" + char(11), Vector2.ONE: Color.red}
var ring := {"main": self}


func _ready() -> void:
	ring.ring = ring


func _physics_process(_delta: float) -> void:
	steps.physics += 1
	jumps.physics += int(Input.is_action_just_pressed("ui_accept"))


func _process(_delta: float) -> void:
	steps.idle += 1
	jumps.idle += int(Input.is_action_just_pressed("ui_accept"))
	if Input.is_key_pressed(KEY_F1):
		get_node_or_null("Nobody").hide()
	if Input.is_key_pressed(KEY_F2):
		get_tree().quit()


func _on_pressed() -> void:
	var sample := AudioStreamSample.new()
	var data := PoolByteArray()
	data.resize(4410)
	sample.data = data
	clicks += 1
	$Sound.stream = sample
	$Sound.play()


func _on_finished() -> void:
	finished += 1


# Tells whether each file is new, and leaves it there.
func write_files() -> Array:
	var file := File.new()
	var are_new := []
	for path in ["user://save", "res://save"]:
		are_new.append(not file.file_exists(path) and file.open(path, File.WRITE) == OK)
		file.close()
	return are_new
