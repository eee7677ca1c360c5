/* sandpit's C API: paths, brains, or a whole scene from the editor, inside your own game. It is C99, and MIT
 * licensed. */
#ifndef SANDPIT_SANDPIT_H
#define SANDPIT_SANDPIT_H

#include <stddef.h>
#include <stdint.h>

#ifndef SANDPIT_API
#define SANDPIT_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* # Rules for every function
 *
 * A function that returns `int` returns a status, unless it says that it returns an id or a count. Those
 * return -1 when they fail. One that returns a point then returns NaN, and any other 0 or NULL. A call that
 * is refused changes nothing, and `sandpit_error` says why. No C++ exception ever comes out.
 *
 * A world is for one thread at a time. Separate worlds can run on separate threads.
 *
 * Texts are UTF-8. Those that you pass are copied. A text or an array that you are given lasts until the next
 * call with that world, unless the function says otherwise.
 *
 * Points, velocities and lengths are in your game's units, which the options relate to the map's cells.
 * Whatever you set by its name in the editor, such as a parameter or a property, is in cells, as it is there.
 */

/* A world is known by its handle. A handle that has been closed is refused, as is NULL. */
typedef struct sandpit_world sandpit_world;

/* A point or a velocity. */
typedef struct {
  double x, y;
} sandpit_vec2;

/* The statuses. */
enum {
  SANDPIT_OK = 0,
  SANDPIT_BAD_HANDLE = 1,    /* The world is NULL, or has been closed. */
  SANDPIT_BAD_INPUT = 2,     /* An argument or a file is wrong. */
  SANDPIT_SCRIPT_ERROR = 3,  /* A Lua script has failed. The world stands still until that is edited. */
  SANDPIT_BUSY = 4,          /* It was called from a callback, which may not call it. */
  SANDPIT_INTERNAL_ERROR = 5 /* Such as no memory. Restore the world, or close it. */
};

/* What went wrong in this thread's last call that failed. It is empty if none has. */
SANDPIT_API const char* sandpit_error(void);

/* The library's version, such as "2.0.0". */
SANDPIT_API const char* sandpit_version(void);

/* # Values
 *
 * Keys, ports, parameters and properties hold values.
 */

/* The types of values, and of ports. */
enum {
  SANDPIT_NOTHING = 0,  /* A key that is not set. A port of this type takes any value. */
  SANDPIT_FLAG = 1,     /* `number` is 0 or 1. */
  SANDPIT_NUMBER = 2,   /* `number` */
  SANDPIT_POINT = 3,    /* `x` and `y`. A whole world turns it into cells; brains alone keep it as it is. */
  SANDPIT_POINT_3D = 4, /* `x`, `y` and `z`, as they are. In a file and in Lua it is a list of three. */
  SANDPIT_TEXT = 5,     /* `text` */
  SANDPIT_AGENT = 6,    /* `number` is its id. */
  SANDPIT_LIST = 7, /* `text` is a JSON array, such as "[[1, 2], [7, 2]]". Its points are not converted. */
  SANDPIT_KEY = 8   /* Only for a port: it names a key, which the leaf can write. */
};

/* Numbers must be finite, and a 2D point within 500,000 of the origin. */
typedef struct {
  int type;
  double number;
  double x, y, z;
  const char* text;
} sandpit_value;

/* Each of these makes a value of one type. */
static inline sandpit_value sandpit_of_flag(int flag) {
  const sandpit_value value = {SANDPIT_FLAG, flag ? 1.0 : 0.0, 0, 0, 0, NULL};
  return value;
}
static inline sandpit_value sandpit_of_number(double number) {
  const sandpit_value value = {SANDPIT_NUMBER, number, 0, 0, 0, NULL};
  return value;
}
static inline sandpit_value sandpit_of_point(double x, double y) {
  const sandpit_value value = {SANDPIT_POINT, 0, x, y, 0, NULL};
  return value;
}
static inline sandpit_value sandpit_of_point_3d(double x, double y, double z) {
  const sandpit_value value = {SANDPIT_POINT_3D, 0, x, y, z, NULL};
  return value;
}
static inline sandpit_value sandpit_of_text(const char* text) {
  const sandpit_value value = {SANDPIT_TEXT, 0, 0, 0, 0, text};
  return value;
}
static inline sandpit_value sandpit_of_agent(int agent) {
  const sandpit_value value = {SANDPIT_AGENT, (double)agent, 0, 0, 0, NULL};
  return value;
}

