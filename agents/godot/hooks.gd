# The autoload __framestep. framestep points the calls of the game's scripts that would reach real time,
# chance or the desktop at the functions here. It leaves the tree at once, so the game never meets it.
extends Node

const Loop := preload("loop.gd")

var _loop := Loop.new()
var _seeds := RandomNumberGenerator.new()
var _mouse_mode := Input.MOUSE_MODE_VISIBLE


func _init() -> void:
	_seeds.seed = int(_loop.start.seed)
	reseed()


func _notification(what: int) -> void:
	if what == NOTIFICATION_PARENTED:
		var root: Viewport = get_parent()
		root.remove_child(self)
		_loop.attach(root)


func reseed() -> void:
	seed(_seeds.randi())


func reseed_object(object: Object):
	if not object is RandomNumberGenerator:
		return object.call("randomize")
	object.set("seed", _seeds.randi())


func get_ticks_usec() -> int:
	return _loop.clock.read()


func get_ticks_msec() -> int:
	return int(get_ticks_usec() / 1000.0)


func get_system_time_msecs() -> int:
	return int(_loop.start.epoch) + get_ticks_msec()


func get_unix_time() -> int:
	return int(floor(get_unix_time_from_system()))


func get_system_time_secs() -> int:
	return get_unix_time()


func get_unix_time_from_system() -> float:
	return get_system_time_msecs() / 1000.0


func get_datetime(utc := false) -> Dictionary:
	var date := OS.get_datetime_from_unix_time(get_unix_time() + (0 if utc else int(_loop.zone_seconds)))
	date.dst = false
	return date


func get_date(utc := false) -> Dictionary:
	return _without(get_datetime(utc), ["hour", "minute", "second"])


func get_time(utc := false) -> Dictionary:
	return _without(get_datetime(utc), ["year", "month", "day", "weekday", "dst"])


func delay_msec(_msec: int) -> void:
	pass


func delay_usec(_usec: int) -> void:
	pass


func get_frames_per_second() -> float:
	return round(_loop.clock.hz)


func get_frames_drawn() -> int:
	return Engine.get_idle_frames()


func shell_open(uri: String) -> int:
	print("shell_open: ", uri)
	return OK


func alert(text: String, title := "Alert!") -> void:
	print(title, ": ", text)


func set_mouse_mode(mode: int) -> void:
	_mouse_mode = mode


func get_mouse_mode() -> int:
	return _mouse_mode


func warp_mouse_position(to: Vector2) -> void:
	_loop.input.mouse = to


func load_asset(path: String, type_hint := "", no_cache := false) -> Resource:
	var resource := ResourceLoader.load(path, type_hint, no_cache)
	_loop.wire.report_asset(path, "" if resource else "it could not be loaded")
	return resource


func playback_position(player: Object) -> float:
	return _loop.audio.position_of(player)


func drawn(texture: Texture) -> Texture:
	if texture is ViewportTexture:
		_loop.screen.draw()
	return texture


func tree_to_quit() -> SceneTree:
	_loop.is_quitting = true
	return Engine.get_main_loop() as SceneTree


func _without(fields: Dictionary, keys: Array) -> Dictionary:
	for key in keys:
		fields.erase(key)
	return fields
