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
 * A function that returns `int` returns one of the statuses below, unless it says that it returns an id or a
 * count. On failure, an id or a count is -1, a point is NaN, and any other result is 0 or NULL. A call that
 * is refused changes nothing, and `sandpit_error` says why. No function throws a C++ exception.
 *
 * Use each world from one thread at a time. Separate worlds can run on separate threads.
 *
 * Strings are UTF-8, and the library copies those that you pass. A string or an array that the library
 * returns stays valid until the next call on that world, unless the function says otherwise.
 *
 * Points, velocities and lengths are in your game's units. The options `cell_size`, `origin` and `y_is_up`
 * say how these relate to the map's cells. Parameters and properties, which you set by name, are in cells, as
 * in the editor.
 */

/* The handle of a world. Functions refuse NULL, and a handle that has been closed. */
typedef struct sandpit_world sandpit_world;

/* A point or a velocity. */
typedef struct {
  double x, y;
} sandpit_vec2;

/* The statuses that functions return. */
enum {
  SANDPIT_OK = 0,
  SANDPIT_BAD_HANDLE = 1,    /* The world is NULL, or has been closed. */
  SANDPIT_BAD_INPUT = 2,     /* An argument or a file is wrong. */
  SANDPIT_SCRIPT_ERROR = 3,  /* A Lua script has failed. The world pauses until it is fixed. */
  SANDPIT_BUSY = 4,          /* This function may not be called from a callback. */
  SANDPIT_INTERNAL_ERROR = 5 /* Such as out of memory. Restore the world, or close it. */
};

/* Returns the message of the last call that failed on this thread, or an empty string if none has. */
SANDPIT_API const char* sandpit_error(void);

/* Returns the library's version, such as "2.0.0". */
SANDPIT_API const char* sandpit_version(void);

/* # Values
 *
 * Blackboard keys, ports, parameters and properties all hold a `sandpit_value`.
 */

/* The types of values and ports, with the fields of `sandpit_value` that each uses. A world with a map
 * converts a SANDPIT_POINT between your units and cells. Nothing converts a 3D point, or the points in a
 * list. */
enum {
  SANDPIT_NOTHING = 0,  /* A key that is not set. A port of this type takes any value. */
  SANDPIT_FLAG = 1,     /* `number` is 0 or 1. */
  SANDPIT_NUMBER = 2,   /* `number` */
  SANDPIT_POINT = 3,    /* `x` and `y` */
  SANDPIT_POINT_3D = 4, /* `x`, `y` and `z`. In a file and in Lua, this is a list of three numbers. */
  SANDPIT_TEXT = 5,     /* `text` */
  SANDPIT_AGENT = 6,    /* `number` is the agent's id. */
  SANDPIT_LIST = 7,     /* `text` is a JSON array, such as "[[1, 2], [7, 2]]". */
  SANDPIT_KEY = 8       /* Only for a port, which then names a key that the leaf can write. */
};

/* A value of any type. Numbers must be finite, and a 2D point must be within 500,000 of the origin. */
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
 * Your game can implement leaves of a behavior tree as callbacks. Such a leaf runs wherever a tree has a node
 * of its name, and replaces any placeholder or built-in leaf of that name.
 *
 * The callbacks may read the world, find paths, write keys, give orders, and open or shut doors. They may not
 * step the world, add or remove agents, change the map, or take snapshots: those calls return SANDPIT_BUSY.
 * If you use rollback, a leaf must keep its data in blackboard keys, or in state that you roll back yourself.
 * Otherwise the run does not repeat exactly.
 */

/* The result of a leaf or a tree. A condition can return a plain 0 or 1. */
enum { SANDPIT_FAILURE = 0, SANDPIT_SUCCESS = 1, SANDPIT_RUNNING = 2 };

/* A port is a parameter of a leaf. A tree sets it to a constant, or to a "{key}" of the blackboard. While
 * that key is not set, the node fails without calling your leaf. In a world with a map, a point's port can
 * also read a key that holds an agent. The leaf then gets that agent's last known position. */