/* # Your own leaves
 *
 * A leaf of your game's runs wherever a tree has a node of its name, in place of a placeholder or a built-in
 * leaf. Its callbacks may read the world, find paths, write keys, give orders and work doors. They may not
 * step, add or remove agents, change the map, or take snapshots: those return SANDPIT_BUSY. For a rollback to
 * go on bit for bit, a leaf must keep what it remembers in keys, or in state that you roll back yourself.
 */

/* What a leaf or a tree has done. A condition can return a plain 0 or 1. */
enum { SANDPIT_FAILURE = 0, SANDPIT_SUCCESS = 1, SANDPIT_RUNNING = 2 };

/* A parameter of a leaf. A tree gives it a constant or a "{key}". While that key is not set, the node fails
 * without being called. In a whole world, a point can come from a key that holds an agent: it is where that
 * was last seen. */
typedef struct {
  const char* name;
  int type;
  sandpit_value default_value; /* Without one, it is the key of its name. A text may be a "{key}". */
  const char* help;            /* For the editor. It may be NULL. */
} sandpit_port;

/* What a leaf's callbacks are given. It lasts until they return. */
typedef struct {
  sandpit_world* world;
  int agent;
  int has_just_started;       /* Otherwise it returned SANDPIT_RUNNING the last time. */
  double seconds;             /* Since it started. */
  const sandpit_value* ports; /* In the order in which they were declared. */
  const char* const* keys;    /* For each port, the key to pass to `sandpit_set_key`; NULL for a constant. */
  void* user;                 /* The leaf's. */
} sandpit_call;

/* It is copied when a world is opened. */
typedef struct {
  const char* name; /* One word, such as "OpenFire". */
  int (*tick)(const sandpit_call* call);
  /* When it is running, and is interrupted or its agent is removed; not by a restore or a close. It may be
   * NULL. */
  void (*halt)(const sandpit_call* call);
  const sandpit_port* ports;
  int port_count;
  int is_condition; /* It only asks. The editor draws it so. */
  void* user;
} sandpit_leaf;

/* Writes the leaves as node models, in an XML file. Open that in the editor, and they are in its palette, and
 * their nodes are checked. */
SANDPIT_API int sandpit_export_leaves(const sandpit_leaf* leaves, int count, const char* xml_file);

/* # Opening and closing
 */

/* How grave a line of the log is. What scripts print is information. */
enum { SANDPIT_INFO = 0, SANDPIT_WARNING = 1, SANDPIT_ERROR = 2 };

/* Every default is 0, so start from `sandpit_options options = {0};`. */
typedef struct {
  double cell_size;    /* A cell's side in your units. 0 stands for 1. */
  sandpit_vec2 origin; /* The centre of the cell 0,0. For tiles of 32 that start at a corner, it is 16,16. */
  int y_is_up;         /* Your Y falls from one row to the next. */

  const sandpit_leaf* leaves;
  int leaf_count;

  /* Starts a scene at tick 0 with all that was built in it, as Restart does in the editor. Otherwise it goes
   * on from the tick at which it was saved, as `sandpit run` does. */
  int restart;
  uint64_t seed; /* Unless it is 0, it takes the place of the scene's, and restarts that. At most 2^53 - 1. */

  /* Follows changes to the files: see `sandpit_reload`. Steps look at the disk five times a second. */
  int watch;
  /* Records every tick to this file, whose name ends in .jsonl, .jsonl.gz or .jsonl.zst. The editor can
   * follow it as it grows. The run before is kept, with ".previous" before that ending. */
  const char* record;
  /* For a game that reads its own files: the content of each, ending in a zero byte. The files' names are
   * then only names. */
  const char* const* texts;

  /* Hears of reloads, broken files, warnings, and what scripts print. Without it, they go to stderr. */
  void (*log)(int level, const char* line, void* user);
  void* log_user;
} sandpit_options;

