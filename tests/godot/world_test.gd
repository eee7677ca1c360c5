extends "suite.gd"
# tools/check-godot.sh puts guard.json here, and each preset with its hash.

const GUARD: String = "res://guard.json"
const ROOM: Array[String] = ["########", "#..#...#", "#..#...#", "#......#", "########"]


class Leaves:
	extends Node

	var calls: Array = []

	func leaf_is_armed(_agent: SandpitAgent) -> bool:
		return true

	func leaf_aim(agent: SandpitAgent, target: SandpitAgent, at: Vector2, shots: StringName, rounds: int = 3) -> int:
		calls.append([agent.agent_name, target.agent_name, at, rounds])
		agent.set_key(shots, calls.size())
		return Sandpit.RUNNING

	func halt_aim(agent: SandpitAgent) -> void:
		calls.append("halted " + agent.agent_name)


func test_each_preset_has_the_hash_of_sandpit_run() -> void:
	var hashes: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://presets/hashes.json"))
	expect(hashes.size() >= 5, "there are presets")
	for preset: String in hashes:
		var world: SandpitWorld = add_world("res://presets/%s.json" % preset, {"position": Vector2(-70, 13)})
		for tick: int in 300:
			world.step()
		expect_equal(world.get_hash(), hashes[preset])
		world.free()


func test_a_rollback_at_random_replays_with_the_same_nodes() -> void:
	seed(5)
	var world: SandpitWorld = add_world("res://presets/predators.json")
	var past: Array[Array] = []
	for round_number: int in 30:
		past.append([world.snapshot() if round_number % 3 else world.save(), _places_in(world)])
		world.step(40)
		past[-1].append(world.get_hash())
	for round_number: int in 30:
		var moment: Array = past.pick_random()
		expect(world.restore(moment[0]), "it is restored")
		expect_equal(_places_in(world), moment[1])
		world.step(40)
		expect_equal(world.get_hash(), moment[2])
	var before: String = world.get_hash()
	expect(not world.restore(past[1][0].slice(0, 200)), "a part of a snapshot is refused")
	expect_error("damaged")
	expect_equal(world.get_hash(), before)


func test_it_keeps_to_sixty_ticks_a_second_at_any_physics_rate() -> void:
	var world: SandpitWorld = add_world(GUARD, {"auto_step": true})
	for rate: int in [30, 60, 144]:
		var before: int = world.get_tick()
		for frame: int in rate:
			world._physics_process(1.0 / rate)
		expect_equal(world.get_tick() - before, 60)


func test_the_guard_notices_and_chases_a_body_that_the_game_moves() -> void:
	var world: SandpitWorld = add_world(GUARD)
	var body: CharacterBody2D = add(CharacterBody2D.new(), {"name": "intruder", "position": Vector2(700, 400)})
	var player: SandpitAgent = add(SandpitAgent.new(), {"body": SandpitAgent.Body.PLAYER}, body)
	var guard: SandpitAgent = add(SandpitAgent.new(), {"name": "guard", "turns": true})
	expect_equal(guard.position, Vector2(6.5, 5.5) * 32)
	var noticed: Array[SandpitAgent] = []
	guard.noticed.connect(noticed.append)
	for tick: int in 600:
		body.position = body.position.move_toward(Vector2(700, 240), 1.0)
		world.step()
	expect(not noticed.is_empty() and noticed[0] == player, "the player is noticed")
	expect_equal(body.position, Vector2(700, 240))
	expect(guard.position.distance_to(body.position) < 64, "the guard has come")
	expect(guard.transform.x.is_equal_approx(guard.get_info().facing), "its node has turned")
	expect_equal(guard.get_key("target"), player)
	expect_equal(guard.get_sightings()[0].position, body.position)
	expect_equal(world.get_agents().size(), 2)


