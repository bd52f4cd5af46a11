# The node tree as a scene, and the camera that sees it.
extends Reference

const TYPES := {
	"MeshInstance": "mesh", "MeshInstance2D": "mesh", "AnimatedSprite": "sprite", "Sprite3D": "sprite", "Label": "text",
	"Node": "group", "Node2D": "group", "Spatial": "group", "Viewport": "group", "CanvasLayer": "group",
	"DirectionalLight": "light", "OmniLight": "light", "SpotLight": "light", "Light2D": "light", "Camera2D": "camera",
}

var _screen: Reference


func _init(screen: Reference) -> void:
	_screen = screen


# Gives the first node with a name or at a path, or null. It adds the names that it passes to `names`.
func find(name: String, names: Array, node: Node) -> Node:
	if name == "" or node.name == name:
		return node
	if "/" in name:
		return node.get_node_or_null(name)
	for child in node.get_children():
		names.append(child.name)
		var found := find(name, names, child)
		if found:
			return found
	return null


func describe(node: Node) -> Dictionary:
	var bounds = _bounds_of(node)
	var children := []
	for child in node.get_children():
		var inner := describe(child)
		children.append(inner)
		if inner.bounds:
			var box := AABB(inner.bounds["min"], inner.bounds["max"] - inner.bounds["min"])
			bounds = box if bounds == null else box.merge(bounds)
	return {
		"name": node.name,
		"type": TYPES.get(node.get_class(), node.get_class().to_lower()),
		"position": _position_of(node),
		"bounds": null if bounds == null else {"min": bounds.position, "max": bounds.end},
		"color": _color_of(node),
		"visible": node.call("is_visible_in_tree") if node is CanvasItem or node is Spatial else true,
		"vertices": _vertices_of(node),
		"children": children,
	}


func camera() -> Dictionary:
	var eye: Camera = _screen.root.get_camera()
	if not eye:
		var centre: Vector2 = _screen.root.canvas_transform.affine_inverse().xform(_screen.root.get_visible_rect().size / 2)
		return {"projection": "orthographic", "position": _lifted(centre), "direction": Vector3.FORWARD, "fov": null}
	var pose := eye.get_camera_transform()
	var fov = eye.fov
	if eye.keep_aspect == Camera.KEEP_WIDTH:
		fov = rad2deg(2 * atan(tan(deg2rad(fov) / 2) / _screen.root.size.aspect()))
	var is_flat := eye.projection == Camera.PROJECTION_ORTHOGONAL
	return {
		"projection": "orthographic" if is_flat else "perspective",
		"position": pose.origin,
		"direction": -pose.basis.z,
		"fov": null if is_flat else fov,
	}


func project(given: Dictionary) -> Dictionary:
	var point := Vector3(given.x, given.y, given.z)
	var eye: Camera = _screen.root.get_camera()
	var at: Vector2 = _screen.root.canvas_transform.xform(Vector2(point.x, point.y))
	var depth := 0.0
	if eye:
		var distance: float = -eye.get_camera_transform().xform_inv(point).z
		at = eye.unproject_position(point)
		depth = (2 * distance - eye.far - eye.near) / (eye.far - eye.near)
		if eye.projection != Camera.PROJECTION_ORTHOGONAL:
			depth = (eye.far + eye.near - 2 * eye.far * eye.near / distance) / (eye.far - eye.near) if distance != 0 else -INF
	at = _screen.view_to_design().xform(at)
	return {"x": at.x, "y": at.y, "depth": depth, "visible": abs(depth) <= 1 and _screen.design_area().has_point(at)}


func _lifted(point: Vector2) -> Vector3:
	return Vector3(point.x, point.y, 0)


func _position_of(node) -> Vector3:
	if node is CanvasItem:
		return _lifted(node.get_global_transform().origin)
	return node.global_transform.origin if node is Spatial else Vector3()


# Gives the AABB of what the node itself shows, or null.
func _bounds_of(node):
	if node is GeometryInstance:
		return node.get_transformed_aabb()
	var area = _area_of(node)
	if area == null:
		return null
	area = node.get_global_transform().xform(area)
	return AABB(_lifted(area.position), _lifted(area.size))


func _area_of(node):
	if node is Control:
		return Rect2(Vector2(), node.rect_size)
	if node is Sprite and node.texture:
		return node.get_rect()
	if node is AnimatedSprite and node.frames and node.frames.has_animation(node.animation):
		var texture: Texture = node.frames.get_frame(node.animation, node.frame)
		return Rect2(node.offset - texture.get_size() * (0.5 if node.centered else 0.0), texture.get_size()) if texture else null
	if node is TileMap and node.get_used_rect().size:
		return node.cell_custom_transform.xform(node.get_used_rect()) if node.mode == TileMap.MODE_CUSTOM \
				else Rect2(node.get_used_rect().position * node.cell_size, node.get_used_rect().size * node.cell_size)
	if node is Polygon2D and node.polygon.size() > 0:
		var area := Rect2(node.polygon[0] + node.offset, Vector2())
		for point in node.polygon:
			area = area.expand(point + node.offset)
		return area
	return null


func _color_of(node):
	var color = null
	if node is ColorRect or node is Polygon2D or node is Light2D:
		color = node.color
	elif node is Light:
		color = node.light_color
	elif node is Label:
		color = node.get_color("font_color")
	elif node is Sprite or node is AnimatedSprite:
		color = node.modulate
	elif node is MeshInstance and node.mesh and node.mesh.get_surface_count() > 0:
		for material in [node.mesh.surface_get_material(0), node.get_surface_material(0), node.material_override]:
			color = material.get("albedo_color") if material else color
	return null if color == null else "#" + color.to_html(false)


func _vertices_of(node):
	if node is Polygon2D:
		return node.polygon.size()
	if not (node is MeshInstance or node is MeshInstance2D) or not node.mesh:
		return null
	var count := 0
	for surface in node.mesh.get_surface_count():
		count += VisualServer.mesh_surface_get_array_len(node.mesh.get_rid(), surface)
	return count
