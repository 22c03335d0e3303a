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
  free((char *)self->where.name), free(self->path), free(self->draft);
  *self = (output){0};
}

bool output_fail(output *self, const char *reason) {
  complain("cannot write %s: %s", self->where.name, reason);
  char *news = format("Not saved: %s", reason);
  if (self->where.tell) self->where.tell(self->where.context, news);
  free(news);
  output_discard(self);
  return false;
}

static char *name_beside(const output *self) {
  const char *slash = strrchr(self->path, '/');
  return format("%.*s.moonpool-XXXXXX", slash ? (int)(slash + 1 - self->path) : 0, self->path);
}

FILE *output_scratch(const output *self) {
  char *name = self && self->draft ? name_beside(self) : format(P_tmpdir "/moonpool-XXXXXX");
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

bool output_open(output *self, destination where) {
  const char *name = where.name = format("%s", where.name);
  struct stat old;
  bool exists = !where.numbered && stat(name, &old) == 0;
  // Through a link, it is the file that is replaced and not the link.
  char *real = exists ? realpath(name, NULL) : NULL;
  *self = (output){.where = where, .path = real ? real : format("%s", name)};
  mode_t mask = umask(0);
  umask(mask);
  if (exists && !S_ISREG(old.st_mode)) {
    self->stream = fopen(name, "wbe");
  } else if (!exists || access(name, W_OK) == 0) {
    self->stream = open_draft(self, exists ? old.st_mode & 0777 : 0666 & ~mask);
  }
  return self->stream || output_fail(self, strerror(errno));
}

// Making the empty file claims its name, even against another process.
static bool claim_number(output *self) {
  const char *name = self->where.name, *ending = strrchr(name, '.');
  for (unsigned number = 1;; number++) {
    free(self->path);
    self->path = format("%.*s-%u%s", (int)(ending - name), name, number, ending);
    int descriptor = open(self->path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (descriptor >= 0) return !close(descriptor);
    if (errno != EEXIST) return false;
  }
}

static bool put_in_place(output *self) {
  if (fsync(fileno(self->stream)) || (self->where.numbered && !claim_number(self))) return false;
  if (!rename(self->draft, self->path)) return true;
  int error = errno;
  if (self->where.numbered) unlink(self->path);
  errno = error;
  return false;
}

static void announce(const output *self) {
  char *real = realpath(self->path, NULL);
  const char *path = real ? real : self->path, *slash = strrchr(path, '/');
  complain("saved %s", path);
  // The name comes first, since a notice is cut short at its end.
  char *news = slash ? format("Saved %s in %.*s", slash + 1, (int)(slash + 1 - path), path)
                     : format("Saved %s", path);
  self->where.tell(self->where.context, news);
  free(real), free(news);
}

bool output_commit(output *self) {
  bool written = !fflush(self->stream) && !ferror(self->stream);
  if (!written || (self->draft && !put_in_place(self))) return output_fail(self, strerror(errno));
  if (self->where.tell) announce(self);
  free(self->draft);
  self->draft = NULL;
  output_discard(self);
  return true;
}
