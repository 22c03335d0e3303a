#include "report.h"

#include "connection.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_MESSAGE = 4000, MOST_FRAMES = 12, DEEPEST_SEARCH = 400 };

// Every chunk that this process has loaded. It only grows, so checkpoints need not hold it.
static struct {
  char **names;
  size_t count;
} chunks;

void report_note_chunk(const char *name) {
  for (size_t i = 0; i < chunks.count; i++) {
    if (strcmp(chunks.names[i], name) == 0) return;
  }
  char **names = realloc(chunks.names, (chunks.count + 1) * sizeof *names);
  if (!names) return;
  chunks.names = names;
  names[chunks.count] = strdup(name);
  chunks.count += names[chunks.count] != NULL;
}

// If `message` starts with "<name>:<line>: ", returns what follows and gives the line.
static const char *after_position(const char *message, const char *name, int32_t *line) {
  size_t length = strlen(name);
  if (length >= LUA_IDSIZE && strncmp(message, "...", 3) == 0) {
    name += length - (LUA_IDSIZE - 4), length = LUA_IDSIZE - 4, message += 3;
  }
  if (strncmp(message, name, length) != 0 || message[length] != ':') return NULL;
  char *end;
  long number = strtol(message + length + 1, &end, 10);
  if (end == message + length + 1 || strncmp(end, ": ", 2) != 0) return NULL;
  *line = (int32_t)number;
  return end + 2;
}

// A message that was raised again, as by coroutine.wrap, has several positions: the last is the
// one.
static const char *take_position(error_head *head, const char *message) {
  int32_t line;
  const char *rest = after_position(message, "[moonpool]", &line);
  if (rest) return take_position(head, rest);
  for (size_t i = 0; i < chunks.count; i++) {
    rest = after_position(message, chunks.names[i], &head->line);
    if (!rest) continue;
    snprintf(head->chunk, sizeof head->chunk, "%s", chunks.names[i]);
    return take_position(head, rest);
  }
  return message;
}

__attribute__((format(printf, 2, 3))) static void append(report *self, const char *format, ...) {
  size_t room = sizeof self->text - self->length;
  va_list arguments;
  va_start(arguments, format);
  int length = vsnprintf(self->text + self->length, room, format, arguments);
  va_end(arguments);
  if (length > 0 && (size_t)length < room) self->length += (size_t)length;
}

static void append_frame(report *self, const lua_Debug *frame) {
  const char *chunk = frame->source + 1;
  if (*frame->what == 'm') {
    append(self, "%s:%d: in the file itself\n", chunk, frame->currentline);
  } else if (frame->name && *frame->name != '?') {
    append(self, "%s:%d: in '%.80s'\n", chunk, frame->currentline, frame->name);
  } else {
    append(self, "%s:%d: in the function at line %d\n", chunk, frame->currentline,
           frame->linedefined);
  }
}

void report_describe(report *self, lua_State *L, error_cause cause, const char *message) {
  self->head = (error_head){.cause = cause};
  self->length = 0;
  append(self, "%.*s%c", LONGEST_MESSAGE, take_position(&self->head, message), 0);
  lua_Debug frame;
  int shown = 0;
  for (int level = 0; L && level < DEEPEST_SEARCH && lua_getstack(L, level, &frame); level++) {
    lua_getinfo(L, "Sln", &frame);
    if (*frame.source != '@' || frame.currentline <= 0) continue;
    if (!self->head.line) {
      self->head.line = frame.currentline;
      snprintf(self->head.chunk, sizeof self->head.chunk, "%s", frame.source + 1);
    }
    if (shown++ == MOST_FRAMES) {
      append(self, "...\n");
      return;
    }
    append_frame(self, &frame);
  }
}

void report_send(const report *self, message_kind kind) {
  connection_send(kind, &self->head, sizeof self->head, self->text, self->length);
}