/* A whole world: a playground's scene file, with its level, agents, trees and scripts. The name of a preset,
 * such as "stealth", will do too. `options` may be NULL, here and below. */
SANDPIT_API sandpit_world* sandpit_open(const char* scene_file, const sandpit_options* options);

/* Paths only: a world with nothing on it but a map. `cells` has a byte for each, row by row: 0 is a wall, and
 * 1 to 9 is floor of that cost. A side is at most 8,192 cells. */
SANDPIT_API sandpit_world* sandpit_open_map(int width, int height, const uint8_t* cells,
                                            const sandpit_options* options);

/* Brains only: trees, in JSON or BehaviorTree.CPP's XML, for your own entities. Each is named after its file,
 * so "ai/Guard.json" is "Guard". Such a world has no map and no bodies. Its trees have the standard nodes,
 * and your leaves. */
SANDPIT_API sandpit_world* sandpit_open_brains(const char* const* tree_files, int count,
                                               const sandpit_options* options);

/* Frees it. NULL is allowed. */
SANDPIT_API void sandpit_close(sandpit_world* world);

/* Reads the world's files again now, as the option `watch` does when one changes. The world takes the trees,
 * scripts, parameters, properties, routes, points and zones that have changed in them, and its agents carry
 * on. If a file is broken, the version before goes on running. So it does if a changed script later fails. */
SANDPIT_API int sandpit_reload(sandpit_world* world);

/* # Time
 */

/* A world's tick has a fixed length. */
#define SANDPIT_TICKS_PER_SECOND 60

/* Runs so many ticks. With brains alone, each of them thinks once in each. */
SANDPIT_API int sandpit_step(sandpit_world* world, int ticks);

/* The tick that it has reached, or -1. */
SANDPIT_API int64_t sandpit_tick(const sandpit_world* world);

/* Of the whole state. It is what `sandpit run` prints in hexadecimal, and is the same on every platform. */
SANDPIT_API uint64_t sandpit_hash(const sandpit_world* world);

/* # Snapshots and saves
 *
 * After a restore, a world goes on bit for bit as it did. Both forms go into any world that was opened from
 * a file of the same name, or of the same content. If that file has been edited since, its changes are made
 * again at the next step; from a version that this world never ran, those are its trees and scripts.
 */

/* For rollback: quick, and for this version of the library with these leaves alone. It returns the size that
 * it needs, and fills the buffer only if that is large enough. `buffer` may be NULL if `size` is 0. */
SANDPIT_API size_t sandpit_snapshot(const sandpit_world* world, void* buffer, size_t size);

/* For saved games: JSON, which every later version of sandpit reads, also after your leaves have changed. It
 * is used in the same way. */
SANDPIT_API size_t sandpit_save(const sandpit_world* world, void* buffer, size_t size);

/* Takes either form, with the size that was returned for it. One that is damaged is refused, and changes
 * nothing. Events that you have not read are dropped. */
SANDPIT_API int sandpit_restore(sandpit_world* world, const void* buffer, size_t size);

/* # Brains alone
 */

/* In place of an agent's id: every one, oldest first. */
enum { SANDPIT_EVERYONE = -2 };

/* Returns the id of a new brain. Ids count from 0, and are not used again. `name` is for recordings, and may
 * be NULL. A NULL `tree` is the first. */
SANDPIT_API int sandpit_add_brain(sandpit_world* world, const char* name, const char* tree);

/* Lets `seconds` go by for that brain, and ticks its tree once. Each has a clock of its own, so the steps can
 * be of any length. `result` may be NULL; it gets what the root did, unless that is asked of everyone. */
SANDPIT_API int sandpit_think(sandpit_world* world, int agent, double seconds, int* result);

/* As `sandpit_save`, for one brain, without the shared keys. */
SANDPIT_API size_t sandpit_save_brain(const sandpit_world* world, int agent, void* buffer, size_t size);

