// The form of a packed file. Each module stands, unchanged, between two lines:
//
//   package.preload["parts.wheel"] = function(...) -- packed from parts/wheel.lua
//   end -- of packed module "parts.wheel"
//
// All else is the scene. The whole is valid Lua, for the sake of editors, but never runs as one.
#pragma once

#include "support.h"

#include <stdio.h>

typedef struct section {
  char *module, *file;
  const char *start, *end;     // with the two lines
  const char *body, *body_end; // between them
  int line;                    // the one that opens it
} section;

typedef LIST(section) section_list;

// Points into `text`. Returns NULL, or a new string that says what is wrong.
char *sections_find(const char *text, section_list *found);
void sections_free(section_list *self);
const section *section_named(const section_list *self, const char *module); // or NULL

// Returns NULL, or why the module cannot be written so. `body` has LF line breaks.
const char *section_write(FILE *stream, const char *module, const char *file, const char *body);
