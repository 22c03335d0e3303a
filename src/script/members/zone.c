// Zone.
#include "member.h"

static int contains(lua_State *L) {
  member self = member_self(L, MP_ZONE, "contains"), body;
  const mp_vector *given = vector_test(L, 2);
  if (!given && !(member_test(L, 2, &body) && mp_kind_of(body.id) == MP_BODY)) {
    fail_type(L, 2, "contains's argument", "a body or a V");
  }
  mp_vector location = given ? *given : member_field(L, body, "location").vector;
  bool inside = false;
  member_check(L, self.box, mp_zone_contains(self.box->engine, self.id, location, &inside));
  lua_pushboolean(L, inside);
  return 1;
}

const mp_id *zone_push_bodies(lua_State *L, member zone, size_t *count) {
  const mp_id *bodies = NULL;
  *count = 0;
  member_check(L, zone.box, mp_zone_bodies(zone.box->engine, zone.id, &bodies, count));
  const mp_id *copy = ids_push_copy(L, bodies, *count);
  if (collector_is_due(L)) luaC_step(L);
  return copy;
}

static int next_body(lua_State *L) {
  enum { BOX = 1, LIST, NEXT };
  const world_box *box = lua_touserdata(L, lua_upvalueindex(BOX));
  const mp_id *list = lua_touserdata(L, lua_upvalueindex(LIST));
  size_t count = box->engine ? lua_rawlen(L, lua_upvalueindex(LIST)) / sizeof *list : 0;
  size_t next = (size_t)lua_tointeger(L, lua_upvalueindex(NEXT));
  while (next < count && !mp_exists(box->engine, list[next])) next++;
  if (next >= count) return 0;
  lua_pushinteger(L, (lua_Integer)next + 1);
  lua_replace(L, lua_upvalueindex(NEXT));
  member_push(L, lua_upvalueindex(BOX), list[next]);
  return 1;
}

static int bodies(lua_State *L) {
  member self = member_self(L, MP_ZONE, "bodies");
  size_t count;
  member_push_box(L, 1);
  zone_push_bodies(L, self, &count);
  lua_pushinteger(L, 0);
  lua_pushcclosure(L, next_body, 3);
  return 1;
}

static uint32_t default_color(member self) {
  mp_value drag = {0};
  mp_get(self.box->engine, self.id, mp_find_field(MP_ZONE, "drag_coefficient"), &drag);
  return drag.number > 0 ? 0x595a5af0 : 0x59f0964b;
}

static void draw(lua_State *L, member self) {
  mp_vector location = member_field(L, self, "location").vector;
  mp_vector size = member_field(L, self, "size").vector;
  double radius = member_field(L, self, "radius").number;
  if (size.x != MP_NONE) pen_box(L, draw_pen(L), location, size, member_color(L, self));
  if (radius != MP_NONE) pen_disc(L, draw_pen(L), location, radius, member_color(L, self));
}

const kind_binding zone_binding = {
    .class_name = "Zone",
    .variable = "zone",
    .methods = (const luaL_Reg[]){{"contains", contains}, {"bodies", bodies}, {0}},
    .hooks = HOOK_UPDATE | HOOK_DRAW | HOOK_FORCE | HOOK_ENTER | HOOK_EXIT,
    .default_color = default_color,
    .draw = draw,
};
