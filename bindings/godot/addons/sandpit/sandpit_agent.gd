@icon("icon.svg")
class_name SandpitAgent
extends Node2D
## One agent of a [SandpitWorld].
##
## If the world's scene has an agent of that name, this node stands for it. Otherwise it spawns
## one, with the traits below. Either sandpit moves this node, and so its children; or your game
## moves the node's parent, such as a [CharacterBody2D], and sandpit is told where that is.
## Freeing the node removes the agent, and so does leaving it out of the scene tree for a step.

## It has an enemy in sight, and has noticed it.
signal noticed(enemy: SandpitAgent)
## It no longer has that enemy in sight.
signal lost(enemy: SandpitAgent)
## It has heard a noise from there.
signal heard(from: Vector2)
## It has reached the goal that you or its tree gave it.
signal arrived
## It is on a link, such as a jump or a ladder, and will be put at [param to] when it has crossed.
## [method get_crossing] says how far it has got.
signal link_entered(kind: String, to: Vector2)
## It has come off that link.
signal link_left(kind: String)
## It has begun to say something.
signal said(text: String)
## It has sent its team a signal.
signal signalled(signal_name: String)
## It has been struck.
signal attacked(by: SandpitAgent)
## It has been tagged.
signal tagged(by: SandpitAgent)
## It has picked an item up.
signal took(item: String)
## It has dropped an item.
signal dropped(item: String)
## A script or a restore has put it elsewhere, or a link has put a body that your game moves at its
## exit. Such a body has been put there too.
signal teleported
## Its health has run out. [param by] may be null.
signal died(by: SandpitAgent)
## It is no longer in the world. A node that the world made for it is then freed.
signal removed

## Who moves it.
enum Body {
	SANDPIT,  ## sandpit moves this node.
	GAME,  ## You move the parent by [method get_wish], and the agent's tree runs.
	PLAYER,  ## You move the parent as you like, and the agent's tree is halted.
}
## How far it has got with going somewhere.
enum Errand { NONE, UNDER_WAY, ARRIVED, NO_ROUTE }

## Without one, it is the [SandpitWorld] that is nearest in the scene tree.
@export var world: SandpitWorld
## Its name in sandpit. Without one, it is that of this node, or of the parent that the game moves.
@export var agent_name: String
## Who moves it.
@export var body: Body = Body.SANDPIT:
	set(mover):
		var was_player: bool = body == Body.PLAYER
		body = mover
		if id >= 0:
			world._nodes.follow_mover(self, was_player)
## Rotates this node to the way that the agent faces.
@export var turns: bool = false:
	set(does):
		turns = does
		if id >= 0:
			world._nodes.note_change()

@export_group("If it is spawned")
## The name of one of the scene's trees. With none, it goes only where you send it.
@export var tree: String
## Those of any other team are its enemies.
@export_range(0, 7) var team: int = 1
## Of its body.
@export_range(0.05, 4.0, 0.01, "suffix:cells") var radius: float = 0.4
## At full pace.
@export_range(0.1, 20.0, 0.1, "suffix:cells/s") var speed: float = 3.0
## How far it sees.
@export_range(0.0, 64.0, 0.1, "suffix:cells") var sight: float = 10.0
## Its cone of sight, from edge to edge.
@export_range(0.0, 360.0, 1.0, "degrees") var fov: float = 110.0
## How long an enemy must be in sight before it is noticed.
@export_range(0.0, 10.0, 0.01, "suffix:s") var notice: float = 0.3
## The farthest that a noise can travel, round walls, and be heard by it.
@export_range(0.0, 64.0, 0.1, "suffix:cells") var hearing: float = 10.0
## When it is whole.
@export_range(1.0, 10000.0) var health: float = 100.0

## Its number in the world. It is -1 while it is not in one.
var id: int = -1

var _made_node: Node  # The root of what the world has made for it.
var _last_position: Vector2  # Of a body that the game moves, when sandpit was last told.


func _ready() -> void:
	if id < 0:
		_join()


func _notification(what: int) -> void:
	if not is_instance_valid(world):
		return
	if what == NOTIFICATION_PREDELETE:
		world._nodes.leave(self)
	elif what == NOTIFICATION_EXIT_TREE:
		world._nodes.note_change()


## The velocity that it wants, along its route and round the others.
func get_wish() -> Vector2:
	return world._runtime.agent_wish(id) if id >= 0 else Vector2.ZERO


## All about it: [code]name[/code], [code]team[/code], [code]tree[/code], [code]leaf[/code],
## [code]state[/code], [code]says[/code], [code]position[/code], [code]velocity[/code],
## [code]facing[/code], [code]radius[/code], [code]speed[/code], [code]health[/code],
## [code]errand[/code], and its [code]awareness[/code] of an enemy from 0 to 1. Lengths are in pixels.
func get_info() -> Dictionary:
	var info: Variant = world._runtime.get_agent(id) if id >= 0 else null
	return info if info != null else {}


