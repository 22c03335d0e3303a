#include "watcher.h"

// In seconds. Editors empty or remove a file for a moment while saving it.
#define INTERVAL 0.012
#define UNFINISHED_WAIT 1.0

bool watcher_saw_save(watcher *self, const version *files, double now) {
  if (now - self->looked_at < INTERVAL) return false;
  self->looked_at = now;
  bool unfinished;
  uint64_t changes = version_changes(files, &unfinished);
  if (changes != self->changes) {
    self->changes = changes;
    self->changed_at = now;
    return false;
  }
  return changes && (!unfinished || now - self->changed_at > UNFINISHED_WAIT);
}
