// A file that takes the place of any old one only once it is whole.
#pragma once

#include <stdbool.h>
#include <stdio.h>

typedef struct destination {
  const char *name;
  bool numbered; // nothing is replaced: a.png becomes the first free one of a-1.png, a-2.png, ...
  void (*tell)(void *context, const char *news); // where it went, or why it failed; may be NULL
  void *context;
} destination;

typedef struct output {
  destination where; // with a copy of the name
  FILE *stream;      // NULL if it is not open
  char *path;
  char *draft; // NULL for a device or pipe, which is written directly
} output;

// Each returns false after saying why.
bool output_open(output *self, destination where);
bool output_commit(output *self);
bool output_fail(output *self, const char *reason);

// A file with no name, for reading and writing, on the disk of `self` if that is not NULL and has
// one. NULL sets errno.
FILE *output_scratch(const output *self);

void output_discard(output *self);