/* Puts that into any brain. If its tree has changed since, it keeps its keys, and starts from the root. */
SANDPIT_API int sandpit_restore_brain(sandpit_world* world, int agent, const void* buffer, size_t size);

/* # Keys
 */

/* Writes a key of an agent's blackboard. A shared key begins with "$", and `agent` then does not matter. A
 * value for a key that the agent's tree lacks is kept, and the tree gets it if an edit adds that key. */
SANDPIT_API int sandpit_set_key(sandpit_world* world, int agent, const char* key, sandpit_value value);

/* Reads one. */
SANDPIT_API int sandpit_get_key(const sandpit_world* world, int agent, const char* key, sandpit_value* value);

/* # The map
 */

/* In an array of cells: floor that keeps the cost that it has. */
enum { SANDPIT_ANY_FLOOR = 255 };

/* In cells. */
SANDPIT_API int sandpit_map_size(const sandpit_world* world, int* width, int* height);

/* Returns a cell's terrain, without regard to doors: 0 for a wall or off the map, or else its cost. */
SANDPIT_API int sandpit_get_cell(const sandpit_world* world, int column, int row);

/* Changes one. Routes follow, and an agent that is walled in steps out. */
SANDPIT_API int sandpit_set_cell(sandpit_world* world, int column, int row, int terrain);

/* Changes them all, and the size. The array is as for `sandpit_open_map`. */
SANDPIT_API int sandpit_set_map(sandpit_world* world, int width, int height, const uint8_t* cells);

/* Gives a scene file that map. The scene then starts at tick 0, with all that was built in it. Of the
 * options, only the leaves count. */
SANDPIT_API int sandpit_export_map(const char* scene_file, int width, int height, const uint8_t* cells,
                                   const sandpit_options* options);

/* Returns 1 if no wall and no shut door is between the points, and otherwise 0. */
SANDPIT_API int sandpit_is_line_clear(const sandpit_world* world, sandpit_vec2 from, sandpit_vec2 to);

/* # Paths
 *
 * They work in any world with a map. A locked door is a wall. The first query of a kind builds its tables.
 */

/* The methods. Where one cannot give the right answer, as over terrain costs or links, A* is used. */
enum {
  SANDPIT_ASTAR = 0,    /* A cheapest path, as the centre of each cell on it. */
  SANDPIT_JPS = 1,      /* The same, sooner. */
  SANDPIT_JPS_PLUS = 2, /* The same, sooner still, from tables that follow the edits. */
  SANDPIT_THETA = 3,    /* The corners of a short path at any angle. */
  SANDPIT_NAVMESH = 4   /* The bends of the shortest path, from the very start to the very goal. */
};

/* Every default is 0. */
typedef struct {
  int method;
  double radius;            /* Of a body that must fit all along it; at most 64 cells. */
  int nearest;              /* If the goal cannot be reached, the path ends as near to it as it can. */
  int no_diagonals;         /* It steps only along rows and columns. */
  const char* barred_links; /* The kinds of link that it may not take, as "ladder, drop". It may be NULL. */
} sandpit_path_options;

/* The outcomes. Finding that there is no path is a success. */
enum {
  SANDPIT_PATH_FOUND = 0,
  SANDPIT_PATH_NEAREST = 1,
  SANDPIT_PATH_UNREACHABLE = 2,
  SANDPIT_PATH_START_BLOCKED = 3, /* It is in a wall or off the map, or the body does not fit there. */
  SANDPIT_PATH_GOAL_BLOCKED = 4,
  SANDPIT_PATH_SEARCHING = 5
};

/* Its points last until this world is next asked for a path. */
typedef struct {
  int outcome;
  int count;
  const sandpit_vec2* points; /* From the start to the goal. The two ends of a link follow each other. */
  double cost;                /* Its length, with each stretch times the cost of its terrain. */
} sandpit_path;

/* Searches to the end. `options` may be NULL. */
SANDPIT_API int sandpit_find_path(sandpit_world* world, sandpit_vec2 from, sandpit_vec2 to,
                                  const sandpit_path_options* options, sandpit_path* path);

