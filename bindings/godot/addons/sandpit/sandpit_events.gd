@tool
extends RefCounted
# Turns the runtime's events into the signals of a world and its agents.

# As in sandpit.h.
enum Kind {
	ATTACK,
	TAG,
	DEATH,
	TAKE,
	DROP,
	DOOR,
	SIGNAL,
	SPAWNED,
	REMOVED,
	NOTICED,
	LOST,
	HEARD,
	SAID,
	PUT,
	OVER,
	RELOADED,
	ARRIVED,
	LINK_ENTERED,
	LINK_LEFT,
}


static func emit_all(world: SandpitWorld) -> void:
	var event: Variant = world._runtime.next_event()
	while event != null:
		var agent: SandpitAgent = world._nodes.node_of(event[1])
		var other: SandpitAgent = world._nodes.node_of(event[2])
		_emit(world, event[0], agent, other, event[3], event[4])
		event = world._runtime.next_event()


# `agent` and `other` are null if there is none, or if that has gone and its node too.
static func _emit(
	world: SandpitWorld, kind: Kind, agent: SandpitAgent, other: SandpitAgent, at: Vector2, text: String
) -> void:
	match kind:
		Kind.DOOR:
			world.door_changed.emit(text, agent)
		Kind.OVER:
			world.game_over.emit(text)
		Kind.RELOADED:
			world.reloaded.emit()
		Kind.ATTACK when other != null:
			other.attacked.emit(agent)
		Kind.TAG when other != null:
			other.tagged.emit(agent)
		_ when agent != null:
			_emit_for_agent(kind, agent, other, at, text)


static func _emit_for_agent(
	kind: Kind, agent: SandpitAgent, other: SandpitAgent, at: Vector2, text: String
) -> void:
	match kind:
		Kind.DEATH:
			agent.died.emit(other)
		Kind.TAKE:
			agent.took.emit(text)
		Kind.DROP:
			agent.dropped.emit(text)
		Kind.SIGNAL:
			agent.signalled.emit(text)
		Kind.SPAWNED:
			agent.world.agent_spawned.emit(agent)
		Kind.REMOVED:
			agent.world._nodes.note_removed(agent)
			agent.removed.emit()
		Kind.NOTICED:
			agent.noticed.emit(other)
		Kind.LOST:
			agent.lost.emit(other)
		Kind.HEARD:
			agent.heard.emit(at)
		Kind.SAID:
			agent.said.emit(text)
		Kind.ARRIVED:
			agent.arrived.emit()
		Kind.LINK_ENTERED:
			agent.link_entered.emit(text, at)
		Kind.LINK_LEFT:
			agent._mover().reset_physics_interpolation()
			agent.link_left.emit(text)
		Kind.PUT:
			agent._put(at)
			agent.teleported.emit()
