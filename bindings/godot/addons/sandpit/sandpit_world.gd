@tool
@icon("icon.svg")
class_name SandpitWorld
extends Node2D
## Runs a scene from sandpit's playground: its level, its agents, their trees and its Lua.
##
## This node's position is the top left corner of the map. Each agent has a [SandpitAgent]: one
## that you have placed, or else one that the world makes. Positions are global, and in pixels.

## The world has run some ticks, and the agents' nodes have followed.
signal stepped
## An agent has been spawned, by you or by a script.
signal agent_spawned(agent: SandpitAgent)
## A door has been opened, shut or locked. [param by] may be null.
signal door_changed(door: String, by: SandpitAgent)
## A script has ended the game.
signal game_over(text: String)
## The world has taken a change to its scene file.
signal reloaded
## The scene file is broken, or a script has failed. It is in the debugger's errors too.
signal failed(message: String)

## The states of a door. A shut one opens for whoever walks into it, and a locked one is a wall.
enum Door { OPEN, SHUT, LOCKED }
## The kinds of things in [method get_things].
enum Thing { POINT, ROUTE, ZONE, DOOR, ITEM }

## A tick has a fixed length, whatever the project's physics rate is.
const TICKS_PER_SECOND: int = 60

const _GROUP: StringName = &"sandpit_worlds"
const _Tiles: GDScript = preload("sandpit_tiles.gd")
const _AgentNodes: GDScript = preload("sandpit_agent_nodes.gd")
const _Events: GDScript = preload("sandpit_events.gd")
const _Sketch: GDScript = preload("sandpit_sketch.gd")
const _LevelExport: GDScript = preload("sandpit_level_export.gd")

## A playground that was saved from sandpit's editor.
@export_file("*.json") var scene_file: String
## Its tiles with a collision shape are the walls, in place of the scene's.
@export var walls: TileMapLayer
## The side of one of sandpit's cells. With [member walls], it is that of a tile.
@export_range(1.0, 256.0, 1.0, "or_greater", "suffix:px") var cell_size: float = 32.0
## The node whose script has your own leaves, which [Sandpit] describes.
@export var leaves: Node
## Made for each agent that has no node. It must hold a [SandpitAgent], or be one.
@export var agent_scene: PackedScene
## Draws the walls, things, agents and cones plainly, until you have art for them.
@export var sketch: bool = true

@export_group("Running")
## Steps in each physics frame. Otherwise you call [method step].
@export var auto_step: bool = true
## Starts at tick 0, with all that was built. Otherwise it goes on from where it was saved.
@export var from_start: bool = true
## Unless it is 0, it takes the place of the scene's seed.
@export var random_seed: int = 0
## Takes changes to the scene file while the game runs. An exported game has none to take.
@export var watch: bool = true
## Records the game to a [code].jsonl[/code] file, for sandpit's editor.
@export var record_to: String

@export_group("")
## Gives the scene file the tiles as its walls, or makes that file.
@export_tool_button("Export the level to sandpit", "Save") var export_level_button: Callable = export_level
## Writes the leaves beside the scene file, for the palette of sandpit's editor.
@export_tool_button("Export the leaves", "Save") var export_leaves_button: Callable = export_leaves

## Finds paths on this world's map, and changes its cells.
var paths: SandpitPaths:
	get:
		_ensure_open()
		return _paths

var _runtime: SandpitRuntime = SandpitRuntime.new()
var _paths: SandpitPaths = SandpitPaths.new()
var _has_tried: bool = false
var _is_open: bool = false
var _problem: String  # The latest that has been reported.
var _from_cells: Transform2D
var _least_size: Vector2i  # That of the scene's own map, so that all that was built is on the tiles' map.
var _ticks_owed: float = 0.0

var _nodes: _AgentNodes = _AgentNodes.new(self)


func _init() -> void:
	_paths._runtime = _runtime
	add_child(_Sketch.new(), false, INTERNAL_MODE_FRONT)


func _enter_tree() -> void:
	add_to_group(_GROUP)


