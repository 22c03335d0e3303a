// A file that takes the place of any old one only once it is whole.
#pragma once

#include <stdbool.h>
#include <stdio.h>

typedef struct output {
  FILE *stream; // NULL if it is not open
  char *name;   // as the user gave it
  char *path;
  char *draft; // NULL for a device or pipe, which is written directly
} output;

// Each returns false after saying why.
bool output_open(output *self, const char *name);
bool output_commit(output *self);
bool output_fail(output *self, const char *reason);

// A file with no name, for reading and writing, on the same disk if it has one. NULL sets errno.
FILE *output_scratch(const output *self);

void output_discard(output *self);
