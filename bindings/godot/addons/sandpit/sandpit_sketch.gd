@tool
extends Node2D
# Draws its parent, a SandpitWorld, plainly. In Godot's editor it shows the scene's start.

const SECONDS_BETWEEN_LOOKS: float = 0.5
const MOST_WITH_CONES: int = 24  # More cones and names would hide the agents.
const FONT_SIZE: int = 14
const WALL: Color = Color("59616f")
const FLOOR: Color = Color("20242c")
const DEAR_FLOOR: Color = Color("4a3f2a")
const MARK: Color = Color("6f9fe8")
const ITEM: Color = Color("f0d043")
const DOORS: Array[Color] = [Color("3fbf7f", 0.25), Color("e69f00", 0.8), Color("e0524a", 0.9)]
const TEAMS: Array[Color] = [
	Color("56b4e9"),
	Color("e69f00"),
	Color("3fbf7f"),
	Color("cc79a7"),
	Color("f0d043"),
	Color("e0524a"),
	Color("4f7fd8"),
	Color("9aa0aa"),
]

var _since_look: float = INF
var _map: Dictionary
var _floor: ImageTexture
var _shown_settings: Array  # In the editor: what the world was last opened with.

@onready var _world: SandpitWorld = get_parent()


func _process(delta: float) -> void:
	_since_look += delta
	if _since_look > SECONDS_BETWEEN_LOOKS:
		_since_look = 0.0
		_look_again()
	elif Engine.is_editor_hint():
		return
	visible = _world.sketch and _world._is_open
	if visible:
		queue_redraw()


func _draw() -> void:
	if not _world._is_open:
		return
	draw_set_transform_matrix(get_global_transform().affine_inverse())
	var side: float = _world._from_cells.get_scale().x
	if _world.walls == null and _floor != null:
		var corner: Vector2 = _world._from_cells * Vector2(-0.5, -0.5)
		draw_texture_rect(_floor, Rect2(corner, _floor.get_size() * side), false)
	for thing: Dictionary in _world._runtime.list_things():
		_draw_thing(thing, side)
	var agents: Array = _world._runtime.list_agents()
	for agent: Dictionary in agents if agents.size() <= MOST_WITH_CONES else []:
		_draw_cone(agent)
	for agent: Dictionary in agents:
		draw_circle(agent.position, agent.radius, TEAMS[agent.team], true, -1.0, true)
		draw_line(agent.position, agent.position + agent.facing * agent.radius, FLOOR, 2.0, true)
		if agents.size() <= MOST_WITH_CONES:
			_write(agent.position + Vector2(0.0, agent.radius + FONT_SIZE), agent.name, Color.WHITE)
		_write(agent.position - Vector2(0.0, agent.radius + FONT_SIZE / 2.0), agent.says, ITEM)


func _look_again() -> void:
	if Engine.is_editor_hint():
		_follow_settings()
	if not _world.sketch or not _world._is_open or _world.walls != null:
		return
	var map: Dictionary = _world._runtime.get_map()
	if map == _map:
		return
	_map = map
	var image: Image = Image.create_empty(map.width, map.height, false, Image.FORMAT_RGB8)
	for index: int in map.cells.size():
		var terrain: int = map.cells[index]
		var colour: Color = WALL if terrain == 0 else FLOOR.lerp(DEAR_FLOOR, (terrain - 1) / 8.0)
		@warning_ignore("integer_division")
		image.set_pixel(index % int(map.width), index / int(map.width), colour)
	_floor = ImageTexture.create_from_image(image)
	texture_filter = TEXTURE_FILTER_NEAREST


func _follow_settings() -> void:
	var file: String = Sandpit._path_of(_world.scene_file)
	var changed_at: int = FileAccess.get_modified_time(file) if FileAccess.file_exists(file) else 0
	var tiles: Variant = _world.walls.get_used_rect() if _world.walls != null else null
	var settings: Array = [file, changed_at, tiles, _world.leaves, _world.cell_size, _world.global_position]
	if settings == _shown_settings:
		return
	_shown_settings = settings
	_world._problem = ""
	_world._has_tried = false
	_world._ensure_open()
	_world.update_configuration_warnings()


func _draw_thing(thing: Dictionary, side: float) -> void:
	var box: Rect2 = Rect2(thing.centre - thing.size / 2, thing.size)
	match thing.kind:
		SandpitWorld.Thing.DOOR:
			draw_rect(box, DOORS[thing.door_state])
		SandpitWorld.Thing.ZONE:
			draw_rect(box, Color(MARK, 0.15))
			_write(thing.centre, thing.name, MARK)
		SandpitWorld.Thing.ITEM:
			draw_rect(box.grow(side / 5), ITEM)
			if thing.carrier < 0:
				_write(thing.centre + Vector2(0.0, side / 5 + FONT_SIZE), thing.name, ITEM)


func _draw_cone(agent: Dictionary) -> void:
	var outline: PackedVector2Array = _world._runtime.list_cone(agent.id)
	if outline.size() < 3 or outline[1].is_equal_approx(outline[-1]):  # It sees all round.
		return
	var colour: Color = Color(Color.WHITE.lerp(DOORS[-1], agent.awareness), 0.12 + 0.18 * agent.awareness)
	var fan: PackedInt32Array = []
	for index: int in range(2, outline.size()):
		fan.append_array([0, index - 1, index])
	RenderingServer.canvas_item_add_triangle_array(get_canvas_item(), fan, outline, [colour])


func _write(centre: Vector2, text: String, colour: Color) -> void:
	if text.is_empty():
		return
	var font: Font = ThemeDB.fallback_font
	var width: float = font.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1.0, FONT_SIZE).x
	draw_string(font, centre - Vector2(width / 2, 0.0), text, HORIZONTAL_ALIGNMENT_LEFT, -1.0, FONT_SIZE, colour)
