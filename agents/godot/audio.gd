# Plays sounds in game time, and to nobody. Godot's mixer runs in real time, so it is kept locked out.
extends Reference

var _wire: Reference
var _players := []
var _positions := {}  # in seconds, of the players that play


func _init(wire: Reference) -> void:
	_wire = wire


# Once the mixer is locked out, Godot can end only by being killed.
func take_over() -> void:
	AudioServer.lock()


func on_node_added(node: Node) -> void:
	if node is AudioStreamPlayer or node is AudioStreamPlayer2D or node is AudioStreamPlayer3D:
		_players.append(node)
		node.connect("tree_exiting", self, "_on_player_exiting", [node], CONNECT_ONESHOT)


func position_of(player: Object) -> float:
	return _positions.get(player, 0.0) if player in _players else player.call("get_playback_position")


func end_tick(seconds: float) -> void:
	for player in _players.duplicate() if _players else _players:
		if is_instance_valid(player) and not _notice_start(player) and _positions.has(player):
			_advance(player, seconds)


func _on_player_exiting(player: Node) -> void:
	_notice_start(player)
	_players.erase(player)
	_positions.erase(player)


# Each call of play switches the player's internal processing on, whoever makes it.
func _notice_start(player: Node) -> bool:
	if not (player.is_processing_internal() or player.is_physics_processing_internal()):
		return false
	player.set_process_internal(false)
	player.set_physics_process_internal(false)
	_positions[player] = 0.0
	var at = null
	if player is AudioStreamPlayer2D:
		at = Vector3(player.get("global_position").x, player.get("global_position").y, 0)
	elif player is AudioStreamPlayer3D:
		at = player.get("global_transform").origin
	var path: String = player.get("stream").resource_path if player.get("stream") else ""
	var gain := db2linear(player.get("unit_db" if player is AudioStreamPlayer3D else "volume_db"))
	_wire.emit("sound", {"name": path.trim_prefix("res://") if path and not "::" in path else player.name, "gain": gain, "at": at})
	return true


func _advance(player, seconds: float) -> void:
	var stream: AudioStream = player.stream
	if not player.playing or not stream:
		_positions.erase(player)
		if player is AudioStreamPlayer:  # which alone says so after stop
			player.emit_signal("finished")
		return
	if player.stream_paused:
		return
	var length := (stream.get("audio_stream") if stream.get("audio_stream") else stream).get_length() as float
	var position: float = _positions[player] + seconds * player.pitch_scale
	if length <= 0 or position < length:
		_positions[player] = position
	elif stream.get("loop") or stream.get("loop_mode"):
		_positions[player] = fmod(position, length)
	else:
		_positions.erase(player)
		player.stop()
		player.emit_signal("finished")
