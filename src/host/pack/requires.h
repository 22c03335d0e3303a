// Finds where a Lua text uses `require`.
#pragma once

#include "support.h"

typedef struct require_use {
  char *module; // NULL if only running the code would tell
  int line;
  bool optional; // as in pcall(require, "name")
} require_use;

typedef LIST(require_use) require_list;

require_list requires_find(const char *text);
void requires_free(require_list *self);
