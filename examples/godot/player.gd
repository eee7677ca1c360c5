extends CharacterBody2D
# The thief. Godot's physics moves it, and its SandpitAgent tells sandpit where it is.

const SPEED: float = 128.0  # Pixels a second.
const TIPTOE: float = 0.5  # A share of that, at which footsteps are silent.

@onready var agent: SandpitAgent = $SandpitAgent


func _physics_process(_delta: float) -> void:
	var pace: float = TIPTOE if Input.is_key_pressed(KEY_SHIFT) else 1.0
	velocity = Input.get_vector(&"ui_left", &"ui_right", &"ui_up", &"ui_down") * SPEED * pace
	move_and_slide()


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"ui_accept"):
		agent.use()
