// Reading and writing the fields of members. A class keeps one table of its methods and properties,
// the properties as light userdata, so that any name takes one lookup.
#include "member.h"

#include "runtime.h"
#include "vector_object.h"

#include <string.h>

#define CHECKED_POINTS "moonpool.checked_points"

enum { MOST_PROPERTIES = 32 };

// ---- Engine values

static void list_push(lua_State *L, const mp_vector *points, size_t count) {
  lua_createtable(L, (int)count, 0);
  for (size_t i = 0; i < count; i++) {
    vector_push(L, points[i]);
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
}

// The member whose end it is has index 1.
static void end_push(lua_State *L, mp_end end) {
  if (!end.body) {
    vector_push(L, end.pivot);
    return;
  }
  member_push_box(L, 1);
  member_push(L, lua_gettop(L), end.body);
}

static void value_push(lua_State *L, const mp_field *field, const mp_value *value) {
  if (field->optional &&
      (field->type == MP_POINTS ? !value->points.count : value->number == MP_NONE)) {
    lua_pushnil(L);
    return;
  }
  switch (field->type) {
  case MP_NUMBER:
    field->range == MP_TICKS ? lua_pushinteger(L, (lua_Integer)value->number)
                             : lua_pushnumber(L, value->number);
    break;
  case MP_VECTOR: vector_push(L, value->vector); break;
  case MP_BOOLEAN: lua_pushboolean(L, value->boolean); break;
  case MP_CHOICE: lua_pushstring(L, field->choices[value->choice]); break;
  case MP_BOX: list_push(L, (mp_vector[]){value->box.low, value->box.high}, 2); break;
  case MP_POINTS: list_push(L, value->points.items, value->points.count); break;
  case MP_END: end_push(L, value->end); break;
  }
}

static int choice_check(lua_State *L, int index, const mp_field *field) {
  const char *word = lua_type(L, index) == LUA_TSTRING ? lua_tostring(L, index) : "";
  for (int i = 0; field->choices[i]; i++) {
    if (strcmp(word, field->choices[i]) == 0) return i;
  }
  luaL_Buffer choices;
  luaL_buffinit(L, &choices);
  for (int i = 0; field->choices[i]; i++) {
    const char *before = i == 0 ? "" : field->choices[i + 1] ? ", " : " or ";
    lua_pushfstring(L, "%s\"%s\"", before, field->choices[i]);
    luaL_addvalue(&choices);
  }
  luaL_pushresult(&choices);
  fail_type(L, index, field->name, lua_tostring(L, -1));
}

static mp_box box_check(lua_State *L, int index, const mp_field *field) {
  if (lua_istable(L, index) && lua_rawlen(L, index) == 2) {
    lua_rawgeti(L, index, 1);
    lua_rawgeti(L, index, 2);
    const mp_vector *first = vector_test(L, -2), *second = vector_test(L, -1);
    lua_pop(L, 2);
    if (first && second) return (mp_box){*first, *second};
  }
  fail_type(L, index, field->name, "two corners, such as { V(0, 0), V(10, 10) }");
}

static mp_points points_check(lua_State *L, int index, const mp_field *field) {
  size_t count = lua_istable(L, index) ? lua_rawlen(L, index) : 0;
  if (count < 2) fail_type(L, index, field->name, "a list of two or more V");
  mp_vector *points = lua_newuserdatauv(L, count * sizeof *points, 0);
  for (size_t i = 0; i < count; i++, lua_pop(L, 1)) {
    lua_rawgeti(L, index, (lua_Integer)i + 1);
    const mp_vector *point = vector_test(L, -1);
    if (!point) {
      int item = lua_gettop(L);
      fail_type(L, item, lua_pushfstring(L, "%s[%I]", field->name, (lua_Integer)i + 1), "a V");
    }
    points[i] = *point;
  }
  lua_setfield(L, LUA_REGISTRYINDEX, CHECKED_POINTS);
  return (mp_points){points, count};
}

static bool boolean_check(lua_State *L, int index, const char *name) {
  if (!lua_isboolean(L, index)) fail_type(L, index, name, "true or false");
  return lua_toboolean(L, index);
}

mp_value value_check(lua_State *L, int index, const mp_field *field, const world_box *box) {
  if (field->optional && lua_isnil(L, index)) return field->initial;
  // To the engine infinity means "left out". That suits a limit or a size, but not a link's length.
  if (field->optional && strcmp(field->name, "length") == 0) finite_check(L, index, field->name);
  switch (field->type) {
  case MP_VECTOR: return (mp_value){.vector = vector_check(L, index, field->name)};
  case MP_BOOLEAN: return (mp_value){.boolean = boolean_check(L, index, field->name)};
  case MP_CHOICE: return (mp_value){.choice = choice_check(L, index, field)};
  case MP_BOX: return (mp_value){.box = box_check(L, index, field)};
  case MP_POINTS: return (mp_value){.points = points_check(L, index, field)};
  case MP_END: return (mp_value){.end = end_check(L, index, field->name, box)};
  default: return (mp_value){.number = number_check(L, index, field->name)};
  }
}

// ---- What every member has

uint32_t member_color(lua_State *L, member self) {
  const mp_label *label = member_label(L, self);
  if (label->tag & TAG_OWN_COLOR) return label->color;
  return binding_of(mp_kind_of(self.id))->default_color(self);
}

static void get_color(lua_State *L, member self) {
  uint16_t spelling = member_label(L, self)->tag & TAG_SPELLING;
  color_push(L, (color){member_color(L, self), spelling});
}

static void set_color(lua_State *L, mp_label *label, int index) {
  color chosen = color_check(L, index, "color");
  label->color = chosen.rgba;
  label->tag = (label->tag & ~TAG_SPELLING) | chosen.spelling | TAG_OWN_COLOR;
}

bool member_is_draggable(lua_State *L, member self) {
  uint32_t tag = member_label(L, self)->tag;
  if (tag & TAG_OWN_DRAGGABLE) return tag & TAG_DRAGGABLE;
  return mp_kind_of(self.id) == MP_BODY && !member_field(L, self, "fixed").boolean;
}

static void get_draggable(lua_State *L, member self) {
  lua_pushboolean(L, member_is_draggable(L, self));
}

static void set_draggable(lua_State *L, mp_label *label, int index) {
  uint32_t chosen = boolean_check(L, index, "draggable") ? TAG_DRAGGABLE : 0;
  label->tag = (label->tag & ~TAG_DRAGGABLE) | chosen | TAG_OWN_DRAGGABLE;
}

static void get_world(lua_State *L, member self) {
  (void)self;
  member_push_box(L, 1);
  member_push(L, lua_gettop(L), MP_SETTINGS);
}

static void get_removed(lua_State *L, member self) {
  lua_pushboolean(L, !mp_exists(self.box->engine, self.id));
}

const property *properties_of(mp_kind kind) {
  static const property common[] = {{"color", .get = get_color, .set = set_color},
                                    {"draggable", .get = get_draggable, .set = set_draggable},
                                    {"world", .get = get_world},
                                    {"removed", .get = get_removed},
                                    {0}};
  static property lists[MP_WORLD + 1][MOST_PROPERTIES];
  property *next = lists[kind];
  if (next->name) return next;
  for (const mp_field *field = mp_fields(kind); field->name; field++) {
    *next++ = (property){field->name, field};
  }
  for (const property *one = common; kind != MP_WORLD && one->name; one++) *next++ = *one;
  for (const property *one = binding_of(kind)->properties; one && one->name; one++) *next++ = *one;
  return lists[kind];
}

// ---- Metamethods. Their upvalues: the class's table of names, its kind, and its own metamethod.

enum { NAMES = 1, KIND, FALLBACK };

static member owner(lua_State *L, const property *wanted) {
  member self;
  mp_kind kind = (mp_kind)lua_tointeger(L, lua_upvalueindex(KIND));
  if (member_test(L, 1, &self) && mp_kind_of(self.id) == kind) return self;
  fail(L, "this %s has no %s yet: its init must first call %s.init(self, ...)",
       binding_of(kind)->variable, wanted->name, binding_of(kind)->class_name);
}

static bool call_fallback(lua_State *L, int arguments, int results) {
  if (lua_isnil(L, lua_upvalueindex(FALLBACK))) return false;
  lua_settop(L, arguments);
  lua_pushvalue(L, lua_upvalueindex(FALLBACK));
  lua_insert(L, 1);
  lua_call(L, arguments, results);
  return true;
}

static int read_field(lua_State *L) {
  lua_pushvalue(L, 2);
  int type = lua_rawget(L, lua_upvalueindex(NAMES));
  if (type == LUA_TNIL) call_fallback(L, 2, 1);
  if (type != LUA_TLIGHTUSERDATA) return 1;
  const property *wanted = lua_touserdata(L, -1);
  member self = owner(L, wanted);
  if (!wanted->field) {
    wanted->get(L, self);
    return 1;
  }
  mp_value value;
  member_check(L, self.box, mp_get(self.box->engine, self.id, wanted->field, &value));
  value_push(L, wanted->field, &value);
  return 1;
}

static void write_own_field(lua_State *L) {
  if (call_fallback(L, 3, 0)) return;
  luaL_checktype(L, 1, LUA_TTABLE);
  bool is_hook = lua_type(L, 2) == LUA_TSTRING && hook_named(lua_tostring(L, 2));
  lua_settop(L, 3);
  lua_rawset(L, 1);
  member self;
  if (is_hook && member_test(L, 1, &self) && mp_exists(self.box->engine, self.id)) {
    hooks_assign(self.box, self.id, hooks_of(L, 1, mp_kind_of(self.id)));
  }
}

static int write_field(lua_State *L) {
  lua_settop(L, 3);
  lua_pushvalue(L, 2);
  if (lua_rawget(L, lua_upvalueindex(NAMES)) != LUA_TLIGHTUSERDATA) {
    write_own_field(L);
    return 0;
  }
  const property *wanted = lua_touserdata(L, -1);
  if (!wanted->field && !wanted->set) fail(L, "%s can only be read", wanted->name);
  member self = owner(L, wanted);
  if (wanted->field) {
    mp_value value = value_check(L, 3, wanted->field, self.box);
    member_check(L, self.box, mp_set(self.box->engine, self.id, wanted->field, &value));
  } else {
    wanted->set(L, member_label(L, self), 3);
  }
  return 0;
}

// A scene can change a metatable, but not the upvalues of the function in it.
bool member_push_names(lua_State *L, int object, mp_kind kind) {
  return lua_istable(L, object) && luaL_getmetafield(L, object, "__index") &&
         lua_tocfunction(L, -1) == read_field &&
         slot_at(L, -1)->closure->upvalues[KIND - 1].integer == kind &&
         lua_getupvalue(L, -1, NAMES);
}

// The engine's field that `entry`, from the class's names, stands for on a member of its kind.
static const mp_field *plain_field(const c_closure *accessor, const lua_slot *entry,
                                   const lua_slot *object, member *self) {
  const mp_field *field = ((const property *)entry->pointer)->field;
  if (!field || field->optional || field->range == MP_TICKS || !member_in(object, self))
    return NULL;
  return mp_kind_of(self->id) == accessor->upvalues[KIND - 1].integer ? field : NULL;
}

bool member_try_read(lua_State *L, const c_closure *accessor, const lua_slot *object,
                     const string_object *name, lua_slot *result) {
  if (accessor->function != read_field) return false;
  const lua_slot *entry = luaH_getshortstr(accessor->upvalues[NAMES - 1].table, name);
  if (entry->tag != POINTER_TAG) {
    bool missing = slot_type(entry) == LUA_TNIL;
    if (missing) entry = &accessor->upvalues[FALLBACK - 1];
    if (missing && slot_type(entry) != LUA_TNIL) return false;
    slot_copy(result, entry);
    return true;
  }
  member self;
  mp_value value;
  const mp_field *field = plain_field(accessor, entry, object, &self);
  if (!field || (field->type != MP_VECTOR && field->type != MP_NUMBER)) return false;
  if (mp_get(self.box->engine, self.id, field, &value)) return false;
  if (field->type == MP_VECTOR) {
    return vector_try_store(L, result, value.vector, runtime_of(L)->vector_metatable);
  }
  slot_set_number(result, value.number);
  return true;
}

bool member_try_write(const c_closure *accessor, const lua_slot *object, const string_object *name,
                      const lua_slot *value) {
  const mp_vector *vector = vector_in(value);
  if (accessor->function != write_field || !vector) return false;
  const lua_slot *entry = luaH_getshortstr(accessor->upvalues[NAMES - 1].table, name);
  member self;
  const mp_field *field =
      entry->tag == POINTER_TAG ? plain_field(accessor, entry, object, &self) : NULL;
  return field && field->type == MP_VECTOR &&
         mp_set(self.box->engine, self.id, field, &(mp_value){.vector = *vector}) == MP_OK;
}

// accessors(names, kind, index, newindex) gives a class's __index and __newindex.
static int accessors(lua_State *L) {
  const lua_CFunction functions[] = {read_field, write_field};
  lua_settop(L, 4);
  for (int i = 0; i < 2; i++) {
    lua_pushvalue(L, 1);
    lua_pushvalue(L, 2);
    lua_pushvalue(L, 3 + i);
    lua_pushcclosure(L, functions[i], 3);
  }
  return 2;
}

void properties_open(lua_State *L) {
  vector_push(L, (mp_vector){0});
  runtime_of(L)->vector_metatable = slot_pop(L)->userdata->metatable;
  lua_pushcfunction(L, accessors);
  lua_setfield(L, -2, "accessors");
}
