#include <sandpit/sandpit.h>
#include <stdio.h>

int main(int argc, char** argv) {
  const sandpit_options options = {.restart = 1, .watch = 1};
  sandpit_world* world = sandpit_open(argc > 1 ? argv[1] : "guard.json", &options);
  const int guard = world ? sandpit_find_agent(world, "guard") : -1;
  const int player = world ? sandpit_find_agent(world, "intruder") : -1;
  if (guard < 0 || player < 0) {
    fprintf(stderr, "%s\n", sandpit_error());
    return 1;
  }
  sandpit_vec2 at = sandpit_agent_position(world, player);
  const sandpit_vec2 velocity = {-1, 0}; /* Your game would take this from the keys. */
  for (int frame = 0; frame < 8 * SANDPIT_TICKS_PER_SECOND; ++frame) {
    at.x += velocity.x / SANDPIT_TICKS_PER_SECOND;
    sandpit_move_agent(world, player, at, velocity);
    if (sandpit_step(world, 1) != SANDPIT_OK) fprintf(stderr, "%s\n", sandpit_error());

    sandpit_event event;
    while (sandpit_next_event(world, &event)) {
      if (event.kind == SANDPIT_EVENT_NOTICED && event.agent == guard) puts("Seen!");
    }
    const sandpit_vec2 drawn = sandpit_agent_position(world, guard); /* Draw the guard here. */
    if (frame % SANDPIT_TICKS_PER_SECOND == 0)
      printf("%4.1f, %4.1f: %s\n", drawn.x, drawn.y, sandpit_explain(world, guard));
  }
  sandpit_close(world);
  return 0;
}
