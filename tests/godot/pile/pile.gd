# Boxes that fall on each other. Godot solves their contacts in the order of their addresses.
extends Node2D

var poses := []


func _ready() -> void:
	add_box(StaticBody2D.new(), Vector2(0, 100), Vector2(500, 10))


func _physics_process(_delta: float) -> void:
	if Engine.get_physics_frames() % 10 == 0 and get_child_count() < 30:
		add_box(RigidBody2D.new(), Vector2(rand_range(-15, 15), -30), Vector2(8, 8))
	poses = []
	for box in get_children():
		poses.append(box.transform)


func add_box(body: PhysicsBody2D, at: Vector2, extents: Vector2) -> void:
	var collider := CollisionShape2D.new()
	collider.shape = RectangleShape2D.new()
	collider.shape.extents = extents
	body.position = at
	body.add_child(collider)
	add_child(body)