/* Returns the id of a search that you run in slices. Up to 256 can be under way, and snapshots hold them. */
SANDPIT_API int sandpit_begin_path(sandpit_world* world, sandpit_vec2 from, sandpit_vec2 to,
                                   const sandpit_path_options* options);

/* Expands at most so many nodes. However it is sliced, the path is that of `sandpit_find_path`. A search
 * starts again if the map has changed. It has ended once the outcome is not SANDPIT_PATH_SEARCHING. */
SANDPIT_API int sandpit_continue_path(sandpit_world* world, int search, int expansions, sandpit_path* path);

/* Ends one early. */
SANDPIT_API int sandpit_cancel_path(sandpit_world* world, int search);

/* # Agents
 *
 * An agent is known by its id, which is never given to another. The id of one that has gone is refused.
 */

/* Returns the id of the agent or brain of that name. */
SANDPIT_API int sandpit_find_agent(const sandpit_world* world, const char* name);

/* An agent to spawn. The editor's Inspector explains each trait. */
typedef struct {
  const char* name; /* No other thing may have it. NULL takes a free one. */
  const char* tree; /* NULL is none. */
  sandpit_vec2 position;
  sandpit_vec2 facing;
  int team; /* From 0 to 7. Those of any other team are its enemies. */
  double radius, speed, sight, hearing;
  double fov;    /* In degrees. */
  double notice; /* In seconds. */
  double health;
} sandpit_agent_options;

/* Fills in the editor's defaults, in your units. */
SANDPIT_API int sandpit_default_agent(const sandpit_world* world, sandpit_agent_options* agent);

/* Returns the id of a new agent. */
SANDPIT_API int sandpit_spawn(sandpit_world* world, const sandpit_agent_options* agent);

/* Halts its tree, and removes it. It takes a brain alone too. */
SANDPIT_API int sandpit_remove_agent(sandpit_world* world, int agent);

/* Where its body is. */
SANDPIT_API sandpit_vec2 sandpit_agent_position(const sandpit_world* world, int agent);

/* How far it has got with going somewhere. */
enum { SANDPIT_NO_ERRAND = 0, SANDPIT_UNDER_WAY = 1, SANDPIT_ARRIVED = 2, SANDPIT_NO_ROUTE = 3 };

/* Its texts are never NULL, and last until the world is next changed. */
typedef struct {
  int id;
  int team;
  const char* name;
  const char* tree;
  const char* leaf;  /* The one that is running. */
  const char* state; /* In a word or two, such as "chasing". */
  const char* says;
  sandpit_vec2 position, velocity;
  sandpit_vec2 facing; /* Of length 1. */
  double radius, speed, health;
  double awareness; /* From 0 to 1: how far it has noticed an enemy that is in its sight. */
  int errand;
} sandpit_agent_info;

/* All about one. */
SANDPIT_API int sandpit_get_agent(const sandpit_world* world, int agent, sandpit_agent_info* info);

/* Here and in the other lists: returns how many there are, and fills in the first `capacity` of them. */
SANDPIT_API int sandpit_list_agents(const sandpit_world* world, sandpit_agent_info* agents, int capacity);

/* An enemy that an agent has noticed, and not forgotten, as it was when it was last seen. */
typedef struct {
  int agent;
  sandpit_vec2 position, velocity;
  double seconds_ago; /* 0 while it is in sight. */
} sandpit_sighting;

/* What an agent knows of its enemies. */
SANDPIT_API int sandpit_list_sightings(const sandpit_world* world, int agent, sandpit_sighting* sightings,
                                       int capacity);

/* The outline of what it can see, beginning at its eyes. */
SANDPIT_API int sandpit_list_cone(const sandpit_world* world, int agent, sandpit_vec2* points, int capacity);

/* What is left of its route, up to the next link. */
SANDPIT_API int sandpit_list_route(const sandpit_world* world, int agent, sandpit_vec2* points, int capacity);

