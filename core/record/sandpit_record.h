/* Writes a recording for sandpit, from C99 or C++. Copy this file; it needs nothing else. MIT licence.
 *
 *   sandpit_recorder* recorder = sandpit_record_open("game.jsonl", NULL);
 *   // In each frame, from any thread:
 *   sandpit_record_agent(recorder, &(sandpit_agent){.id = 7, .name = "guard", .x = 2, .y = 1});
 *   sandpit_record_frame(recorder, seconds);
 *   // At the end:
 *   sandpit_record_close(recorder);
 *
 * A null recorder does nothing, so a file that cannot be opened does not stop the game. With
 * SANDPIT_RECORD_OFF defined, no call makes any code, and no argument is evaluated. Texts are UTF-8, and are
 * copied at once. A number reads back as the very same double, whatever the locale. Names
 * that end in _ are private. */
#ifndef SANDPIT_RECORD_H
#define SANDPIT_RECORD_H

#include <stddef.h>

typedef struct sandpit_recorder sandpit_recorder;

/* How the game's units lie on the map. */
typedef struct {
  double cell_size;          /* 0 is 1. */
  double origin_x, origin_y; /* The centre of the cell 0,0. */
  int y_is_up;
} sandpit_units;

enum { sandpit_is_number_, sandpit_is_flag_, sandpit_is_point_, sandpit_is_string_ };

/* Make one with the four functions below. */
typedef struct {
  const char* name;
  int kind_;
  double x_, y_;
  const char* text_;
} sandpit_key;

/* What is left at 0 is left out. */
typedef struct {
  long long id; /* For the agent's whole life. */
  const char* name;
  double x, y;
  const char* state;
  int team;
  double radius;
  double facing_x, facing_y;
  const sandpit_key* keys;
  int key_count;
  const char* tree;   /* One that sandpit_record_tree has declared. */
  const char* status; /* For each of its nodes, depth first: R running, S success, F failure, or a dot. */
} sandpit_agent;

typedef struct {
  const char* layer;
  const char*
      kind; /* disc or circle, with radius; line, arrow or box, with to; cone, with to and angle; text. */
  double x, y;
  double to_x, to_y;
  double radius;
  double angle;       /* In degrees, from edge to edge. */
  const char* colour; /* ink, paper, grey, blue, sky, green, yellow, orange, red or purple. */
  const char* text;
  const double* points; /* For the kinds path and polygon: x and y of each. */
  int point_count;
} sandpit_shape;

/* A key of an agent's blackboard that holds a number. */
static inline sandpit_key sandpit_number(const char* name, double number) {
  const sandpit_key key = {name, sandpit_is_number_, number, 0, NULL};
  return key;
}
/* One that holds yes or no. */
static inline sandpit_key sandpit_flag(const char* name, int flag) {
  const sandpit_key key = {name, sandpit_is_flag_, flag ? 1.0 : 0.0, 0, NULL};
  return key;
}
/* One that holds a point. */
static inline sandpit_key sandpit_point(const char* name, double x, double y) {
  const sandpit_key key = {name, sandpit_is_point_, x, y, NULL};
  return key;
}
/* One that holds a text. */
static inline sandpit_key sandpit_string(const char* name, const char* text) {
  const sandpit_key key = {name, sandpit_is_string_, 0, 0, text};
  return key;
}

#ifdef SANDPIT_RECORD_OFF

