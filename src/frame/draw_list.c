#include "draw_list.h"

#include <string.h>

// The bytes that `count` items take, padded so that the next command is aligned.
static size_t items_size(uint32_t kind, uint32_t count) {
  switch (kind) {
  case DRAW_DISCS:
  case DRAW_RINGS: return count * sizeof(draw_disc);
  case DRAW_LINES: return count * sizeof(draw_line);
  case DRAW_POLYGON:
  case DRAW_PATH:
  case DRAW_LOOP: return count * sizeof(draw_point);
  default: return ((size_t)count + 3) & ~(size_t)3;
  }
}

static bool joins(const draw_command *last, const draw_command *command) {
  return last && command->kind <= DRAW_LINES && last->kind == command->kind &&
         last->size == command->size;
}

void *draw_list_add(draw_writer *writer, draw_command command) {
  bool joined = joins(writer->last, &command);
  size_t start = writer->length + (joined ? 0 : sizeof command);
  size_t end = start + items_size(command.kind, command.count);
  if (end > writer->capacity) return NULL;
  if (joined) {
    writer->last->count += command.count;
  } else {
    writer->last = (draw_command *)(writer->bytes + writer->length);
    *writer->last = command;
  }
  writer->length = end;
  return writer->bytes + start;
}

void draw_list_shorten(draw_writer *writer, uint32_t count) {
  writer->last->count -= count;
  writer->length -= items_size(writer->last->kind, count);
}

const void *draw_list_next(draw_reader *reader, draw_command *command) {
  if (reader->length < sizeof *command) return NULL;
  memcpy(command, reader->bytes, sizeof *command);
  size_t size = sizeof *command + items_size(command->kind, command->count);
  if (command->kind >= DRAW_KIND_COUNT || size > reader->length) return NULL;
  const void *items = reader->bytes + sizeof *command;
  reader->bytes += size;
  reader->length -= size;
  return items;
}
