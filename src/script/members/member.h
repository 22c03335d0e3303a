// Worlds and their members as Lua objects. Each is a plain table, so that it can carry the author's
// own fields, with its handle and its world under keys that a scene cannot name.
#pragma once

#include "library.h"
#include "slots.h"

#include <lauxlib.h>
#include <moonpool/moonpool.h>

#define SMALLEST_SPOKE 4.0 // logical pixels

#define WORLD_BOX "moonpool.world" // the name of a world_box's metatable

// What a member's tag holds.
enum {
  TAG_SPELLING = 1023, // of its colour
  TAG_OWN_COLOR = 1 << 10,
  TAG_DRAGGABLE = 1 << 11,
  TAG_OWN_DRAGGABLE = 1 << 12, // otherwise the default holds
  // The methods that it has, so that members without them cost no Lua call.
  HOOK_UPDATE = 1 << 16,
  HOOK_DRAW = 1 << 17,
  HOOK_FORCE = 1 << 18,
  HOOK_ENTER = 1 << 19,
  HOOK_EXIT = 1 << 20,
  HOOK_HIT = 1 << 21,
  ALL_HOOKS = 0x7fff << 16,
};

// A userdata. Its user values are a list of objects by slot for each kind, and then these.
enum { WORLD_VALUE = MP_WORLD + 1, STEPPER_VALUE, BOX_VALUES = STEPPER_VALUE };
typedef struct world_box {
  mp_world *engine;
  lua_Integer number; // in the inspector's list
  lua_Integer hooks_version;
  uint64_t last_tick;       // in which it stepped
  uint32_t hooks[MP_WORLD]; // those that some member of the kind may have
} world_box;

typedef struct member {
  world_box *box;
  mp_id id;
} member;

// A field that is not the author's own: the engine's if `field` is set.
typedef struct property {
  const char *name;
  const mp_field *field;
  void (*get)(lua_State *L, member self);
  void (*set)(lua_State *L, mp_label *label, int index); // NULL if it cannot be written
} property;

typedef struct kind_binding {
  const char *class_name, *variable; // "Body", "body"
  const luaL_Reg *methods;
  const property *properties; // beyond the engine's fields and those of every member
  uint32_t hooks;
  uint32_t (*default_color)(member self);
  void (*draw)(lua_State *L, member self);
} kind_binding;

extern const kind_binding body_binding, zone_binding, wall_binding, spring_binding, rod_binding,
    world_binding;
const kind_binding *binding_of(mp_kind kind);

// Adds what the Lua library builds the classes from to the table on top of the stack.
void members_open(lua_State *L);

// ---- object.c

void objects_open(lua_State *L);
int object_register_class(lua_State *L);
bool member_in(const lua_slot *value, member *found);
bool member_test(lua_State *L, int index, member *found);

// The first argument of a method, which must be of the kind but may have been removed.
member member_self(lua_State *L, mp_kind kind, const char *method);

// Raises the engine's error unless the status is MP_OK.
void member_check(lua_State *L, const world_box *box, mp_status status);
mp_label *member_label(lua_State *L, member self);

// Copies a list that the engine lends into a new userdata on the stack, before any __gc can run and
// ask the engine for another.
const mp_id *ids_push_copy(lua_State *L, const mp_id *ids, size_t count);

void member_push_box(lua_State *L, int index);

// `box` is a stack index here and below. A member that has no object yet gets one.
void member_push(lua_State *L, int box, mp_id id);
bool member_push_existing(lua_State *L, int box, mp_id id);
void member_push_prototype(lua_State *L, mp_kind kind);
void member_bind(lua_State *L, int index, int box, mp_id id);
void member_unbind(lua_State *L, int box, mp_id id);

// ---- properties.c

void properties_open(lua_State *L);
const property *properties_of(mp_kind kind);

// Pushes the table of the methods and properties that the object's class has, if that is of the
// kind. Otherwise it returns false, and may leave values on the stack.
bool member_push_names(lua_State *L, int object, mp_kind kind);
uint32_t member_color(lua_State *L, member self);
bool member_is_draggable(lua_State *L, member self);

// Each does what `accessor` would, if that is a member's __index or __newindex and the case is a
// simple one. Otherwise it changes nothing and returns false.
bool member_try_read(lua_State *L, const c_closure *accessor, const lua_slot *object,
                     const string_object *name, lua_slot *result);
bool member_try_write(const c_closure *accessor, const lua_slot *object, const string_object *name,
                      const lua_slot *value);

// For a member of `box`. A list of points lasts until the next one is checked.
mp_value value_check(lua_State *L, int index, const mp_field *field, const world_box *box);
mp_end end_check(lua_State *L, int index, const char *name, const world_box *box);

// ---- options.c

// Reads the table at `options` over the defaults already in `definition` and `label`, for the
// object at `object`. Returns whether it also holds fields of the author's own.
bool options_read(lua_State *L, const world_box *box, mp_kind kind, int object, int options,
                  mp_definition *definition, mp_label *label);
void options_copy_own(lua_State *L, int object, int options);

// Gives a member that was just added its object (0: a new one), and that the author's own fields
// from `options` (0: none). If memory runs short the member is removed again.
void member_equip(lua_State *L, int box, mp_id id, int object, int options);

// The init of every kind of member: (self, world, options).
int member_init(lua_State *L, mp_kind kind);

// ---- hooks.c

void hooks_open(lua_State *L);
uint32_t hook_named(const char *name); // 0 if it is none
uint32_t hooks_of(lua_State *L, int index, mp_kind kind);
void hooks_assign(world_box *box, mp_id id, uint32_t hooks);

// Looks at every member again if a class has changed.
void hooks_refresh(lua_State *L, int box);

// Pushes a member's method and the member, or nothing if it was removed or has no such method.
bool hooks_push_call(lua_State *L, int box, mp_id id, uint32_t hook);

// ---- step.c, look.c, pick.c, hash.c, queries.c, trail.c

uint64_t world_hash(const world_box *box);
int world_step(lua_State *L);
int world_end_step(lua_State *L); // the __close of a box
int world_draw(lua_State *L);
int world_near(lua_State *L);
int body_crowd(lua_State *L);
int world_offset(lua_State *L);
int world_raycast(lua_State *L);

// Pushes a sum or a difference of finite numbers, which is NaN only if it overflowed on the way.
void result_push(lua_State *L, mp_vector result, const char *what);
void trails_draw(lua_State *L, world_box *box);
void hit_push(lua_State *L, double time, mp_vector location, mp_vector normal, double impulse);
int member_draw(lua_State *L);
int pick_member(lua_State *L);
int hold_body(lua_State *L);

// The nearest link with one of `tags` whose line, under `view`, is within reach of the point, or 0.
mp_id link_near(mp_world *world, uint32_t tags, const transform *view, mp_vector point,
                double reach);

// Copies a zone's bodies into a new userdata, which it leaves on the stack.
const mp_id *zone_push_bodies(lua_State *L, member zone, size_t *count);

mp_points wall_corners(lua_State *L, member wall);

// The line that shows how a body has turned, unless it would be under SMALLEST_SPOKE long.
void body_draw_spoke(lua_State *L, const pen *ink, mp_vector centre, double radius, double angle,
                     uint32_t rgba);

// One engine field of a living member, by name.
mp_value member_field(lua_State *L, member self, const char *name);
