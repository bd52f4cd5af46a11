# What the Control nodes show: texts, regions, and places to click.
extends Reference

var _screen: Reference


func _init(screen: Reference) -> void:
	_screen = screen


func texts() -> Array:
	var found := []
	for control in _visible():
		var text: String = control.text if control is Label or control is Button or control is LineEdit or control is RichTextLabel else ""
		if control is Label or control is Button:
			text = control.tr(text)
		if control is LineEdit and control.secret:
			text = control.secret_character.repeat(text.length())
		if (control is Label or control is RichTextLabel) and control.visible_characters == 0:
			continue
		var bounds := _placed(control, _text_area(control, text)) if text.strip_edges() else Rect2()
		if bounds.size and bounds.intersects(_screen.design_area()):
			found.append({"text": text.to_upper() if control.get("uppercase") else text, "bounds": bounds})
	return found


# Gives the visible controls by name. Of two with one name, the first counts.
func regions() -> Dictionary:
	var found := {}
	for control in _visible():
		if not control.name.begins_with("@") and not found.has(control.name):
			found[control.name] = _placed(control, Rect2(Vector2(), control.rect_size))
	return found


func places() -> Array:
	var found := []
	for control in _visible():
		if control is BaseButton and not control.disabled or control is Slider or control is LineEdit:
			found.append(_placed(control, Rect2(Vector2(), control.rect_size)))
	return found


func _visible(node: Node = null, found := []) -> Array:
	for child in (node if node else _screen.root).get_children():
		if child is CanvasItem and (not child.visible or child.modulate.a == 0):
			continue
		if child is Control:
			found.append(child)
		if not child is Viewport or node is ViewportContainer:
			_visible(child, found)
	return found


func _placed(control: Control, area: Rect2) -> Rect2:
	var transform := control.get_global_transform_with_canvas()
	var viewport := control.get_viewport()
	while viewport != _screen.root:
		var container: ViewportContainer = viewport.get_parent()
		var zoom := container.stretch_shrink if container.stretch else 1
		transform = container.get_global_transform_with_canvas() * Transform2D(Vector2(zoom, 0), Vector2(0, zoom), Vector2()) * transform
		viewport = container.get_viewport()
	return (_screen.view_to_design() * transform).xform(area)


# Gives the part of a control that its text covers. Where that cannot be told, it is the whole control.
func _text_area(control, text: String) -> Rect2:
	var room: Vector2 = control.rect_size
	if not (control is Label or control is Button):
		return Rect2(Vector2(), room)
	var font: Font = control.get_font("font")
	var lines := text.split("\n")
	var size := Vector2(0, font.get_height())
	for line in lines:
		size.x = max(size.x, font.get_string_size(line).x)
	var alignment := Vector2(control.align % 3, 1) / 2
	if control is Label:
		size.x = min(size.x, room.x) if control.autowrap or control.clip_text else size.x
		size.y += (control.get_line_count() - 1) * (font.get_height() + control.get_constant("line_spacing"))
		alignment.y = control.valign % 3 / 2.0
	return Rect2((room - size) * alignment, size)
