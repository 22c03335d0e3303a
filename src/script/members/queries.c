// world:near, world:offset, world:raycast and body:crowd.
#include "member.h"

#include "runtime.h"
#include "vector_object.h"

#include <string.h>

int world_near(lua_State *L) {
  enum { WORLD = 1, LOCATION, RADIUS, BOX };
  world_box *box = member_self(L, MP_WORLD, "near").box;
  mp_vector location = vector_check(L, LOCATION, "near's location");
  double radius = number_check(L, RADIUS, "near's radius");
  const mp_id *bodies = NULL;
  size_t count = 0;
  member_check(L, box, mp_near(box->engine, location, radius, &bodies, &count));
  lua_settop(L, RADIUS);
  member_push_box(L, WORLD);
  // Making a table may run a __gc, which may search again or remove bodies.
  bool may_change = runtime_of(L)->options->trusted;
  if (may_change) bodies = ids_push_copy(L, bodies, count);
  lua_createtable(L, (int)count, 0);
  lua_Integer length = 0;
  for (size_t i = 0; i < count; i++) {
    if (may_change && !mp_exists(box->engine, bodies[i])) continue;
    member_push(L, BOX, bodies[i]);
    lua_rawseti(L, -2, ++length);
  }
  return 1;
}

void result_push(lua_State *L, mp_vector result, const char *what) {
  if (isnan(result.x) || isnan(result.y)) fail(L, "%s is too large to work out", what);
  vector_push_with(L, result, runtime_of(L)->vector_metatable);
}

int body_crowd(lua_State *L) {
  member self = member_self(L, MP_BODY, "crowd");
  double radius = number_check(L, 2, "crowd's radius");
  mp_crowd crowd = {0};
  member_check(L, self.box, mp_crowd_around(self.box->engine, self.id, radius, &crowd));
  lua_pushinteger(L, (lua_Integer)crowd.count);
  const mp_vector sums[] = {crowd.offset, crowd.velocity, crowd.away};
  for (int i = 0; i < 3; i++) result_push(L, sums[i], "the crowd's spread or speed");
  return 4;
}

static mp_vector place_check(lua_State *L, int index, const char *what) {
  const mp_vector *place = vector_at(L, index);
  if (place && isfinite(place->x) && isfinite(place->y)) return *place;
  fail_type(L, index, what, place ? "finite" : "a V");
}

int world_offset(lua_State *L) {
  const mp_world *world = member_self(L, MP_WORLD, "offset").box->engine;
  mp_vector from = place_check(L, 2, "offset's from"), to = place_check(L, 3, "offset's to");
  result_push(L, mp_offset(world, from, to), "the offset");
  return 1;
}

// A member of another world is in no ray's way, though its handle may equal one of this world's.
static mp_id ignored_check(lua_State *L, int index, const world_box *box) {
  member found;
  if (!member_test(L, index, &found) || found.id == MP_SETTINGS)
    fail_type(L, index, "what a ray ignores", "a body, a wall or a list of them");
  return found.box == box ? found.id : 0;
}

// Reads the value on top of the stack. The handles are left in a userdata at `keeper`.
static void read_ignored(lua_State *L, const world_box *box, int keeper, mp_ray *ray) {
  int given = lua_gettop(L);
  member single;
  bool is_list = lua_istable(L, given) && !member_test(L, given, &single);
  size_t count = is_list ? lua_rawlen(L, given) : 1;
  if (!count && (lua_pushnil(L), lua_next(L, given)))
    fail(L, "what a ray ignores must be a list with no names, as in { first, second }");
  mp_id *ids = lua_newuserdatauv(L, count * sizeof *ids, 0);
  lua_replace(L, keeper);
  for (size_t i = 0; i < count; i++, lua_settop(L, given)) {
    if (is_list) lua_rawgeti(L, given, (lua_Integer)i + 1);
    ids[i] = ignored_check(L, lua_gettop(L), box);
  }
  ray->ignored = ids, ray->ignored_count = count;
}

static void read_ray_options(lua_State *L, const world_box *box, int options, mp_ray *ray) {
  static const char *const names[] = {"radius", "ignore", NULL};
  member mistaken;
  if (!lua_istable(L, options) || member_test(L, options, &mistaken))
    fail_type(L, options, "raycast's options", "a table such as { ignore = body }");
  lua_pushnil(L);
  int keeper = lua_gettop(L);
  for (lua_pushnil(L); lua_next(L, options); lua_pop(L, 1)) {
    if (lua_type(L, -2) != LUA_TSTRING)
      fail(L, "raycast's options need names, as in { ignore = body }");
    const char *name = lua_tostring(L, -2);
    if (strcmp(name, "radius") == 0) {
      ray->radius = number_check(L, lua_gettop(L), "raycast's radius");
    } else if (strcmp(name, "ignore") == 0) {
      read_ignored(L, box, keeper, ray);
    } else {
      fail_unknown(L, "raycast has no option", name, names);
    }
  }
}

int world_raycast(lua_State *L) {
  enum { WORLD = 1, FROM, TO, OPTIONS, BOX };
  world_box *box = member_self(L, MP_WORLD, "raycast").box;
  mp_ray ray = {vector_check(L, FROM, "raycast's from"), vector_check(L, TO, "raycast's to")};
  lua_settop(L, OPTIONS);
  member_push_box(L, WORLD);
  if (!lua_isnil(L, OPTIONS)) read_ray_options(L, box, OPTIONS, &ray);
  mp_ray_hit hit = {0};
  member_check(L, box, mp_raycast(box->engine, &ray, &hit));
  if (!hit.member) {
    lua_pushnil(L);
    return 1;
  }
  member_push(L, BOX, hit.member);
  hit_push(L, mp_time(box->engine), hit.location, hit.normal, 0);
  lua_pushnumber(L, hit.distance);
  lua_setfield(L, -2, "distance");
  lua_pushnumber(L, hit.fraction);
  lua_setfield(L, -2, "fraction");
  return 2;
}
