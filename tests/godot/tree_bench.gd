extends "suite.gd"
# A tree with GDScript leaves, beside the same tree as GDScript nodes. Both call the same code in their leaves.

const BRAINS: int = 200
const TICKS: int = 300
const ROUNDS: int = 5  # The best counts.
# A tick visits nine nodes, of which four are leaves.
const TREE: Dictionary = {
	"type": "ReactiveFallback",
	"children":
	[
		{"type": "ReactiveSequence", "children": [{"type": "IsHurt"}, {"type": "Rest"}]},
		{"type": "ReactiveSequence", "children": [{"type": "SeesEnemy"}, {"type": "Rest"}]},
		{
			"type": "ReactiveSequence",
			"children": [{"type": "Inverter", "children": [{"type": "IsTired"}]}, {"type": "Walk"}],
		},
		{"type": "Rest"},
	],
}


class Actor:
	extends Node

	var steps: int = 0

	func leaf_is_hurt() -> bool:
		return steps < 0

	func leaf_sees_enemy() -> bool:
		return steps < 0

	func leaf_is_tired() -> bool:
		return steps < 0

	func leaf_rest() -> int:
		return Sandpit.RUNNING

	func leaf_walk() -> int:
		steps += 1
		return Sandpit.RUNNING


# As little as a tree of nodes can do: typed, with its children cached, and no blackboard, signals or debugger.
class Task:
	extends Node

	var tasks: Array[Task] = []
	var running: Task

	func tick(_actor: Actor) -> int:
		return Sandpit.RUNNING

	func halt() -> void:
		if running != null:
			running.halt()
			running = null


class Reactive:
	extends Task

	var goes_on_after: int

	func tick(actor: Actor) -> int:
		for task: Task in tasks:
			var result: int = task.tick(actor)
			if result == goes_on_after:
				continue
			if running != task:
				halt()
			running = task if result == Sandpit.RUNNING else null
			return result
		halt()
		return goes_on_after


class Inverter:
	extends Task

	func tick(actor: Actor) -> int:
		var result: int = tasks[0].tick(actor)
		return result if result == Sandpit.RUNNING else 1 - result


class Condition:
	extends Task

	func tick(actor: Actor) -> int:
		return Sandpit.SUCCESS if actor.steps < 0 else Sandpit.FAILURE


class Walk:
	extends Task

	func tick(actor: Actor) -> int:
		actor.steps += 1
		return Sandpit.RUNNING


# What no tree can go below.
class LeavesAlone:
	extends Node

	var actors: Array[Node]

	func _physics_process(_delta: float) -> void:
		for actor: Actor in actors:
			if not (actor.leaf_is_hurt() or actor.leaf_sees_enemy() or actor.leaf_is_tired()):
				actor.leaf_walk()


class Root:
	extends Node

	@onready var _actor: Actor = get_parent()
	@onready var _task: Task = get_child(0)

	func _physics_process(_delta: float) -> void:
		_task.tick(_actor)


# Each is ticked as in a game, by the engine's physics frames. An empty frame's time is taken off.
func test_tree() -> void:
	var file: String = write("user://Bench.json", JSON.stringify({"format": "sandpit.tree", "version": 1, "root": TREE}))
	var makers: Array[Callable] = [_no_tree, _tree_of_nodes, _brain.bind(file), _no_tree]
	var best: Array[float] = [INF, INF, INF, INF]
	for round_number: int in ROUNDS:
		for side: int in makers.size():
			best[side] = minf(best[side], await _nanoseconds(makers[side], side > 0, side == 3))
	var own: Array = best.slice(1).map(func(time: float) -> float: return time - best[0])
	print("| GDScript nodes, ns a tick | SandpitBrain | The leaves alone | Times |")
	print("| %.0f | %.0f | %.0f | %.1f |" % (own + [own[0] / own[1]]))


func _nanoseconds(make: Callable, walks: bool, calls_leaves: bool) -> float:
	var crowd: Node = add(Node.new())
	for index: int in BRAINS:
		add(make.call(), {}, add(Actor.new(), {}, crowd))
	if calls_leaves:
		add(LeavesAlone.new(), {"actors": crowd.get_children()}, crowd)
	await get_tree().physics_frame
	var first: Actor = crowd.get_child(0)
	first.steps = 0
	var start: int = Time.get_ticks_usec()
	for tick: int in TICKS:
		await get_tree().physics_frame
	var microseconds: int = Time.get_ticks_usec() - start
	expect_equal(first.steps, TICKS if walks else 0)
	crowd.free()
	return 1000.0 * microseconds / (TICKS * BRAINS)


func _no_tree() -> Node:
	return Node.new()


func _brain(file: String) -> SandpitBrain:
	var brain: SandpitBrain = SandpitBrain.new()
	brain.tree_file = file
	return brain


func _tree_of_nodes() -> Root:
	var root: Root = Root.new()
	root.add_child(_task_of(TREE))
	return root


func _task_of(node: Dictionary) -> Task:
	var kinds: Dictionary = {"Inverter": Inverter, "Walk": Walk, "Rest": Task}
	var is_reactive: bool = node.type.begins_with("Reactive")
	var task: Task = kinds.get(node.type, Reactive if is_reactive else Condition).new()
	if is_reactive:
		task.goes_on_after = Sandpit.SUCCESS if node.type == "ReactiveSequence" else Sandpit.FAILURE
	for child: Dictionary in node.get("children", []):
		task.tasks.append(_task_of(child))
		task.add_child(task.tasks[-1])
	return task
