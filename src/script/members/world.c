// World: making one, and its methods other than step and draw.
#include "member.h"

#include "inspector.h"
#include "pool.h"
#include "runtime.h"
#include "shortage.h"

#include <limits.h>

static void *reallocate(void *context, void *block, size_t size) {
  runtime *scene = context;
  scene->engine_bytes += size;
  void *moved = arena_reallocate(scene->memory, block, size);
  if (moved || !size) return moved;
  shortage_collect(scene->L);
  return arena_reallocate(scene->memory, block, size);
}

static int collect(lua_State *L) {
  world_box *box = lua_touserdata(L, 1);
  inspector_remove_world(box);
  mp_world_destroy(box->engine);
  box->engine = NULL;
  return 0;
}

// To Lua a world looks small, so a scene that keeps making them would never have them collected.
static void tell_collector(lua_State *L) {
  size_t kilobytes = runtime_of(L)->engine_bytes / 1024;
  if (!kilobytes) return;
  runtime_of(L)->engine_bytes = 0;
  lua_gc(L, LUA_GCSTEP, kilobytes < INT_MAX ? (int)kilobytes : INT_MAX);
}

static world_box *push_box(lua_State *L) {
  static const luaL_Reg metamethods[] = {{"__gc", collect}, {"__close", world_end_step}, {0}};
  runtime *scene = runtime_of(L);
  tell_collector(L);
  world_box *box = lua_newuserdatauv(L, sizeof *box, BOX_VALUES);
  *box = (world_box){0};
  if (luaL_newmetatable(L, WORLD_BOX)) luaL_setfuncs(L, metamethods, 0);
  lua_setmetatable(L, -2);
  for (int kind = 0; kind < MP_WORLD; kind++) {
    lua_newtable(L);
    lua_setiuservalue(L, -2, kind + 1);
  }
  inspector_add_world(L, box);
  box->engine = mp_world_create(
      &(mp_platform){reallocate, pool_run, scene, (mp_instructions)scene->options->instructions});
  if (!box->engine) member_check(L, box, MP_NO_MEMORY);
  return box;
}

static int init(lua_State *L) {
  enum { SELF = 1, OPTIONS, BOX };
  lua_settop(L, OPTIONS);
  member existing;
  if (member_test(L, SELF, &existing)) fail(L, "World.init was called twice for one world");
  world_box *box = push_box(L);
  mp_definition definition = {.settings = mp_get_settings(box->engine)};
  definition.settings.bounds = runtime_of(L)->view_corners;
  bool has_own = options_read(L, box, MP_WORLD, SELF, OPTIONS, &definition, NULL);
  member_check(L, box, mp_set_settings(box->engine, &definition.settings));
  member_bind(L, SELF, BOX, MP_SETTINGS);
  if (has_own) options_copy_own(L, SELF, OPTIONS);
  hooks_refresh(L, BOX);
  return 0;
}

static lua_Integer count_check(lua_State *L, int index) {
  int is_whole = 0;
  lua_Integer count = lua_type(L, index) == LUA_TNUMBER ? lua_tointegerx(L, index, &is_whole) : 0;
  if (!is_whole || count < 0) fail_type(L, index, "spawn's count", "a whole number, 0 or more");
  return count;
}

static int spawn(lua_State *L) {
  enum { WORLD = 1, COUNT, MAKE, BOX, PROTOTYPE, OPTIONS };
  member world = member_self(L, MP_WORLD, "spawn");
  mp_world *engine = world.box->engine;
  lua_Integer count = count_check(L, COUNT);
  if (!lua_isfunction(L, MAKE)) fail_type(L, MAKE, "spawn's second argument", "a function");
  lua_settop(L, MAKE);
  member_push_box(L, WORLD);
  member_push_prototype(L, MP_BODY);
  member_check(L, world.box, mp_reserve(engine, MP_BODY, (size_t)count));
  uint32_t plain_hooks = hooks_of(L, PROTOTYPE, MP_BODY);
  for (lua_Integer i = 1; i <= count; i++, lua_settop(L, PROTOTYPE)) {
    lua_pushvalue(L, MAKE);
    lua_pushinteger(L, i);
    lua_call(L, 1, 1);
    if (!lua_istable(L, OPTIONS)) fail_type(L, OPTIONS, "what spawn's function returns", "a table");
    mp_definition definition;
    mp_label label = {0};
    mp_id id;
    mp_defaults(engine, MP_BODY, &definition);
    bool has_own = options_read(L, world.box, MP_BODY, PROTOTYPE, OPTIONS, &definition, &label);
    member_check(L, world.box, mp_add(engine, MP_BODY, &definition, &id));
    *mp_label_of(engine, id) = label;
    if (has_own) {
      member_equip(L, BOX, id, 0, OPTIONS);
    } else if (plain_hooks) {
      hooks_assign(world.box, id, plain_hooks);
    }
  }
  return 0;
}

static int next_body(lua_State *L) {
  const world_box *box = lua_touserdata(L, lua_upvalueindex(1));
  // A trusted scene's __gc can keep a loop that has outlived its world.
  mp_id id = box->engine ? mp_next(box->engine, lua_touserdata(L, lua_upvalueindex(2))) : 0;
  if (id) member_push(L, lua_upvalueindex(1), id);
  return id != 0;
}

static int bodies(lua_State *L) {
  member world = member_self(L, MP_WORLD, "bodies");
  member_push_box(L, 1);
  mp_cursor *cursor = lua_newuserdatauv(L, sizeof *cursor, 0);
  *cursor = mp_walk(world.box->engine, MP_BODY, 0);
  lua_pushcclosure(L, next_body, 2);
  return 1;
}

static int kinetic_energy(lua_State *L) {
  lua_pushnumber(L, mp_kinetic_energy(member_self(L, MP_WORLD, "kinetic_energy").box->engine));
  return 1;
}

static int momentum(lua_State *L) {
  result_push(L, mp_momentum(member_self(L, MP_WORLD, "momentum").box->engine), "the momentum");
  return 1;
}

static void get_time(lua_State *L, member self) {
  lua_pushnumber(L, mp_time(self.box->engine));
}

static void get_body_count(lua_State *L, member self) {
  lua_pushinteger(L, (lua_Integer)mp_count(self.box->engine, MP_BODY));
}

static void get_hit_count(lua_State *L, member self) {
  lua_pushinteger(L, (lua_Integer)mp_hit_count(self.box->engine));
}

const kind_binding world_binding = {
    .class_name = "World",
    .variable = "world",
    .methods = (const luaL_Reg[]){{"init", init},
                                  {"step", world_step},
                                  {"draw", world_draw},
                                  {"spawn", spawn},
                                  {"bodies", bodies},
                                  {"near", world_near},
                                  {"offset", world_offset},
                                  {"raycast", world_raycast},
                                  {"kinetic_energy", kinetic_energy},
                                  {"momentum", momentum},
                                  {0}},
    .properties = (const property[]){{"time", .get = get_time},
                                     {"body_count", .get = get_body_count},
                                     {"hit_count", .get = get_hit_count},
                                     {0}},
};
