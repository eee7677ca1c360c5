@tool
class_name SandpitPaths
extends RefCounted
## Finds paths on a grid or on its navmesh, whole or in slices.
##
## Make one with [method from_layer] or [method from_cells], or use a world's own,
## [member SandpitWorld.paths]. Points are global positions.

## How to search. Where one cannot give the right answer, as over terrain costs or links, A* is used.
enum Method {
	ASTAR,  ## A cheapest path, as the centre of each cell on it.
	JPS,  ## The same, sooner.
	JPS_PLUS,  ## The same, sooner still, from tables that follow the edits.
	THETA,  ## The corners of a short path at any angle.
	NAVMESH,  ## The bends of the shortest path, from the very start to the very goal.
}
## How a search has ended.
enum Outcome { FOUND, NEAREST, UNREACHABLE, START_BLOCKED, GOAL_BLOCKED, SEARCHING }

const _Tiles: GDScript = preload("sandpit_tiles.gd")

## How to search.
var method: Method = Method.ASTAR
## Of a body that must fit all along the path.
var radius: float = 0.0
## If the goal cannot be reached, the path ends as near to it as it can.
var nearest: bool = false
## Otherwise it steps only along rows and columns.
var diagonals: bool = true
## The kinds of link that it may not take, such as [code]"ladder, drop"[/code].
var barred_links: String = ""

var _runtime: SandpitRuntime = SandpitRuntime.new()
var _to_cells: Transform2D


## Tiles with a collision shape are walls. It is null if the layer cannot be used.
static func from_layer(layer: TileMapLayer) -> SandpitPaths:
	var tiles: _Tiles = _Tiles.new(layer, layer.get_used_rect().position)
	if not tiles.problem.is_empty():
		push_error("sandpit: ", tiles.problem)
		return null
	return from_cells(tiles.size, tiles.cells, tiles.cell_size, tiles.origin)


## [param cells] has a byte for each, row by row: 0 is a wall, and 1 to 9 is floor of that cost.
## [param origin] is the centre of the first. It is null if they are wrong.
static func from_cells(
	size: Vector2i, cells: PackedByteArray, cell_size: float = 1.0, origin: Vector2 = Vector2.ZERO
) -> SandpitPaths:
	if cells.size() != size.x * size.y:
		push_error("sandpit: a map of %s needs %d cells, not %d" % [size, size.x * size.y, cells.size()])
		return null
	var paths: SandpitPaths = SandpitPaths.new()
	paths._to_cells = Transform2D(0.0, Vector2.ONE * cell_size, 0.0, origin).affine_inverse()
	if paths._runtime.open_map(size.x, size.y, cells, {"cell_size": cell_size, "origin": origin}):
		return paths
	push_error("sandpit: ", paths._runtime.error())
	return null


## The points from the start to the goal. It is empty if there is no path, and
## [method get_outcome] then says why.
func find_path(from: Vector2, to: Vector2) -> PackedVector2Array:
	return _points(_runtime.find_path(from, to, method, radius, nearest, not diagonals, barred_links))


## Returns the id of a search to run in slices, with [method continue_path].
func begin_path(from: Vector2, to: Vector2) -> int:
	var search: int = _runtime.begin_path(from, to, method, radius, nearest, not diagonals, barred_links)
	Sandpit._check(_runtime, mini(search, 0))
	return search


## Expands at most so many nodes. The search has ended once [method get_outcome] is not
## [constant SEARCHING].
func continue_path(search: int, expansions: int) -> PackedVector2Array:
	return _points(_runtime.continue_path(search, expansions))


## Ends a search early.
func cancel_path(search: int) -> void:
	Sandpit._check(_runtime, _runtime.cancel_path(search))


## Of the latest search.
func get_outcome() -> Outcome:
	return _runtime.path_outcome()


## The latest path's length, with each stretch times the cost of its terrain.
func get_cost() -> float:
	return _runtime.path_cost()


## Whether no wall and no shut door is between the points.
func is_line_clear(from: Vector2, to: Vector2) -> bool:
	return _runtime.is_line_clear(from, to) == 1


## The terrain at a point: 0 for a wall or off the map, or else its cost from 1 to 9.
func get_terrain(at: Vector2) -> int:
	var cell: Vector2i = _cell_at(at)
	return _runtime.get_cell(cell.x, cell.y)


## Changes the terrain of the cell at a point. In a world, the agents' routes follow.
func set_terrain(at: Vector2, terrain: int) -> bool:
	var cell: Vector2i = _cell_at(at)
	return Sandpit._check(_runtime, _runtime.set_cell(cell.x, cell.y, terrain))


func _cell_at(at: Vector2) -> Vector2i:
	return Vector2i((_to_cells * at + Vector2(0.5, 0.5)).floor())


func _points(answer: Variant) -> PackedVector2Array:
	if answer != null:
		return answer
	push_error("sandpit: ", _runtime.error())
	return []
