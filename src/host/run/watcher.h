// Notices saves by looking at the files' stamps. Unlike notifications, that sees through renames,
// links and mounted folders alike, and a scene has few files.
#pragma once

#include "version.h"

typedef struct watcher {
  uint64_t changes;
  double changed_at, looked_at;
} watcher;

// True once `files` differ from the disk, and the disk has stayed the same for a moment.
bool watcher_saw_save(watcher *self, const version *files, double now);
