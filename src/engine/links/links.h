// Springs and rods, as the rest of the engine sees them.
#pragma once

#include "../array.h"

#include <moonpool/members.h>

typedef struct mp_link_row {
  mp_link link;
  uint32_t next[2], previous[2]; // among the ties of the body at each end: see link.c
} mp_link_row;

typedef struct mp_links {
  mp_link_row *springs, *rods;
  bool current;
} mp_links;

void mp_remove_links_of(mp_world *world, uint32_t body_row);
