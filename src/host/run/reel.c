#include "reel.h"

#include "support.h"

#include <stdlib.h>
#include <string.h>

static void discard(reel *self, still *old) {
  self->bytes -= old->frame.list.length;
  free((void *)old->frame.list.bytes);
  *old = (still){0};
}

void reel_take(reel *self, int64_t tick, const draw_frame *frame) {
  still *slot = &self->stills[tick % REEL_TICKS];
  if (slot->tick >= tick) return;
  discard(self, slot);
  size_t length = frame->list.length;
  int64_t stride = (int64_t)(length * REEL_TICKS / REEL_BUDGET) + 1;
  if (tick % stride || self->bytes + length > REEL_BUDGET) return;
  *slot = (still){tick, *frame};
  slot->frame.seconds = 0;
  slot->frame.list.bytes = memcpy(allocate_zeroed(length + 1), frame->list.bytes, length);
  self->bytes += length;
}

void reel_forget_after(reel *self, int64_t tick) {
  for (size_t i = 0; i < REEL_TICKS; i++) {
    if (self->stills[i].tick > tick) discard(self, &self->stills[i]);
  }
}

static const still *still_of(const reel *self, int64_t tick) {
  const still *slot = tick > 0 ? &self->stills[tick % REEL_TICKS] : NULL;
  return slot && slot->tick == tick ? slot : NULL;
}

const still *reel_nearest(const reel *self, int64_t tick, int64_t reach) {
  for (int64_t away = 0; away < reach; away++) {
    const still *found = still_of(self, tick - away);
    if (!found) found = still_of(self, tick + away);
    if (found) return found;
  }
  return NULL;
}