/* Never defined: sizeof only marks the arguments as used. */
int sandpit_unused_(int, ...);
#define SANDPIT_NOTHING_(...) ((void)sizeof(sandpit_unused_(0, __VA_ARGS__)))
#define sandpit_record_open(...) (SANDPIT_NOTHING_(__VA_ARGS__), (sandpit_recorder*)NULL)
#define sandpit_record_map(...) SANDPIT_NOTHING_(__VA_ARGS__)
#define sandpit_record_cell(...) SANDPIT_NOTHING_(__VA_ARGS__)
#define sandpit_record_tree(...) SANDPIT_NOTHING_(__VA_ARGS__)
#define sandpit_record_agent(...) SANDPIT_NOTHING_(__VA_ARGS__)
#define sandpit_record_shape(...) SANDPIT_NOTHING_(__VA_ARGS__)
#define sandpit_record_metric(...) SANDPIT_NOTHING_(__VA_ARGS__)
#define sandpit_record_log(...) SANDPIT_NOTHING_(__VA_ARGS__)
#define sandpit_record_frame(...) SANDPIT_NOTHING_(__VA_ARGS__)
#define sandpit_record_close(...) SANDPIT_NOTHING_(__VA_ARGS__)
#define sandpit_record_has_failed(...) (SANDPIT_NOTHING_(__VA_ARGS__), 0)

#else

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
typedef SRWLOCK sandpit_mutex_;
static inline void sandpit_make_mutex_(sandpit_mutex_* mutex) { InitializeSRWLock(mutex); }
static inline void sandpit_end_mutex_(sandpit_mutex_* mutex) { (void)mutex; }
static inline void sandpit_lock_(sandpit_mutex_* mutex) { AcquireSRWLockExclusive(mutex); }
static inline void sandpit_unlock_(sandpit_mutex_* mutex) { ReleaseSRWLockExclusive(mutex); }
#else
#include <pthread.h>
typedef pthread_mutex_t sandpit_mutex_;
static inline void sandpit_make_mutex_(sandpit_mutex_* mutex) { pthread_mutex_init(mutex, NULL); }
static inline void sandpit_end_mutex_(sandpit_mutex_* mutex) { pthread_mutex_destroy(mutex); }
static inline void sandpit_lock_(sandpit_mutex_* mutex) { pthread_mutex_lock(mutex); }
static inline void sandpit_unlock_(sandpit_mutex_* mutex) { pthread_mutex_unlock(mutex); }
#endif

/* JSON that grows. It may start out in an array on the stack. */
typedef struct {
  char* data;
  size_t size, capacity;
  char* heap; /* The same as `data` once that is on the heap, and null until then. */
  int has_failed;
} sandpit_text_;

/* The parts of a frame's line, each of which is gathered apart. */
enum {
  sandpit_rows_,
  sandpit_cells_,
  sandpit_trees_,
  sandpit_agents_,
  sandpit_shapes_,
  sandpit_metrics_,
  sandpit_log_,
  sandpit_parts_
};
enum { sandpit_stack_bytes_ = 1024, sandpit_longest_number_ = 32 };

typedef struct sandpit_declared_ {
  struct sandpit_declared_* next;
  const void* version;
  char* name;
} sandpit_declared_;

struct sandpit_recorder {
  FILE* file;
  sandpit_mutex_ mutex;
  sandpit_text_ parts[sandpit_parts_];
  sandpit_declared_* declared;
  int has_failed;
  char buffer[1 << 16]; /* The file's, so that most frames take one call to the system. */
};

static inline int sandpit_grow_(sandpit_text_* text, size_t more) {
  const size_t capacity = 2 * (text->size + more);
  char* data = (char*)realloc(text->heap, capacity);
  if (!data) {
    text->has_failed = 1;
    return 0;
  }
  if (!text->heap && text->size > 0) memcpy(data, text->data, text->size);
  text->data = text->heap = data;
  text->capacity = capacity;
  return 1;
}

static inline int sandpit_has_room_(sandpit_text_* text, size_t more) {
  return text->size + more <= text->capacity || sandpit_grow_(text, more);
}

static inline void sandpit_put_bytes_(sandpit_text_* text, const char* bytes, size_t count) {
  if (count == 0 || !sandpit_has_room_(text, count)) return;
  memcpy(text->data + text->size, bytes, count);
  text->size += count;
}

