#include "output.h"

#include "support.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

void output_discard(output *self) {
  if (self->stream) fclose(self->stream);
  if (self->draft) unlink(self->draft);
  free(self->name), free(self->path), free(self->draft);
  *self = (output){0};
}

bool output_fail(output *self, const char *reason) {
  complain("cannot write %s: %s", self->name, reason);
  output_discard(self);
  return false;
}

static char *name_beside(const output *self) {
  const char *slash = strrchr(self->path, '/');
  return format("%.*s.moonpool-XXXXXX", slash ? (int)(slash + 1 - self->path) : 0, self->path);
}

FILE *output_scratch(const output *self) {
  char *name = self->draft ? name_beside(self) : format(P_tmpdir "/moonpool-XXXXXX");
  int descriptor = mkostemp(name, O_CLOEXEC);
  if (descriptor >= 0) unlink(name);
  free(name);
  return descriptor < 0 ? NULL : fdopen(descriptor, "w+b");
}

static FILE *open_draft(output *self, mode_t mode) {
  char *draft = name_beside(self);
  int descriptor = mkostemp(draft, O_CLOEXEC);
  if (descriptor < 0) {
    free(draft);
    return NULL;
  }
  self->draft = draft;
  fchmod(descriptor, mode);
  return fdopen(descriptor, "wb");
}

bool output_open(output *self, const char *name) {
  struct stat old;
  bool exists = stat(name, &old) == 0;
  // Through a link, it is the file that is replaced and not the link.
  char *real = realpath(name, NULL);
  *self = (output){.name = format("%s", name), .path = real ? real : format("%s", name)};
  mode_t mask = umask(0);
  umask(mask);
  if (exists && !S_ISREG(old.st_mode)) {
    self->stream = fopen(name, "wbe");
  } else if (!exists || access(name, W_OK) == 0) {
    self->stream = open_draft(self, exists ? old.st_mode & 0777 : 0666 & ~mask);
  }
  return self->stream || output_fail(self, strerror(errno));
}

bool output_commit(output *self) {
  bool written = !fflush(self->stream) && !ferror(self->stream);
  if (written && self->draft)
    written = !fsync(fileno(self->stream)) && !rename(self->draft, self->path);
  if (!written) return output_fail(self, strerror(errno));
  free(self->draft);
  self->draft = NULL;
  output_discard(self);
  return true;
}
