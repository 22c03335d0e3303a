// A draw list: commands in painting order, each followed by its items, in one block of bytes.
// Lengths are logical pixels, y down. Colours are 0xAABBGGRR: sRGB, alpha not premultiplied.
// The writer may be another process, so a reader trusts nothing but what draw_list_next checked.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a colour's bytes are taken as RGBA");

#define DRAW_LIST_LIMIT ((size_t)256 << 20) // the bytes of one frame

typedef struct draw_point {
  float x, y;
} draw_point;

typedef struct draw_disc {
  draw_point centre;
  float radius;
  uint32_t color;
} draw_disc;

typedef struct draw_line {
  draw_point from, to;
  uint32_t color;
} draw_line;

typedef enum draw_kind {
  DRAW_DISCS,       // draw_disc items, filled
  DRAW_RINGS,       // draw_disc items, outlined `size` wide, centred on the radius
  DRAW_LINES,       // draw_line items, `size` wide, with round ends
  DRAW_POLYGON,     // draw_point items, filled with `color`; may be concave or cross itself
  DRAW_PATH,        // draw_point items, joined by a line `size` wide in `color`
  DRAW_LOOP,        // the same, closed
  DRAW_TEXT_LEFT,   // UTF-8 bytes, `size` high, in `color`; `location` is the top left,
  DRAW_TEXT_CENTER, // the top centre
  DRAW_TEXT_RIGHT,  // or the top right of the text
  DRAW_NOTE,        // UTF-8 bytes: the next line at the top left, above all else and never faded
  DRAW_KIND_COUNT
} draw_kind;

typedef struct draw_command {
  uint32_t kind;
  uint32_t count; // of items
  uint32_t color;
  float size;
  draw_point location;
} draw_command;

// Appends to memory that the caller owns, aligned to 4 bytes.
typedef struct draw_writer {
  unsigned char *bytes;
  size_t capacity, length;
  draw_command *last;
} draw_writer;

typedef struct draw_reader {
  const unsigned char *bytes;
  size_t length; // what is left to read
} draw_reader;

// One tick's picture.
typedef struct draw_frame {
  float width, height; // the logical size
  uint32_t background;
  float fade; // how much of the previous picture the background covers: 1 all, 0 none
  draw_reader list;
  double seconds; // that its tick lasts; 0 unless the tick has just run for the first time
} draw_frame;

// Returns room for the command's items, or NULL when the list is full. Discs, rings and lines
// join the previous command when that is of their kind and size.
void *draw_list_add(draw_writer *writer, draw_command command);

// Gives back the last `count` discs, rings or lines of the newest command.
void draw_list_shorten(draw_writer *writer, uint32_t count);

// Copies out the next command and returns its items, which lie wholly inside the list but may hold
// any bits. Returns NULL at the end of the list and at a malformed command.
const void *draw_list_next(draw_reader *reader, draw_command *command);
