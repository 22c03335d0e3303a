#include "failure.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_SOURCE_LINE = 300 };

static char *made_printable(char *text) {
  char *copy = printable(text, strlen(text));
  free(text);
  return copy;
}

// Lua takes a lone CR, a lone LF or a pair of them as one line break.
static char *line_of(const source *file, int32_t number) {
  const char *line = file && number > 0 ? file->text : NULL;
  for (; line && number > 1; number--) {
    line = strpbrk(line, "\r\n");
    if (line) line += (line[1] == '\r' || line[1] == '\n') && line[1] != line[0] ? 2 : 1;
  }
  if (!line) return NULL;
  line += strspn(line, " \t");
  size_t length = strcspn(line, "\r\n");
  return length ? printable(line, length < LONGEST_SOURCE_LINE ? length : LONGEST_SOURCE_LINE)
                : NULL;
}

static const source *source_at(const version *files, const char *line, const char **rest) {
  for (size_t i = 0; i < files->sources.count; i++) {
    const source *file = files->sources.items[i];
    *rest = line + (file->chunk ? strlen(file->chunk) : 0);
    if (file->chunk && strncmp(line, file->chunk, strlen(file->chunk)) == 0 && **rest == ':') {
      return file;
    }
  }
  *rest = line;
  return NULL;
}

static char *traceback_with_paths(const version *files, char *frames) {
  char *traceback;
  size_t length;
  FILE *stream = allocated(open_memstream(&traceback, &length));
  for (char *line; (line = strsep(&frames, "\n")) && *line;) {
    const char *rest;
    const source *file = source_at(files, line, &rest);
    fprintf(stream, "%s%s\n", file ? file->path : "", rest);
  }
  fclose(stream);
  return made_printable(allocated(traceback));
}

static char *explain(const error_head *head, const options *limits, const char *message) {
  switch (head->cause) {
  case CAUSE_STOPPED:
    return format("still running after the time limit of %g s; --timeout raises it",
                  limits->timeout);
  case CAUSE_MEMORY:
    return format("the scene has used its memory limit of %" PRId64 " MB; --memory raises it",
                  limits->megabytes);
  default: return printable(message, strlen(message));
  }
}

failure *failure_read(const version *files, const options *limits, const char *bytes,
                      size_t length) {
  error_head head;
  if (length <= sizeof head) return failure_create(files, "the scene sent a malformed error");
  memcpy(&head, bytes, sizeof head);
  head.chunk[sizeof head.chunk - 1] = 0;
  char *text = allocate_zeroed(length + 2);
  memcpy(text, bytes + sizeof head, length - sizeof head);
  const source *file = version_chunk(files, head.chunk);
  const char *path = file ? file->path : head.line > 0 ? head.chunk : files->path;
  failure *self = allocate_zeroed(sizeof *self);
  *self = (failure){.place = made_printable(head.line > 0 ? format("%s:%d", path, head.line)
                                                          : format("%s", path)),
                    .message = explain(&head, limits, text),
                    .source_line = line_of(file, head.line),
                    .traceback = traceback_with_paths(files, text + strlen(text) + 1),
                    .stopped = head.cause == CAUSE_STOPPED};
  free(text);
  return self;
}

failure *failure_create(const version *files, const char *message) {
  failure *self = allocate_zeroed(sizeof *self);
  *self = (failure){.place = printable(files->path, strlen(files->path)),
                    .message = format("%s", message),
                    .traceback = format("%s", "")};
  return self;
}

void failure_reword(failure *self, const char *message) {
  free(self->message);
  self->message = format("%s", message);
}

void failure_print(const failure *self) {
  fflush(stdout);
  fprintf(stderr, "%s: %s\n", self->place, self->message);
  if (self->source_line) fprintf(stderr, "    %s\n", self->source_line);
  for (const char *line = self->traceback; *line; line += strcspn(line, "\n") + 1) {
    fprintf(stderr, "  %.*s\n", (int)strcspn(line, "\n"), line);
  }
}

void failure_free(failure *self) {
  if (!self) return;
  free(self->place), free(self->message), free(self->source_line), free(self->traceback);
  free(self);
}
