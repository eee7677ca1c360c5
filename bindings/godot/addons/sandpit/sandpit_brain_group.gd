@tool
extends RefCounted
# The SandpitBrains that have one tree and one script. They share a runtime, and are ticked in one call.

static var _groups: Dictionary[String, WeakRef] = {}

var runtime: SandpitRuntime = SandpitRuntime.new()
var is_recorded: bool

var _ticking: Dictionary[int, SandpitBrain] = {}  # By id: those that tick in each physics frame.
var _ticking_ids: PackedInt32Array = []


# Null if its tree cannot be opened.
static func of(brain: SandpitBrain) -> RefCounted:
	var actor: Node = brain._owner_of_leaves()
	var script: Script = actor.get_script() if actor != null else null
	var key: String = "%s %d" % [Sandpit._path_of(brain.tree_file), script.get_instance_id() if script else 0]
	var group: RefCounted = _groups[key].get_ref() if _groups.has(key) else null
	if group != null:
		return group
	group = new()
	if not group._open(brain):
		return null
	_groups[key] = weakref(group)
	return group


func set_ticking(brain: SandpitBrain, ticks: bool) -> void:
	if ticks:
		_ticking[brain._id] = brain
	else:
		_ticking.erase(brain._id)
	_ticking_ids = []  # It is made again when it is next needed.


func _open(brain: SandpitBrain) -> bool:
	var options: Dictionary = {
		"leaves": Sandpit._leaves_of(brain._owner_of_leaves(), 0),
		"watch": brain.watch,
		"record": ProjectSettings.globalize_path(brain.record_to),
		"decode": Sandpit._decoded,
		"log": Sandpit._log,
	}
	if not runtime.open_brains(Sandpit._locate(brain.tree_file, options), options):
		push_error("sandpit: ", runtime.error())
		return false
	is_recorded = not brain.record_to.is_empty()
	(Engine.get_main_loop() as SceneTree).physics_frame.connect(_tick)
	return true


func _tick() -> void:
	if _ticking.is_empty():
		return
	if _ticking_ids.is_empty():
		_ticking_ids = _ticking.keys()
		_ticking_ids.sort()
	for brain: SandpitBrain in _ticking.values() if is_recorded else []:
		brain._tell_position()
	var delta: float = _ticking[_ticking_ids[0]].get_physics_process_delta_time()
	var ended: Array = runtime.think_for_each(_ticking_ids, delta)
	for index: int in range(0, ended.size(), 2):
		if _ticking.has(ended[index]):
			_ticking[ended[index]].finished.emit(ended[index + 1])
