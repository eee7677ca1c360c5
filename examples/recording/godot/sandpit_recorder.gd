# Writes a recording for sandpit, from Godot 3. docs/recordings.md has the fields.
extends Reference

const LIMB = 1000000000
const FIVE_TO_THE_TENTH = 9765625
const LARGEST_WHOLE = 9.0e18  # That an int can hold.
const ENOUGH_DIGITS = 18  # To tell any two doubles apart, without rounding the last.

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
	_file.store_line(_json(_plain(line)))
	# Godot 3.2 has no flush, but a seek hands the bytes to the system as well, where a crash cannot lose them.
	_file.seek_end()


# As to_json, which would round each number to about six digits.
func _json(value):
	var parts = PoolStringArray()
	match typeof(value):
		TYPE_REAL:
			return _all_digits(value)
		TYPE_ARRAY:
			for item in value:
				parts.append(_json(item))
			return "[" + parts.join(",") + "]"
		TYPE_DICTIONARY:
			for key in value:
				parts.append(to_json(key) + ":" + _json(value[key]))
			return "{" + parts.join(",") + "}"
	return to_json(value)


# Enough to read back as the same double. Godot 3 prints at most 16 decimals, which is too few below 1, so they are
# worked out here, by long multiplication.
func _all_digits(number):
	if number < 0:
		return "-" + _all_digits(-number)
	# Makes it a whole number, times 2 to the power of `twos`. To halve it is to multiply by 5, and move the point.
	var twos = 0
	while number != floor(number):
		number *= 1024
		twos -= 10
	while number > LARGEST_WHOLE:
		number /= 1024
		twos += 10
	if twos == 0:
		return str(int(number))
	var limbs = [int(number) % LIMB, int(number) / LIMB]
	for _step in range(abs(twos) / 10):
		_multiply(limbs, 1024 if twos > 0 else FIVE_TO_THE_TENTH)
	var digits = ""
	for limb in limbs:
		digits = str(limb).pad_zeros(9) + digits
	digits = digits.lstrip("0")
	var kept = digits.left(ENOUGH_DIGITS).rstrip("0")
	var whole_digits = digits.length() + int(min(twos, 0))
	if whole_digits > 0 and whole_digits < kept.length():
		return kept.insert(whole_digits, ".")
	return "0." + kept + ("" if whole_digits == 0 else "e" + str(whole_digits))


# `limbs` is a number in base LIMB, with its lowest digit first.
func _multiply(limbs, factor):
	var carry = 0
	for i in range(limbs.size()):
		carry += limbs[i] * factor
		limbs[i] = carry % LIMB
		carry /= LIMB
	while carry > 0:
		limbs.append(carry % LIMB)
		carry /= LIMB


# Godot would write a vector as text, and a number that is not finite as no JSON at all. Of 3D, the ground is kept.
func _plain(value):
	match typeof(value):
		TYPE_REAL:
			return null if is_nan(value) or is_inf(value) else value
		TYPE_VECTOR2:
			return [_plain(value.x), _plain(value.y)]
		TYPE_VECTOR3:
			return [_plain(value.x), _plain(value.z)]
		TYPE_ARRAY, TYPE_VECTOR2_ARRAY, TYPE_VECTOR3_ARRAY, TYPE_REAL_ARRAY, TYPE_STRING_ARRAY:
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