func test_an_owned_body_walks_by_its_wish_round_the_tiles() -> void:
	var layer: TileMapLayer = add_tiles(ROOM, Vector2i(-3, 2))
	var world: SandpitWorld = add_world("", {"walls": layer, "position": Vector2(-48, 32)})
	var start: Vector2 = layer.map_to_local(Vector2i(-2, 3))
	var goal: Vector2 = layer.map_to_local(Vector2i(2, 3))
	var body: Node2D = add(Node2D.new(), {"position": start})
	var agent: SandpitAgent = add(SandpitAgent.new(), {"body": SandpitAgent.Body.GAME}, body)
	var arrivals: Array[int] = []
	agent.arrived.connect(func() -> void: arrivals.append(world.get_tick()))
	expect_equal(agent.go_to(goal), SandpitAgent.Errand.UNDER_WAY)
	for tick: int in 300:
		body.position += agent.get_wish() / 60
		world.step()
		expect(world.paths.get_terrain(body.position) > 0, "it keeps out of the walls")
	expect(body.position.distance_to(goal) < 4, "%s is at %s" % [body.position, goal])
	expect_equal(arrivals.size(), 1)
	layer.set_cell(Vector2i(0, 5), 0, Vector2i.RIGHT)
	world.refresh_walls()
	expect_equal(agent.go_to(start), SandpitAgent.Errand.NO_ROUTE)


func test_an_owned_body_is_told_of_a_link_and_put_at_its_exit() -> void:
	var layer: TileMapLayer = add_tiles(["..#.."])
	var world: SandpitWorld = add_world("", {"walls": layer})
	var body: Node2D = add(Node2D.new(), {"position": layer.map_to_local(Vector2i(0, 0))})
	var agent: SandpitAgent = add(SandpitAgent.new(), {"body": SandpitAgent.Body.GAME}, body)
	var goal: Vector2 = layer.map_to_local(Vector2i(4, 0))
	world.apply({"type": "link", "from": [1, 0], "to": [3, 0], "kind": "ladder"})
	var told: Array = []
	agent.link_entered.connect(
		func(kind: String, to: Vector2) -> void: told.append([kind, to, agent.get_crossing().kind])
	)
	agent.link_left.connect(told.append)
	expect_equal(agent.go_to(goal), SandpitAgent.Errand.UNDER_WAY)
	for tick: int in 200:
		body.position += agent.get_wish() / 60
		world.step()
	expect_equal(told, [["ladder", layer.map_to_local(Vector2i(3, 0)), "ladder"], "ladder"])
	expect(body.position.distance_to(goal) < 5, "%s is at %s" % [body.position, goal])
	expect_equal(agent.get_crossing(), {})
	world.paths.barred_links = "ladder"
	expect(world.paths.find_path(goal, Vector2(8, 8)).is_empty(), "no path takes the ladder")


func test_nodes_and_agents_come_and_go_together() -> void:
	var world: SandpitWorld = add_world(GUARD)
	var first: SandpitAgent = add(SandpitAgent.new(), {"agent_name": "bat", "position": Vector2(100, 100)})
	var second: SandpitAgent = add(SandpitAgent.new(), {"agent_name": "bat", "position": Vector2(200, 100)})
	expect_equal(world.get_agents().size(), 4)
	var alive: PackedByteArray = world.snapshot()
	var told: Array[String] = []
	second.died.connect(func(_by: SandpitAgent) -> void: told.append("died"))
	second.removed.connect(told.append.bind("removed"))
	second.set_health(0)
	first.free()
	world.step(2)
	expect_equal(told, ["died", "removed"])
	expect_equal(world.get_agents().size(), 2)
	world.restore(alive)
	expect_equal(world.get_agents().size(), 4)
	expect(second.id >= 0, "its node has it back")


func test_a_level_that_takes_the_place_of_another_keeps_to_its_own_world() -> void:
	var guards: Array[SandpitAgent] = []
	var worlds: Array[SandpitWorld] = []
	for index: int in 2:
		var level: Node = Node.new()
		guards.append(add(SandpitAgent.new(), {"name": "Guard"}, level))
		worlds.append(add(SandpitWorld.new(), {"scene_file": GUARD, "auto_step": false}, level))
		add(level)
	expect_equal(worlds.map(func(world: SandpitWorld) -> Node: return world.get_agent("guard")), guards)
	worlds[0].free()
	expect_equal(guards[0].explain(), "")


func test_a_pooled_node_is_placed_after_it_is_added() -> void:
	var world: SandpitWorld = add_world(GUARD)
	var bat: SandpitAgent = SandpitAgent.new()
	for place: Vector2 in [Vector2(100, 300), Vector2(700, 500)]:
		add_child(bat)
		bat.position = place
		world.step()
		expect_equal(bat.get_info().position, place)
		remove_child(bat)
		world.step()
		expect_equal(world.get_agents().size(), 2)
	bat.free()


