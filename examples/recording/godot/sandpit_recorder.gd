# Writes a recording for sandpit, from Godot 3. docs/recordings.md has the fields.
extends Reference

var _file = File.new()
var _frame = {}


# `header` may hold "map", "trees", "cell_size", "origin" and "y". Returns OK, or why the file did not open; the
# other calls then do nothing.
func open(path, header = {}):
	var error = _file.open(path, File.WRITE)
	var line = {"format": "sandpit.recording", "version": 1}
	for key in header:
		line[key] = header[key]
	_write(line)
	return error


# `fields` may hold "name", "state", "team", "keys", "tree", "status" and the rest.
func agent(id, at, fields = {}):
	_add("agents", [], fields, {"id": id, "at": at})


func shape(kind, fields):
	_add("shapes", [], fields, {"kind": kind})


func metric(name, value):
	_part("metrics", {})[name] = value


func say(line):
	_part("log", []).append(line)


# Both hold from this frame on.
func cell(x, y, symbol):
	_part("map", {"cells": []})["cells"].append([x, y, symbol])


func tree(name, root):
	_part("trees", {})[name] = root


# Ends a frame, at that time on the game's clock.
func frame(seconds):
	_frame["time"] = seconds
	_write(_frame)
	_frame = {}


func close():
	_file.close()


func _part(name, empty):
	if not _frame.has(name):
		_frame[name] = empty
	return _frame[name]


func _add(name, empty, fields, more):
	var item = _plain(fields)  # A copy, since the game may change them before the frame ends.
	for key in more:
		item[key] = more[key]
	_part(name, empty).append(item)


func _write(line):
	if not _file.is_open():
		return
	_file.store_line(to_json(_plain(line)))
	# Godot 3.2 has no flush, but a seek hands the bytes to the system as well, where a crash cannot lose them.
	_file.seek_end()


# Godot would write a vector as text, and a number that is not finite as no JSON at all. Of 3D, the ground is kept.
func _plain(value):
	match typeof(value):
		TYPE_REAL:
			return null if is_nan(value) or is_inf(value) else value
		TYPE_VECTOR2:
			return [_plain(value.x), _plain(value.y)]
		TYPE_VECTOR3:
			return [_plain(value.x), _plain(value.z)]
		TYPE_ARRAY, TYPE_VECTOR2_ARRAY, TYPE_VECTOR3_ARRAY, TYPE_STRING_ARRAY:
			var items = []
			for item in value:
				items.append(_plain(item))
			return items
		TYPE_DICTIONARY:
			var members = {}
			for key in value:
				members[str(key)] = _plain(value[key])
			return members
		TYPE_STRING:
			return _without_controls(value)
	return value


# Godot 3 leaves some of these raw, and writes others with escapes that JSON lacks.
func _without_controls(text):
	for code in range(1, 32):
		if code != 9 and code != 10:
			text = text.replace(char(code), " ")
	return text