static inline void sandpit_put_(sandpit_text_* text, const char* json) {
  sandpit_put_bytes_(text, json, strlen(json));
}

/* This and the next few put `prefix` first, as it is. */
static inline void sandpit_put_text_(sandpit_text_* text, const char* prefix, const char* words) {
  const size_t longest_escape = 6;
  sandpit_put_(text, prefix);
  if (!words) words = "";
  if (!sandpit_has_room_(text, longest_escape * strlen(words) + 2)) return;
  char* out = text->data + text->size;
  *out++ = '"';
  for (; *words; ++words) {
    const unsigned char byte = (unsigned char)*words;
    if (byte >= ' ' && byte != '"' && byte != '\\') {
      *out++ = *words;
      continue;
    }
    const char escape[] = {'\\', 'u', '0', '0', (char)('0' + byte / 16), "0123456789abcdef"[byte % 16]};
    memcpy(out, escape, longest_escape);
    out += longest_escape;
  }
  *out++ = '"';
  text->size = (size_t)(out - text->data);
}

/* `digits` divided by ten to the power of `decimals`, which is at most 27. */
static inline void sandpit_put_decimal_(sandpit_text_* text, int is_negative, unsigned long long digits,
                                        int decimals) {
  int whole_digits = 1;
  for (; decimals > 0 && digits % 10 == 0; --decimals) digits /= 10;
  for (unsigned long long power = 1; power <= digits / 10; power *= 10) ++whole_digits;
  whole_digits = whole_digits > decimals ? whole_digits - decimals : 1;
  if (!sandpit_has_room_(text, sandpit_longest_number_)) return;
  text->size += (size_t)(is_negative + whole_digits + (decimals > 0) + decimals);
  /* From the last digit to the first. */
  char* out = text->data + text->size;
  for (int place = 0; place < decimals; ++place, digits /= 10) *--out = (char)('0' + digits % 10);
  if (decimals > 0) *--out = '.';
  for (int place = 0; place < whole_digits; ++place, digits /= 10) *--out = (char)('0' + digits % 10);
  if (is_negative) *--out = '-';
}

static inline void sandpit_put_integer_(sandpit_text_* text, const char* prefix, long long number) {
  sandpit_put_(text, prefix);
  sandpit_put_decimal_(text, number < 0,
                       number < 0 ? 0 - (unsigned long long)number : (unsigned long long)number, 0);
}

/* `a` times `b`, divided by two to the power of `shift`, which is from 1 to 63. C99 has no 128-bit type. */
static inline unsigned long long sandpit_scale_(unsigned long long a, unsigned long long b, int shift) {
  const unsigned long long half = 0xFFFFFFFFULL;
  const unsigned long long low = (a & half) * (b & half);
  const unsigned long long first = (a >> 32) * (b & half) + (low >> 32);
  const unsigned long long second = (a & half) * (b >> 32) + (first & half);
  const unsigned long long high = (a >> 32) * (b >> 32) + (first >> 32) + (second >> 32);
  return high << (64 - shift) | (second << 32 | (low & half)) >> shift;
}

/* The fewest digits that read back as `mantissa` divided by two to the power of `shift`, which is from 1 to
 * 86. This is Ryu's method, for the sizes at which it needs no table. It uses only integers, so a game's
 * floating-point options cannot change it. */
