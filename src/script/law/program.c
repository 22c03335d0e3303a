// The program under construction, and the doubts that go with it.
#include "parts.h"

#include <string.h>

enum { BUCKET_BITS = 9 };

compiler compiling;

// Finds an operation that was emitted before.
static column buckets[1 << BUCKET_BITS], next_in_bucket[MP_LAW_MOST_OPERATIONS + 1];

static mp_law_operation *operation_of(column result) {
  return &compiling.operations[result - 1];
}

void program_begin(void) {
  memset(buckets, 0, sizeof buckets);
  compiling.operation_count = compiling.doubt_count = 0;
  emit(MP_LAW_TRUE, 0, 0);
  emit(MP_LAW_FALSE, 0, 0);
  emit_number(0);
}

int take_from_pool(int *count, int limit) {
  if (*count == limit) abandon("it is too large");
  return (*count)++;
}

column emit_operation(mp_law_operation wanted) {
  uint64_t shape =
      wanted.code | wanted.a << 8 | (uint64_t)wanted.b << 24 | (uint64_t)wanted.c << 40;
  column *bucket = &buckets[(shape ^ wanted.key) * 0x9e3779b97f4a7c15 >> (64 - BUCKET_BITS)];
  for (column found = *bucket; found; found = next_in_bucket[found]) {
    mp_law_operation *old = operation_of(found);
    if (old->code != wanted.code || old->key != wanted.key) continue;
    if (old->a != wanted.a || old->b != wanted.b || old->c != wanted.c) continue;
    if (old->where != wanted.where) old->where = 0;
    return found;
  }
  column result = take_from_pool(&compiling.operation_count, MP_LAW_MOST_OPERATIONS) + 1;
  *operation_of(result) = wanted;
  next_in_bucket[result] = *bucket;
  return *bucket = result;
}

static bool is_costly(mp_law_code code) {
  return (code >= MP_LAW_EXP && code <= MP_LAW_TANH) ||
         (code >= MP_LAW_MODULO && code <= MP_LAW_ROUND) || code == MP_LAW_HEADING;
}

column emit(mp_law_code code, column a, column b) {
  if (code >= MP_LAW_EQUAL && code <= MP_LAW_LESS_OR_EQUAL &&
      operation_of(a)->code == MP_LAW_CONSTANT && operation_of(b)->code == MP_LAW_CONSTANT) {
    double left = operation_of(a)->number, right = operation_of(b)->number;
    bool holds = (code != MP_LAW_LESS && left == right) || (code != MP_LAW_EQUAL && left < right);
    return holds ? ALL : NONE;
  }
  column where = is_costly(code) && present_mask() != ALL ? present_mask() : 0;
  return emit_operation((mp_law_operation){code, a, b, .where = where});
}

column emit_number(double number) {
  return emit_operation((mp_law_operation){MP_LAW_CONSTANT, .number = number});
}

column emit_not(column mask) {
  if (mask <= NONE) return mask == ALL ? NONE : ALL;
  if (operation_of(mask)->code == MP_LAW_NOT) return operation_of(mask)->a;
  return emit(MP_LAW_NOT, mask, 0);
}

static bool are_opposite(column a, column b) {
  return (operation_of(a)->code == MP_LAW_NOT && operation_of(a)->a == b) ||
         (operation_of(b)->code == MP_LAW_NOT && operation_of(b)->a == a);
}

column emit_and(column a, column b) {
  if (a == NONE || b == NONE || are_opposite(a, b)) return NONE;
  if (a == ALL || a == b) return b;
  return b == ALL ? a : emit(MP_LAW_AND, a, b);
}

column emit_or(column a, column b) {
  if (a == ALL || b == ALL || are_opposite(a, b)) return ALL;
  if (a == NONE || a == b) return b;
  if (b == NONE) return a;
  // The two arms of a branch make up what came to it.
  const mp_law_operation *left = operation_of(a), *right = operation_of(b);
  bool are_arms = left->code == MP_LAW_AND && right->code == MP_LAW_AND && left->a == right->a &&
                  are_opposite(left->b, right->b);
  return are_arms ? left->a : emit(MP_LAW_OR, a, b);
}

column emit_select(column mask, column inside, column outside) {
  if (mask == ALL || inside == outside) return inside;
  if (mask == NONE) return outside;
  if (inside <= NONE) {
    return inside == ALL ? emit_or(mask, outside) : emit_and(emit_not(mask), outside);
  }
  if (outside <= NONE) {
    return outside == ALL ? emit_or(emit_not(mask), inside) : emit_and(mask, inside);
  }
  return emit_operation((mp_law_operation){MP_LAW_SELECT, mask, inside, outside});
}

// ---- Giving up

// At the innermost line that the author wrote.
static doubt doubt_here(const char *reason, const char *name) {
  for (const frame *call = compiling.frame; call; call = call->caller) {
    const string_object *source = call->code->source;
    if (source && *source->text == '@') return (doubt){reason, name, call->code, call->instruction};
  }
  return (doubt){reason, name};
}

void abandon(const char *reason) {
  compiling.fatal = doubt_here(reason, NULL);
  longjmp(compiling.abandon, 1);
}

void give_up_if(column mask, const char *reason, const char *name) {
  mask = emit_and(present_mask(), mask);
  if (mask == NONE) return;
  doubt found = doubt_here(reason, name);
  int known = compiling.operation_count;
  found.bail = emit(MP_LAW_BAIL, mask, 0);
  if (found.bail > known) {
    compiling.doubts[take_from_pool(&compiling.doubt_count, MOST_DOUBTS)] = found;
  }
  if (mask != ALL) return;
  compiling.fatal = found;
  longjmp(compiling.abandon, 1);
}

void end_path(void) {
  if (!compiling.frame) {
    compiling.fatal = compiling.doubts[0];
    longjmp(compiling.abandon, 1);
  }
  compiling.frame->running->mask = NONE;
  longjmp(compiling.frame->schedule, 1);
}

void give_up(const char *reason, const char *name) {
  give_up_if(ALL, reason, name);
  end_path();
}
