extends StaticBody2D
# Gives each of the world's doors a collision shape, which stops the player unless that door is open.

@export var world: SandpitWorld

var _shapes: Dictionary[String, CollisionShape2D] = {}


func _ready() -> void:
	world.stepped.connect(_follow)


func _follow() -> void:
	for thing: Dictionary in world.get_things():
		if thing.kind != SandpitWorld.Thing.DOOR:
			continue
		if not _shapes.has(thing.name):
			_shapes[thing.name] = _add_shape(thing.centre, thing.size)
		_shapes[thing.name].disabled = thing.door_state == SandpitWorld.Door.OPEN


func _add_shape(centre: Vector2, size: Vector2) -> CollisionShape2D:
	var box: RectangleShape2D = RectangleShape2D.new()
	box.size = size
	var shape: CollisionShape2D = CollisionShape2D.new()
	shape.shape = box
	add_child(shape)
	shape.global_position = centre
	return shape