typedef struct {
  const char* name;
  int type;
  sandpit_value default_value; /* If unset, the key of the port's name. A text may be a "{key}". */
  const char* help;            /* A tooltip for the editor, or NULL. */
} sandpit_port;

/* The argument of a leaf's callbacks. It is valid until the callback returns. */
typedef struct {
  sandpit_world* world;
  int agent;
  int has_just_started;       /* 0 if the leaf returned SANDPIT_RUNNING the last time. */
  double seconds;             /* The time since the leaf started. */
  const sandpit_value* ports; /* The ports' values, in the order of their declaration. */
  const char* const* keys;    /* For each port, the key to pass to `sandpit_set_key`; NULL for a constant. */
  void* user;                 /* The `user` pointer of the leaf. */
} sandpit_call;

/* The declaration of a leaf. Pass these in the options; they are copied when the world is opened. */
typedef struct {
  const char* name; /* One word, such as "OpenFire". */
  int (*tick)(const sandpit_call* call);
  /* Called when the running leaf is interrupted, or its agent is removed. It is not called when the world is
   * restored or closed. It may be NULL. */
  void (*halt)(const sandpit_call* call);
  const sandpit_port* ports;
  int port_count;
  int is_condition; /* The leaf only tests something, and the editor draws it as a condition. */
  void* user;
} sandpit_leaf;

/* Writes the leaves' declarations to an XML file of node models. When you open that file in the editor, the
 * leaves appear in its palette, and it checks the nodes that use them. */
SANDPIT_API int sandpit_export_leaves(const sandpit_leaf* leaves, int count, const char* xml_file);

/* # Opening and closing
 */

/* The severity of a line in the log. What scripts print has the level SANDPIT_INFO. */
enum { SANDPIT_INFO = 0, SANDPIT_WARNING = 1, SANDPIT_ERROR = 2 };

/* The options for opening a world. Every default is 0, so start from `sandpit_options options = {0};`. */
typedef struct {
  double cell_size;    /* The side of one cell, in your units. 0 means 1. */
  sandpit_vec2 origin; /* The centre of cell 0,0. For tiles of 32 that start at 0,0, this is 16,16. */
  int y_is_up;         /* Set this if your Y decreases from one row of the map to the next. */

  const sandpit_leaf* leaves;
  int leaf_count;

  /* Starts the scene at tick 0 with everything that was built in it, as Restart does in the editor. Otherwise
   * the scene continues from the tick at which it was saved, as with `sandpit run`. */
  int restart;
  uint64_t seed; /* If not 0, restarts the scene with this random seed. At most 2^53 - 1. */

  /* Reloads the files when they change; see `sandpit_reload`. Stepping checks them five times a second. */
  int watch;
  /* Records every tick to this file, whose name must end in .jsonl, .jsonl.gz or .jsonl.zst. The editor can
   * show the file while it grows. The previous recording is kept, with ".previous" before that ending. */
  const char* record;
  /* For a game that reads files by itself: the contents of each file, as a string that ends in a zero byte.
   * The library then does not read the disk, and uses the file names only as names. */
  const char* const* texts;

  /* Receives reloads, file errors, warnings and what scripts print. If it is NULL, they go to stderr. */
  void (*log)(int level, const char* line, void* user);
  void* log_user;
} sandpit_options;

/* Opens a whole world from a playground's scene file, with its level, agents, trees and scripts. You can also
 * pass the name of a preset, such as "stealth". `options` may be NULL, here and below. */
SANDPIT_API sandpit_world* sandpit_open(const char* scene_file, const sandpit_options* options);

/* Opens a world that has only a map, for pathfinding. `cells` has one byte for each cell, row by row: 0 is a
 * wall, and 1 to 9 is floor of that cost. Each side is at most 8,192 cells. */
SANDPIT_API sandpit_world* sandpit_open_map(int width, int height, const uint8_t* cells,
                                            const sandpit_options* options);

/* Opens a world that has only brains: behavior trees that run for your own entities, with no map and no
 * bodies. The files are JSON or BehaviorTree.CPP's XML. Each tree is named after its file, so "ai/Guard.json"
 * is "Guard". The trees can use the standard nodes and your leaves. */