static inline void sandpit_put_fraction_(sandpit_text_* text, int is_negative, unsigned long long mantissa,
                                         int shift) {
  /* 1233 / 4096 is the logarithm of 2. So many decimals leave 10 to 100 steps between two doubles. */
  int decimals = shift * 1233 / 4096 + 2;
  unsigned long long fives = 1;
  for (int i = 0; i < decimals; ++i) fives *= 5;
  /* In quarters of the gap to the next double. Below a power of two, the gap is half as wide. */
  const int scale = shift - decimals + 2;
  const unsigned long long reach_down = (mantissa & (mantissa - 1)) == 0 ? 1 : 2;
  unsigned long long below = sandpit_scale_(4 * mantissa - reach_down, fives, scale);
  unsigned long long digits = sandpit_scale_(4 * mantissa, fives, scale);
  unsigned long long top = sandpit_scale_(4 * mantissa + 2, fives, scale);
  /* Whatever is above `below` and not above `top` reads back as this double. */
  int rounds_up = 0;
  for (; decimals > 0 && top / 10 > below / 10; --decimals) {
    rounds_up = digits % 10 >= 5;
    below /= 10;
    digits /= 10;
    top /= 10;
  }
  sandpit_put_decimal_(text, is_negative, rounds_up || digits == below ? digits + 1 : digits, decimals);
}

/* For the very large and the very small. It is slower, and the locale's decimal point has to be replaced. */
static inline void sandpit_put_scientific_(sandpit_text_* text, double number) {
  char printed[2 * sandpit_longest_number_];
  snprintf(printed, sizeof printed, "%.16e", number);
  const size_t before_point = printed[0] == '-' ? 2 : 1;
  sandpit_put_bytes_(text, printed, before_point);
  sandpit_put_(text, ".");
  sandpit_put_(text, printed + before_point + strcspn(printed + before_point, "0123456789"));
}

static inline void sandpit_put_number_(sandpit_text_* text, const char* prefix, double number) {
  enum { fraction_bits = 52, exponent_bias = 1023, not_finite = 0x7FF, longest_shift = 86 };
  const unsigned long long leading_one = 1ULL << fraction_bits;
  /* By its bits, since a game built with fast-math cannot compare a NaN. */
  unsigned long long bits = 0;
  memcpy(&bits, &number, sizeof bits);
  const int is_negative = (int)(bits >> 63);
  const int exponent = (int)(bits >> fraction_bits & not_finite);
  /* The number's size is `mantissa` divided by two to the power of `shift`. */
  const unsigned long long mantissa = leading_one | (bits & (leading_one - 1));
  const int shift = exponent_bias + fraction_bits - exponent;
  sandpit_put_(text, prefix);
  if (exponent == not_finite) {
    sandpit_put_(text, "null");
  } else if (bits << 1 == 0) {
    sandpit_put_(text, is_negative ? "-0.0" : "0");
  } else if (shift < 0 || shift > longest_shift) {
    sandpit_put_scientific_(text, number);
  } else if (shift <= fraction_bits && mantissa >> shift << shift == mantissa) {
    sandpit_put_decimal_(text, is_negative, mantissa >> shift, 0);
  } else {
    sandpit_put_fraction_(text, is_negative, mantissa, shift);
  }
}

static inline void sandpit_put_point_(sandpit_text_* text, const char* prefix, double x, double y) {
  sandpit_put_(text, prefix);
  sandpit_put_number_(text, "[", x);
  sandpit_put_number_(text, ",", y);
  sandpit_put_(text, "]");
}

static inline void sandpit_put_key_(sandpit_text_* text, const char* prefix, const sandpit_key* key) {
  sandpit_put_text_(text, prefix, key->name);
  if (key->kind_ == sandpit_is_number_) sandpit_put_number_(text, ":", key->x_);
  if (key->kind_ == sandpit_is_flag_) sandpit_put_(text, key->x_ > 0 ? ":true" : ":false");
  if (key->kind_ == sandpit_is_point_) sandpit_put_point_(text, ":", key->x_, key->y_);
  if (key->kind_ == sandpit_is_string_ && key->text_) sandpit_put_text_(text, ":", key->text_);
  if (key->kind_ == sandpit_is_string_ && !key->text_) sandpit_put_(text, ":null");
}

