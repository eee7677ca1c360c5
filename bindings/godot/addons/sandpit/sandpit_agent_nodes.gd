@tool
extends RefCounted
# Keeps a SandpitWorld's agents and their nodes in step: which node stands for which agent, and who moves whom.

const _LevelExport: GDScript = preload("sandpit_level_export.gd")

var _world: SandpitWorld
var _runtime: SandpitRuntime
var _agents: Dictionary[int, SandpitAgent] = {}
var _absent: Array[SandpitAgent] = []  # Your nodes whose agents have gone. A restore may bring them back.
var _newcomers: Array[int] = []  # Since the last step. A game often places a node after it has added it.
var _lacks_nodes: bool = true
# So that a step looks at no more nodes than it must.
var _are_lists_stale: bool = true
var _owned: Array[SandpitAgent] = []
var _carried_ids: PackedInt32Array = []
var _turning_ids: PackedInt32Array = []


func _init(world: SandpitWorld) -> void:
	_world = world
	_runtime = world._runtime


func all() -> Array[SandpitAgent]:
	_make_missing_nodes()
	return _agents.values()


# A node has left the scene tree, or has begun or ceased to turn.
func note_change() -> void:
	_are_lists_stale = true


func note_removed(agent: SandpitAgent) -> void:
	_agents.erase(agent.id)
	_retire(agent)


# The world is being freed.
func release_all() -> void:
	for agent: SandpitAgent in _agents.values():
		agent.id = -1


func follow_restore() -> void:
	var nodes: Array[SandpitAgent] = _absent.duplicate()
	nodes.append_array(_agents.values())
	_absent.clear()
	_agents.clear()
	for agent: SandpitAgent in nodes:
		agent.id = _runtime.find_agent(agent.agent_name)
		if agent.id < 0:
			_retire(agent)
			continue
		_agents[agent.id] = agent
		agent._put(agent.get_info().position)
		if agent.body != SandpitAgent.Body.SANDPIT:
			agent.teleported.emit()
	_lacks_nodes = true
	_are_lists_stale = true
	move_nodes()


func join(agent: SandpitAgent) -> void:
	if not _world._ensure_open():
		return
	var is_named: bool = not agent.agent_name.is_empty()
	var wanted: String = agent.agent_name if is_named else str(agent._mover().name)
	var id: int = _runtime.find_agent(wanted)
	if id < 0 and not is_named:  # Godot would call the "agent 1" of sandpit "Agent1".
		id = _runtime.find_agent(wanted.capitalize().to_lower())
	if id < 0 and not is_named:
		id = _runtime.find_agent(wanted.to_snake_case())
	var holder: SandpitAgent = _agents.get(id)
	if holder != null and holder._made_node != null:  # Yours takes the place of one that was made.
		note_removed(holder)
	elif holder != null:  # Several copies of one scene, each of which is an agent of its own.
		id = -1
		wanted = ""
	if id < 0:
		id = _runtime.spawn(_traits_of(agent, wanted))
	if id < 0:
		_retry_or_report(agent)
		return
	_bind(agent, id)
	follow_mover(agent, false)
	if agent.body == SandpitAgent.Body.SANDPIT:
		agent._put(agent.get_info().position)
		_newcomers.append(agent.id)


# A leaf can add a node, but its agent has to wait for the end of the step.
func _retry_or_report(agent: SandpitAgent) -> void:
	var message: String = _runtime.error()
	if _runtime.step(-1) == Sandpit._BUSY:
		agent._join.call_deferred()
	else:
		push_error("sandpit: %s: %s" % [agent.name, message])


func _traits_of(agent: SandpitAgent, agent_name: String) -> Dictionary:
	var side: float = _world._from_cells.get_scale().x
	return {
		"name": agent_name,
		"tree": agent.tree,
		"position": agent._mover().global_position,
		"facing": Vector2.from_angle(agent.global_rotation),
		"team": agent.team,
		"radius": agent.radius * side,
		"speed": agent.speed * side,
		"sight": agent.sight * side,
		"hearing": agent.hearing * side,
		"fov": agent.fov,
		"notice": agent.notice,
		"health": agent.health,
	}