SANDPIT_API sandpit_world* sandpit_open_brains(const char* const* tree_files, int count,
                                               const sandpit_options* options);

/* Closes a world, and frees its memory. NULL is allowed. */
SANDPIT_API void sandpit_close(sandpit_world* world);

/* Reloads the world's files now, as the option `watch` does when a file changes. Changed trees, scripts,
 * parameters, properties, routes, points and zones take effect, and the agents carry on. If a file is broken,
 * or a changed script fails later, the world keeps running the previous version. */
SANDPIT_API int sandpit_reload(sandpit_world* world);

/* # Time
 */

/* Every tick has the same length. */
#define SANDPIT_TICKS_PER_SECOND 60

/* Advances the world by that many ticks. In a world of brains only, every brain thinks once in each tick. */
SANDPIT_API int sandpit_step(sandpit_world* world, int ticks);

/* Returns the world's current tick, or -1 on failure. */
SANDPIT_API int64_t sandpit_tick(const sandpit_world* world);

/* Returns a hash of the world's whole state, which is the same on every platform. `sandpit run` prints this
 * number in hexadecimal. */
SANDPIT_API uint64_t sandpit_hash(const sandpit_world* world);

/* # Snapshots and saves
 *
 * A snapshot or a save holds a world's state. After you restore one, the world continues exactly as it did
 * before. You can restore it into any world that was opened from a file with the same name or the same
 * contents.
 *
 * If that file has been edited since, the edits are applied again at the next step. If the state comes from a
 * version of the file that this world never ran, only the trees and scripts are brought up to date.
 */

/* Takes a snapshot, for rollback. It is fast, but only this version of the library, with the same leaves, can
 * restore it. Returns the size that the snapshot needs, and fills the buffer only if the buffer is large
 * enough. `buffer` may be NULL if `size` is 0. */
SANDPIT_API size_t sandpit_snapshot(const sandpit_world* world, void* buffer, size_t size);

/* Saves the world as JSON, for saved games. Every later version of sandpit can restore it, even after your
 * leaves have changed. The buffer and the result work as in `sandpit_snapshot`. */
SANDPIT_API size_t sandpit_save(const sandpit_world* world, void* buffer, size_t size);

/* Restores a snapshot or a save. `size` is the size that was returned for it. Damaged data is refused, and
 * changes nothing. Events that you have not read yet are dropped. */
SANDPIT_API int sandpit_restore(sandpit_world* world, const void* buffer, size_t size);

/* # Brains alone
 *
 * These functions are for a world that was opened with `sandpit_open_brains`.
 */

/* Pass this instead of an agent's id to mean every brain, oldest first. */
enum { SANDPIT_EVERYONE = -2 };

/* Adds a brain that runs the named tree, and returns its id. Ids count from 0, and are never reused. `name`
 * labels the brain in recordings, and may be NULL. If `tree` is NULL, the brain runs the first tree. */
SANDPIT_API int sandpit_add_brain(sandpit_world* world, const char* name, const char* tree);

/* Advances a brain's clock by `seconds`, and ticks its tree once. Each brain has its own clock, so the time
 * step can have any length. `result` receives the root's result, and may be NULL. It is not written for
 * SANDPIT_EVERYONE. */
SANDPIT_API int sandpit_think(sandpit_world* world, int agent, double seconds, int* result);

/* Saves one brain, in the same way as `sandpit_save`. Shared keys are not included. */
SANDPIT_API size_t sandpit_save_brain(const sandpit_world* world, int agent, void* buffer, size_t size);

/* Restores a saved brain into any brain. If the tree has changed since the save, the brain gets the saved
 * keys, and starts from the root. */
SANDPIT_API int sandpit_restore_brain(sandpit_world* world, int agent, const void* buffer, size_t size);

/* # Keys
 */

/* Writes a key of an agent's blackboard. A key that begins with "$" is shared, and `agent` is then ignored.
 * If the agent's tree has no such key, the value is kept in case an edit of the tree adds the key. */
SANDPIT_API int sandpit_set_key(sandpit_world* world, int agent, const char* key, sandpit_value value);

