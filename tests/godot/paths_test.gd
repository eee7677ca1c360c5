extends "suite.gd"

const SIDE: int = 24


func test_paths_cost_what_those_of_godots_own_search_do() -> void:
	seed(3)
	var grid: AStarGrid2D = AStarGrid2D.new()
	grid.region = Rect2i(0, 0, SIDE, SIDE)
	grid.cell_size = Vector2(8, 8)
	grid.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
	grid.update()
	var cells: PackedByteArray = []
	cells.resize(SIDE * SIDE)
	cells.fill(1)
	var paths: SandpitPaths = SandpitPaths.from_cells(grid.region.size, cells, 8.0)
	for trial: int in 300:
		var wall: Vector2i = _any_cell()
		grid.set_point_solid(wall)
		paths.set_terrain(wall * 8, 0)
		var from: Vector2i = _any_cell()
		var to: Vector2i = _any_cell()
		var theirs: PackedVector2Array = [] if grid.is_point_solid(from) else grid.get_point_path(from, to)
		paths.method = (trial % 3) as SandpitPaths.Method
		var ours: PackedVector2Array = paths.find_path(from * 8, to * 8)
		expect_equal(ours.size(), theirs.size())
		expect(is_equal_approx(_length_of(ours), _length_of(theirs)), "%s is as long as %s" % [ours, theirs])


func test_a_search_in_slices_over_tiles_gives_the_whole_path() -> void:
	var paths: SandpitPaths = SandpitPaths.from_layer(add_tiles(["..#..", "..#..", "....."], Vector2i(10, -4)))
	var whole: PackedVector2Array = paths.find_path(Vector2(168, -56), Vector2(232, -56))
	expect_equal(whole.size(), 7)
	var search: int = paths.begin_path(whole[0], whole[-1])
	var sliced: PackedVector2Array = paths.continue_path(search, 1)
	expect_equal(paths.get_outcome(), SandpitPaths.Outcome.SEARCHING)
	while paths.get_outcome() == SandpitPaths.Outcome.SEARCHING:
		sliced = paths.continue_path(search, 1)
	expect_equal(sliced, whole)
	paths.method = SandpitPaths.Method.NAVMESH
	paths.radius = 9.0
	expect(paths.find_path(Vector2(176, -48), Vector2(224, -48)).is_empty(), "it is too wide for the gap")


func _any_cell() -> Vector2i:
	return Vector2i(randi() % SIDE, randi() % SIDE)


func _length_of(path: PackedVector2Array) -> float:
	var length: float = 0.0
	for index: int in range(1, path.size()):
		length += path[index].distance_to(path[index - 1])
	return length
