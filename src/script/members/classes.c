// The parts from which scripts/lib/moonpool/members.lua builds World, Body and the rest.
#include "member.h"

static member any_self(lua_State *L, const char *method) {
  return member_self(L, (mp_kind)lua_tointeger(L, lua_upvalueindex(1)), method);
}

static int init(lua_State *L) {
  return member_init(L, (mp_kind)lua_tointeger(L, lua_upvalueindex(1)));
}

static int remove_member(lua_State *L) {
  member self = any_self(L, "remove");
  mp_world *world = self.box->engine;
  member_push_box(L, 1);
  int box = lua_gettop(L);
  // The engine would take a body's links too, but leave their objects here.
  for (mp_id link; mp_kind_of(self.id) == MP_BODY && (link = mp_any_link(world, self.id));) {
    mp_remove(world, link);
    member_unbind(L, box, link);
  }
  if (mp_remove(world, self.id) == MP_OK) member_unbind(L, box, self.id);
  return 0;
}

int member_draw(lua_State *L) {
  member self = any_self(L, "draw");
  binding_of(mp_kind_of(self.id))->draw(L, self);
  return 0;
}

static void push_kind(lua_State *L, mp_kind kind) {
  static const luaL_Reg common[] = {
      {"init", init}, {"remove", remove_member}, {"draw", member_draw}, {0}};
  lua_newtable(L);
  lua_pushinteger(L, kind);
  lua_setfield(L, -2, "number");
  lua_pushstring(L, binding_of(kind)->class_name);
  lua_setfield(L, -2, "name");
  lua_newtable(L);
  if (kind != MP_WORLD) {
    lua_pushinteger(L, kind);
    luaL_setfuncs(L, common, 1);
  }
  lua_pushinteger(L, kind);
  luaL_setfuncs(L, binding_of(kind)->methods, 1);
  lua_setfield(L, -2, "methods");
  lua_newtable(L);
  for (const property *one = properties_of(kind); one->name; one++) {
    lua_pushlightuserdata(L, (void *)one);
    lua_setfield(L, -2, one->name);
  }
  lua_setfield(L, -2, "properties");
}

void members_open(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"register_class", object_register_class}, {"pick", pick_member}, {"hold", hold_body}, {0}};
  luaL_setfuncs(L, functions, 0);
  objects_open(L);
  properties_open(L);
  hooks_open(L);
  lua_newtable(L);
  for (mp_kind kind = 0; kind <= MP_WORLD; kind++) {
    push_kind(L, kind);
    lua_rawseti(L, -2, kind + 1);
  }
  lua_setfield(L, -2, "kinds");
}