/* An agent's way over a link, such as a jump or a ladder. Its body stays at the entrance, and is put at the
 * exit when the time is up. So you are free to animate what happens in between. */
typedef struct {
  const char* kind; /* It lasts until the world is next changed. */
  sandpit_vec2 from, to;
  double seconds;  /* That the whole of it takes. */
  double progress; /* From 0 to 1. */
} sandpit_crossing;

/* Returns 1 and fills in `crossing` if the agent is on a link, and otherwise 0; or -1. Links come with the
 * level, or from the event "link": see `sandpit_apply`. The property "barred_links" keeps an agent off some
 * kinds. */
SANDPIT_API int sandpit_get_crossing(const sandpit_world* world, int agent, sandpit_crossing* crossing);

/* The editor's sentence on what an agent or a brain is doing, and why. */
SANDPIT_API const char* sandpit_explain(const sandpit_world* world, int agent);

/* # Bodies that your game owns
 */

/* From now on your game owns this body, and a step leaves it where you have said. Others see, hear and avoid
 * it, and doors open for it. Its tree runs on. Call it before each step. If a script or a link puts the body
 * elsewhere, you get SANDPIT_EVENT_PUT. For a brain alone, it only says where a recording shows it. */
SANDPIT_API int sandpit_move_agent(sandpit_world* world, int agent, sandpit_vec2 position,
                                   sandpit_vec2 velocity);

/* The velocity that the agent wants, along its route and round the others. Move an owned body by it. */
SANDPIT_API sandpit_vec2 sandpit_agent_wish(const sandpit_world* world, int agent);

/* sandpit moves the body again, from where you last had it. So moving and then releasing a body teleports it.
 */
SANDPIT_API int sandpit_release_body(sandpit_world* world, int agent);

/* For a player: halts the agent's tree, and others no longer ask it to step aside. 0 gives it back. */
SANDPIT_API int sandpit_take_over(sandpit_world* world, int agent, int is_taken);

/* # Orders
 *
 * An order holds until the next one, from you or from the agent's tree. One that your leaf gave ends when
 * that is halted.
 */

/* Sends it by a route, at a share of its speed from 0.01 to 1. Returns SANDPIT_UNDER_WAY, SANDPIT_ARRIVED or
 * SANDPIT_NO_ROUTE, or -1. It can be called again on every tick. */
SANDPIT_API int sandpit_go_to(sandpit_world* world, int agent, sandpit_vec2 goal, double pace);

/* It holds a velocity, as nearly as its speed, the walls and the others allow. 0,0 stops it. */
SANDPIT_API int sandpit_steer(sandpit_world* world, int agent, sandpit_vec2 velocity);

/* Turns it that way at once, and for the next tick. Otherwise it looks where it goes. */
SANDPIT_API int sandpit_face(sandpit_world* world, int agent, sandpit_vec2 direction);

/* As the editor's E: it picks up an item; or else opens, unlocks or shuts a door; or else drops an item. */
SANDPIT_API int sandpit_use(sandpit_world* world, int agent);

/* As the editor's Q: it strikes an enemy that is in sight and in reach. */
SANDPIT_API int sandpit_attack(sandpit_world* world, int agent);

/* Up to its full health. At 0 it dies in the next tick. */
SANDPIT_API int sandpit_set_health(sandpit_world* world, int agent, double health);

/* # The level
 */

/* The kinds of things besides agents, and the states of a door. */
enum {
  SANDPIT_THING_POINT = 0,
  SANDPIT_THING_ROUTE = 1,
  SANDPIT_THING_ZONE = 2,
  SANDPIT_THING_DOOR = 3,
  SANDPIT_THING_ITEM = 4
};
enum { SANDPIT_DOOR_OPEN = 0, SANDPIT_DOOR_SHUT = 1, SANDPIT_DOOR_LOCKED = 2 };

/* Its name lasts until the world is next changed. */
typedef struct {
  int kind;
  const char* name;
  sandpit_vec2 centre, size; /* Of the box round it. */
  int door_state;
  int carrier; /* Of an item, or -1. */
} sandpit_thing;

