// How Lua holds compiled code in memory.
#pragma once

#include "prototype.h"
#include "slots.h"

typedef struct capture {
  const string_object *name;
  uint8_t is_local, index, kind;
} capture;

typedef struct line_anchor {
  int instruction, line;
} line_anchor;

struct prototype {
  OBJECT_HEAD;
  uint8_t parameters, is_variadic, registers;
  int capture_count, constant_count, instruction_count, line_step_count, child_count, local_count,
      anchor_count;
  int first_line, last_line;
  const lua_slot *constants;
  const uint32_t *instructions;
  prototype **children;
  const capture *captures;
  int8_t *line_steps;
  line_anchor *anchors;
  const void *locals;
  const string_object *source;
};

typedef struct closure {
  OBJECT_HEAD;
  uint8_t upvalue_count;
  void *next_grey;
  prototype *code;
} closure;
