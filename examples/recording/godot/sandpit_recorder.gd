# Writes a recording for sandpit, from Godot 4. It needs no add-on. docs/recordings.md has the fields.
extends RefCounted

var _file: FileAccess
var _frame: Dictionary = {}
var _controls: RegEx = RegEx.create_from_string("[\\x01-\\x08\\x0b-\\x1f]")


# `header` may hold "map", "trees", "cell_size", "origin" and "y". Returns OK, or why the file did not open; the
# other calls then do nothing.
func open(path: String, header: Dictionary = {}) -> Error:
	_file = FileAccess.open(path, FileAccess.WRITE)
	_write({"format": "sandpit.recording", "version": 1}.merged(header))
	return FileAccess.get_open_error()


# `fields` may hold "name", "state", "team", "keys", "tree", "status" and the rest.
func agent(id: Variant, at: Variant, fields: Dictionary = {}) -> void:
	_add("agents", fields.merged({"id": id, "at": at}, true))


func shape(kind: String, fields: Dictionary) -> void:
	_add("shapes", fields.merged({"kind": kind}, true))


func metric(name: String, value: Variant) -> void:
	_frame.get_or_add("metrics", {})[name] = value


func say(line: String) -> void:
	_add("log", line)


# Both hold from this frame on.
func cell(x: int, y: int, symbol: String) -> void:
	_frame.get_or_add("map", {"cells": []})["cells"].append([x, y, symbol])


func tree(name: String, root: Dictionary) -> void:
	_frame.get_or_add("trees", {})[name] = root


# Ends a frame, at that time on the game's clock.
func frame(seconds: float) -> void:
	_frame["time"] = seconds
	_write(_frame)
	_frame = {}


func close() -> void:
	_file = null


# It is copied, since the game may change it before the frame ends.
func _add(list: String, item: Variant) -> void:
	_frame.get_or_add(list, []).append(_plain(item))


func _write(line: Dictionary) -> void:
	const SORTS_KEYS: bool = false
	const KEEPS_ALL_DIGITS: bool = true
	if _file == null:
		return
	_file.store_line(JSON.stringify(_plain(line), "", SORTS_KEYS, KEEPS_ALL_DIGITS))
	_file.flush()  # So that the editor can follow, and a crash loses nothing.


# Godot would write a vector as text, and most control characters as no JSON at all. Of 3D, the ground is kept.
func _plain(value: Variant) -> Variant:
	match typeof(value):
		TYPE_FLOAT:
			return value if is_finite(value) else null
		TYPE_VECTOR2, TYPE_VECTOR2I:
			return [_plain(value.x), _plain(value.y)]
		TYPE_VECTOR3, TYPE_VECTOR3I:
			return [_plain(value.x), _plain(value.z)]
		TYPE_STRING, TYPE_STRING_NAME:
			return _controls.sub(value, " ", true)
		TYPE_DICTIONARY:
			var members: Dictionary = {}
			for key: Variant in value:
				members[_plain(str(key))] = _plain(value[key])
			return members
	var is_an_array: bool = typeof(value) >= TYPE_ARRAY  # The packed ones follow it.
	return Array(value).map(_plain) if is_an_array else value
