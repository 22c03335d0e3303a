// The colours that CSS names.
#pragma once

#include <stdint.h>

typedef struct named_color {
  const char *name;
  uint32_t rgb; // 0xRRGGBB
} named_color;

enum { NAMED_COLOR_COUNT = 148 };
extern const named_color named_colors[NAMED_COLOR_COUNT];
