@tool
class_name Sandpit
extends RefCounted
## What sandpit's nodes share: the results of leaves, and how leaves and values are passed.
##
## A leaf is a method whose name begins with [code]leaf_[/code]. So
## [code]func leaf_open_fire(rounds: int = 3) -> int[/code] runs wherever a tree has a node
## [code]OpenFire[/code]. It returns [constant SUCCESS], [constant FAILURE] or [constant RUNNING].
## One that returns a [bool] is a condition, and one that returns nothing always succeeds. If there
## is a method [code]halt_open_fire[/code], it is called when that leaf is interrupted.[br][br]
## A leaf's parameters are its ports, which a tree gives constants or keys. One with no default
## reads the key of its own name. They can be a [bool],
## an [int], a [float], a [String], a [Vector2], a [Vector3], a [SandpitAgent] or an [Array]. A
## [StringName] is the name of a key, for the leaf to read and write. In a [SandpitWorld], both
## methods have the [SandpitAgent] as a first parameter, which is no port.

## A leaf or a tree has failed.
const FAILURE: int = 0
## It has succeeded.
const SUCCESS: int = 1
## It goes on in the next tick.
const RUNNING: int = 2

# As in sandpit.h.
enum _Port { ANY, FLAG, NUMBER, POINT, POINT_3D, TEXT, AGENT, LIST, KEY }
enum _Level { INFO, WARNING, ERROR }
const _BUSY: int = 4

const _PORT_TYPES: Dictionary[int, int] = {
	TYPE_BOOL: _Port.FLAG,
	TYPE_INT: _Port.NUMBER,
	TYPE_FLOAT: _Port.NUMBER,
	TYPE_VECTOR2: _Port.POINT,
	TYPE_VECTOR3: _Port.POINT_3D,
	TYPE_STRING: _Port.TEXT,
	TYPE_STRING_NAME: _Port.KEY,
	TYPE_OBJECT: _Port.AGENT,
}
const _LEAF_PREFIX: String = "leaf_"
const _HALT_PREFIX: String = "halt_"


# The leaves of an object's script. The first `skipped` parameters of each are no ports.
static func _leaves_of(owner: Object, skipped: int) -> Array[Dictionary]:
	var script: Script = owner.get_script() if owner != null else null
	var leaves: Array[Dictionary] = []
	if script == null:
		return leaves
	# A script's own methods come before those that they override.
	var methods: Dictionary[String, Dictionary] = {}
	for method: Dictionary in script.get_script_method_list():
		methods.get_or_add(method.name, method)
	for name: String in methods:
		if not name.begins_with(_LEAF_PREFIX):
			continue
		var stem: String = name.trim_prefix(_LEAF_PREFIX)
		var leaf: Dictionary = {
			"name": stem.to_pascal_case(),
			"tick": name,
			"halt": _HALT_PREFIX + stem if methods.has(_HALT_PREFIX + stem) else "",
			"is_condition": methods[name]["return"].type == TYPE_BOOL,
			"ports": _ports_of(methods[name]).slice(skipped),
		}
		if _has_its_parameters(methods, leaf, skipped):
			leaves.append(leaf)
	return leaves


static func _has_its_parameters(methods: Dictionary, leaf: Dictionary, skipped: int) -> bool:
	var parameters: Array = methods[leaf.tick].args
	if skipped > 0 and (parameters.is_empty() or parameters[0].type not in [TYPE_NIL, TYPE_OBJECT]):
		push_error("sandpit: %s must take the SandpitAgent first." % leaf.tick)
		return false
	if methods.has(leaf.halt) and methods[leaf.halt].args.size() != skipped:
		var wanted: String = "only the SandpitAgent" if skipped > 0 else "no parameters"
		push_error("sandpit: %s must take %s." % [leaf.halt, wanted])
		return false
	return true


static func _ports_of(method: Dictionary) -> Array[Dictionary]:
	var parameters: Array = method.args
	var defaults: Array = method.default_args
	var first_with_default: int = parameters.size() - defaults.size()
	var ports: Array[Dictionary] = []
	for index: int in parameters.size():
		var parameter: Dictionary = parameters[index]
		var port: Dictionary = {
			"name": str(parameter.name).lstrip("_"),
			"type": _PORT_TYPES.get(parameter.type, _Port.ANY),
		}
		if index >= first_with_default:
			port["default"] = _encoded(defaults[index - first_with_default], Transform2D.IDENTITY)
		ports.append(port)
	return ports


# A value as the runtime takes it. It converts a point, but not those in a list.
static func _encoded(value: Variant, to_cells: Transform2D) -> Variant:
	if value is SandpitAgent:
		return {"agent": value.id}
	if typeof(value) < TYPE_ARRAY:
		return value
	var items: Array = []
	for item: Variant in value:
		if item is Vector2 or item is Vector2i:
			var cell: Vector2 = to_cells * Vector2(item)
			items.append([cell.x, cell.y])
		elif item is Vector3:
			items.append([item.x, item.y, item.z])
		else:
			items.append(_encoded(item, to_cells))
	return {"list": JSON.stringify(items, "", false, true)}


# The reverse. Without a world, an agent stays {"agent": id}.
static func _decoded(value: Variant, world: SandpitWorld = null) -> Variant:
	if value is not Dictionary:
		return value
	if value.has("agent"):
		return world._nodes.node_of(int(value.agent)) if world != null else value
	var from_cells: Transform2D = world.get_cell_transform() if world != null else Transform2D.IDENTITY
	var items: Array = []
	for item: Variant in JSON.parse_string(value.list):
		if item is not Array:
			items.append(_decoded(item, world))
		elif item.size() == 2:
			items.append(from_cells * Vector2(item[0], item[1]))
		else:
			items.append(Vector3(item[0], item[1], item[2]))
	return items


# The inspector stores a file by its UID.
static func _path_of(file: String) -> String:
	if not file.begins_with("uid://"):
		return file
	var id: int = ResourceUID.text_to_id(file)
	return ResourceUID.get_id_path(id) if ResourceUID.has_id(id) else file


# The name to open a file by. One that is packed into an exported game is read here, as "text".
static func _locate(file: String, options: Dictionary) -> String:
	var path: String = _path_of(file)
	var has_folder: bool = OS.has_feature("editor") and not ProjectSettings.globalize_path("res://").is_empty()
	if has_folder or not path.begins_with("res://"):
		return ProjectSettings.globalize_path(path)
	if FileAccess.file_exists(path):
		options["text"] = FileAccess.get_file_as_string(path)
	return path


static func _leaves_file_for(file: String) -> String:
	return ProjectSettings.globalize_path(_path_of(file).get_basename() + ".leaves.xml")


static func _log(level: int, line: String) -> void:
	match level:
		_Level.INFO:
			print("sandpit: ", line)
		_Level.WARNING:
			push_warning("sandpit: ", line)
		_:
			push_error("sandpit: ", line)


# Reports a status that is not 0.
static func _check(runtime: SandpitRuntime, status: int) -> bool:
	if status != 0:
		push_error("sandpit: ", runtime.error())
	return status == 0
