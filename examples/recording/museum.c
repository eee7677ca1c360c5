/* A guard patrols a museum, and walks to every noise. It has a bug, which docs/find-a-bug.md finds.
 *   cc -I core/record examples/recording/museum.c -o museum -lm -pthread && ./museum museum.jsonl */
#include <math.h>
#include <stdlib.h>
#include <threads.h>

#include "sandpit_record.h"

enum { height = 9, corner_count = 4, noise_count = 2, frames_a_second = 60 };
typedef struct {
  double x, y;
} Point;

static const char* const rows[height] = {"################", "#..............#", "#..............#",
                                         "#..............#", "#......##......#", "#..............#",
                                         "#..............#", "#..............#", "################"};
static const char* const tree =
    "{\"type\": \"Fallback\", \"name\": \"Guard\", \"children\": ["
    "  {\"type\": \"Sequence\", \"children\": [{\"type\": \"HeardNoise\"}, {\"type\": \"Investigate\"}]},"
    "  {\"type\": \"Patrol\"}]}";
static const Point corners[corner_count] = {{2, 2}, {13, 2}, {13, 6}, {2, 6}};
static const Point noises[noise_count] = {{4, 4}, {12, 3}};
static const int noise_frames[noise_count] = {60, 200};

static int is_wall(double x, double y) { return rows[lround(y)][lround(x)] == '#'; }

/* A step, sliding along walls. Returns whether it has arrived. */
static int walk(Point* at, Point goal) {
  const double stride = 4.0 / frames_a_second;
  const double reach = 0.4; /* Of its body, in cells. */
  const double distance = hypot(goal.x - at->x, goal.y - at->y);
  if (distance < stride) return 1;
  const Point step = {stride * (goal.x - at->x) / distance, stride * (goal.y - at->y) / distance};
  if (!is_wall(at->x + step.x + copysign(reach, step.x), at->y)) at->x += step.x;
  if (!is_wall(at->x, at->y + step.y + copysign(reach, step.y))) at->y += step.y;
  return 0;
}

int main(int argc, char** argv) {
  sandpit_recorder* recorder = sandpit_record_open(argc > 1 ? argv[1] : "museum.jsonl", NULL);
  const long frames = argc > 2 ? strtol(argv[2], NULL, 10) : 120L * frames_a_second;
  sandpit_record_map(recorder, rows, height);
  sandpit_record_tree(recorder, "Guard", tree);
  Point guard = corners[0];
  Point heard = guard;
  int corner = 1;
  int is_alert = 0;
  for (long frame = 0; frame < frames; ++frame) {
    for (int i = 0; i < noise_count; ++i) {
      const long age = frame - noise_frames[i];
      if (age < 0 || age > frames_a_second) continue;
      sandpit_record_shape(recorder, &(sandpit_shape){.layer = "noises",
                                                      .kind = "circle",
                                                      .x = noises[i].x,
                                                      .y = noises[i].y,
                                                      .radius = 0.6,
                                                      .colour = "orange"});
      if (age > 0) continue;
      sandpit_record_log(recorder, "A vase breaks.");
      heard = (Point){noises[i].y, noises[i].x};
      is_alert = 1;
    }
    const Point goal = is_alert ? heard : corners[corner];
    const sandpit_key keys[] = {sandpit_flag("alert", is_alert), sandpit_point("goal", goal.x, goal.y)};
    sandpit_record_agent(recorder, &(sandpit_agent){.id = 1,
                                                    .name = "guard",
                                                    .x = guard.x,
                                                    .y = guard.y,
                                                    .state = is_alert ? "investigate" : "patrol",
                                                    .keys = keys,
                                                    .key_count = 2,
                                                    .tree = "Guard",
                                                    .status = is_alert ? "RRSR." : "RFF.R"});
    sandpit_record_shape(recorder, &(sandpit_shape){.layer = "goals",
                                                    .kind = "arrow",
                                                    .x = guard.x,
                                                    .y = guard.y,
                                                    .to_x = goal.x,
                                                    .to_y = goal.y,
                                                    .colour = "sky"});
    sandpit_record_metric(recorder, "distance", hypot(goal.x - guard.x, goal.y - guard.y));
    sandpit_record_frame(recorder, (double)frame / frames_a_second);
    if (walk(&guard, goal)) {
      corner = is_alert ? corner : (corner + 1) % corner_count;
      is_alert = 0;
    }
    thrd_sleep(&(struct timespec){.tv_nsec = 1000000000 / frames_a_second}, NULL);
  }
  const int has_failed = sandpit_record_has_failed(recorder);
  sandpit_record_close(recorder);
  return has_failed;
}
