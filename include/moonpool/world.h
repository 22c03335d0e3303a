// Making a world, stepping it and reading what happened.
#pragma once

#include <moonpool/linkage.h>
#include <moonpool/vector.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

MP_BEGIN_INTERFACE

typedef struct mp_world mp_world;

// A handle to a member. Once the member is removed it never names another. 0 names nothing.
typedef uint64_t mp_id;

// After any status but MP_OK, mp_error has the details.
typedef enum mp_status {
  MP_OK,
  MP_NO_MEMORY,
  MP_INVALID, // a value was refused, and nothing changed
  MP_REMOVED, // the handle names no living member
  MP_RUNAWAY, // the step was abandoned part way; every field is still finite
} mp_status;

typedef enum mp_instructions { MP_WIDEST, MP_BASELINE, MP_AVX2, MP_AVX512 } mp_instructions;

typedef void mp_task(void *job, uint32_t index);

// What the engine asks of its caller. All zeros means the C library's memory and one thread.
typedef struct mp_platform {
  // As realloc, except that size 0 frees. Called only from the thread that called the engine.
  void *(*reallocate)(void *context, void *block, size_t size);
  // Runs task(job, 0) to task(job, count - 1) on any threads, and returns when all are done.
  void (*parallel_for)(void *context, mp_task *task, void *job, uint32_t count);
  void *context;
  mp_instructions instructions; // the widest to use, if the processor has them
} mp_platform;

typedef struct mp_box {
  mp_vector low, high;
} mp_box;

typedef enum mp_edges { MP_OPEN, MP_WRAP, MP_BOUNCE } mp_edges;

typedef struct mp_settings {
  mp_vector gravity;
  mp_box bounds;
  mp_edges edges;
  double max_speed; // MP_NONE for no limit
  // Any two bodies pull each other with attraction * m1 * m2 * r / (r^2 + softening^2)^1.5.
  double attraction, softening;
} mp_settings;

typedef enum mp_event_kind { MP_ENTER, MP_EXIT, MP_HIT } mp_event_kind;

typedef struct mp_event {
  mp_event_kind kind;
  uint32_t order; // in which it was found, which settles ties
  double time;    // world time
  mp_id body;
  mp_id other; // the zone; of a hit, a body, a wall, or 0 for the world's edge
  // Of a hit: the point of contact, the normal there towards `body`, and the impulse along it.
  mp_vector location, normal;
  double impulse;
} mp_event;

// Makes an empty world with no gravity and open bounds from (0, 0) to (1, 1), or returns NULL when
// memory is short. `platform` is copied, and may be NULL.
mp_world *mp_world_create(const mp_platform *platform);
void mp_world_destroy(mp_world *world);

// A sentence about the last failure, valid until the next call on this world.
const char *mp_error(const mp_world *world);

// The name of the instruction set in use: "baseline", "avx2" or "avx512".
const char *mp_instructions_name(const mp_world *world);

mp_settings mp_get_settings(const mp_world *world);
mp_status mp_set_settings(mp_world *world, const mp_settings *settings);

// Advances by any finite dt that is not negative. 0 changes nothing.
mp_status mp_step(mp_world *world, double dt);
double mp_time(const mp_world *world);
uint64_t mp_hit_count(const mp_world *world); // impacts so far; resting contact is none

// The last step's events for watched members, in time order, valid until the next step. A hit is
// listed once, if either side is watched.
const mp_event *mp_events(const mp_world *world, size_t *count);

// The shortest vector from one place to another, across the seam if the edges wrap.
mp_vector mp_offset(const mp_world *world, mp_vector from, mp_vector to);

// Sums over the bodies that are not fixed. The energy includes spin.
double mp_kinetic_energy(const mp_world *world);
mp_vector mp_momentum(const mp_world *world);

MP_END_INTERFACE