/* Reads a key of an agent's blackboard, or a shared key. */
SANDPIT_API int sandpit_get_key(const sandpit_world* world, int agent, const char* key, sandpit_value* value);

/* # The map
 */

/* In an array of cells, this means floor that keeps its current cost. */
enum { SANDPIT_ANY_FLOOR = 255 };

/* Gets the width and height of the map, in cells. */
SANDPIT_API int sandpit_map_size(const sandpit_world* world, int* width, int* height);

/* Returns a cell's terrain, ignoring doors: its cost from 1 to 9, or 0 for a wall or a cell off the map. */
SANDPIT_API int sandpit_get_cell(const sandpit_world* world, int column, int row);

/* Sets a cell's terrain. Agents update their routes, and an agent that is inside a new wall steps out. */
SANDPIT_API int sandpit_set_cell(sandpit_world* world, int column, int row, int terrain);

/* Replaces the whole map, and may change its size. `cells` has the format of `sandpit_open_map`. */
SANDPIT_API int sandpit_set_map(sandpit_world* world, int width, int height, const uint8_t* cells);

/* Writes this map into a scene file. The saved scene then starts at tick 0, with everything that was built in
 * it. Only the leaves of `options` are used. */
SANDPIT_API int sandpit_export_map(const char* scene_file, int width, int height, const uint8_t* cells,
                                   const sandpit_options* options);

/* Returns 1 if no wall and no shut door is between the points, and otherwise 0. */
SANDPIT_API int sandpit_is_line_clear(const sandpit_world* world, sandpit_vec2 from, sandpit_vec2 to);

/* # Paths
 *
 * Pathfinding works in any world with a map. A locked door counts as a wall. The first query with each method
 * takes longer, because it builds that method's tables.
 */

/* The search methods. A* is used instead wherever a method could give a wrong answer, such as on a map with
 * terrain costs or links. */
enum {
  SANDPIT_ASTAR = 0,    /* A cheapest path, as the centres of its cells. */
  SANDPIT_JPS = 1,      /* Jump point search, which finds a cheapest path faster. */
  SANDPIT_JPS_PLUS = 2, /* Faster still, with precomputed tables that follow edits of the map. */
  SANDPIT_THETA = 3,    /* Theta*: the corners of a short path at any angle. */
  SANDPIT_NAVMESH = 4   /* The corners of the shortest path between the exact start and goal. */
};

/* The options of a search. Every default is 0. */
typedef struct {
  int method;
  double radius;            /* The radius of a body that must fit along the path; at most 64 cells. */
  int nearest;              /* If the goal cannot be reached, end as near to it as possible. */
  int no_diagonals;         /* Move only along rows and columns. */
  const char* barred_links; /* The kinds of link to avoid, such as "ladder, drop", or NULL. */
} sandpit_path_options;

/* The outcomes of a search. A search that finds no path still returns the status SANDPIT_OK. */
enum {
  SANDPIT_PATH_FOUND = 0,
  SANDPIT_PATH_NEAREST = 1,
  SANDPIT_PATH_UNREACHABLE = 2,
  SANDPIT_PATH_START_BLOCKED = 3, /* The start is in a wall, off the map, or too narrow for the body. */
  SANDPIT_PATH_GOAL_BLOCKED = 4,
  SANDPIT_PATH_SEARCHING = 5
};

/* The result of a search. `points` is valid until the next path query on this world. */
typedef struct {
  int outcome;
  int count;
  const sandpit_vec2* points; /* From start to goal. The two ends of a link are consecutive points. */
  double cost;                /* The length, with each stretch multiplied by its terrain's cost. */
} sandpit_path;

/* Finds a path in one call. `options` may be NULL. */
SANDPIT_API int sandpit_find_path(sandpit_world* world, sandpit_vec2 from, sandpit_vec2 to,
                                  const sandpit_path_options* options, sandpit_path* path);

/* Begins a search that you can spread over several frames, and returns its id. Up to 256 searches can be
 * under way at once, and snapshots include them. */
SANDPIT_API int sandpit_begin_path(sandpit_world* world, sandpit_vec2 from, sandpit_vec2 to,
                                   const sandpit_path_options* options);

