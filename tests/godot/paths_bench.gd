extends "suite.gd"
# Whole paths beside AStarGrid2D, on the Moving AI maps in the folder that SANDPIT_MAPS names.

const MAPS: Array[String] = ["den520d", "brc202d", "16room_000", "Berlin_0_512", "maze512-8-0", "random512-20-0"]
const QUERIES: int = 100  # Evenly spaced through each scenario file.
const ROUNDS: int = 3  # The best counts.


func test_paths() -> void:
	print("| Map | AStarGrid2D, µs | With jumping | Our A* | Times | Our JPS+ | Times |")
	for map: String in MAPS:
		var file: String = OS.get_environment("SANDPIT_MAPS").path_join(map + ".map")
		if FileAccess.file_exists(file):
			_measure(map, _lines_of(file).slice(4), _lines_of(file + ".scen").slice(1))


func _measure(map: String, rows: PackedStringArray, scenarios: PackedStringArray) -> void:
	var grid: AStarGrid2D = AStarGrid2D.new()
	grid.region = Rect2i(0, 0, rows[0].length(), rows.size())
	grid.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
	grid.default_estimate_heuristic = AStarGrid2D.HEURISTIC_OCTILE  # Which is sooner than its default.
	grid.update()
	var cells: PackedByteArray = []
	for y: int in rows.size():
		for x: int in rows[y].length():
			cells.append(int(rows[y][x] in ".GS"))
			grid.set_point_solid(Vector2i(x, y), cells[-1] == 0)
	var paths: SandpitPaths = SandpitPaths.from_cells(grid.region.size, cells)
	var queries: Array[Vector4i] = []
	for index: int in QUERIES:
		var fields: PackedStringArray = scenarios[int((index + 0.5) / QUERIES * scenarios.size())].split("\t")
		var query: Vector4i = Vector4i(int(fields[4]), int(fields[5]), int(fields[6]), int(fields[7]))
		queries.append(query)
		for method: SandpitPaths.Method in [SandpitPaths.Method.ASTAR, SandpitPaths.Method.JPS_PLUS]:
			paths.method = method
			expect_equal(_ours(query, paths).size(), _theirs(query, grid).size())
			expect(absf(paths.get_cost() - float(fields[8])) < 0.01, "the path is a shortest one")
	var best: Array[float] = [INF, INF, INF, INF]
	for round_number: int in ROUNDS:
		for variant: int in 2:
			grid.jumping_enabled = variant == 1
			paths.method = SandpitPaths.Method.JPS_PLUS if variant == 1 else SandpitPaths.Method.ASTAR
			best[variant] = minf(best[variant], _microseconds(queries, _theirs.bind(grid)))
			best[2 + variant] = minf(best[2 + variant], _microseconds(queries, _ours.bind(paths)))
	var peer: float = minf(best[0], best[1])
	var row: Array = [map, best[0], best[1], best[2], peer / best[2], best[3], peer / best[3]]
	print("| %s | %.0f | %.0f | %.0f | %.1f | %.1f | %.0f |" % row)


func _theirs(query: Vector4i, grid: AStarGrid2D) -> PackedVector2Array:
	return grid.get_point_path(Vector2i(query.x, query.y), Vector2i(query.z, query.w))


func _ours(query: Vector4i, paths: SandpitPaths) -> PackedVector2Array:
	return paths.find_path(Vector2(query.x, query.y), Vector2(query.z, query.w))


func _microseconds(queries: Array[Vector4i], find: Callable) -> float:
	var start: int = Time.get_ticks_usec()
	for query: Vector4i in queries:
		find.call(query)
	return float(Time.get_ticks_usec() - start) / queries.size()


func _lines_of(file: String) -> PackedStringArray:
	return FileAccess.get_file_as_string(file).replace("\r", "").split("\n", false)
