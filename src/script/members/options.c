// Making a member from a table of options. Everything is checked before anything is made.
#include "member.h"

#include <string.h>

enum { MOST_SUGGESTIONS = 256 };

static int push_names(lua_State *L, int object, mp_kind kind) {
  if (!member_push_names(L, object, kind)) {
    const char *name = binding_of(kind)->class_name;
    fail(L, "%s.init needs self, an instance of a subclass of %s, as its first argument", name,
         name);
  }
  return lua_gettop(L);
}

// `index` holds what the class has under that name.
static bool is_option(lua_State *L, const char *name, int index) {
  if (strcmp(name, "class") == 0) return false;
  const property *found = lua_islightuserdata(L, index) ? lua_touserdata(L, index) : NULL;
  return found ? found->field || found->set : !lua_isnil(L, index) && !lua_isfunction(L, index);
}

static _Noreturn void refuse(lua_State *L, mp_kind kind, int names, const char *word) {
  const char *known[MOST_SUGGESTIONS + 1] = {0};
  size_t count = 0;
  for (lua_pushnil(L); count < MOST_SUGGESTIONS && lua_next(L, names); lua_pop(L, 1)) {
    if (lua_type(L, -2) != LUA_TSTRING) continue;
    const char *name = lua_tostring(L, -2);
    if (is_option(L, name, -1)) known[count++] = name;
  }
  // The name that people bring from other engines.
  const char *nearest = strcmp(word, "position") == 0 ? "location" : word;
  nearest = nearest_name(nearest, known);
  const char *class_name = binding_of(kind)->class_name;
  if (nearest) fail(L, "%s has no option '%.60s'; did you mean '%s'?", class_name, word, nearest);
  fail(L, "%s has no option '%.60s'; a subclass can declare it, as in My%s.%.60s = 0", class_name,
       word, class_name, word);
}

// Returns false if the key, below its value on top of the stack, is one of the author's own.
static bool read_option(lua_State *L, const world_box *box, mp_kind kind, int names,
                        mp_definition *definition, mp_label *label) {
  int value = lua_gettop(L);
  if (lua_type(L, value - 1) != LUA_TSTRING) {
    fail(L, "%s's options need names, as in { name = value }", binding_of(kind)->class_name);
  }
  lua_pushvalue(L, value - 1);
  const property *found = lua_rawget(L, names) == LUA_TLIGHTUSERDATA ? lua_touserdata(L, -1) : NULL;
  if (found && found->field) {
    mp_value checked = value_check(L, value, found->field, box);
    mp_define(definition, found->field, &checked);
  } else if (found && found->set) {
    found->set(L, label, value);
  } else if (found) {
    fail(L, "%s can only be read", found->name);
  } else if (!is_option(L, lua_tostring(L, value - 1), -1)) {
    const char *name = lua_tostring(L, value - 1);
    if (!(hook_named(name) & binding_of(kind)->hooks)) refuse(L, kind, names, name);
    if (lua_toboolean(L, value) && !lua_isfunction(L, value))
      fail_type(L, value, name, "a function");
  }
  lua_settop(L, value);
  return found;
}

static bool read_table(lua_State *L, const world_box *box, mp_kind kind, int names, int options,
                       mp_definition *definition, mp_label *label) {
  bool has_own = false;
  for (lua_pushnil(L); lua_next(L, options); lua_pop(L, 1)) {
    has_own |= !read_option(L, box, kind, names, definition, label);
  }
  return has_own;
}

bool options_read(lua_State *L, const world_box *box, mp_kind kind, int object, int options,
                  mp_definition *definition, mp_label *label) {
  int top = lua_gettop(L), names = push_names(L, object, kind);
  if (luaL_getmetafield(L, object, "defaults") == LUA_TTABLE) {
    read_table(L, box, kind, names, lua_gettop(L), definition, label);
  }
  bool given = !lua_isnil(L, options);
  if (given && !lua_istable(L, options)) {
    fail_type(L, options, lua_pushfstring(L, "%s's options", binding_of(kind)->class_name),
              "a table");
  }
  bool has_own = given && read_table(L, box, kind, names, options, definition, label);
  lua_settop(L, top);
  return has_own;
}

void options_copy_own(lua_State *L, int object, int options) {
  member self = {0};
  member_test(L, object, &self);
  int top = lua_gettop(L), names = push_names(L, object, mp_kind_of(self.id));
  for (lua_pushnil(L); lua_next(L, options); lua_settop(L, names + 1)) {
    lua_pushvalue(L, -2);
    if (lua_rawget(L, names) == LUA_TLIGHTUSERDATA) continue;
    lua_pushvalue(L, names + 1);
    lua_pushvalue(L, names + 2);
    lua_rawset(L, object);
  }
  lua_settop(L, top);
}

static int equip(lua_State *L) {
  enum { BOX = 1, ID, OBJECT, OPTIONS };
  mp_id id = (mp_id)lua_tointeger(L, ID);
  if (lua_isnil(L, OBJECT)) {
    member_push(L, BOX, id);
    lua_replace(L, OBJECT);
  } else {
    member_bind(L, OBJECT, BOX, id);
  }
  if (!lua_isnil(L, OPTIONS)) options_copy_own(L, OBJECT, OPTIONS);
  hooks_assign(lua_touserdata(L, BOX), id, hooks_of(L, OBJECT, mp_kind_of(id)));
  return 0;
}

void member_equip(lua_State *L, int box, mp_id id, int object, int options) {
  lua_pushcfunction(L, equip);
  lua_pushvalue(L, box);
  lua_pushinteger(L, (lua_Integer)id);
  object ? lua_pushvalue(L, object) : lua_pushnil(L);
  options ? lua_pushvalue(L, options) : lua_pushnil(L);
  if (lua_pcall(L, 4, 0, 0) == LUA_OK) return;
  mp_remove(((world_box *)lua_touserdata(L, box))->engine, id);
  member_unbind(L, box, id);
  lua_error(L);
}

int member_init(lua_State *L, mp_kind kind) {
  enum { SELF = 1, WORLD, OPTIONS, BOX };
  lua_settop(L, OPTIONS);
  const char *name = binding_of(kind)->class_name;
  member world, existing;
  if (member_test(L, SELF, &existing) && existing.id != MP_SETTINGS) {
    fail(L, "%s.init was called twice for one %s", name, binding_of(kind)->variable);
  }
  if (!member_test(L, WORLD, &world) || world.id != MP_SETTINGS) {
    fail(L,
         "a %s is made in a world: %s(world, { ... }), or in a subclass %s.init(self, world, { ... "
         "})",
         binding_of(kind)->variable, name, name);
  }
  member_push_box(L, WORLD);
  mp_definition definition;
  mp_label label = {0};
  mp_id id;
  mp_defaults(world.box->engine, kind, &definition);
  bool has_own = options_read(L, world.box, kind, SELF, OPTIONS, &definition, &label);
  member_check(L, world.box, mp_add(world.box->engine, kind, &definition, &id));
  *mp_label_of(world.box->engine, id) = label;
  member_equip(L, BOX, id, SELF, has_own ? OPTIONS : 0);
  return 0;
}
