extends "suite.gd"
# Agents that cross a hall of pillars and avoid each other, beside NavigationAgent2Ds. Each has a node that moves.

const AGENTS: int = 1000
const FRAMES: int = 600
const SIDE: int = 128  # Cells. A pillar of 2 by 2 stands in each block of 8 by 8.
const CELL: float = 16.0
const RADIUS: float = 0.4  # Cells.
const SPEED: float = 3.0  # Cells a second.


class Walker:
	extends Node2D

	var navigation: NavigationAgent2D = NavigationAgent2D.new()

	func _init() -> void:
		navigation.avoidance_enabled = true
		navigation.radius = RADIUS * CELL
		navigation.max_speed = SPEED * CELL
		navigation.path_desired_distance = CELL / 2
		navigation.neighbor_distance = 4 * CELL  # Its default, 500 pixels, is slower.
		navigation.velocity_computed.connect(_move)
		add_child(navigation)

	func _physics_process(_delta: float) -> void:
		navigation.velocity = position.direction_to(navigation.get_next_path_position()) * (SPEED * CELL)

	func _move(velocity: Vector2) -> void:
		position += velocity / 60


var _starts: Array[Vector2] = []
var _goals: Array[Vector2] = []
var _pillars: Array[Rect2] = []


func test_agents() -> void:
	var rows: Array[String] = _lay_out()
	print("| 1,000 agents | ms a frame | Cells nearer their goals |")
	var theirs: float = await _milliseconds("NavigationAgent2D", await _add_theirs())
	var ours: float = await _milliseconds("SandpitAgent", _add_ours(rows))
	print("| Times | %.1f | |" % (theirs / ours))


func _lay_out() -> Array[String]:
	seed(1)
	var rows: Array[String] = []
	var floor_cells: Array[Vector2] = []
	for y: int in SIDE:
		rows.append("")
		for x: int in SIDE:
			var is_pillar: bool = x % 8 in [3, 4] and y % 8 in [3, 4]
			rows[y] += "#" if is_pillar else "."
			if not is_pillar:
				floor_cells.append(Vector2(x + 0.5, y + 0.5) * CELL)
			elif x % 8 == 3 and y % 8 == 3:
				_pillars.append(Rect2(Vector2(x, y) * CELL, Vector2(2, 2) * CELL))
	floor_cells.shuffle()
	_starts = floor_cells.slice(0, AGENTS)
	_goals = floor_cells.slice(AGENTS, 2 * AGENTS)
	return rows


func _add_theirs() -> Array[Node2D]:
	var geometry: NavigationMeshSourceGeometryData2D = NavigationMeshSourceGeometryData2D.new()
	geometry.add_traversable_outline(_corners_of(Rect2(0, 0, SIDE * CELL, SIDE * CELL)))
	for pillar: Rect2 in _pillars:
		geometry.add_obstruction_outline(_corners_of(pillar))
	var mesh: NavigationPolygon = NavigationPolygon.new()
	mesh.agent_radius = RADIUS * CELL
	NavigationServer2D.bake_from_source_geometry_data(mesh, geometry)
	add(NavigationRegion2D.new(), {"navigation_polygon": mesh})
	while NavigationServer2D.map_get_path(get_world_2d().navigation_map, _starts[0], _goals[0], true).is_empty():
		await get_tree().physics_frame
	var walkers: Array[Node2D] = []
	for index: int in AGENTS:
		walkers.append(add(Walker.new(), {"position": _starts[index]}))
		walkers[-1].navigation.target_position = _goals[index]
	return walkers


func _add_ours(rows: Array[String]) -> Array[Node2D]:
	var layer: TileMapLayer = add_tiles(rows)
	add_world("", {"walls": layer, "sketch": false, "auto_step": true})
	layer.enabled = false  # The peer has no tiles to keep up either.
	var agents: Array[Node2D] = []
	for index: int in AGENTS:
		agents.append(add(SandpitAgent.new(), {"position": _starts[index], "radius": RADIUS, "speed": SPEED}))
		agents[-1].go_to(_goals[index])
	return agents


# The first frames find the routes, and are left out for both.
func _milliseconds(title: String, nodes: Array[Node2D]) -> float:
	for frame: int in 30:
		await get_tree().physics_frame
	var start: int = Time.get_ticks_usec()
	for frame: int in FRAMES:
		await get_tree().physics_frame
	var milliseconds: float = (Time.get_ticks_usec() - start) / 1000.0 / FRAMES
	var gain: float = 0.0
	for index: int in AGENTS:
		gain += _starts[index].distance_to(_goals[index]) - nodes[index].position.distance_to(_goals[index])
	gain /= AGENTS * CELL
	expect(gain > SPEED * FRAMES / 60 / 2, "they walk at more than half their speed")
	print("| %s | %.2f | %.1f |" % [title, milliseconds, gain])
	for child: Node in get_children():
		child.free()
	return milliseconds


func _corners_of(box: Rect2) -> PackedVector2Array:
	return [box.position, Vector2(box.end.x, box.position.y), box.end, Vector2(box.position.x, box.end.y)]
