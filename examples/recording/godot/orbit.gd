# A moth circles a lamp, in pixels, for five seconds. In this folder: godot3-server -s orbit.gd
extends SceneTree

const Recorder = preload("sandpit_recorder.gd")
const FRAMES = 300
const LAMP = Vector2(160, 96)


func _init():
	var recorder = Recorder.new()
	var rows = ["##########", "#........#", "#........#", "#........#", "#........#", "##########"]
	var tree = {"type": "Sequence", "children": [{"type": "SeesLight"}, {"type": "Circle"}]}
	var header = {"cell_size": 32, "origin": Vector2(16, 16), "map": {"rows": rows}, "trees": {"Moth": tree}}
	if recorder.open("orbit.jsonl", header) != OK:
		printerr("Cannot write orbit.jsonl")
	for frame in range(FRAMES):
		var at = LAMP + Vector2(48, 0).rotated(frame * TAU / 120)
		var status = {"SeesLight": "success", "Circle": "running"}
		recorder.agent(1, at, {"name": "moth", "keys": {"lamp": LAMP}, "tree": "Moth", "status": status})
		recorder.shape("disc", {"layer": "light", "at": LAMP, "radius": 12, "colour": "yellow"})
		recorder.metric("laps", frame / 120.0)
		if frame % 120 == 0:
			recorder.say("Lap \"%d\"\a" % (frame / 120))
		recorder.frame(frame / 60.0)
	recorder.close()
	quit()
