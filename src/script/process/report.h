// Describes an error, or the place where a scene is busy, in the author's own lines.
#pragma once

#include "protocol.h"

#include <lua.h>

typedef struct report {
  error_head head;
  size_t length;
  char text[8192];
} report;

// Reads the stack without touching Lua's memory, so it serves when that is used up too. A position
// at the start of `message` is taken out of it.
void report_describe(report *self, lua_State *L, error_cause cause, const char *message);
void report_send(const report *self, message_kind kind);

// Lua shortens long chunk names in its messages; this lets a report give them whole.
void report_note_chunk(const char *name);