/* Continues a search for at most `expansions` nodes. The search has ended once the outcome is not
 * SANDPIT_PATH_SEARCHING, and its path is the same as that of `sandpit_find_path`. If the map has changed,
 * the search starts again. */
SANDPIT_API int sandpit_continue_path(sandpit_world* world, int search, int expansions, sandpit_path* path);

/* Cancels a search that has not ended. */
SANDPIT_API int sandpit_cancel_path(sandpit_world* world, int search);

/* # Agents
 *
 * Each agent has an id, which is never reused. Functions refuse the id of an agent that has been removed.
 */

/* Returns the id of the agent or brain of that name. */
SANDPIT_API int sandpit_find_agent(const sandpit_world* world, const char* name);

/* The settings of a new agent. They mean the same as in the editor's Inspector. */
typedef struct {
  const char* name; /* A unique name, or NULL to have one chosen. */
  const char* tree; /* The name of its behavior tree, or NULL for none. */
  sandpit_vec2 position;
  sandpit_vec2 facing;
  int team; /* From 0 to 7. Other teams are enemies by default. */
  double radius, speed, sight, hearing;
  double fov;    /* The full width of the vision cone, in degrees. */
  double notice; /* The seconds that an enemy must be in sight before it is noticed. */
  double health;
} sandpit_agent_options;

/* Fills `agent` with the editor's defaults, converted to your units. */
SANDPIT_API int sandpit_default_agent(const sandpit_world* world, sandpit_agent_options* agent);

/* Adds an agent, and returns its id. */
SANDPIT_API int sandpit_spawn(sandpit_world* world, const sandpit_agent_options* agent);

/* Halts an agent's tree, and removes the agent. It also removes a brain from a world of brains only. */
SANDPIT_API int sandpit_remove_agent(sandpit_world* world, int agent);

/* Returns an agent's position. */
SANDPIT_API sandpit_vec2 sandpit_agent_position(const sandpit_world* world, int agent);

/* The values of `errand`, which say how an agent's order to go somewhere stands. */
enum { SANDPIT_NO_ERRAND = 0, SANDPIT_UNDER_WAY = 1, SANDPIT_ARRIVED = 2, SANDPIT_NO_ROUTE = 3 };

/* The state of an agent. The strings are never NULL, and are valid until the world next changes. */
typedef struct {
  int id;
  int team;
  const char* name;
  const char* tree;
  const char* leaf;  /* The leaf that is running. */
  const char* state; /* What the agent is doing, such as "chasing". */
  const char* says;
  sandpit_vec2 position, velocity;
  sandpit_vec2 facing; /* A direction of length 1. */
  double radius, speed, health;
  double awareness; /* How near the agent is to noticing an enemy in sight, from 0 to 1. */
  int errand;
} sandpit_agent_info;

/* Fills `info` with the state of one agent. */
SANDPIT_API int sandpit_get_agent(const sandpit_world* world, int agent, sandpit_agent_info* info);

/* Lists all agents. Like every list function, it returns the total number of entries, and fills in the first
 * `capacity` of them. */
SANDPIT_API int sandpit_list_agents(const sandpit_world* world, sandpit_agent_info* agents, int capacity);

/* An agent's memory of an enemy that it has noticed, as that enemy was when last seen. */
typedef struct {
  int agent;
  sandpit_vec2 position, velocity;
  double seconds_ago; /* 0 while the enemy is in sight. */
} sandpit_sighting;

/* Lists the enemies that an agent sees or remembers. */
SANDPIT_API int sandpit_list_sightings(const sandpit_world* world, int agent, sandpit_sighting* sightings,
                                       int capacity);

/* Lists the outline of the area that an agent can see, as a polygon that begins at the agent. */
SANDPIT_API int sandpit_list_cone(const sandpit_world* world, int agent, sandpit_vec2* points, int capacity);

/* Lists the remaining waypoints of an agent's route, up to the next link. */
SANDPIT_API int sandpit_list_route(const sandpit_world* world, int agent, sandpit_vec2* points, int capacity);

/* An agent's progress across a link, such as a jump or a ladder. The body waits at the entrance, and is moved
 * to the exit when the time is up. Your game can animate the crossing in between. */
