extends "suite.gd"
# Plays examples/godot with the keys.

var _world: SandpitWorld
var _player: CharacterBody2D


func test_doors_open_for_the_player_guards_catch_it_and_backspace_rewinds() -> void:
	var demo: Node = add(load("res://heist.tscn").instantiate())
	_world = demo.get_node("SandpitWorld")
	_player = demo.get_node("Player")
	var home: Vector2 = _player.position
	await _hold(KEY_LEFT, 60)
	expect(_player.position.x > 32 and _player.position.x < 48, "the wall stops the player")
	await _hold(KEY_RIGHT, 150)
	expect(_player.position.x > 10 * 32, "the player is through the south door, at %s" % _player.position)
	await _hold(KEY_UP, 60)
	await _hold(KEY_RIGHT, 80)
	while _world.get_metric("caught") == 0 and _world.get_tick() < 3600:
		await _hold(KEY_SHIFT, 1)
	expect_equal(_world.get_metric("caught"), 1)
	expect(_player.position.distance_to(home) < 8, "the player has been put at home")
	await _hold(KEY_BACKSPACE, 30)
	expect_equal(_world.get_metric("caught"), 0)
	expect(_player.position.x > 10 * 32, "the player is back in the store")


func _hold(key: Key, frames: int) -> void:
	for is_down: bool in [true, false]:
		var event: InputEventKey = InputEventKey.new()
		event.keycode = key
		event.pressed = is_down
		Input.parse_input_event(event)
		Input.flush_buffered_events()
		for frame: int in frames if is_down else 0:
			await get_tree().physics_frame