/* Adds an item to a part, and frees it. It was made outside the lock, so threads wait only for the copy. */
static inline void sandpit_add_(sandpit_recorder* recorder, int part, sandpit_text_* item) {
  sandpit_text_* gathered = &recorder->parts[part];
  sandpit_lock_(&recorder->mutex);
  if (part == sandpit_rows_) recorder->parts[sandpit_rows_].size = recorder->parts[sandpit_cells_].size = 0;
  if (!item->has_failed && sandpit_has_room_(gathered, item->size + 1)) {
    if (gathered->size > 0) sandpit_put_(gathered, ",");
    sandpit_put_bytes_(gathered, item->data, item->size);
  } else {
    recorder->has_failed = 1;
  }
  sandpit_unlock_(&recorder->mutex);
  free(item->heap);
}

#define SANDPIT_BEGIN_ITEM_                               \
  char stack[sandpit_stack_bytes_];                       \
  sandpit_text_ item = {stack, 0, sizeof stack, NULL, 0}; \
  if (!recorder) return

/* Starts the file anew. `units` may be null. Returns null, with errno set, if it cannot. */
static inline sandpit_recorder* sandpit_record_open(const char* path, const sandpit_units* units) {
  char stack[sandpit_stack_bytes_];
  sandpit_text_ header = {stack, 0, sizeof stack, NULL, 0};
  sandpit_recorder* recorder = (sandpit_recorder*)calloc(1, sizeof *recorder);
  if (recorder) recorder->file = fopen(path, "wb");
  if (!recorder || !recorder->file) {
    free(recorder);
    return NULL;
  }
  sandpit_make_mutex_(&recorder->mutex);
  setvbuf(recorder->file, recorder->buffer, _IOFBF, sizeof recorder->buffer);
  sandpit_put_(&header, "{\"format\":\"sandpit.recording\",\"version\":1");
  if (units) {
    sandpit_put_number_(&header, ",\"cell_size\":", units->cell_size > 0 ? units->cell_size : 1);
    sandpit_put_point_(&header, ",\"origin\":", units->origin_x, units->origin_y);
    sandpit_put_text_(&header, ",\"y\":", units->y_is_up ? "up" : "down");
  }
  sandpit_put_(&header, "}\n");
  fwrite(header.data, 1, header.size, recorder->file);
  recorder->has_failed = fflush(recorder->file) != 0;
  return recorder;
}

/* The whole map, from this frame on, with its top row first: # is a wall, . costs 1, and 2 to 9 cost that
 * much. */
static inline void sandpit_record_map(sandpit_recorder* recorder, const char* const* rows, int height) {
  SANDPIT_BEGIN_ITEM_;
  for (int y = 0; y < height; ++y) sandpit_put_text_(&item, y > 0 ? "," : "", rows[y]);
  sandpit_add_(recorder, sandpit_rows_, &item);
}

/* Changes one cell, from this frame on. */
static inline void sandpit_record_cell(sandpit_recorder* recorder, int x, int y, char symbol) {
  const char terrain[] = {symbol, 0};
  SANDPIT_BEGIN_ITEM_;
  sandpit_put_integer_(&item, "[", x);
  sandpit_put_integer_(&item, ",", y);
  sandpit_put_text_(&item, ",", terrain);
  sandpit_put_(&item, "]");
  sandpit_add_(recorder, sandpit_cells_, &item);
}

/* Declares a tree, from this frame on. `json` is its root: {"type": ..., "name": ..., "children": [...]}. */
static inline void sandpit_record_tree(sandpit_recorder* recorder, const char* name, const char* json) {
  SANDPIT_BEGIN_ITEM_;
  sandpit_put_text_(&item, "", name);
  sandpit_put_(&item, ":");
  for (; *json; ++json) sandpit_put_bytes_(&item, *json == '\n' || *json == '\r' ? " " : json, 1);
  sandpit_add_(recorder, sandpit_trees_, &item);
}

