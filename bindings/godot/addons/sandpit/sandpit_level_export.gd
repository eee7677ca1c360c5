@tool
extends RefCounted
# Writes a world's level to its scene file.

const Tiles: GDScript = preload("sandpit_tiles.gd")
const TRAITS: Array[String] = ["team", "radius", "speed", "sight", "fov", "notice", "hearing", "health"]
const FIRST_TREE: String = "Agent"


static func write(world: SandpitWorld) -> bool:
	if world.scene_file.is_empty() or world.walls == null:
		push_error("sandpit: To export the level, %s needs walls and a scene file's name." % world.name)
		return false
	var tiles: Tiles = world._read_tiles()
	if tiles == null:
		push_error("sandpit: ", world._problem)
		return false
	var file: String = ProjectSettings.globalize_path(Sandpit._path_of(world.scene_file))
	if not FileAccess.file_exists(file):
		return _write_new(world, tiles, file)
	var options: Dictionary = {"leaves": Sandpit._leaves_of(world.leaves, 1)}
	var scene: SandpitRuntime = SandpitRuntime.new()
	if scene.open_scene(file, options):
		tiles.grow_to(Vector2i(scene.map_size()))
	if not world._check(world._runtime.export_map(file, tiles.size.x, tiles.size.y, tiles.cells, options)):
		return false
	print("sandpit: Gave ", file, " these walls. All else in it is as it was.")
	return true


static func agents_under(root: Node) -> Array[Node]:
	var all: Array[Node] = root.find_children("*", "Node2D", true, false)
	return all.filter(func(node: Node) -> bool: return node is SandpitAgent)


static func _write_new(world: SandpitWorld, tiles: Tiles, path: String) -> bool:
	var from_cells: Transform2D = Transform2D(0.0, Vector2.ONE * tiles.cell_size, 0.0, tiles.origin)
	var to_cells: Transform2D = from_cells.affine_inverse()
	var events: Array[Dictionary] = _marks_of(world, to_cells)
	var trees: Dictionary[String, Dictionary] = {}
	for agent: Node in agents_under(world.owner if world.owner != null else world):
		var spawn: Dictionary = _spawn_of(agent, to_cells)
		if events.any(func(event: Dictionary) -> bool: return event.name == spawn.name):
			spawn.name = ""
		events.append(spawn)
		if not spawn.tree.is_empty():
			trees[spawn.tree] = _idle_tree()
	if trees.is_empty():
		trees[FIRST_TREE] = _idle_tree()
	var scene: Dictionary = {
		"format": "sandpit.scene",
		"version": 1,
		"scene": "playground",
		"trees": trees,
		"map": {"rows": tiles.rows()},
		"events": events,
	}
	var file: FileAccess = FileAccess.open(path, FileAccess.WRITE)
	if file == null or not file.store_line(JSON.stringify(scene, "  ", false)):
		push_error("sandpit: %s: %s" % [path, error_string(FileAccess.get_open_error())])
		return false
	print("sandpit: Wrote ", path)
	return true


static func _idle_tree() -> Dictionary:
	return {"root": {"type": "ReactiveFallback", "children": [{"type": "Idle"}]}}


static func _pair(point: Vector2) -> Array[float]:
	return [point.x, point.y]


static func _marks_of(world: SandpitWorld, to_cells: Transform2D) -> Array[Dictionary]:
	var marks: Array[Dictionary] = []
	for child: Node in world.get_children():
		if child is Marker2D:
			var at: Array[float] = _pair(to_cells * child.global_position)
			marks.append({"type": "point", "name": str(child.name), "at": at, "snap": true})
		elif child is Path2D and child.curve != null and child.curve.point_count > 0:
			var points: Array = []
			for index: int in child.curve.point_count:
				points.append(_pair(to_cells * child.to_global(child.curve.get_point_position(index))))
			marks.append({"type": "route", "name": str(child.name), "points": points, "snap": true})
	return marks


# In the editor an agent's script does not run, so only its properties can be used.
static func _spawn_of(agent: Node, to_cells: Transform2D) -> Dictionary:
	var is_owned: bool = agent.body != SandpitAgent.Body.SANDPIT and agent.get_parent() is Node2D
	var mover: Node2D = agent.get_parent() if is_owned else agent
	var spawn: Dictionary = {
		"type": "spawn",
		"name": agent.agent_name if not agent.agent_name.is_empty() else str(mover.name),
		"at": _pair(to_cells * mover.global_position),
		"tree": agent.tree,
		"facing": agent.global_rotation_degrees,
		"player": agent.body == SandpitAgent.Body.PLAYER,
		"snap": true,
	}
	for trait_name: String in TRAITS:
		spawn[trait_name] = agent.get(trait_name)
	return spawn
