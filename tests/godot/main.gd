extends Node
# Runs each test_ method of the files that are named after "--", such as "world_test". An exported game can run
# only its main scene, so this is one.

const Suite: GDScript = preload("suite.gd")


func _ready() -> void:
	var errors: Suite.Errors = Suite.Errors.new()
	OS.add_logger(errors)
	var failures: int = 0
	var passes: int = 0
	for file: String in OS.get_cmdline_user_args():
		var script: GDScript = load("res://%s.gd" % file)
		if script == null or not script.can_instantiate():
			failures += 1
			continue
		for method: Dictionary in script.get_script_method_list():
			if not method.name.begins_with("test_"):
				continue
			var suite: Suite = script.new()
			suite.errors = errors
			add_child(suite)
			await suite.call(method.name)
			suite.free()
			var problems: PackedStringArray = errors.take()
			print("%s %s.%s" % ["passed" if problems.is_empty() else "FAILED", file, method.name])
			for problem: String in problems:
				print("  ", problem)
			failures += int(not problems.is_empty())
			passes += int(problems.is_empty())
	OS.remove_logger(errors)
	get_tree().quit(0 if failures == 0 and passes > 0 else 1)
