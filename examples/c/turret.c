/* Brains only: a turret of a 3D game runs Turret.json, with two leaves of the game's own.
 *   turret Turret.json                 runs it
 *   turret Turret.json leaves.xml      also writes the leaves, for the editor's palette */
#include <sandpit/sandpit.h>
#include <stdio.h>

typedef struct {
  int rounds;
} Turret;

static int has_rounds(const sandpit_call* call) { return ((const Turret*)call->user)->rounds > 0; }

static int fire(const sandpit_call* call) {
  const sandpit_value at = call->ports[0];
  const double seconds_to_aim = call->ports[1].number;
  if (call->seconds < seconds_to_aim) return SANDPIT_RUNNING;
  --((Turret*)call->user)->rounds;
  printf("The turret fires at %g, %g, %g.\n", at.x, at.y, at.z);
  return SANDPIT_SUCCESS;
}

int main(int argc, char** argv) {
  Turret turret = {3};
  const sandpit_port ports[] = {{"at", SANDPIT_POINT_3D, sandpit_of_text("{target}"), "What to aim at."},
                                {"aim", SANDPIT_NUMBER, sandpit_of_number(0.5), "The seconds that it aims."}};
  const sandpit_leaf leaves[] = {
      {.name = "HasRounds", .tick = has_rounds, .is_condition = 1, .user = &turret},
      {.name = "Fire", .tick = fire, .ports = ports, .port_count = 2, .user = &turret}};
  const sandpit_options options = {.leaves = leaves, .leaf_count = 2, .watch = 1};
  const char* tree = argc > 1 ? argv[1] : "Turret.json";
  sandpit_world* brains = sandpit_open_brains(&tree, 1, &options);
  if (!brains || (argc > 2 && sandpit_export_leaves(leaves, 2, argv[2]) != SANDPIT_OK)) {
    fprintf(stderr, "%s\n", sandpit_error());
    return 1;
  }
  const int brain = sandpit_add_brain(brains, "turret", NULL);
  sandpit_set_key(brains, brain, "target", sandpit_of_point_3d(4, 1, 9));
  for (int frame = 0; frame < 200; ++frame) sandpit_think(brains, brain, 0.025, NULL);
  puts(sandpit_explain(brains, brain));
  sandpit_close(brains);
  return 0;
}
