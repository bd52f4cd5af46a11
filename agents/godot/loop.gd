# Cuts Godot's main loop into ticks. A tick is one frame: its physics steps, its idle step, and what they defer.
extends Object

const Audio := preload("audio.gd")
const Clock := preload("clock.gd")
const Exposed := preload("exposed.gd")
const Physics := preload("physics.gd")
const PlayerInput := preload("input.gd")
const Screen := preload("screen.gd")
const Server := preload("server.gd")
const Wire := preload("wire.gd")

const VERSION := 1
# The agent defers itself this often at the end of a frame, so that chains of deferred calls end before it.
const DEFERRALS := 6
const REAL_TIME_NODES := {
	"HTTPRequest": "the network answers in real time",
	"VideoPlayer": "a video plays in real time",
	"GIProbe": "a thread works out its light over the frames that are drawn, so pictures differ",
	"ReflectionProbe": 'it fills over the frames that are drawn, so pictures are right only with draw: "all"',
}

var wire := Wire.new()
var start := _receive_start()
var zone_seconds := int(OS.get_environment("FRAMESTEP_ZONE"))
var clock := Clock.new(start, float(OS.get_environment("FRAMESTEP_FPS")))
var screen := Screen.new(start)
var input := PlayerInput.new(screen)
var audio := Audio.new(wire)
var exposed := Exposed.new(wire, screen)
# What framestep has found in the game's source: its escapes, and the built-in actions that it names.
var findings := _read_findings()
var is_quitting := false

var _physics := Physics.new(wire)
var _server := Server.new(self)
var _tree: SceneTree
var _has_frame_begun := false
var _time_scale := 1.0
var _last_time := 0.0


func _init() -> void:
	Engine.set_meta("framestep", exposed)
	for escape in findings.escapes:
		wire.escape(escape.name, escape.source, escape.message)


func attach(root: Viewport) -> void:
	screen.root = root
	root.connect("tree_entered", self, "_on_tree_entered")
	root.connect("ready", self, "_on_ready")
	root.connect("tree_exiting", self, "_on_quit")


func _receive_start() -> Dictionary:
	var given: Dictionary = wire.receive().start
	if given.version != VERSION:
		wire.send(',"hello":{"version":%d}' % VERSION)
		wire.exit()
	return given


func _read_findings() -> Dictionary:
	var file := File.new()
	file.open("res://.framestep/findings.json", File.READ)
	return parse_json(file.get_as_text())


func _on_tree_entered() -> void:
	audio.take_over()
	_tree = screen.root.get_tree()
	_tree.connect("physics_frame", self, "_begin_frame")
	_tree.connect("idle_frame", self, "_on_idle_frame")
	for listener in [self, screen, audio, _physics]:
		_tree.connect("node_added", listener, "on_node_added")


func on_node_added(node: Node) -> void:
	if REAL_TIME_NODES.has(node.get_class()):
		wire.escape(node.get_class(), str(node.get_path()), REAL_TIME_NODES[node.get_class()])


func _on_ready() -> void:
	audio.end_tick(0)
	wire.report_errors()
	if is_quitting:
		wire.send(',"error":"at tick 0 the game exited"')
		wire.exit()
	_server.greet(clock.hz)
	_serve()


func _begin_frame() -> void:
	if not _has_frame_begun:
		_has_frame_begun = true
		if clock.stretch != 1:
			Engine.time_scale = _time_scale
		input.deliver()


# Timers come last in a frame, and one that is overdue fires whatever the time scale.
func _on_idle_frame() -> void:
	_begin_frame()
	_tree.create_timer(-1).connect("timeout", self, "_end_frame", [DEFERRALS], CONNECT_DEFERRED)


func _end_frame(deferrals: int) -> void:
	if deferrals > 0:
		call_deferred("_end_frame", deferrals - 1)
		return
	_physics.end_tick()
	audio.end_tick(clock.now - _last_time)
	screen.end_tick((clock.now - _last_time) * Engine.time_scale)
	wire.report_errors()
	if is_quitting:
		_on_quit()
	_serve()


func _serve() -> void:
	_server.serve(start.get("stopOnError", false))
	_has_frame_begun = false
	_last_time = clock.now
	wire.tick += 1
	clock.begin_tick(wire.tick)
	input.foresee()
	# Godot reads the scale before the frame begins, and the game's own is put back then.
	if clock.stretch != 1:
		_time_scale = Engine.time_scale
		Engine.time_scale *= clock.stretch


func _on_quit() -> void:
	wire.tick -= 0 if _has_frame_begun else 1
	wire.send(',"quit":true')
	wire.exit()
