extends "suite.gd"
# tools/check-godot.sh puts the C example's Turret.json here.

const TURRET: String = "res://Turret.json"


class Turret:
	extends Node

	var rounds: int = 2
	var shots: Array = []

	func leaf_has_rounds() -> bool:
		return rounds > 0

	func leaf_fire(at: Vector3, aim: float = 0.5) -> void:
		rounds -= 1
		shots.append([at, aim])


func test_each_brain_runs_its_own_actors_leaves() -> void:
	var brains: Array[SandpitBrain] = [_add_turret(), _add_turret()]
	brains[0].set_key("target", Vector3(4, 1, 9))
	expect_equal(brains[0].tick(0.1), Sandpit.SUCCESS)
	expect_equal(brains[1].tick(0.1), Sandpit.RUNNING)
	expect_equal(brains[0].get_parent().shots, [[Vector3(4, 1, 9), 0.25]])
	expect_equal(brains[1].get_parent().shots, [])
	expect("Cool down" in brains[1].explain(), brains[1].explain() + " names the leaf")


func test_a_restored_brain_goes_on_with_its_timer() -> void:
	var brain: SandpitBrain = _add_turret()
	brain.get_parent().rounds = 0
	brain.tick(0.0)
	brain.tick(7.0)
	var saved: PackedByteArray = brain.save()
	brain.get_parent().free()
	var other: SandpitBrain = _add_turret()
	expect(other.restore(saved), "it is restored")
	expect_equal(other.tick(2.5), Sandpit.RUNNING)
	expect_equal(other.tick(0.6), Sandpit.SUCCESS)


func test_brains_tick_by_themselves_unless_they_are_paused() -> void:
	var brains: Array[SandpitBrain] = [_add_turret(), _add_turret(), _add_turret()]
	var results: Array[int] = []
	brains[0].finished.connect(results.append)
	for brain: SandpitBrain in brains:
		brain.set_key("target", Vector3.ONE)
		brain.auto_tick = true
	brains[1].get_parent().process_mode = PROCESS_MODE_DISABLED
	brains[2].get_parent().free()
	for frame: int in 5:
		await get_tree().physics_frame
	expect_equal(results, [Sandpit.SUCCESS, Sandpit.SUCCESS])
	expect_equal(brains[1].get_parent().rounds, 2)
	brains[1].get_parent().process_mode = PROCESS_MODE_INHERIT
	for frame: int in 5:
		await get_tree().physics_frame
	expect_equal(brains[1].get_parent().rounds, 0)


func test_keys_come_back_as_they_were_set() -> void:
	var brain: SandpitBrain = _add_turret()
	for value: Variant in [true, 2.5, "é\"", Vector2(1, -2), Vector3(1, 2, 3), [Vector2(1, 2), Vector3.ONE], null]:
		brain.set_key("target", value)
		expect_equal(brain.get_key("target"), value)
	brain.set_key("target", Color.RED)
	expect_error("type")


func _add_turret() -> SandpitBrain:
	return add(SandpitBrain.new(), {"tree_file": TURRET, "auto_tick": false}, add(Turret.new()))
