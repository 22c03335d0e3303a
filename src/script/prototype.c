#include "prototype.h"

#include "library.h"
#include "prototype_layout.h"
#include "scramble.h"

#include <lauxlib.h>
#include <string.h>

prototype *prototype_of(lua_State *L, int index) {
  if (!lua_isfunction(L, index) || lua_iscfunction(L, index)) return NULL;
  return ((const closure *)object_address(L, index))->code;
}

int prototype_line(const prototype *self, int instruction) {
  line_anchor from = {-1, self->first_line};
  for (int i = 0; i < self->anchor_count && self->anchors[i].instruction <= instruction; i++) {
    from = self->anchors[i];
  }
  while (from.instruction < instruction && self->line_steps) {
    from.line += self->line_steps[++from.instruction];
  }
  return from.line;
}

static uint64_t hash_constant(uint64_t hash, const lua_slot *value) {
  hash = scramble_in(hash, value->tag);
  switch (value->tag) {
  case INTEGER_TAG:
  case FLOAT_TAG: return scramble_in(hash, (uint64_t)value->integer);
  case SHORT_STRING_TAG:
    return scramble_bytes(hash, value->string->text, value->string->short_length);
  case LONG_STRING_TAG:
    return scramble_bytes(hash, value->string->text, value->string->long_length);
  default: return hash;
  }
}

// Where a function's upvalues come from is part of the code around it, not of its own.
uint64_t prototype_hash(const prototype *self) {
  uint64_t hash = scramble_bytes(self->parameters * 2 + self->is_variadic, self->instructions,
                                 self->instruction_count * sizeof *self->instructions);
  for (int i = 0; i < self->constant_count; i++) hash = hash_constant(hash, &self->constants[i]);
  for (int i = 0; i < self->child_count; i++) {
    const prototype *child = self->children[i];
    hash = scramble_in(hash, prototype_hash(child));
    for (int j = 0; j < child->capture_count; j++) {
      hash = scramble_in(hash, child->captures[j].index * 2 + child->captures[j].is_local);
    }
  }
  return hash;
}

static void set_integer(lua_State *L, const char *name, lua_Integer value) {
  lua_pushinteger(L, value);
  lua_setfield(L, -2, name);
}

static void list_tree(lua_State *L, prototype *self) {
  lua_createtable(L, 0, 4);
  lua_pushlightuserdata(L, self);
  lua_setfield(L, -2, "address");
  set_integer(L, "hash", (lua_Integer)prototype_hash(self));
  set_integer(L, "first", self->first_line);
  set_integer(L, "last", self->last_line);
  lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
  for (int i = 0; i < self->child_count; i++) list_tree(L, self->children[i]);
}

// prototypes(function) lists its code and all the code nested in that, in the order of the text.
static int prototypes(lua_State *L) {
  lua_newtable(L);
  list_tree(L, prototype_of(L, 1));
  return 1;
}

// copy_lines(target, source) takes the addresses of two prototypes with one hash.
static int copy_lines(lua_State *L) {
  prototype *target = lua_touserdata(L, 1);
  const prototype *source = lua_touserdata(L, 2);
  if (target->line_step_count != source->line_step_count) return 0;
  void *context;
  lua_Alloc reallocate = lua_getallocf(L, &context);
  size_t size = source->anchor_count * sizeof(line_anchor);
  line_anchor *anchors =
      reallocate(context, target->anchors, target->anchor_count * sizeof(line_anchor), size);
  if (size && !anchors) fail(L, "the scene has used all its memory; --memory raises the limit");
  target->anchors = size ? memcpy(anchors, source->anchors, size) : NULL;
  target->anchor_count = source->anchor_count;
  target->first_line = source->first_line;
  target->last_line = source->last_line;
  for (int i = 0; i < source->line_step_count; i++) target->line_steps[i] = source->line_steps[i];
  return 0;
}

void prototype_open(lua_State *L) {
  static const luaL_Reg functions[] = {{"prototypes", prototypes}, {"copy_lines", copy_lines}, {0}};
  luaL_setfuncs(L, functions, 0);
}
