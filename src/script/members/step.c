// world:step: the authors' methods before and after the engine's step.
#include "member.h"

#include "inspector.h"
#include "law.h"
#include "runtime.h"

enum { WORLD = 1, DT, BOX };

static void call_updates(lua_State *L, world_box *box) {
  mp_cursor cursors[MP_WORLD];
  for (mp_kind kind = 0; kind < MP_WORLD; kind++) {
    cursors[kind] = mp_walk(box->engine, kind, HOOK_UPDATE);
  }
  // Bodies come last, so that they see their surroundings as they are in this step.
  for (int kind = MP_WORLD - 1; kind >= 0; kind--) {
    if (!(box->hooks[kind] & HOOK_UPDATE)) continue;
    for (mp_id id; (id = mp_next(box->engine, &cursors[kind]));) {
      if (!hooks_push_call(L, BOX, id, HOOK_UPDATE)) continue;
      lua_pushvalue(L, DT);
      lua_call(L, 2, 0);
    }
  }
}

// The method has returned, so its line is no longer on the stack.
static _Noreturn void refuse_force(lua_State *L, mp_id zone, const char *reason) {
  lua_Debug method = {0};
  if (hooks_push_call(L, BOX, zone, HOOK_FORCE)) {
    lua_pop(L, 1);
    lua_getinfo(L, ">S", &method);
  }
  if (method.linedefined <= 0 || *method.source != '@') fail(L, "%s", reason);
  lua_pushfstring(L, "%s:%d: %s", method.short_src, method.linedefined, reason);
  lua_error(L);
  __builtin_unreachable();
}

static void apply_force(lua_State *L, const world_box *box, mp_id zone, mp_id body) {
  if (lua_isnil(L, -1) || !mp_exists(box->engine, body)) return;
  const mp_vector *force = vector_test(L, -1);
  if (!force) {
    const char *type = luaL_typename(L, -1);
    refuse_force(L, zone, lua_pushfstring(L, "force must return a V or nil, not a %s", type));
  }
  if (mp_apply_force(box->engine, body, *force)) refuse_force(L, zone, mp_error(box->engine));
}

static void call_forces(lua_State *L, world_box *box) {
  mp_cursor cursor = mp_walk(box->engine, MP_ZONE, HOOK_FORCE);
  for (mp_id zone; (zone = mp_next(box->engine, &cursor));) {
    if (law_apply(L, BOX, zone)) continue;
    size_t count;
    const mp_id *bodies = zone_push_bodies(L, (member){box, zone}, &count);
    for (size_t i = 0; i < count; i++) {
      if (!mp_exists(box->engine, bodies[i]) || !hooks_push_call(L, BOX, zone, HOOK_FORCE))
        continue;
      member_push(L, BOX, bodies[i]);
      lua_call(L, 2, 1);
      apply_force(L, box, zone, bodies[i]);
      lua_pop(L, 1);
    }
    lua_pop(L, 1);
  }
}

// Pushes the method of `self`, then `self` and `other`; or nothing if either was removed.
static bool push_event_call(lua_State *L, const world_box *box, mp_id self, uint32_t hook,
                            mp_id other) {
  if (other && !mp_exists(box->engine, other)) return false;
  if (!self || !hooks_push_call(L, BOX, self, hook)) return false;
  other ? member_push(L, BOX, other) : lua_pushnil(L);
  return true;
}

void hit_push(lua_State *L, double time, mp_vector location, mp_vector normal, double impulse) {
  lua_createtable(L, 0, 4);
  lua_pushnumber(L, time);
  lua_setfield(L, -2, "time");
  vector_push(L, location);
  lua_setfield(L, -2, "location");
  vector_push(L, normal);
  lua_setfield(L, -2, "normal");
  lua_pushnumber(L, impulse);
  lua_setfield(L, -2, "impulse");
}

static void call_hit(lua_State *L, const world_box *box, const mp_event *event, bool for_body) {
  mp_id self = for_body ? event->body : event->other, other = for_body ? event->other : event->body;
  if (!push_event_call(L, box, self, HOOK_HIT, other)) return;
  mp_vector normal = for_body ? event->normal : mp_minus((mp_vector){0}, event->normal);
  hit_push(L, event->time, event->location, normal, event->impulse);
  lua_call(L, 3, 0);
}

// The events stay valid, since no method can step this world.
static void call_events(lua_State *L, const world_box *box) {
  size_t count;
  for (const mp_event *event = mp_events(box->engine, &count); count--; event++) {
    if (event->kind == MP_HIT) {
      call_hit(L, box, event, true);
      call_hit(L, box, event, false);
      continue;
    }
    uint32_t hook = event->kind == MP_ENTER ? HOOK_ENTER : HOOK_EXIT;
    if (push_event_call(L, box, event->other, hook, event->body)) lua_call(L, 2, 0);
  }
}

// However often a world steps in a tick, its trails grow by one stroke. In the set-up they do not.
static mp_status step_engine(lua_State *L, world_box *box, double dt) {
  uint64_t tick = runtime_of(L)->ticks_begun;
  if (box->last_tick != tick && dt > 0 && dt < INFINITY) {
    box->last_tick = tick;
    member_check(L, box, mp_begin_tick(box->engine));
  }
  return inspector_step(box, dt);
}

// A coroutine that dies of an error does not close its variables, so its step never ends.
static bool is_stepping(lua_State *L) {
  lua_getiuservalue(L, BOX, STEPPER_VALUE);
  lua_State *stepper = lua_tothread(L, -1);
  lua_pop(L, 1);
  return stepper && lua_status(stepper) == LUA_OK;
}

// Such a coroutine may be closed later, in the middle of another's step.
int world_end_step(lua_State *L) {
  lua_getiuservalue(L, 1, STEPPER_VALUE);
  if (lua_tothread(L, -1) != L) return 0;
  lua_pushnil(L);
  lua_setiuservalue(L, 1, STEPPER_VALUE);
  return 0;
}

int world_step(lua_State *L) {
  world_box *box = member_self(L, MP_WORLD, "step").box;
  double dt = number_check(L, DT, "step's dt");
  lua_settop(L, DT);
  member_push_box(L, WORLD);
  if (is_stepping(L)) fail(L, "world:step cannot be called from a method that it is running");
  hooks_refresh(L, BOX);
  uint32_t hooks = 0;
  for (mp_kind kind = 0; kind < MP_WORLD; kind++) hooks |= box->hooks[kind];
  if (!(hooks & ~HOOK_DRAW) || !(dt > 0 && dt < INFINITY)) {
    member_check(L, box, step_engine(L, box, dt));
    return 0;
  }
  // Closing the box ends the step, also when a method raises an error.
  lua_toclose(L, BOX);
  lua_pushthread(L);
  lua_setiuservalue(L, BOX, STEPPER_VALUE);
  call_updates(L, box);
  if (box->hooks[MP_ZONE] & HOOK_FORCE) call_forces(L, box);
  member_check(L, box, step_engine(L, box, dt));
  call_events(L, box);
  return 0;
}
