// Turns a law into steps: drops what is not needed, and hands on each register as soon as its value
// has been read for the last time, so that a block's registers stay in the nearest cache.
#include "../state.h"

#include <string.h>

enum { READ_AT_THE_END = UINT16_MAX };

static int operand_count(const mp_law_operation *operation) {
  switch (operation->code) {
  case MP_LAW_NOISE: return operation->c ? 3 : operation->b ? 2 : 1;
  case MP_LAW_DIRECTION_X:
  case MP_LAW_DIRECTION_Y:
  case MP_LAW_SELECT: return 3;
  case MP_LAW_FINITE:
  case MP_LAW_NOT:
  case MP_LAW_BAIL: return 1;
  default: return operation->code <= MP_LAW_CONSTANT ? 0 : operation->code < MP_LAW_ADD ? 1 : 2;
  }
}

// Whether `value` is the result of one of the first `count` operations.
static bool is_result(const mp_law *law, mp_law_value value, size_t count) {
  return value && value <= count && law->operations[value - 1].code != MP_LAW_BAIL;
}

static bool is_sound(const mp_law *law, size_t index) {
  const mp_law_operation *operation = &law->operations[index];
  if ((unsigned)operation->code >= MP_LAW_CODES) return false;
  int count = operand_count(operation);
  return (count < 1 || is_result(law, operation->a, index)) &&
         (count < 2 || is_result(law, operation->b, index)) &&
         (count < 3 || is_result(law, operation->c, index)) &&
         (!operation->where || is_result(law, operation->where, index));
}

static mp_status check(mp_world *world, const mp_law *law) {
  if (law->count > MP_LAW_MOST_OPERATIONS) {
    return mp_fail(world, MP_INVALID, "a law has at most %d operations, not %zu",
                   MP_LAW_MOST_OPERATIONS, law->count);
  }
  for (size_t i = 0; i < law->count; i++) {
    if (is_sound(law, i)) continue;
    return mp_fail(world, MP_INVALID,
                   "operation %zu of the law needs a known code, and earlier results as operands",
                   i + 1);
  }
  if (is_result(law, law->force_x, law->count) && is_result(law, law->force_y, law->count) &&
      (!law->acts || is_result(law, law->acts, law->count))) {
    return MP_OK;
  }
  return mp_fail(world, MP_INVALID, "a law's force_x, force_y and acts must name its results");
}

// Copies an operation, with 0 for each value that it does not read.
static void copy_tidily(mp_law_operation *to, const mp_law_operation *from) {
  int count = operand_count(from);
  *to = *from;
  if (count < 1) to->a = 0;
  if (count < 2) to->b = 0;
  if (count < 3) to->c = 0;
  if (!mp_law_is_costly(from->code)) to->where = 0;
}

// Works backwards, and leaves the needed operations in the steps of their own numbers.
static void find_last_uses(mp_law_work *work, const mp_law *law) {
  mp_law_use *uses = work->uses.items;
  memset(uses, 0, (law->count + 1) * sizeof *uses);
  uses[0].last = uses[law->acts].last = READ_AT_THE_END;
  uses[law->force_x].last = uses[law->force_y].last = READ_AT_THE_END;
  for (mp_law_value value = (mp_law_value)law->count; value; value--) {
    if (law->operations[value - 1].code == MP_LAW_BAIL) uses[value].last = value;
    if (!uses[value].last) continue;
    mp_law_operation *operation = &work->steps.items[value - 1].operation;
    copy_tidily(operation, &law->operations[value - 1]);
    const mp_law_value read[] = {operation->a, operation->b, operation->c, operation->where};
    for (int i = 0; i < 4; i++) {
      if (!uses[read[i]].last) uses[read[i]].last = value;
    }
  }
}

// Stops once there are too many registers.
static void assign_registers(mp_law_work *work, size_t count) {
  mp_law_use *uses = work->uses.items;
  mp_law_value spare[MP_LAW_MOST_REGISTERS];
  uint32_t spares = 0;
  work->registers = work->columns = work->steps.count = 0;
  for (size_t value = 1; value <= count && work->registers <= MP_LAW_MOST_REGISTERS; value++) {
    if (!uses[value].last) continue;
    mp_law_step *step = &work->steps.items[work->steps.count++];
    mp_law_operation *operation = &step->operation;
    *operation = work->steps.items[value - 1].operation;
    if (operation->code <= MP_LAW_FRICTION) work->columns |= 1U << operation->code;
    mp_law_value *read[] = {&operation->a, &operation->b, &operation->c, &operation->where};
    for (int i = 0; i < 4; i++) {
      mp_law_use *use = &uses[*read[i]];
      *read[i] = use->place;
      if (use->last != value) continue;
      spare[spares++] = use->place;
      use->last = 0;
    }
    if (operation->code != MP_LAW_BAIL) {
      uses[value].place = spares ? spare[--spares] : (mp_law_value)++work->registers;
    }
    step->result = uses[value].place;
  }
}

mp_status mp_plan_law(mp_world *world, const mp_law *law) {
  mp_status status = check(world, law);
  if (status) return status;
  mp_law_work *work = &world->law;
  if (!mp_array_reserve(world, work->uses, law->count + 1) ||
      !mp_array_reserve(world, work->steps, law->count)) {
    return MP_NO_MEMORY;
  }
  find_last_uses(work, law);
  assign_registers(work, law->count);
  work->force_x = work->uses.items[law->force_x].place;
  work->force_y = work->uses.items[law->force_y].place;
  work->acts = work->uses.items[law->acts].place;
  return MP_OK;
}
