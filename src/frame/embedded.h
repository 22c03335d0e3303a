// Files that the build puts into the binary.
#pragma once

#include <stddef.h>

typedef struct embedded_file {
  const char *name; // without its ending
  const char *text; // followed by a zero byte
  size_t length;
} embedded_file;

// Each list is sorted by name, and ends with a NULL name.
extern const embedded_file embedded_lib[], embedded_scenes[];
extern const embedded_file embedded_pictures[]; // a PNG for each scene
// What `moonpool new` writes.
extern const embedded_file embedded_starter[], embedded_settings[], embedded_types[];

const embedded_file *embedded_find(const embedded_file *files, const char *name);
