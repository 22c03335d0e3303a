// From a zone's method to its forces, and a note of which way it went.
#include "parts.h"

#include "inspector.h"
#include "param_list.h"
#include "registry.h"

#include <stdio.h>

enum {
  SMALL_WORLD = 1024, // bodies; in one it pays to count those in the zone first
  // The instructions that compiling may take, so that failing costs little beside interpreting.
  LEAST_WORK = 2000,
  WORK_FOR_A_BODY = 200,
  MOST_WORK = 200000,
};

void law_open(lua_State *L) {
  tampering_open(L);
  builtins_open(L);
}

static void take_result(mp_law *law, value result) {
  alternative only = {ALL, settle(result)};
  const alternative *list = &only;
  int count = only.item.kind == CHOICE ? alternatives_of(&result, &list) : 1;
  *law = (mp_law){compiling.operations, .force_x = ZERO, .force_y = ZERO, .acts = NONE};
  for (int i = 0; i < count; i++) {
    if (list[i].item.kind == VECTOR) {
      value force = spread(list[i].item);
      law->force_x = force.x;
      law->force_y = force.y;
      law->acts = list[i].mask == ALL ? 0 : list[i].mask;
    } else if (list[i].item.kind != NIL) {
      give_up_if(list[i].mask, "it returns a %s", type_name(list[i].item));
    }
  }
  law->count = compiling.operation_count;
}

// The method and the zone are on the stack, from `call` on.
static bool compile(int call, size_t bodies, mp_law *law) {
  lua_State *L = compiling.L;
  compiling.frame = NULL;
  compiling.free_paths = NULL;
  compiling.choice_count = compiling.alternative_count = compiling.table_count = 0;
  compiling.closure_count = compiling.path_count = compiling.narrowings = 0;
  compiling.work_left = (long)fmin(LEAST_WORK + WORK_FOR_A_BODY * (double)bodies, MOST_WORK);
  program_begin();
  if (setjmp(compiling.abandon)) return false;
  lua_pushvalue(L, call + 1);
  value zone = pop_value();
  lua_pushvalue(L, call);
  take_result(law, call_with_two(pop_value(), zone, (value){BODY}));
  return true;
}

static bool run(member zone, const mp_law *law) {
  bool applied = false;
  member_check(compiling.L, zone.box, inspector_apply_law(zone, law, &applied));
  return applied;
}

// The first of the first `count` doubts that holds for some body, or else `count`.
static int find_doubt(member zone, int count) {
  int low = 0, high = count;
  while (low < high) {
    int middle = (low + high) / 2;
    mp_law start = {compiling.operations, compiling.doubts[middle].bail, ZERO, ZERO, NONE};
    run(zone, &start) ? (low = middle + 1) : (high = middle);
  }
  return low;
}

static bool waits_for_param(void) {
  for (int i = 0; i < compiling.doubt_count; i++) {
    if (compiling.doubts[i].reason == new_param) return true;
  }
  return false;
}

// Returns NULL if the forces were added.
static const doubt *attempt(int call, member zone, size_t bodies) {
  static const doubt not_finite = {"a force is not finite, or the law is too large"};
  compiling.declares = -1;
  for (int declared = 0;; declared++) {
    mp_law law;
    bool is_whole = compile(call, bodies, &law);
    if (is_whole && run(zone, &law)) return NULL;
    int count = compiling.doubt_count;
    if (!is_whole && !waits_for_param()) return &compiling.fatal;
    int index = find_doubt(zone, count);
    if (index == count) return is_whole ? &not_finite : &compiling.fatal;
    const doubt *found = &compiling.doubts[index];
    if (found->reason != new_param || declared == MOST_PARAMS) return found;
    compiling.declares = index;
  }
}

static void describe_place(char *text, size_t size, const prototype *code, int line) {
  const char *source = code && code->source ? code->source->text : "";
  snprintf(text, size, "%s:%d", *source == '@' ? source + 1 : "?", line);
}

// It allocates nothing, since a run must not depend on being looked at.
static void take_note(lua_State *L, int call, const doubt *found) {
  law_note note = {.compiled = !found, .interpreted = found != NULL};
  const prototype *code = prototype_of(L, call);
  describe_place(note.place, sizeof note.place, code, code ? code->first_line : 0);
  if (found) {
    char place[sizeof note.place], reason[sizeof note.reason - sizeof place - 2];
    if (found->code) {
      describe_place(place, sizeof place, found->code,
                     prototype_line(found->code, found->instruction));
    }
    snprintf(reason, sizeof reason, found->reason, found->name);
    snprintf(note.reason, sizeof note.reason, "%s: %s", found->code ? place : note.place, reason);
  }
  inspector_note_law(&note);
}

bool law_apply(lua_State *L, int box, mp_id id) {
  member zone = {lua_touserdata(L, box), id};
  size_t bodies = mp_count(zone.box->engine, MP_BODY);
  if (bodies <= SMALL_WORLD) {
    const mp_id *inside;
    member_check(L, zone.box, mp_zone_bodies(zone.box->engine, id, &inside, &bodies));
  }
  int top = lua_gettop(L);
  if (!bodies || !hooks_push_call(L, box, id, HOOK_FORCE)) return true;
  luaL_checkstack(L, 4 * MOST_VALUES, NULL);
  registry_push(L, REGISTRY_BUILTINS);
  compiling.L = L;
  compiling.box = box;
  compiling.builtins = lua_gettop(L);
  doubt tampered = {tampering_found(L)};
  const doubt *found = tampered.reason ? &tampered : attempt(top + 1, zone, bodies);
  if (inspector_is_timing()) take_note(L, top + 1, found);
  lua_settop(L, top);
  return !found;
}