## Empty unless it is on a link. Then it has the link's [code]kind[/code], [code]from[/code] and
## [code]to[/code], the [code]seconds[/code] that it takes, and the [code]progress[/code] from 0 to 1.
## The node stays at the entrance meanwhile, so animate a child of it.
func get_crossing() -> Dictionary:
	var crossing: Variant = world._runtime.get_crossing(id) if id >= 0 else null
	return crossing if crossing != null else {}


## The enemies that it remembers. Each has an [code]agent[/code], which is null if that has gone, a
## [code]position[/code], a [code]velocity[/code] and [code]seconds_ago[/code].
func get_sightings() -> Array:
	var sightings: Array = world._runtime.list_sightings(id) if id >= 0 else []
	for sighting: Dictionary in sightings:
		sighting.agent = world._nodes.node_of(sighting.agent)
	return sightings


## The outline of what it can see, in global positions, beginning at its eyes.
func get_cone() -> PackedVector2Array:
	return world._runtime.list_cone(id) if id >= 0 else PackedVector2Array()


## What is left of its route, in global positions.
func get_route() -> PackedVector2Array:
	return world._runtime.list_route(id) if id >= 0 else PackedVector2Array()


## The sentence that says what it is doing, and why.
func explain() -> String:
	return world._runtime.explain(id) if id >= 0 else ""


## Writes a key of its blackboard: a [bool], a number, a [String], a global position, a [Vector3],
## a [SandpitAgent], an [Array] of those, or null.
func set_key(key: String, value: Variant) -> bool:
	if not _is_in_world():
		return false
	var encoded: Variant = Sandpit._encoded(value, world.get_cell_transform().affine_inverse())
	return world._check(world._runtime.set_key(id, key, encoded))


## Reads one. It is null if that is not set. A number is always a [float].
func get_key(key: String) -> Variant:
	return Sandpit._decoded(world._runtime.get_key(id, key), world) if id >= 0 else null


## Changes a trait, such as [code]"speed"[/code] or [code]"tree"[/code], as sandpit's Inspector
## does. Lengths are in cells.
func set_trait(trait_name: String, value: Variant) -> bool:
	return _is_in_world() and world._check(world._runtime.set_property(agent_name, trait_name, value))


## Up to its full health. At 0 it dies.
func set_health(left: float) -> bool:
	return _is_in_world() and world._check(world._runtime.set_health(id, left))


## Sends it by a route, until you or its tree give another order. [param pace] is a share of its
## speed.
func go_to(goal: Vector2, pace: float = 1.0) -> Errand:
	if not _is_in_world():
		return Errand.NO_ROUTE
	var errand: int = world._runtime.go_to(id, goal, pace)
	return errand as Errand if world._check(mini(errand, 0)) else Errand.NO_ROUTE


## It holds a velocity, as nearly as it can, until the next order. Zero stops it.
func steer(velocity: Vector2) -> bool:
	return _is_in_world() and world._check(world._runtime.steer(id, velocity))


## Turns it that way at once. Otherwise it looks where it goes.
func face(direction: Vector2) -> bool:
	return _is_in_world() and world._check(world._runtime.face(id, direction))


## Moves it there at once.
func teleport(to: Vector2) -> bool:
	if not _is_in_world() or not world._check(world._runtime.move_agent(id, to, Vector2.ZERO)):
		return false
	if body == Body.SANDPIT:
		world._runtime.release_body(id)
	_put(to)
	return true


## It picks up an item; or else opens, unlocks or shuts a door; or else drops an item.
func use() -> bool:
	return _is_in_world() and world._check(world._runtime.use(id))


## It strikes an enemy that is in sight and in reach.
func attack() -> bool:
	return _is_in_world() and world._check(world._runtime.attack(id))


func _join() -> void:
	if not is_instance_valid(world):
		world = _nearest_world()
	if world == null:
		push_error("sandpit: %s needs a SandpitWorld in the scene." % name)
	else:
		world._nodes.join(self)


# Another level, such as one that is about to be freed, may be in the tree too.
func _nearest_world() -> SandpitWorld:
	var worlds: Array[Node] = get_tree().get_nodes_in_group(SandpitWorld._GROUP)
	worlds.reverse()  # Of two that are as near, the newer.
	var ancestor: Node = get_parent()
	while ancestor != null:
		for candidate: Node in worlds:
			if candidate == ancestor or ancestor.is_ancestor_of(candidate):
				return candidate
		ancestor = ancestor.get_parent()
	return null


func _is_in_world() -> bool:
	if id < 0:
		push_error("sandpit: %s is not in a world." % name)
	return id >= 0


# The node that is where the agent is.
func _mover() -> Node2D:
	var parent: Node2D = get_parent() as Node2D
	return parent if body != Body.SANDPIT and parent != null else self


func _put(at: Vector2) -> void:
	_mover().global_position = at
	_mover().reset_physics_interpolation()
	_last_position = at