typedef struct {
  const char* kind; /* Valid until the world next changes. */
  sandpit_vec2 from, to;
  double seconds;  /* The duration of the whole crossing. */
  double progress; /* From 0 to 1. */
} sandpit_crossing;

/* Returns 1 and fills in `crossing` if the agent is on a link, 0 if it is not, and -1 on failure. Links come
 * from the level, or from the event "link"; see `sandpit_apply`. The property "barred_links" keeps an agent
 * off some kinds of link. */
SANDPIT_API int sandpit_get_crossing(const sandpit_world* world, int agent, sandpit_crossing* crossing);

/* Returns a sentence that says what an agent or a brain is doing, and why, as the editor shows it. */
SANDPIT_API const char* sandpit_explain(const sandpit_world* world, int agent);

/* # Bodies that your game owns
 */

/* Sets an agent's position and velocity, and makes your game the owner of its body, so that stepping does not
 * move it. Call this before each step. Other agents still see, hear and avoid the agent, doors open for it,
 * and its tree keeps running. If a script or a link teleports the body, you get SANDPIT_EVENT_PUT. In a world
 * of brains only, this just sets where recordings show the brain. */
SANDPIT_API int sandpit_move_agent(sandpit_world* world, int agent, sandpit_vec2 position,
                                   sandpit_vec2 velocity);

/* Returns the velocity that an agent wants in order to follow its route and avoid others. Use it to move a
 * body that your game owns. */
SANDPIT_API sandpit_vec2 sandpit_agent_wish(const sandpit_world* world, int agent);

/* Hands a body back to sandpit, which moves it on from where you last put it. To teleport an agent, call
 * `sandpit_move_agent` and then this function. */
SANDPIT_API int sandpit_release_body(sandpit_world* world, int agent);

/* Takes an agent over for a player: its tree is halted, and other agents do not ask it to step aside. Pass 0
 * for `is_taken` to hand the agent back to its tree. */
SANDPIT_API int sandpit_take_over(sandpit_world* world, int agent, int is_taken);

/* # Orders
 *
 * An order lasts until the agent gets another, from you or from its tree. An order that one of your leaves
 * gave also ends when that leaf is halted.
 */

/* Sends an agent along a route to a goal. `pace` is the fraction of its top speed, from 0.01 to 1. Returns
 * SANDPIT_UNDER_WAY, SANDPIT_ARRIVED or SANDPIT_NO_ROUTE, or -1 on failure. You can call it again in every
 * tick. */
SANDPIT_API int sandpit_go_to(sandpit_world* world, int agent, sandpit_vec2 goal, double pace);

/* Moves an agent at this velocity, as far as its top speed, walls and other agents allow. 0,0 stops it. */
SANDPIT_API int sandpit_steer(sandpit_world* world, int agent, sandpit_vec2 velocity);

/* Turns an agent to a direction at once, and holds it for the next tick. Otherwise an agent faces the way
 * that it moves. */
SANDPIT_API int sandpit_face(sandpit_world* world, int agent, sandpit_vec2 direction);

/* Makes an agent pick up an item in reach. Failing that, it opens, unlocks or shuts a door, and failing that,
 * it drops an item. This is the key E in the editor. */
SANDPIT_API int sandpit_use(sandpit_world* world, int agent);

/* Makes an agent hit an enemy that is in sight and in reach. This is the key Q in the editor. */
SANDPIT_API int sandpit_attack(sandpit_world* world, int agent);

/* Sets an agent's health, up to its full health. At 0, the agent dies in the next tick. */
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

/* A point, route, zone, door or item. `name` is valid until the world next changes. */
typedef struct {
  int kind;
  const char* name;
  sandpit_vec2 centre, size; /* The thing's bounding box. */
  int door_state;
  int carrier; /* The id of the agent that carries this item, or -1. */
} sandpit_thing;

/* Lists the level's points, routes, zones, doors and items. */
SANDPIT_API int sandpit_list_things(const sandpit_world* world, sandpit_thing* things, int capacity);

