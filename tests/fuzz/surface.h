// The one renderer of a fuzzer that draws.
#pragma once

#include "fuzz.h"
#include "offscreen.h"

static offscreen *context;
static renderer *opened;

static inline void close_renderer(void) {
  renderer_destroy(opened);
  offscreen_destroy(context);
}

static inline renderer *the_renderer(void) {
  const char *error;
  if (opened) return opened;
  context = offscreen_create(&error);
  opened = context ? renderer_create(offscreen_load, &error) : NULL;
  REQUIRE(opened && !atexit(close_renderer));
  return opened;
}
