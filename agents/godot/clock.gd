# Game time.
extends Reference

# A loop that waits for the clock would never end, so after this many reads in a tick each one takes a little time.
const FREE_READS := 10000
const READ_USEC := 10

var hz: float
var now := 0.0  # in seconds
# The length of this tick over that of a frame of --fixed-fps.
var stretch := 1.0

var _frame_rate: float
var _deltas: Array
var _ends := []
var _reads := 0
var _waited := 0


func _init(start: Dictionary, frame_rate: float) -> void:
	_frame_rate = frame_rate
	hz = start.get("hz", frame_rate)
	_deltas = start.get("deltas", [])
	for delta in _deltas:
		_ends.append(delta + (_ends.back() if _ends else 0.0))


func begin_tick(tick: int) -> void:
	_reads = 0
	if not _deltas:
		now = tick / hz
		stretch = _frame_rate / hz
		return
	var index := (tick - 1) % _deltas.size()
	now = (floor((tick - 1.0) / _deltas.size()) * _ends.back() + _ends[index]) / 1000
	stretch = _deltas[index] * _frame_rate / 1000


# Gives the time in microseconds.
func read() -> int:
	_reads += 1
	_waited = int(max(_waited, round(now * 1e6))) + (READ_USEC if _reads > FREE_READS else 0)
	return _waited