/* The points, routes, zones, doors and items. */
SANDPIT_API int sandpit_list_things(const sandpit_world* world, sandpit_thing* things, int capacity);

/* It is refused if someone stands in a door that is to be shut. */
SANDPIT_API int sandpit_set_door(sandpit_world* world, const char* door, int state);

/* A noise that every team can hear, as far as `range` round the walls. It carries at most 64 cells. */
SANDPIT_API int sandpit_make_noise(sandpit_world* world, sandpit_vec2 position, double range);

/* Changes a property of an agent or another thing, such as "speed" or "tree", as the Inspector does. */
SANDPIT_API int sandpit_set_property(sandpit_world* world, const char* thing, const char* property,
                                     sandpit_value value);

/* Changes a parameter of the scene's, or of its scripts'. */
SANDPIT_API int sandpit_set_parameter(sandpit_world* world, const char* name, sandpit_value value);

/* Reads one. */
SANDPIT_API int sandpit_get_parameter(const sandpit_world* world, const char* name, sandpit_value* value);

/* Reads a metric, such as a script's score. One with no value is NaN. */
SANDPIT_API int sandpit_get_metric(const sandpit_world* world, const char* name, double* value);

/* Does anything that a scene file's events can, in cells: {"type": "item", "name": "key", "at": [3, 4]}. */
SANDPIT_API int sandpit_apply(sandpit_world* world, const char* event_json);

/* # Events
 */

/* The kinds. Unless it is said otherwise, `position` is that of `agent`. */
enum {
  SANDPIT_EVENT_ATTACK = 0,    /* `agent` has struck `other`. */
  SANDPIT_EVENT_TAG = 1,       /* `agent` has tagged `other`. */
  SANDPIT_EVENT_DEATH = 2,     /* `agent`, whose name is `text`, has died; by `other`, if by anyone. */
  SANDPIT_EVENT_TAKE = 3,      /* `agent` has picked up the item `text`. */
  SANDPIT_EVENT_DROP = 4,      /* `agent` has dropped it. */
  SANDPIT_EVENT_DOOR = 5,      /* The door `text`, at `position`, has changed; by `agent`, if by anyone. */
  SANDPIT_EVENT_SIGNAL = 6,    /* `agent` has sent its team the signal `text`. */
  SANDPIT_EVENT_SPAWNED = 7,   /* `agent`, whose name is `text`, is new. */
  SANDPIT_EVENT_REMOVED = 8,   /* It has gone, and has no position. */
  SANDPIT_EVENT_NOTICED = 9,   /* `agent` has the enemy `other` in sight, and has noticed it. */
  SANDPIT_EVENT_LOST = 10,     /* It no longer has it in sight. */
  SANDPIT_EVENT_HEARD = 11,    /* `agent` has heard a noise from `position`. */
  SANDPIT_EVENT_SAID = 12,     /* `agent` has begun to say `text`. */
  SANDPIT_EVENT_PUT = 13,      /* A script or a link has put a body that you own at `position`. Move yours. */
  SANDPIT_EVENT_OVER = 14,     /* A script has ended the game, with the words `text`. */
  SANDPIT_EVENT_RELOADED = 15, /* The world has taken a change to its files. */
  SANDPIT_EVENT_ARRIVED = 16,  /* `agent` has reached the goal that you or its tree gave it. */
  SANDPIT_EVENT_LINK_ENTERED = 17, /* `agent` is on a link of the kind `text`, which ends at `position`. */
  SANDPIT_EVENT_LINK_LEFT = 18     /* It has come off that. */
};

/* What an event does not have is -1, NaN or an empty text. */
typedef struct {
  int kind;
  int agent, other;
  int64_t tick;
  sandpit_vec2 position;
  const char* text; /* It lasts until the next event is read. */
} sandpit_event;

/* Returns 1 and the oldest event that you have not read, or 0 if there is none. So it also returns 0 when it
 * fails, and a loop over it ends. The latest 65,536 are kept. */
SANDPIT_API int sandpit_next_event(sandpit_world* world, sandpit_event* event);

#ifdef __cplusplus
}
#endif

#endif
