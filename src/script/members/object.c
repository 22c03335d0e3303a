// The tie between a Lua object and the engine's member.
#include "member.h"
#include "runtime.h"

#include <string.h>

#define ID_KEY ((void *)1)
#define BOX_KEY ((void *)2)
#define PROTOTYPES "moonpool.prototypes"

const kind_binding *binding_of(mp_kind kind) {
  static const kind_binding *const bindings[] = {
      [MP_BODY] = &body_binding,     [MP_ZONE] = &zone_binding, [MP_WALL] = &wall_binding,
      [MP_SPRING] = &spring_binding, [MP_ROD] = &rod_binding,   [MP_WORLD] = &world_binding};
  return bindings[kind];
}

void objects_open(lua_State *L) {
  lua_newtable(L);
  lua_setfield(L, LUA_REGISTRYINDEX, PROTOTYPES);
}

// register_class(kind, prototype): an instance of the kind's plain class that is never initialised.
int object_register_class(lua_State *L) {
  lua_getfield(L, LUA_REGISTRYINDEX, PROTOTYPES);
  lua_pushvalue(L, 2);
  lua_rawseti(L, -2, lua_tointeger(L, 1) + 1);
  return 0;
}

void member_push_prototype(lua_State *L, mp_kind kind) {
  lua_getfield(L, LUA_REGISTRYINDEX, PROTOTYPES);
  lua_rawgeti(L, -1, kind + 1);
  lua_remove(L, -2);
}

bool member_in(const lua_slot *value, member *found) {
  static const lua_slot box_key = {.pointer = BOX_KEY, .tag = POINTER_TAG};
  static const lua_slot id_key = {.pointer = ID_KEY, .tag = POINTER_TAG};
  if (value->tag != TABLE_TAG) return false;
  const lua_slot *box = luaH_get(value->table, &box_key);
  if (box->tag != USERDATA_TAG) return false;
  *found = (member){userdata_bytes(box->userdata), (mp_id)luaH_get(value->table, &id_key)->integer};
  return found->box->engine;
}

bool member_test(lua_State *L, int index, member *found) {
  *found = (member){0};
  return member_in(slot_at(L, index), found);
}

member member_self(lua_State *L, mp_kind kind, const char *method) {
  member self;
  if (member_test(L, 1, &self) && mp_kind_of(self.id) == kind) return self;
  const kind_binding *binding = binding_of(kind);
  if (!member_test(L, 1, &self) && luaL_getmetafield(L, 1, "kind") &&
      lua_tointeger(L, -1) == kind) {
    fail(L, "this %s is not set up yet: its init must first call %s.init(self, ...)",
         binding->variable, binding->class_name);
  }
  fail(L, "%s is a method of a %s, so call it with a colon: %s:%s(...)", method,
       binding->class_name, binding->variable, method);
}

void member_check(lua_State *L, const world_box *box, mp_status status) {
  if (status == MP_NO_MEMORY) {
    fail(L, "the scene has used its memory limit of %d MB; --memory raises it",
         (int)(runtime_of(L)->options->memory >> 20));
  }
  if (status) fail(L, "%s", mp_error(box->engine));
}

mp_label *member_label(lua_State *L, member self) {
  mp_label *label = mp_label_of(self.box->engine, self.id);
  if (!label) fail(L, "%s", mp_error(self.box->engine));
  return label;
}

mp_value member_field(lua_State *L, member self, const char *name) {
  mp_value value;
  const mp_field *field = mp_find_field(mp_kind_of(self.id), name);
  member_check(L, self.box, mp_get(self.box->engine, self.id, field, &value));
  return value;
}

const mp_id *ids_push_copy(lua_State *L, const mp_id *ids, size_t count) {
  userdata_object *copy = luaS_newudata(L, count * sizeof *ids, 0);
  lua_slot *place = slot_push(L);
  place->userdata = copy;
  place->tag = USERDATA_TAG;
  return count ? memcpy(copy->bytes, ids, count * sizeof *ids) : NULL;
}

void member_push_box(lua_State *L, int index) {
  lua_rawgetp(L, index, BOX_KEY);
}

// Stores the value on top of the stack as the member's object.
static void file_object(lua_State *L, int box, mp_id id) {
  if (id == MP_SETTINGS) {
    lua_setiuservalue(L, box, WORLD_VALUE);
    return;
  }
  lua_getiuservalue(L, box, (int)mp_kind_of(id) + 1);
  lua_insert(L, -2);
  lua_rawseti(L, -2, (lua_Integer)mp_slot_of(id) + 1);
  lua_pop(L, 1);
}

void member_bind(lua_State *L, int index, int box, mp_id id) {
  lua_pushinteger(L, (lua_Integer)id);
  lua_rawsetp(L, index, ID_KEY);
  lua_pushvalue(L, box);
  lua_rawsetp(L, index, BOX_KEY);
  lua_pushvalue(L, index);
  file_object(L, box, id);
}

void member_unbind(lua_State *L, int box, mp_id id) {
  lua_pushnil(L);
  file_object(L, box, id);
}

bool member_push_existing(lua_State *L, int box, mp_id id) {
  const lua_slot *found = user_value(slot_at(L, box)->userdata, (int)mp_kind_of(id));
  if (id != MP_SETTINGS) found = luaH_getint(found->table, (lua_Integer)mp_slot_of(id) + 1);
  if (slot_type(found) == LUA_TNIL) return false;
  slot_copy(slot_push(L), found);
  return true;
}

void member_push(lua_State *L, int box, mp_id id) {
  if (member_push_existing(L, box, id)) return;
  lua_createtable(L, 0, 2);
  member_push_prototype(L, mp_kind_of(id));
  lua_getmetatable(L, -1);
  lua_setmetatable(L, -3);
  lua_pop(L, 1);
  member_bind(L, lua_gettop(L), box, id);
}
