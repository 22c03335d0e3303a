// A world's life and its settings.
#include "state.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static const char *const edge_names[] = {
    [MP_OPEN] = "open", [MP_WRAP] = "wrap", [MP_BOUNCE] = "bounce", NULL};

#define FIELD(field, ...)                                                                          \
  { .name = #field, .offset = offsetof(mp_settings, field), __VA_ARGS__ }
static const mp_field fields[] = {
    FIELD(gravity, .type = MP_VECTOR),
    FIELD(bounds, .type = MP_BOX, .initial.box = {{0, 0}, {1, 1}}),
    FIELD(edges, .type = MP_CHOICE, .choices = edge_names),
    FIELD(max_speed, .range = MP_POSITIVE, .optional = true, .initial.number = MP_NONE),
    FIELD(attraction, .range = MP_ANY),
    FIELD(softening, .range = MP_NOT_NEGATIVE),
    {0},
};

static bool same_edges(const mp_settings *a, const mp_settings *b) {
  return a->edges == b->edges && mp_same(a->bounds.low, b->bounds.low) &&
         mp_same(a->bounds.high, b->bounds.high);
}

mp_status mp_check_fit(mp_world *world, const mp_settings *settings, double radius) {
  mp_vector size = mp_minus(settings->bounds.high, settings->bounds.low);
  if (settings->edges != MP_BOUNCE || 2 * radius <= mp_min(size.x, size.y)) return MP_OK;
  return mp_fail(world, MP_INVALID,
                 "a body of radius %g is too large for bounds of %g by %g whose edges bounce",
                 radius, size.x, size.y);
}

static mp_status settle(mp_world *world, mp_definition *definition, const mp_field *changed) {
  (void)changed;
  mp_box box = definition->settings.bounds;
  definition->settings.bounds =
      (mp_box){{mp_min(box.low.x, box.high.x), mp_min(box.low.y, box.high.y)},
               {mp_max(box.low.x, box.high.x), mp_max(box.low.y, box.high.y)}};
  if (same_edges(&definition->settings, &world->settings)) return MP_OK;
  const mp_table *table = &world->tables[MP_BODY];
  double largest = 0;
  for (uint32_t row = 0; row < table->count; row++) {
    if (!(table->flags[row] & MP_FLAG_FIXED)) largest = mp_max(largest, world->bodies.radius[row]);
  }
  return mp_check_fit(world, &definition->settings, largest);
}

static void load(const mp_world *world, uint32_t row, mp_definition *definition) {
  (void)row;
  definition->settings = world->settings;
}

static void store(mp_world *world, uint32_t row, const mp_definition *definition, bool is_new) {
  (void)row, (void)is_new;
  if (!same_edges(&definition->settings, &world->settings)) mp_stir_edges(world);
  if (!mp_same(definition->settings.gravity, world->settings.gravity)) mp_wake_all(world);
  world->settings = definition->settings;
}

const mp_kind_rules mp_settings_rules = {
    .name = "world", .fields = fields, .settle = settle, .load = load, .store = store};

mp_settings mp_get_settings(const mp_world *world) {
  return world->settings;
}

mp_status mp_set_settings(mp_world *world, const mp_settings *settings) {
  mp_definition definition = {.settings = *settings};
  mp_status status = mp_check_definition(world, MP_WORLD, &definition);
  if (!status) store(world, 0, &definition, false);
  return status;
}

static void *standard_reallocate(void *context, void *block, size_t size) {
  (void)context;
  if (size) return realloc(block, size);
  free(block);
  return NULL;
}

static const mp_kernels *choose_kernels(mp_instructions widest) {
#ifdef __x86_64__
  if (widest == MP_WIDEST) widest = MP_AVX512;
  bool has_avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq");
  if (widest >= MP_AVX512 && has_avx512) return &mp_kernels_avx512;
  if (widest >= MP_AVX2 && __builtin_cpu_supports("avx2")) return &mp_kernels_avx2;
#endif
  (void)widest;
  return &mp_kernels_baseline;
}

static void create_tables(mp_world *world) {
  for (mp_kind kind = 0; kind < MP_WORLD; kind++) mp_table_init(&world->tables[kind], kind);
  mp_table *bodies = &world->tables[MP_BODY];
  for (int i = 0; i < MP_BODY_NUMBERS; i++) mp_table_add_column(bodies, world->bodies.numbers[i]);
  mp_table_add_column(bodies, world->bodies.first_stay);
  mp_table_add_column(bodies, world->bodies.disc);
  mp_table_add_column(bodies, world->bodies.first_tie);
  mp_table_add_column(bodies, world->bodies.knot);
  mp_table_add_column(&world->tables[MP_SPRING], world->links.springs);
  mp_table_add_column(&world->tables[MP_ROD], world->links.rods);
  mp_table_add_column(&world->tables[MP_ZONE], world->zones);
  mp_table_add_column(&world->tables[MP_WALL], world->walls);
}

mp_world *mp_world_create(const mp_platform *platform) {
  mp_platform chosen = platform ? *platform : (mp_platform){0};
  if (!chosen.reallocate) chosen.reallocate = standard_reallocate;
  mp_world *world = chosen.reallocate(chosen.context, NULL, sizeof *world);
  if (!world) return NULL;
  *world = (mp_world){.platform = chosen, .kernels = choose_kernels(chosen.instructions)};
  mp_definition definition;
  mp_defaults(world, MP_WORLD, &definition);
  world->settings = definition.settings;
  create_tables(world);
  return world;
}

void mp_world_destroy(mp_world *world) {
  if (!world) return;
  for (uint32_t row = 0; row < world->tables[MP_WALL].count; row++)
    mp_free(world, world->walls[row].corners.items);
  for (uint32_t i = 0; i < world->trails.list.count; i++)
    mp_free(world, world->trails.list.items[i].strokes.items);
  mp_free_arrays(world);
  mp_free(world, world);
}

mp_status mp_fail(mp_world *world, mp_status status, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(world->error, sizeof world->error, format, arguments);
  va_end(arguments);
  return status;
}

const char *mp_error(const mp_world *world) {
  return world->error;
}

const char *mp_instructions_name(const mp_world *world) {
  return world->kernels->name;
}

double mp_time(const mp_world *world) {
  return world->time;
}

uint64_t mp_hit_count(const mp_world *world) {
  return world->hit_count;
}

void mp_parallel(const mp_world *world, mp_task *task, void *job, uint32_t count) {
  // Waking a thread costs about as much as a few tasks.
  if (world->platform.parallel_for && count >= 4) {
    world->platform.parallel_for(world->platform.context, task, job, count);
    return;
  }
  for (uint32_t index = 0; index < count; index++) task(job, index);
}

static double wrap_between(double value, double low, double high) {
  if (value >= low && value < high) return value;
  double width = high - low;
  double past = value < low ? value - low : value - high;
  if (fabs(past) >= width) past = fmod(past, width);
  // Rounding can carry the result onto the upper edge, which is outside.
  double wrapped = past < 0 ? high + past : low + past;
  return wrapped < high ? mp_max(wrapped, low) : nextafter(high, low);
}

mp_vector mp_wrap(const mp_world *world, mp_vector location) {
  if (world->settings.edges != MP_WRAP) return location;
  mp_box box = world->settings.bounds;
  return (mp_vector){wrap_between(location.x, box.low.x, box.high.x),
                     wrap_between(location.y, box.low.y, box.high.y)};
}

mp_vector mp_offset(const mp_world *world, mp_vector from, mp_vector to) {
  return mp_shortest(mp_minus(to, from), mp_period(world));
}
