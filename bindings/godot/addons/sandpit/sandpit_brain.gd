@tool
@icon("icon.svg")
class_name SandpitBrain
extends Node
## Runs one of sandpit's behavior trees on a node of your own, with no map and no body.
##
## The tree has sandpit's standard nodes, and the leaves of [member actor]'s script, which
## [Sandpit] describes. Brains with the same tree and script share the keys that begin with
## [code]$[/code].

## The tree's root has succeeded or failed. It starts again on the next tick.
signal finished(result: int)

const _Group: GDScript = preload("sandpit_brain_group.gd")

## A tree that was saved from sandpit's editor.
@export_file("*.json") var tree_file: String:
	set(file):
		tree_file = file
		update_configuration_warnings()
## The node whose script has the leaves. Without one, it is the parent.
@export var actor: Node
## Ticks the tree at the start of each physics frame, unless this node is paused. Otherwise you call
## [method tick].
@export var auto_tick: bool = true:
	set(ticks):
		auto_tick = ticks
		_follow_pause(is_inside_tree())
## Takes changes to the tree's file while the game runs. An exported game has none to take.
@export var watch: bool = true
## Records all the brains of this tree and script to a [code].jsonl[/code] file, for sandpit's
## editor. Only the first brain's setting counts.
@export var record_to: String
## Writes the leaves beside the tree, for the palette of sandpit's editor.
@export_tool_button("Export the leaves", "Save") var export_leaves_button: Callable = export_leaves

var _has_tried: bool = false
var _group: _Group
var _runtime: SandpitRuntime
var _id: int = -1


func _ready() -> void:
	if not Engine.is_editor_hint():
		_open()


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE, NOTIFICATION_PAUSED, NOTIFICATION_UNPAUSED:
			_follow_pause(true)
		NOTIFICATION_EXIT_TREE:
			_follow_pause(false)
		NOTIFICATION_PREDELETE when _id >= 0:
			_follow_pause(false)
			_runtime.set_actor(_id, null)  # It is on its way out too, so no leaf of its is halted.
			if _runtime.remove_agent(_id) == Sandpit._BUSY:
				_runtime.remove_agent.call_deferred(_id)


func _get_configuration_warnings() -> PackedStringArray:
	return ["Choose a tree file that was saved from sandpit."] if tree_file.is_empty() else []


## Lets [param delta] seconds go by, and ticks the tree once. Returns [constant Sandpit.SUCCESS],
## [constant Sandpit.FAILURE] or [constant Sandpit.RUNNING].
func tick(delta: float) -> int:
	if _id < 0 and not _open():
		return Sandpit.FAILURE
	if _group.is_recorded:
		_tell_position()
	var result: int = _runtime.think(_id, delta)
	if result == Sandpit.RUNNING:
		return result
	if not Sandpit._check(_runtime, mini(result, 0)):
		return Sandpit.FAILURE
	finished.emit(result)
	return result


## Writes a key of its blackboard: a [bool], a number, a [String], a [Vector2], a [Vector3], an
## [Array] of those, or null.
func set_key(key: String, value: Variant) -> void:
	if _open():
		var encoded: Variant = Sandpit._encoded(value, Transform2D.IDENTITY)
		Sandpit._check(_runtime, _runtime.set_key(_id, key, encoded))


## Reads one. It is null if that is not set. A number is always a [float].
func get_key(key: String) -> Variant:
	return Sandpit._decoded(_runtime.get_key(_id, key)) if _open() else null


## The sentence that says which leaf is running, and why.
func explain() -> String:
	return _runtime.explain(_id) if _open() else ""


## Its running nodes, timers and keys, for a saved game or a rollback. Every later version of
## sandpit can restore it.
func save() -> PackedByteArray:
	return _runtime.save_brain(_id) if _open() else PackedByteArray()


## Goes on from there. If the tree has changed since, it keeps the keys, and starts from the root.
## Damaged bytes are refused, and change nothing.
func restore(bytes: PackedByteArray) -> bool:
	return _open() and Sandpit._check(_runtime, _runtime.restore_brain(_id, bytes))


## Writes [code]NAME.leaves.xml[/code] beside the tree. Open that in sandpit's editor, and the
## leaves are in the palette.
func export_leaves() -> bool:
	var runtime: SandpitRuntime = SandpitRuntime.new()
	var file: String = Sandpit._leaves_file_for(tree_file)
	var options: Dictionary = {"leaves": Sandpit._leaves_of(_owner_of_leaves(), 0)}
	if not Sandpit._check(runtime, runtime.export_leaves(file, options)):
		return false
	print("sandpit: Wrote ", file)
	return true


func _owner_of_leaves() -> Node:
	return actor if actor != null else get_parent()


func _follow_pause(is_in_tree: bool) -> void:
	if _id >= 0:
		_group.set_ticking(self, auto_tick and is_in_tree and can_process())


# So that a recording shows it in its place.
func _tell_position() -> void:
	var shown: Node2D = _owner_of_leaves() as Node2D
	if shown != null:
		_runtime.move_agent(_id, shown.global_position, Vector2.ZERO)


# It is tried once, and says whether the brain is there.
func _open() -> bool:
	if _has_tried:
		return _id >= 0
	_has_tried = true
	_group = _Group.of(self)
	if _group == null:
		return false
	_runtime = _group.runtime
	var leaves_owner: Node = _owner_of_leaves()
	_id = _runtime.add_brain(leaves_owner.name if leaves_owner != null else name, "")
	if _id < 0:  # A leaf has made this brain, so it is tried again after the tick.
		_has_tried = false
		_open.call_deferred()
		return false
	_runtime.set_actor(_id, leaves_owner)
	_follow_pause(is_inside_tree())
	return true
