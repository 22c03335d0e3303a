// Looking into a scene: what the host asks for, and the answer that comes with each picture. It is
// no part of the log, since it never changes a run.
#pragma once

#include "draw_list.h"
#include "profile.h"

enum {
  INSPECTION_LIST_LIMIT = 2 << 20, // bytes
  INSPECTION_TEXT_LIMIT = 4 << 10,
  ARROW_LENGTH = 40, // logical pixels, of an arrow that stands for the answer's `speed` or `force`
};

#define VELOCITY_COLOR 0xff8ad85aU
#define FORCE_COLOR 0xffc878ffU

// All zeros asks for nothing.
typedef struct inspection_request {
  bool arrows, timing, hovering;
  float x, y; // the hovered point, in the scene's logical pixels
  float zoom; // of the host's view, so that marks keep their size on the screen; 0 counts as 1
} inspection_request;

typedef struct inspection {
  tick_times times;
  law_notes laws;      // of that tick, if timing was asked for
  double speed, force; // the arrows' scale in the first world drawn; 0 if there is none
  // Empty, or the hovered body's class name and then a line "name\tvalue" for each field.
  char text[INSPECTION_TEXT_LIMIT];
  // A draw list of the arrows and the highlight, to be painted over the scene's picture.
  uint32_t length;
  _Alignas(8) unsigned char list[INSPECTION_LIST_LIMIT];
} inspection;

// Copies an answer that another process wrote. The text gets its end, but may hold any bytes.
void inspection_read(inspection *into, const inspection *untrusted);
