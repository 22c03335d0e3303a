// Which members have methods that a step or a drawing must call.
#include "member.h"

#include <string.h>

#define VERSION "moonpool.hooks_version"

static const char *const names[] = {"update", "draw", "force", "on_enter", "on_exit", "on_hit"};
enum { HOOK_COUNT = sizeof names / sizeof *names };

uint32_t hook_named(const char *name) {
  for (int i = 0; i < HOOK_COUNT; i++) {
    if (*name == *names[i] && strcmp(name, names[i]) == 0) return HOOK_UPDATE << i;
  }
  return 0;
}

// Pushes the object's method unless it has none, or only the built-in one. It runs no author's
// code.
static bool push_method(lua_State *L, int index, uint32_t hook) {
  const char *name = names[__builtin_ctz(hook / HOOK_UPDATE)];
  int top = lua_gettop(L);
  lua_pushstring(L, name);
  if (lua_rawget(L, index) == LUA_TNIL && luaL_getmetafield(L, index, "methods") == LUA_TTABLE) {
    lua_pushstring(L, name);
    lua_rawget(L, -2);
    lua_replace(L, top + 1);
  }
  bool found = lua_isfunction(L, top + 1) && lua_tocfunction(L, top + 1) != member_draw;
  lua_settop(L, top + found);
  return found;
}

uint32_t hooks_of(lua_State *L, int index, mp_kind kind) {
  uint32_t hooks = 0;
  for (uint32_t rest = binding_of(kind)->hooks; rest; rest &= rest - 1) {
    uint32_t hook = rest & -rest;
    if (!push_method(L, index, hook)) continue;
    hooks |= hook;
    lua_pop(L, 1);
  }
  return hooks;
}

void hooks_assign(world_box *box, mp_id id, uint32_t hooks) {
  mp_label *label = mp_label_of(box->engine, id);
  label->tag = (label->tag & ~ALL_HOOKS) | hooks;
  box->hooks[mp_kind_of(id)] |= hooks;
  mp_watch(box->engine, id, hooks & (HOOK_ENTER | HOOK_EXIT | HOOK_HIT));
}

static void refresh_kind(lua_State *L, int box_index, mp_kind kind) {
  world_box *box = lua_touserdata(L, box_index);
  member_push_prototype(L, kind);
  uint32_t plain = hooks_of(L, lua_gettop(L), kind);
  box->hooks[kind] = 0;
  mp_cursor cursor = mp_walk(box->engine, kind, 0);
  for (mp_id id; (id = mp_next(box->engine, &cursor));) {
    bool has_object = member_push_existing(L, box_index, id);
    hooks_assign(box, id, has_object ? hooks_of(L, lua_gettop(L), kind) : plain);
    lua_pop(L, has_object);
  }
  lua_pop(L, 1);
}

static lua_Integer classes_version(lua_State *L) {
  lua_getfield(L, LUA_REGISTRYINDEX, VERSION);
  lua_Integer version = lua_tointeger(L, -1);
  lua_pop(L, 1);
  return version;
}

void hooks_refresh(lua_State *L, int box_index) {
  world_box *box = lua_touserdata(L, box_index);
  lua_Integer version = classes_version(L);
  if (box->hooks_version == version) return;
  for (mp_kind kind = 0; kind < MP_WORLD; kind++) refresh_kind(L, box_index, kind);
  box->hooks_version = version;
}

bool hooks_push_call(lua_State *L, int box_index, mp_id id, uint32_t hook) {
  const world_box *box = lua_touserdata(L, box_index);
  const mp_label *label = mp_exists(box->engine, id) ? mp_label_of(box->engine, id) : NULL;
  if (!label || !(label->tag & hook)) return false;
  member_push(L, box_index, id);
  if (!push_method(L, lua_gettop(L), hook)) {
    lua_pop(L, 1);
    return false;
  }
  lua_insert(L, -2);
  return true;
}

// method_changed([name]) tells of a class's new method; with no name, any may have changed.
static int method_changed(lua_State *L) {
  if (lua_gettop(L) && !(lua_type(L, 1) == LUA_TSTRING && hook_named(lua_tostring(L, 1)))) return 0;
  lua_pushinteger(L, classes_version(L) + 1);
  lua_setfield(L, LUA_REGISTRYINDEX, VERSION);
  return 0;
}

void hooks_open(lua_State *L) {
  lua_pushcfunction(L, method_changed);
  lua_setfield(L, -2, "method_changed");
}