/* The same, unless that version has been declared. Under one lock, so that no frame can end in between. */
static inline void sandpit_declare_once_(sandpit_recorder* recorder, const char* name, const void* version,
                                         void (*put_tree)(sandpit_text_*, const void*), const void* tree) {
  sandpit_text_* trees = &recorder->parts[sandpit_trees_];
  sandpit_lock_(&recorder->mutex);
  sandpit_declared_* known = recorder->declared;
  while (known && strcmp(known->name, name) != 0) known = known->next;
  if (!known) known = (sandpit_declared_*)calloc(1, sizeof *known + strlen(name) + 1);
  if (known && !known->name) {
    known->name = (char*)memcpy(known + 1, name, strlen(name) + 1);
    known->next = recorder->declared;
    recorder->declared = known;
  }
  if (known && known->version != version) {
    known->version = version;
    sandpit_put_text_(trees, trees->size > 0 ? "," : "", name);
    sandpit_put_(trees, ":");
    put_tree(trees, tree);
  }
  if (!known || trees->has_failed) recorder->has_failed = 1;
  sandpit_unlock_(&recorder->mutex);
}

/* Adds an agent to this frame. One that a frame leaves out has gone. */
static inline void sandpit_record_agent(sandpit_recorder* recorder, const sandpit_agent* agent) {
  SANDPIT_BEGIN_ITEM_;
  sandpit_put_integer_(&item, "{\"id\":", agent->id);
  if (agent->name) sandpit_put_text_(&item, ",\"name\":", agent->name);
  sandpit_put_point_(&item, ",\"at\":", agent->x, agent->y);
  if (agent->state) sandpit_put_text_(&item, ",\"state\":", agent->state);
  if (agent->team != 0) sandpit_put_integer_(&item, ",\"team\":", agent->team);
  if (agent->radius > 0) sandpit_put_number_(&item, ",\"radius\":", agent->radius);
  if (agent->facing_x * agent->facing_x + agent->facing_y * agent->facing_y > 0)
    sandpit_put_point_(&item, ",\"facing\":", agent->facing_x, agent->facing_y);
  for (int i = 0; i < agent->key_count; ++i)
    sandpit_put_key_(&item, i > 0 ? "," : ",\"keys\":{", &agent->keys[i]);
  if (agent->key_count > 0) sandpit_put_(&item, "}");
  if (agent->tree) sandpit_put_text_(&item, ",\"tree\":", agent->tree);
  if (agent->status) sandpit_put_text_(&item, ",\"status\":", agent->status);
  sandpit_put_(&item, "}");
  sandpit_add_(recorder, sandpit_agents_, &item);
}

/* Adds a shape to this frame only. */
static inline void sandpit_record_shape(sandpit_recorder* recorder, const sandpit_shape* shape) {
  const char* kind = shape->kind ? shape->kind : "disc";
  const int is_round = strcmp(kind, "disc") == 0 || strcmp(kind, "circle") == 0;
  SANDPIT_BEGIN_ITEM_;
  sandpit_put_text_(&item, "{\"kind\":", kind);
  if (shape->layer) sandpit_put_text_(&item, ",\"layer\":", shape->layer);
  if (strcmp(kind, "path") == 0 || strcmp(kind, "polygon") == 0) {
    const double* point = shape->points;
    sandpit_put_(&item, ",\"points\":[");
    for (int i = 0; i < shape->point_count; ++i, point += 2)
      sandpit_put_point_(&item, i > 0 ? "," : "", point[0], point[1]);
    sandpit_put_(&item, "]");
  } else {
    sandpit_put_point_(&item, ",\"at\":", shape->x, shape->y);
    if (is_round) {
      sandpit_put_number_(&item, ",\"radius\":", shape->radius < 0 ? 0 : shape->radius);
    } else if (strcmp(kind, "text") == 0) {
      sandpit_put_text_(&item, ",\"text\":", shape->text);
    } else {
      sandpit_put_point_(&item, ",\"to\":", shape->to_x, shape->to_y);
    }
  }
  if (strcmp(kind, "cone") == 0) sandpit_put_number_(&item, ",\"angle\":", shape->angle);
  if (shape->colour) sandpit_put_text_(&item, ",\"colour\":", shape->colour);
  sandpit_put_(&item, "}");
  sandpit_add_(recorder, sandpit_shapes_, &item);
}

