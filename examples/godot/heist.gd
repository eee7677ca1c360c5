extends Node2D
# Steps the world, or rewinds it, and shows the score.

const MOST_TICKS_BACK: int = 20 * SandpitWorld.TICKS_PER_SECOND

var _past: Array[PackedByteArray] = []

@onready var _world: SandpitWorld = $SandpitWorld
@onready var _thief: SandpitAgent = $Player/SandpitAgent


func _physics_process(_delta: float) -> void:
	if Input.is_key_pressed(KEY_BACKSPACE) and not _past.is_empty():
		_world.restore(_past.pop_back() if _past.size() > 1 else _past[0])
	else:
		_world.step()
		_past.append(_world.snapshot())
		if _past.size() > MOST_TICKS_BACK:
			_past.pop_front()


func _process(_delta: float) -> void:
	$Score.text = "Got away: %d    Caught: %d" % [_world.get_metric("escaped"), _world.get_metric("caught")]
	$Why.text = _nearest_guard().explain()


func _nearest_guard() -> SandpitAgent:
	var nearest: SandpitAgent = _thief
	var least: float = INF
	for agent: SandpitAgent in _world.get_agents():
		var away: float = agent.global_position.distance_to(_thief.global_position)
		if agent != _thief and away < least:
			nearest = agent
			least = away
	return nearest