/* Opens, shuts or locks a door. Closing a door is refused while an agent stands in it. */
SANDPIT_API int sandpit_set_door(sandpit_world* world, const char* door, int state);

/* Makes a noise that every team can hear. It carries as far as `range`, measured around walls, but at most 64
 * cells. */
SANDPIT_API int sandpit_make_noise(sandpit_world* world, sandpit_vec2 position, double range);

/* Changes a property of an agent or another thing, such as "speed" or "tree", as the Inspector does. */
SANDPIT_API int sandpit_set_property(sandpit_world* world, const char* thing, const char* property,
                                     sandpit_value value);

/* Changes a parameter of the scene, or one that a script declares. */
SANDPIT_API int sandpit_set_parameter(sandpit_world* world, const char* name, sandpit_value value);

/* Reads a parameter. */
SANDPIT_API int sandpit_get_parameter(const sandpit_world* world, const char* name, sandpit_value* value);

/* Reads a metric, such as a script's score. A metric that has no value is NaN. */
SANDPIT_API int sandpit_get_metric(const sandpit_world* world, const char* name, double* value);

/* Applies any event that a scene file can hold, such as {"type": "item", "name": "key", "at": [3, 4]}.
 * Positions in the event are in cells. */
SANDPIT_API int sandpit_apply(sandpit_world* world, const char* event_json);

/* # Events
 *
 * A world queues an event for each thing that happens in it. Read the queue after each step.
 */

/* The kinds of event. `position` is the position of `agent`, unless the comment says otherwise. */
enum {
  SANDPIT_EVENT_ATTACK = 0,        /* `agent` has struck `other`. */
  SANDPIT_EVENT_TAG = 1,           /* `agent` has tagged `other`. */
  SANDPIT_EVENT_DEATH = 2,         /* `agent`, named `text`, has died. `other` is its killer, if any. */
  SANDPIT_EVENT_TAKE = 3,          /* `agent` has picked up the item `text`. */
  SANDPIT_EVENT_DROP = 4,          /* `agent` has dropped the item `text`. */
  SANDPIT_EVENT_DOOR = 5,          /* The door `text` at `position` has changed. `agent` did it, if any. */
  SANDPIT_EVENT_SIGNAL = 6,        /* `agent` has sent its team the signal `text`. */
  SANDPIT_EVENT_SPAWNED = 7,       /* `agent`, named `text`, has been added. */
  SANDPIT_EVENT_REMOVED = 8,       /* `agent` has been removed. There is no position. */
  SANDPIT_EVENT_NOTICED = 9,       /* `agent` has the enemy `other` in sight, and has noticed it. */
  SANDPIT_EVENT_LOST = 10,         /* `agent` has lost sight of `other`. */
  SANDPIT_EVENT_HEARD = 11,        /* `agent` has heard a noise from `position`. */
  SANDPIT_EVENT_SAID = 12,         /* `agent` has begun to say `text`. */
  SANDPIT_EVENT_PUT = 13,          /* A script or a link has teleported a body that you own to `position`. */
  SANDPIT_EVENT_OVER = 14,         /* A script has ended the game, with the words `text`. */
  SANDPIT_EVENT_RELOADED = 15,     /* The world has reloaded a changed file. */
  SANDPIT_EVENT_ARRIVED = 16,      /* `agent` has reached the goal that you or its tree gave it. */
  SANDPIT_EVENT_LINK_ENTERED = 17, /* `agent` is on a link of the kind `text`, which ends at `position`. */
  SANDPIT_EVENT_LINK_LEFT = 18     /* `agent` has left the link. */
};

/* An event. Fields that do not apply to its kind are -1, NaN or an empty string. */
typedef struct {
  int kind;
  int agent, other;
  int64_t tick;
  sandpit_vec2 position;
  const char* text; /* Valid until the next event is read. */
} sandpit_event;

/* Takes the oldest unread event from the queue, and returns 1. Returns 0 if the queue is empty, and also on
 * failure, so that a loop over it always ends. The queue keeps the latest 65,536 events. */
SANDPIT_API int sandpit_next_event(sandpit_world* world, sandpit_event* event);

#ifdef __cplusplus
}
#endif

#endif
