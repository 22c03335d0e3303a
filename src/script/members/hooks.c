// Which members have methods that a step or a drawing must call.
#include "member.h"

#include "runtime.h"

#include <string.h>

#define VERSION "moonpool.hooks_version"

// The hooks, and then the key of a class's methods in its instances' metatable.
static const char *const names[] = {"update",  "draw",   "force",  "on_enter",
                                    "on_exit", "on_hit", "methods"};
enum { HOOK_COUNT = sizeof names / sizeof *names - 1 };
_Static_assert(sizeof names == sizeof((runtime *)0)->hook_words, "each name has its word");

uint32_t hook_named(const char *name) {
  for (int i = 0; i < HOOK_COUNT; i++) {
    if (*name == *names[i] && strcmp(name, names[i]) == 0) return HOOK_UPDATE << i;
  }
  return 0;
}

// The object's method, unless it has none or only the built-in one. It runs no author's code.
static const lua_slot *find_method(lua_State *L, const table_object *object, uint32_t hook) {
  const string_object *const *words = runtime_of(L)->hook_words;
  const string_object *name = words[__builtin_ctz(hook / HOOK_UPDATE)];
  const lua_slot *method = luaH_getshortstr(object, name);
  if (slot_type(method) == LUA_TNIL && object->metatable) {
    const lua_slot *methods = luaH_getshortstr(object->metatable, words[HOOK_COUNT]);
    if (methods->tag == TABLE_TAG) method = luaH_getshortstr(methods->table, name);
  }
  bool built_in = method->tag == C_CLOSURE_TAG && method->closure->function == member_draw;
  return slot_type(method) == LUA_TFUNCTION && !built_in ? method : NULL;
}

uint32_t hooks_of(lua_State *L, int index, mp_kind kind) {
  uint32_t hooks = 0;
  for (uint32_t rest = binding_of(kind)->hooks; rest; rest &= rest - 1) {
    uint32_t hook = rest & -rest;
    if (find_method(L, slot_at(L, index)->table, hook)) hooks |= hook;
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
  const lua_slot *object = slot_pop(L), *method = find_method(L, object->table, hook);
  if (!method) return false;
  lua_slot *call = slot_push(L);
  slot_copy(slot_push(L), object);
  slot_copy(call, method);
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
  for (int i = 0; i <= HOOK_COUNT; i++) {
    lua_pushstring(L, names[i]);
    runtime_of(L)->hook_words[i] = slot_at(L, -1)->string;
    luaL_ref(L, LUA_REGISTRYINDEX);
  }
  lua_pushcfunction(L, method_changed);
  lua_setfield(L, -2, "method_changed");
}