func _ready() -> void:
	if Engine.is_editor_hint():
		set_physics_process(false)
		return
	if process_physics_priority == 0:
		process_physics_priority = 1  # After the bodies that your game moves.
	_ensure_open()


func _physics_process(delta: float) -> void:
	const ROUNDING: float = 0.001
	if not auto_step:
		return
	_ticks_owed += delta * TICKS_PER_SECOND
	var ticks: int = floori(_ticks_owed + ROUNDING)
	_ticks_owed -= ticks
	if ticks > 0:
		step(ticks)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_nodes.release_all()


func _get_configuration_warnings() -> PackedStringArray:
	if scene_file.is_empty():
		return ["Choose a scene file that was saved from sandpit, or name a new one and export the level."]
	return [] if _problem.is_empty() else [_problem]


## Tells sandpit where your bodies are, runs so many ticks, moves the agents' nodes, and emits
## their signals. It is false while an error in a script holds the world.
func step(ticks: int = 1) -> bool:
	if not _ensure_open():
		return false
	_nodes.report_bodies(float(maxi(ticks, 1)) / TICKS_PER_SECOND)
	var status: int = _runtime.step(ticks)
	if status != 0:
		_fail(_runtime.error())
	else:
		_problem = ""
	_Events.emit_all(self)
	_nodes.move_nodes()
	stepped.emit()
	return status == 0


## The tick that it has reached.
func get_tick() -> int:
	return _runtime.tick() if _ensure_open() else -1


## Of the whole state, as [code]sandpit run[/code] prints it. It is the same on every platform.
func get_hash() -> String:
	return _runtime.hash() if _ensure_open() else ""


## For a rollback: quick, and only for this version of the add-on.
func snapshot() -> PackedByteArray:
	return _runtime.snapshot() if _ensure_open() else PackedByteArray()


## For a saved game: every later version of the add-on can restore it.
func save() -> PackedByteArray:
	return _runtime.save() if _ensure_open() else PackedByteArray()


## Goes on, bit for bit, from a [method snapshot] or a [method save], and puts the agents' nodes
## and bodies back. Damaged bytes are refused, and change nothing.
func restore(bytes: PackedByteArray) -> bool:
	if not _ensure_open() or not _check(_runtime.restore(bytes)):
		return false
	_nodes.follow_restore()
	return true


## Reads the scene file again now, as [member watch] does when that changes.
func reload() -> bool:
	return _ensure_open() and _check(_runtime.reload())


## The node of the agent of that name, or null.
func get_agent(agent_name: String) -> SandpitAgent:
	return _nodes.node_of(_runtime.find_agent(agent_name)) if _ensure_open() else null


## The nodes of all the agents.
func get_agents() -> Array[SandpitAgent]:
	return _nodes.all()


## The points, routes, zones, doors and items. Each has a [code]kind[/code], which is a
## [enum Thing], a [code]name[/code], a [code]centre[/code], a [code]size[/code], a
## [code]door_state[/code], and the id of its [code]carrier[/code] or -1.
func get_things() -> Array:
	return _runtime.list_things() if _ensure_open() else []


## It is refused if someone stands in a door that is to be shut.
func set_door(door: String, state: Door) -> bool:
	return _ensure_open() and _check(_runtime.set_door(door, state))


## A noise that every team can hear, as far as [param reach] round the walls.
func make_noise(at: Vector2, reach: float) -> bool:
	return _ensure_open() and _check(_runtime.make_noise(at, reach))


## Changes a parameter of the scene's, or of its scripts'.
func set_parameter(parameter: String, value: Variant) -> bool:
	return _ensure_open() and _check(_runtime.set_parameter(parameter, value))


## Reads one.
func get_parameter(parameter: String) -> Variant:
	return _answer(_runtime.get_parameter(parameter)) if _ensure_open() else null


## Reads a metric, such as a script's score. One with no value is NAN.
func get_metric(metric: String) -> float:
	var value: Variant = _answer(_runtime.get_metric(metric)) if _ensure_open() else null
	return value if value != null else NAN


## Does anything that a scene file's events can, in cells, such as
## [code]{"type": "item", "name": "key", "at": [3, 4]}[/code].
func apply(event: Dictionary) -> bool:
	return _ensure_open() and _check(_runtime.apply(JSON.stringify(event, "", false, true)))


