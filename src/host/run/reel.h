// Pictures of the last minute, to show at once while the scene is still on its way to a tick. It
// has every tick's if they fit its budget, and otherwise evenly spaced ones.
#pragma once

#include "draw_list.h"

enum { REEL_TICKS = 3600, REEL_BUDGET = 160 << 20 };

typedef struct still {
  int64_t tick; // 0 if there is none
  draw_frame frame;
} still;

typedef struct reel {
  still stills[REEL_TICKS]; // by the tick's remainder
  size_t bytes;
} reel;

void reel_take(reel *self, int64_t tick, const draw_frame *frame);
void reel_forget_after(reel *self, int64_t tick);

// The picture nearest to `tick`, if there is one less than `reach` ticks away.
const still *reel_nearest(const reel *self, int64_t tick, int64_t reach);
