// What planning a force law, applying it and its kernels share.
#pragma once

#include "../array.h"

#include <moonpool/law.h>

enum {
  MP_LAW_GROUP_ROWS = 8,
  MP_LAW_TASK_GROUPS = 256,
  MP_LAW_MOST_REGISTERS = 512,
};

// An operation on registers, each a column with a number for every body of a block. A mask is 1 or
// 0 there, so that any register can hold either.
typedef struct mp_law_step {
  mp_law_operation operation; // its values name registers, from 1
  mp_law_value result;
} mp_law_step;

// Neighbouring rows, of which some are in the zone. Each of the bytes has a bit for each row.
typedef struct mp_law_group {
  uint32_t first_row;
  uint8_t inside, pushed;
  uint8_t saved; // of those pushed, the ones whose earlier force was not zero
} mp_law_group;

typedef struct mp_saved_forces {
  double x[MP_LAW_GROUP_ROWS], y[MP_LAW_GROUP_ROWS];
} mp_saved_forces;

// The groups of task n begin at n * MP_LAW_TASK_GROUPS.
typedef struct mp_law_task {
  uint32_t groups;
  bool pushed, bailed;
} mp_law_task;

typedef struct mp_law_use {
  uint16_t last;      // the operation that reads a value last, from 1; 0 if none does
  mp_law_value place; // its register
} mp_law_use;

// Room for one call of mp_apply_law, kept to save allocating it again.
typedef struct mp_law_work {
  MP_ARRAY(mp_law_use) uses; // by value
  MP_ARRAY(mp_law_step) steps;
  uint32_t registers;
  uint32_t columns;                    // a bit for each of the body's numbers that is read
  mp_law_value force_x, force_y, acts; // registers
  MP_ARRAY(mp_law_task) tasks;
  MP_ARRAY(mp_law_group) groups;
  MP_ARRAY(mp_saved_forces) saved; // by group
  uint32_t searches;               // for a zone's bodies, since the last step
} mp_law_work;

// Checks a law, and fills in the steps and registers of the world's work.
mp_status mp_plan_law(mp_world *world, const mp_law *law);

// Whether it is worth packing together the bodies that need the operation.
static inline bool mp_law_is_costly(mp_law_code code) {
  return (code >= MP_LAW_EXP && code <= MP_LAW_TANH) ||
         (code >= MP_LAW_MODULO && code <= MP_LAW_ROUND) || code == MP_LAW_HEADING ||
         code == MP_LAW_NOISE;
}
