extends Node

var rolls := []


func _init() -> void:
	var own := RandomNumberGenerator.new()
	rolls.append(randi())
	randomize()
	own.randomize()
	rolls += [randi(), own.randi(), OS.get_unix_time()]
