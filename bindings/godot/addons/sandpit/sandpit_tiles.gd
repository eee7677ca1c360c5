@tool
extends RefCounted
# A TileMapLayer as sandpit's cells: a tile with a collision shape is a wall.

const WALL: int = 0
const ANY_FLOOR: int = 255  # It keeps the cost that it has.

var size: Vector2i
var cells: PackedByteArray
var cell_size: float
var origin: Vector2  # The centre of the first cell.
var problem: String  # Empty unless the layer cannot be used.


# `first` is the tile that becomes the cell 0,0.
func _init(layer: TileMapLayer, first: Vector2i) -> void:
	problem = _problem_with(layer, first)
	if not problem.is_empty():
		return
	size = layer.get_used_rect().end - first
	cell_size = layer.tile_set.tile_size.x * layer.global_scale.x
	origin = layer.to_global(layer.map_to_local(first))
	cells.resize(size.x * size.y)
	cells.fill(ANY_FLOOR)
	for tile: Vector2i in layer.get_used_cells():
		if _collides(layer.tile_set, layer.get_cell_tile_data(tile)):
			cells[(tile.y - first.y) * size.x + tile.x - first.x] = WALL


# With floor, to the right and below.
func grow_to(least: Vector2i) -> void:
	var grown: Vector2i = size.max(least)
	var more: PackedByteArray = []
	more.resize(grown.x * grown.y)
	more.fill(ANY_FLOOR)
	for y: int in size.y:
		for x: int in size.x:
			more[y * grown.x + x] = cells[y * size.x + x]
	size = grown
	cells = more


# As in a map file.
func rows() -> PackedStringArray:
	var lines: PackedStringArray = []
	for y: int in size.y:
		var line: String = ""
		for terrain: int in cells.slice(y * size.x, (y + 1) * size.x):
			line += "#" if terrain == WALL else "."
		lines.append(line)
	return lines


static func _problem_with(layer: TileMapLayer, first: Vector2i) -> String:
	var tiles: TileSet = layer.tile_set
	if tiles == null or not layer.get_used_rect().has_area():
		return "%s has no tiles" % layer.name
	var side: Vector2 = Vector2(tiles.tile_size) * layer.global_scale
	var is_square: bool = tiles.tile_shape == TileSet.TILE_SHAPE_SQUARE and is_equal_approx(side.x, side.y)
	if not is_square or not is_zero_approx(layer.global_rotation):
		return "the tiles of %s must be square, and not rotated" % layer.name
	var corner: Vector2i = layer.get_used_rect().position
	if corner.x < first.x or corner.y < first.y:
		var place: Vector2 = layer.to_global(layer.map_to_local(corner)) - side / 2
		return (
			"%s has tiles above or left of the SandpitWorld, where the map begins; move that to %s"
			% [layer.name, place]
		)
	return ""


static func _collides(tiles: TileSet, tile: TileData) -> bool:
	if tile == null:
		return false
	for physics_layer: int in tiles.get_physics_layers_count():
		if tile.get_collision_polygons_count(physics_layer) > 0:
			return true
	return false