func _bind(agent: SandpitAgent, id: int) -> void:
	agent.world = _world
	agent.id = id
	agent.agent_name = agent.get_info().name
	_agents[id] = agent
	_are_lists_stale = true


func follow_mover(agent: SandpitAgent, was_player: bool) -> void:
	_are_lists_stale = true
	var is_player: bool = agent.body == SandpitAgent.Body.PLAYER
	if is_player != was_player:
		_world._check(_runtime.take_over(agent.id, is_player))
	if agent.body == SandpitAgent.Body.SANDPIT:
		_runtime.release_body(agent.id)
	else:
		agent._last_position = agent._mover().global_position
		_world._check(_runtime.move_agent(agent.id, agent._last_position, Vector2.ZERO))


# Its node is being freed, or is out of the scene tree.
func leave(agent: SandpitAgent) -> void:
	_absent.erase(agent)
	if agent.id < 0:
		return
	_agents.erase(agent.id)
	_are_lists_stale = true
	if _world.is_inside_tree() and _runtime.remove_agent(agent.id) == Sandpit._BUSY:
		_runtime.remove_agent.call_deferred(agent.id)


# Its agent has gone.
func _retire(agent: SandpitAgent) -> void:
	agent.id = -1
	_are_lists_stale = true
	if agent._made_node != null:
		agent._made_node.queue_free()
	else:
		_absent.append(agent)


# It is made if need be. Null if there is no such agent.
func node_of(id: int) -> SandpitAgent:
	if _agents.has(id):
		return _agents[id]
	var info: Variant = _runtime.get_agent(id)
	if info == null:
		return null
	var made: Node = _world.agent_scene.instantiate() if _world.agent_scene != null else SandpitAgent.new()
	var agent: SandpitAgent = made as SandpitAgent
	if agent == null:
		agent = _LevelExport.agents_under(made).pop_front()
	if agent == null:
		agent = SandpitAgent.new()
		made.add_child(agent)
	agent._made_node = made
	made.name = info.name
	_bind(agent, id)
	_world.add_child(made)
	agent._put(info.position)
	follow_mover(agent, false)
	return agent


func _make_missing_nodes() -> void:
	if not _lacks_nodes or not _world._ensure_open():
		return
	_lacks_nodes = false
	for info: Dictionary in _runtime.list_agents():
		node_of(info.id)


func _refresh_lists() -> void:
	_make_missing_nodes()
	if not _are_lists_stale:
		return
	for agent: SandpitAgent in _agents.values():
		if _world.is_inside_tree() and not agent.is_inside_tree():  # As in a pool. It joins again when it is added.
			leave(agent)
			agent.id = -1
			agent.tree_entered.connect(agent._join, CONNECT_ONE_SHOT)
	_are_lists_stale = false
	_owned = []
	_carried_ids = []
	_turning_ids = []
	_runtime.forget_actors()
	for agent: SandpitAgent in _agents.values():
		_runtime.set_actor(agent.id, agent)
		if agent.body == SandpitAgent.Body.SANDPIT:
			_carried_ids.append(agent.id)
		else:
			_owned.append(agent)
		if agent.turns:
			_turning_ids.append(agent.id)


func report_bodies(seconds: float) -> void:
	_refresh_lists()
	for id: int in _newcomers:
		var agent: SandpitAgent = _agents.get(id)
		if agent != null and not agent.global_position.is_equal_approx(agent._last_position):
			agent.teleport(agent.global_position)
	_newcomers.clear()
	for agent: SandpitAgent in _owned:
		var at: Vector2 = agent._mover().global_position
		_world._check(_runtime.move_agent(agent.id, at, (at - agent._last_position) / seconds))
		agent._last_position = at


func move_nodes() -> void:
	_refresh_lists()
	_runtime.place_actors(_carried_ids)
	_runtime.turn_actors(_turning_ids)