func test_a_few_tiles_leave_the_scene_its_size() -> void:
	var world: SandpitWorld = add_world(GUARD, {"walls": add_tiles(["#"], Vector2i(3, 3))})
	world.step(300)
	expect_equal(world.paths.get_terrain(Vector2(56, 56)), 0)
	expect(world.get_agent("guard").position.x > 8 * 16, "the guard patrols")


func test_leaves_get_their_agents_and_ports_and_are_halted() -> void:
	var scene: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(GUARD))
	var aim: Dictionary = {"type": "Aim", "params": {"at": "{target}"}}
	var steps: Array = [{"type": "IsArmed"}, {"type": "CanSee"}, aim]
	scene.trees.Guard.root.children[0] = {"type": "ReactiveSequence", "children": steps}
	var leaves: Leaves = add(Leaves.new())
	var world: SandpitWorld = add_world(write("user://aim.json", JSON.stringify(scene)), {"leaves": leaves})
	world.step(600)
	expect_equal(leaves.calls.front(), ["guard", "intruder", world.get_agent("intruder").position, 3])
	expect_equal(world.get_agent("guard").get_key("shots"), leaves.calls.size())
	world.get_agent("intruder").teleport(Vector2(48, 600))
	world.step(30)
	expect_equal(leaves.calls.back(), "halted guard")
	expect(world.export_leaves(), "the leaves are exported")
	expect('<Condition ID="IsArmed"' in FileAccess.get_file_as_string("user://aim.leaves.xml"), "it is there")


func test_an_edit_is_taken_within_a_second_and_a_broken_one_is_not() -> void:
	var text: String = FileAccess.get_file_as_string(GUARD)
	var world: SandpitWorld = add_world(write("user://live.json", text))
	var guard: SandpitAgent = world.get_agent("guard")
	world.step(60)
	write("user://live.json", text.left(200))
	await _run_a_second(world)
	expect_error("live.json")
	expect_equal(guard.get_info().leaf, "Patrol")
	write("user://live.json", text.replace('"Patrol", "params": {"route": "round"}', '"Wander"'))
	await _run_a_second(world)
	expect_equal(guard.get_info().leaf, "Wander")
	expect(world.get_tick() > 60, "it has carried on")


func test_an_exported_level_opens_and_a_second_export_keeps_what_was_built() -> void:
	const FILE: String = "user://level.json"
	DirAccess.remove_absolute(FILE)
	var layer: TileMapLayer = add_tiles(ROOM)
	var world: SandpitWorld = add_world("", {"walls": layer})
	add(Marker2D.new(), {"name": "post", "position": Vector2(88, 24)}, world)
	add(SandpitAgent.new(), {"name": "Ada", "position": Vector2(24, 24)}, world)
	world.scene_file = FILE
	expect(world.export_level(), "it is exported")
	layer.set_cell(Vector2i(6, 3), 0, Vector2i.RIGHT)
	expect(world.export_level(), "it is exported again")
	var opened: SandpitWorld = add_world(FILE, {"cell_size": 16})
	expect_equal(opened.get_agent("Ada").position, Vector2(24, 24))
	expect_equal(opened.get_things()[0].centre, Vector2(88, 24))
	expect_equal([56, 88, 104].map(func(x: int) -> int: return opened.paths.get_terrain(Vector2(x, 56))), [1, 1, 0])
	expect_equal(opened.paths.get_terrain(Vector2(56, 24)), 0)


func test_a_missing_file_is_one_error_and_the_game_goes_on() -> void:
	var world: SandpitWorld = add_world("res://nowhere.json")
	var agent: SandpitAgent = add(SandpitAgent.new())
	expect(not world.step(), "it does not step")
	expect_equal(agent.get_wish(), Vector2.ZERO)
	expect_error("nowhere.json")


func _run_a_second(world: SandpitWorld) -> void:
	for tenth: int in 10:
		OS.delay_msec(100)
		world.step()
		await get_tree().process_frame


func _places_in(world: SandpitWorld) -> Dictionary:
	var places: Dictionary = {}
	for agent: SandpitAgent in world.get_agents():
		places[agent.agent_name] = agent.global_position
	return places