## From sandpit's cells to global positions.
func get_cell_transform() -> Transform2D:
	_ensure_open()
	return _from_cells


## Call it after you have changed the tiles of [member walls].
func refresh_walls() -> bool:
	var tiles: _Tiles = _read_tiles()
	return tiles != null and _ensure_open() and _set_walls(tiles)


## Gives the scene file the tiles of [member walls] as its walls, and keeps all else that was built
## in it. If there is no such file, it is made, with the [SandpitAgent]s as its agents, and this
## node's [Marker2D] and [Path2D] children as its points and routes.
func export_level() -> bool:
	return _LevelExport.write(self)


## Writes [code]NAME.leaves.xml[/code] beside the scene file. Open that in sandpit's editor, and
## the leaves are in the palette.
func export_leaves() -> bool:
	var file: String = Sandpit._leaves_file_for(scene_file)
	if not _check(_runtime.export_leaves(file, {"leaves": Sandpit._leaves_of(leaves, 1)})):
		return false
	print("sandpit: Wrote ", file)
	return true


func _check(status: int) -> bool:
	return Sandpit._check(_runtime, status)


func _answer(value: Variant) -> Variant:
	_check(1 if value == null else 0)
	return value


# An error that holds the world is reported once, and not in every frame.
func _fail(message: String) -> void:
	if message == _problem:
		return
	_problem = message
	if not Engine.is_editor_hint():
		push_error("sandpit: ", message)
		failed.emit(message)


func _log(level: int, line: String) -> void:
	if Engine.is_editor_hint():
		return
	Sandpit._log(level, line)
	if level == Sandpit._Level.ERROR:
		failed.emit.call_deferred(line)


func _decode(value: Variant) -> Variant:
	return Sandpit._decoded(value, self)


# Null if there are no walls, or they cannot be used.
func _read_tiles() -> _Tiles:
	const INTO_THE_TILE: Vector2 = Vector2(0.01, 0.01)
	if walls == null:
		return null
	var first: Vector2i = Vector2i.ZERO
	if walls.tile_set != null:
		first = walls.local_to_map(walls.to_local(global_position) + INTO_THE_TILE)
	var tiles: _Tiles = _Tiles.new(walls, first)
	if tiles.problem.is_empty():
		return tiles
	_fail(tiles.problem)
	return null


# It is tried once, by whoever needs the world first.
func _ensure_open() -> bool:
	if not _has_tried:
		_has_tried = true
		_is_open = _open()
	return _is_open


func _open() -> bool:
	var tiles: _Tiles = _read_tiles()
	if walls != null and tiles == null:
		return false
	if scene_file.is_empty() and tiles == null:
		_fail("%s needs a scene file, or walls" % name)
		return false
	var side: float = tiles.cell_size if tiles != null else cell_size
	var origin: Vector2 = tiles.origin if tiles != null else global_position + Vector2.ONE * side / 2
	_from_cells = Transform2D(0.0, Vector2.ONE * side, 0.0, origin)
	_paths._to_cells = _from_cells.affine_inverse()
	var options: Dictionary = {
		"cell_size": side,
		"origin": origin,
		"leaves": Sandpit._leaves_of(leaves, 1),
		"host": leaves,
		"restart": from_start,
		"seed": random_seed,
		"watch": watch,
		"record": "" if Engine.is_editor_hint() else ProjectSettings.globalize_path(record_to),
		"decode": _decode,
		"log": _log,
	}
	var file: String = "empty" if scene_file.is_empty() else Sandpit._locate(scene_file, options)
	if not _runtime.open_scene(file, options):
		_fail(_runtime.error())
		return false
	if tiles == null:
		return true
	_least_size = Vector2i.ZERO if scene_file.is_empty() else Vector2i(_runtime.map_size())
	return _set_walls(tiles)


func _set_walls(tiles: _Tiles) -> bool:
	tiles.grow_to(_least_size)
	return _check(_runtime.set_map(tiles.size.x, tiles.size.y, tiles.cells))
