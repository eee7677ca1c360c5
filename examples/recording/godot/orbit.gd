# A moth circles a lamp, in pixels, for five seconds. In this folder: godot --headless -s orbit.gd
extends SceneTree

const Recorder: GDScript = preload("sandpit_recorder.gd")
const FRAMES: int = 300
const FRAMES_A_LAP: int = 120
const LAMP: Vector2 = Vector2(160, 96)


func _init() -> void:
	var recorder: Recorder = Recorder.new()
	var rows: Array[String] = ["##########", "#........#", "#........#", "#........#", "#........#", "##########"]
	var tree: Dictionary = {"type": "Sequence", "children": [{"type": "SeesLight"}, {"type": "Circle"}]}
	var header: Dictionary = {"cell_size": 32, "origin": Vector2(16, 16), "map": {"rows": rows}, "trees": {"Moth": tree}}
	if recorder.open("orbit.jsonl", header) != OK:
		printerr("Cannot write orbit.jsonl")
	for frame: int in FRAMES:
		var laps: float = float(frame) / FRAMES_A_LAP
		var at: Vector2 = LAMP + Vector2(48, 0).rotated(laps * TAU)
		var status: Dictionary = {"SeesLight": "success", "Circle": "running"}
		recorder.agent(1, at, {"name": "moth", "keys": {"lamp": LAMP}, "tree": "Moth", "status": status})
		recorder.shape("disc", {"layer": "light", "at": LAMP, "radius": 12, "colour": "yellow"})
		recorder.metric("laps", laps)
		if frame % FRAMES_A_LAP == 0:
			recorder.say('Lap "%d"\a' % laps)
		recorder.frame(frame / 60.0)
	recorder.close()
	quit()
