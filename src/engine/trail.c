#include "trail.h"

#include "state.h"

#include <string.h>

bool mp_reserve_trail(mp_world *world) {
  mp_trails *trails = &world->trails;
  uint32_t slots = world->tables[MP_BODY].slots.count + 1;
  if (!mp_array_reserve(world, trails->places, slots)) return false;
  while (trails->places.count < slots) trails->places.items[trails->places.count++] = 0;
  return mp_array_reserve(world, trails->list, trails->list.count + 1);
}

static uint32_t place_in_list(const mp_world *world, uint32_t row) {
  uint32_t slot = world->tables[MP_BODY].slot_of_row[row];
  return slot < world->trails.places.count ? world->trails.places.items[slot] : 0;
}

uint32_t mp_trail_ticks(const mp_world *world, uint32_t row) {
  uint32_t place = place_in_list(world, row);
  return place ? world->trails.list.items[place - 1].ticks : 0;
}

static void drop(mp_world *world, mp_kept_trail *trail) {
  mp_trails *trails = &world->trails;
  const mp_kept_trail *last = &trails->list.items[--trails->list.count];
  mp_free(world, trail->strokes.items);
  trails->places.items[mp_slot_of(last->body)] = trails->places.items[mp_slot_of(trail->body)];
  trails->places.items[mp_slot_of(trail->body)] = 0;
  *trail = *last;
}

void mp_set_trail(mp_world *world, uint32_t row, uint32_t ticks) {
  mp_trails *trails = &world->trails;
  uint32_t place = place_in_list(world, row);
  if (place) {
    mp_kept_trail *trail = &trails->list.items[place - 1];
    trail->ticks = ticks;
    if (!ticks) drop(world, trail);
  } else if (ticks) {
    mp_id body = mp_table_id(&world->tables[MP_BODY], row);
    trails->list.items[trails->list.count++] = (mp_kept_trail){body, ticks};
    trails->places.items[mp_slot_of(body)] = trails->list.count;
  }
}

// Where the body is, or where the next step will put it before it moves.
static mp_vector location_of(const mp_world *world, const mp_kept_trail *trail) {
  uint32_t row = mp_body_row(world, trail->body);
  bool confined =
      world->settings.edges == MP_BOUNCE && !(world->tables[MP_BODY].flags[row] & MP_FLAG_FIXED);
  mp_vector location = mp_location(world, row);
  return confined ? mp_move_in(world, location, world->bodies.radius[row])
                  : mp_wrap(world, location);
}

mp_status mp_begin_tick(mp_world *world) {
  for (uint32_t i = 0; i < world->trails.list.count; i++) {
    mp_kept_trail *trail = &world->trails.list.items[i];
    if (trail->strokes.count > trail->ticks + trail->ticks / 4) {
      memmove(trail->strokes.items, trail->strokes.items + trail->strokes.count - trail->ticks,
              trail->ticks * sizeof(mp_stroke));
      trail->strokes.count = trail->ticks;
    }
    mp_vector at = location_of(world, trail);
    if (!mp_array_push(world, trail->strokes, (mp_stroke){at, at})) return MP_NO_MEMORY;
  }
  return MP_OK;
}

void mp_trails_before_step(mp_world *world) {
  for (uint32_t i = 0; i < world->trails.list.count; i++) {
    const mp_kept_trail *trail = &world->trails.list.items[i];
    if (!trail->strokes.count) continue;
    mp_stroke *stroke = &trail->strokes.items[trail->strokes.count - 1];
    mp_vector at = location_of(world, trail);
    bool teleported = !mp_same(at, stroke->to);
    if (teleported) *stroke = (mp_stroke){at, at};
  }
}

void mp_trails_after_step(mp_world *world) {
  for (uint32_t i = 0; i < world->trails.list.count; i++) {
    const mp_kept_trail *trail = &world->trails.list.items[i];
    if (trail->strokes.count)
      trail->strokes.items[trail->strokes.count - 1].to = location_of(world, trail);
  }
}

size_t mp_trail_count(const mp_world *world) {
  return world->trails.list.count;
}

mp_trail mp_view_trail(const mp_world *world, size_t index) {
  const mp_kept_trail *trail = &world->trails.list.items[index];
  uint32_t kept = trail->strokes.count, count = kept < trail->ticks ? kept : trail->ticks;
  return (mp_trail){trail->body, trail->ticks, count,
                    count ? trail->strokes.items + kept - count : NULL};
}
