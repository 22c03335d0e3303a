// One version of a scene's files. Each file is read when the scene first asks for it and kept from
// then on, so that a replay sees what the run saw.
#pragma once

#include "embedded.h"
#include "support.h"

#include <stdint.h>

typedef struct source {
  unsigned sharers; // other versions that hold it too
  char *module;     // as given to require; empty for the scene's own file
  char *chunk;      // its name in Lua, which does not depend on where the scene lies
  char *path;       // its name for the user
  char *text;       // without a byte-order mark or #! line; NULL if there is a problem
  size_t length;
  char *problem;
  uint64_t stamp; // of the file when it was read
} source;

typedef struct version {
  unsigned references;
  char *path;
  const embedded_file *bundled;
  LIST(source *) sources;
} version;

// `scene` is a file or a bundled scene's name. Returns NULL after saying why there is no such file.
version *version_open(const char *scene);

// These always succeed. What is wrong with a file is an error when it runs.
version *version_of_file(const char *path);
version *version_of_bundled(const embedded_file *scene);

// The same scene's files as they will be when next asked for.
version *version_next(const version *self);
version *version_keep(version *self);
void version_release(version *self);

// Makes the files that both have read and that are alike take memory once.
void version_share(version *self, const version *other);

const source *version_source(version *self, const char *module);
const source *version_chunk(const version *self, const char *chunk); // NULL if it is not one

// Writes "path:line: ", `kind` and the message to standard error.
void source_tell(const source *file, int line, const char *kind, const char *message);

// The scene's file, without its folder.
const char *version_name(const version *self);

// The real folder of the scene's file, as a new string.
char *version_folder(const version *self);

// 0 while every file is as it was read, and otherwise a number that changes whenever one does.
// `*unfinished` tells whether a changed file is missing or empty, as it is in the middle of a save.
uint64_t version_changes(const version *self, bool *unfinished);

// The bundled scene's name that `word` most likely misspells, or NULL.
const char *bundled_nearest(const char *word);

// A scene's first line, without the comment mark.
const char *bundled_summary(const embedded_file *scene, int *length);