/* Gives a figure its value in this frame, for the charts. */
static inline void sandpit_record_metric(sandpit_recorder* recorder, const char* name, double value) {
  SANDPIT_BEGIN_ITEM_;
  sandpit_put_text_(&item, "", name);
  sandpit_put_number_(&item, ":", value);
  sandpit_add_(recorder, sandpit_metrics_, &item);
}

/* Adds a line to the log of this frame. */
static inline void sandpit_record_log(sandpit_recorder* recorder, const char* line) {
  SANDPIT_BEGIN_ITEM_;
  sandpit_put_text_(&item, "", line);
  sandpit_add_(recorder, sandpit_log_, &item);
}

static inline void sandpit_write_part_(sandpit_recorder* recorder, int part, const char* before,
                                       const char* after) {
  sandpit_text_* gathered = &recorder->parts[part];
  if (gathered->size == 0) return;
  fputs(before, recorder->file);
  fwrite(gathered->data, 1, gathered->size, recorder->file);
  fputs(after, recorder->file);
  gathered->size = 0;
}

/* Ends a frame, at that time on the game's clock, and hands it to the system: a crash then cannot lose it. */
static inline void sandpit_record_frame(sandpit_recorder* recorder, double seconds) {
  SANDPIT_BEGIN_ITEM_;
  sandpit_put_number_(&item, "{\"time\":", seconds);
  sandpit_lock_(&recorder->mutex);
  const int has_rows = recorder->parts[sandpit_rows_].size > 0;
  const int has_cells = recorder->parts[sandpit_cells_].size > 0;
  fwrite(item.data, 1, item.size, recorder->file);
  sandpit_write_part_(recorder, sandpit_rows_, ",\"map\":{\"rows\":[", has_cells ? "]" : "]}");
  sandpit_write_part_(recorder, sandpit_cells_, has_rows ? ",\"cells\":[" : ",\"map\":{\"cells\":[", "]}");
  sandpit_write_part_(recorder, sandpit_trees_, ",\"trees\":{", "}");
  sandpit_write_part_(recorder, sandpit_agents_, ",\"agents\":[", "]");
  sandpit_write_part_(recorder, sandpit_shapes_, ",\"shapes\":[", "]");
  sandpit_write_part_(recorder, sandpit_metrics_, ",\"metrics\":{", "}");
  sandpit_write_part_(recorder, sandpit_log_, ",\"log\":[", "]");
  fputs("}\n", recorder->file);
  if (fflush(recorder->file) != 0 || ferror(recorder->file)) recorder->has_failed = 1;
  sandpit_unlock_(&recorder->mutex);
}

/* Whether anything has been lost: the file did not open, the disk is full, or memory ran out. */
static inline int sandpit_record_has_failed(sandpit_recorder* recorder) {
  if (!recorder) return 1;
  sandpit_lock_(&recorder->mutex);
  const int has_failed = recorder->has_failed;
  sandpit_unlock_(&recorder->mutex);
  return has_failed;
}

/* Once no other thread uses it. What came after the last frame is dropped. */
static inline void sandpit_record_close(sandpit_recorder* recorder) {
  if (!recorder) return;
  fclose(recorder->file);
  for (int part = 0; part < sandpit_parts_; ++part) free(recorder->parts[part].data);
  while (recorder->declared) {
    sandpit_declared_* next = recorder->declared->next;
    free(recorder->declared);
    recorder->declared = next;
  }
  sandpit_end_mutex_(&recorder->mutex);
  free(recorder);
}

#endif
#endif
