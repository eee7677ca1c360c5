extends Node2D
# What tests share. Any error or warning that a test does not expect fails it.


class Errors:
	extends Logger

	var _lines: PackedStringArray = []

	func _log_error(
		_function: String,
		_file: String,
		_line: int,
		code: String,
		rationale: String,
		_notifies_editor: bool,
		_type: int,
		_backtraces: Array[ScriptBacktrace]
	) -> void:
		_lines.append(code + rationale)

	func take() -> PackedStringArray:
		var taken: PackedStringArray = _lines
		_lines = []
		return taken


var errors: Errors


func expect(holds: bool, what: String) -> void:
	if not holds:
		push_error("expected that ", what)


func expect_equal(found: Variant, wanted: Variant) -> void:
	expect(found == wanted, "%s is %s" % [found, wanted])


func expect_error(part: String) -> void:
	var lines: PackedStringArray = errors.take()
	expect(lines.size() == 1 and part in lines[0], "%s is one error about '%s'" % [lines, part])


func add_world(file: String, settings: Dictionary = {}) -> SandpitWorld:
	var world: SandpitWorld = SandpitWorld.new()
	world.scene_file = file
	world.auto_step = false
	return add(world, settings)


func add(node: Node, settings: Dictionary = {}, parent: Node = self) -> Node:
	for property: String in settings:
		node.set(property, settings[property])
	parent.add_child(node)
	return node


func write(file: String, text: String) -> String:
	FileAccess.open(file, FileAccess.WRITE).store_string(text)
	return file


# Tiles of 16 pixels. Only those for "#" have a collision shape.
func add_tiles(rows: Array[String], first: Vector2i = Vector2i.ZERO) -> TileMapLayer:
	var source: TileSetAtlasSource = TileSetAtlasSource.new()
	source.texture = ImageTexture.create_from_image(Image.create_empty(32, 16, false, Image.FORMAT_RGB8))
	var tiles: TileSet = TileSet.new()
	tiles.add_physics_layer()
	tiles.add_source(source)
	source.create_tile(Vector2i.ZERO)
	source.create_tile(Vector2i.RIGHT)
	var wall: TileData = source.get_tile_data(Vector2i.RIGHT, 0)
	wall.add_collision_polygon(0)
	wall.set_collision_polygon_points(0, 0, [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)])
	var layer: TileMapLayer = add(TileMapLayer.new(), {"tile_set": tiles})
	for y: int in rows.size():
		for x: int in rows[y].length():
			layer.set_cell(first + Vector2i(x, y), 0, Vector2i(int(rows[y][x] == "#"), 0))
	return layer
