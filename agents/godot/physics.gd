# Notices when 2D physics does something whose order follows memory addresses, which no seed fixes.
extends Reference

const SIGNALS := ["body_entered", "body_exited", "area_entered", "area_exited"]

var _wire: Reference
var _bodies := []
var _query := Physics2DShapeQueryParameters.new()
var _last := [-1, 0, 0]  # the physics frame, the area and what it met, of the last signal that the game listened to
var _is_watching_contacts := true
var _is_watching_areas := true


func _init(wire: Reference) -> void:
	_wire = wire
	_query.margin = 0.5


func on_node_added(node: Node) -> void:
	if node is RigidBody2D and _is_watching_contacts:
		_bodies.append(node)
		node.connect("tree_exiting", self, "_on_body_exiting", [node], CONNECT_ONESHOT)
	elif node is Area2D and _is_watching_areas and not node.is_connected(SIGNALS[0], self, "_on_area_signal"):
		for name in SIGNALS:
			node.connect(name, self, "_on_area_signal", [node, name])


func end_tick() -> void:
	if not _bodies or Physics2DServer.get_process_info(Physics2DServer.INFO_COLLISION_PAIRS) < 2:
		return
	for body in _bodies:
		if not body.sleeping and body.mode in [RigidBody2D.MODE_RIGID, RigidBody2D.MODE_CHARACTER] and _touches(body) > 1:
			_wire.escape("RigidBody2D", str(body.get_path()), "it touches several shapes at once, and Godot solves them in the order of their addresses")
			_is_watching_contacts = false
			_bodies = []
			return


func _touches(body: RigidBody2D) -> int:
	var id := body.get_rid()
	var count := 0
	_query.exclude = [id]
	_query.collision_layer = body.collision_mask
	for index in Physics2DServer.body_get_shape_count(id):
		_query.shape_rid = Physics2DServer.body_get_shape(id, index)
		_query.transform = body.global_transform * Physics2DServer.body_get_shape_transform(id, index)
		count += body.get_world_2d().direct_space_state.intersect_shape(_query, 2).size()
	return count


func _on_body_exiting(body: Node) -> void:
	_bodies.erase(body)


func _on_area_signal(other: Node, area: Area2D, name: String) -> void:
	if not _is_watching_areas or not other or other.is_queued_for_deletion() or not area.is_inside_tree():
		return
	if area.is_queued_for_deletion() or area.get_signal_connection_list(name).size() < 2:
		return
	var now := [Engine.get_physics_frames(), area.get_instance_id(), other.get_instance_id()]
	var is_same_meeting: bool = now[1] == _last[1] or now[1] == _last[2] and now[2] == _last[1]
	if now[0] == _last[0] and not is_same_meeting:
		_wire.escape("Area2D", str(area.get_path()), "it signals in the same step as another area, and Godot orders the two by their addresses")
		_is_watching_areas = false
	_last = now
