# The window: when it is drawn, its pixels, and the fit of design units into it.
extends Reference

const LAYERS := ["stage", "screen"]
const LIFETIMES := 1.3  # Godot moves the particles of an emitter that has stopped for 1.2 of them
const AWAY := Transform2D(Vector2.RIGHT, Vector2.DOWN, Vector2(1e7, 1e7))

var root: Viewport
var window := OS.window_size  # framestep's, whatever the game sets later
var declared := Vector2()  # the design size, if the game has exposed one
var is_current := false  # the picture is that of the game as it is

var _is_drawing_all: bool
var _is_headed: bool
var _undrawn := 0.0  # the game time since the last frame was drawn
var _viewports := []
var _emitters := []
var _particle_time := 0.0  # for how long there may still be particles


func _init(start: Dictionary) -> void:
	_is_headed = start.get("headed", false)
	_is_drawing_all = _is_headed or start.get("drawAll", false)


func on_node_added(node: Node) -> void:
	var is_emitter := (node is Particles or node is Particles2D) and OS.get_current_video_driver() == OS.VIDEO_DRIVER_GLES3
	if node is Viewport or is_emitter:
		var list := _emitters if is_emitter else _viewports
		list.append(node)
		node.connect("tree_exiting", self, "_on_node_exiting", [list, node], CONNECT_ONESHOT)


func end_tick(seconds: float) -> void:
	var had_particles := _particle_time > 0
	_follow_particles(seconds)
	if _particle_time > 0 and not had_particles:
		_pass_time()
	is_current = false
	_undrawn += seconds
	if _is_drawing_all or _particle_time > 0 or _is_needed():
		draw()


func draw() -> void:
	VisualServer.force_draw(_is_headed, _undrawn)
	_undrawn = 0
	is_current = true
	if _emitters and _particle_time <= 0:
		_pass_time()  # a frame that shows particles asks the next to move them, however much later that is


# Lets the renderer's clock catch up, and draws nothing.
func _pass_time() -> void:
	VisualServer.viewport_set_active(root.get_viewport_rid(), false)
	VisualServer.force_draw(false, _undrawn)
	VisualServer.viewport_set_active(root.get_viewport_rid(), true)
	_undrawn = 0


# GPU particles move only when they are drawn.
func _follow_particles(seconds: float) -> void:
	_particle_time -= seconds
	for node in _emitters:
		if node.emitting and node.speed_scale > 0 and node.is_visible_in_tree():
			_particle_time = max(_particle_time, LIFETIMES * node.lifetime / node.speed_scale)


# Gives the map from the root viewport's coordinates to the game's window.
func view_to_window() -> Transform2D:
	var part := _part()
	var scale := part.size / root.size
	return Transform2D(Vector2(scale.x, 0), Vector2(0, scale.y), part.position) * root.get_final_transform()


func design_to_window() -> Transform2D:
	return _fit(declared, OS.window_size) if declared else view_to_window()


func view_to_design() -> Transform2D:
	return design_to_window().affine_inverse() * view_to_window() if declared else Transform2D.IDENTITY


func design_area() -> Rect2:
	return Rect2(Vector2(), declared) if declared else root.get_visible_rect()


func viewport() -> Dictionary:
	var fit := _fit(OS.window_size, window) * design_to_window()
	return {"scale": min(fit.x.x, fit.y.y), "offsetX": fit.origin.x, "offsetY": fit.origin.y}


# Gives the description of a picture, and its bytes.
func capture(layer: String) -> Array:
	var image: Image
	if layer:
		image = _capture_layer(layer)
	else:
		if not is_current:
			draw()
		image = root.get_texture().get_data()
	image.convert(Image.FORMAT_RGBA8)
	if not root.render_target_v_flip:
		image.flip_y()
	var part: Rect2 = _fit(OS.window_size, window).xform(_part())
	var bytes := image.get_data()
	return [{
		"format": "frame", "bytes": bytes.size(), "width": image.get_width(), "height": image.get_height(),
		"part": [round(part.position.x), round(part.position.y), round(part.size.x), round(part.size.y)],
	}, bytes]


# The layer "screen" is the CanvasLayers in front of the world, and "stage" is the rest.
func _capture_layer(layer: String) -> Image:
	var id := root.get_viewport_rid()
	var canvases := {root.find_world_2d().canvas: [root.canvas_transform, "stage"]}
	for node in _layers_under(root):
		canvases[node.get_canvas()] = [node.transform, "screen" if node.layer > 0 else "stage"]
	for canvas in canvases:
		if canvases[canvas][1] != layer:
			VisualServer.viewport_set_canvas_transform(id, canvas, AWAY)
	VisualServer.viewport_set_hide_scenario(id, layer == "screen")
	VisualServer.viewport_set_disable_3d(id, root.disable_3d or layer == "screen")
	VisualServer.viewport_set_transparent_background(id, root.transparent_bg or layer == "screen")
	draw()
	var image := root.get_texture().get_data()
	for canvas in canvases:
		VisualServer.viewport_set_canvas_transform(id, canvas, canvases[canvas][0])
	VisualServer.viewport_set_hide_scenario(id, false)
	VisualServer.viewport_set_disable_3d(id, root.disable_3d)
	VisualServer.viewport_set_transparent_background(id, root.transparent_bg)
	is_current = false
	return image


func _layers_under(node: Node) -> Array:
	var layers := [node] if node is CanvasLayer else []
	for child in node.get_children():
		if not child is Viewport:
			layers += _layers_under(child)
	return layers


func _on_node_exiting(list: Array, node: Node) -> void:
	list.erase(node)


func _is_needed() -> bool:
	for node in _viewports:
		if node.render_target_clear_mode != Viewport.CLEAR_MODE_ALWAYS or node.render_target_update_mode == Viewport.UPDATE_ONCE:
			return true
	return VisualServer.get_signal_connection_list("frame_post_draw").size() > 0


# Gives the part of the game's window that is between the black bars.
func _part() -> Rect2:
	var fit := _fit(root.size, OS.window_size)
	var keeps_aspect: bool = ProjectSettings.get_setting("display/window/stretch/aspect") != "ignore"
	var size: Vector2 = fit.basis_xform(root.size).round() if keeps_aspect else OS.window_size
	return Rect2(((OS.window_size - size) / 2).round(), size)


func _fit(size: Vector2, into: Vector2) -> Transform2D:
	var scale := min(into.x / size.x, into.y / size.y)
	return Transform2D(Vector2(scale, 0), Vector2(0, scale), (into - size * scale) / 2)
