// Inspection of a real scene, with this program as its host.
#include "pool.h"
#include "runtime.h"
#include "unit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

static const configuration options = {.memory = 256 << 20};
static shared_memory *shared;
static arena *memory;
static int host_end;

static runtime *start(const char *methods, inspection_request request) {
  char text[4096] = "a.lua";
  size_t length = 6 + snprintf(text + 6, sizeof text - 6,
                               "local App = class('App', Scene) %s return App", methods);
  message_head head = {MESSAGE_SOURCE, length};
  assert_int_equal(write(host_end, &head, sizeof head), sizeof head);
  assert_int_equal(write(host_end, text, length), length);
  arena_reset(memory);
  shared->request = request;
  runtime *scene = runtime_create(memory, &options, shared);
  assert_true(runtime_start(scene, &(start_command){.seed = 1}, NULL, 0));
  return scene;
}

static const inspection *run(runtime *scene, int ticks) {
  static const input_event none[1];
  while (ticks--) assert_true(runtime_tick(scene, none, 0, shared->slots));
  return &shared->slots->answer;
}

static const inspection *ask(runtime *scene, inspection_request request) {
  shared->request = request;
  runtime_inspect(scene, shared->slots);
  return &shared->slots->answer;
}

// Gives the number of arrows in a colour, and the first one's shaft.
static size_t arrows(const inspection *answer, uint32_t rgba, mp_vector *shaft) {
  draw_reader reader = {answer->list, answer->length};
  draw_command command;
  size_t count = 0;
  for (const draw_line *lines; (lines = draw_list_next(&reader, &command));) {
    for (uint32_t i = 0; command.kind == DRAW_LINES && i < command.count; i += 3) {
      if (lines[i].color != rgba || count++) continue;
      *shaft = (mp_vector){lines[i].to.x - lines[i].from.x, lines[i].to.y - lines[i].from.y};
    }
  }
  return count;
}

static void assert_holds(const char *text, const char *part) {
  if (!strstr(text, part)) fail_msg("no '%s' in '%s'", part, text);
}

static void arrows_fit_any_units(__attribute__((unused)) void **state) {
  for (int exponent = -20; exponent <= 20; exponent += 20) {
    char text[512];
    snprintf(text, sizeof text,
             "local unit = 1e%d window.view = { V(-unit, unit), V(unit, -unit) }"
             "function App:init() self.world = World({ gravity = V(0, -unit) })"
             "  Body(self.world, { velocity = V(unit, unit / 60), mass = 3 }) end",
             exponent);
    const inspection *answer = run(start(text, (inspection_request){.arrows = true}), 1);
    mp_vector shaft = {0};
    assert_int_equal(arrows(answer, VELOCITY_COLOR, &shaft), 1);
    assert_true(mp_length(mp_minus(shaft, (mp_vector){ARROW_LENGTH, 0})) < 1e-3);
    assert_int_equal(arrows(answer, FORCE_COLOR, &shaft), 1);
    assert_true(mp_length(mp_minus(shaft, (mp_vector){0, ARROW_LENGTH})) < 1e-3);
    assert_true(fabs(answer->force / pow(10, exponent) - 3) < 1e-9);
  }
}

static void a_slowing_body_has_a_shorter_arrow(__attribute__((unused)) void **state) {
  runtime *scene = start("function App:init() self.world = World({ gravity = V(-60, 0) })"
                         "  Body(self.world, { velocity = V(101, 0) }) end",
                         (inspection_request){.arrows = true});
  mp_vector shaft = {0};
  arrows(run(scene, 51), VELOCITY_COLOR, &shaft);
  assert_true(fabs(shaft.x - ARROW_LENGTH / 2.0) < 1e-3);
}

static void a_hovered_body_is_described(__attribute__((unused)) void **state) {
  runtime *scene = start(
      "function App:init() self.world = World({ gravity = V(0, 2) })"
      "  self.world:spawn(1, function() return { location = V(300, 300) } end)"
      "  local ball = class('Ball', Body)(self.world, { location = V(99, 99), mass = 4 })"
      "  ball.name, ball.aim, ball.hits, ball.list = 'a\\tb', V(1, 2), 3, {} self.ball = ball end "
      "function App:update() self.ball:apply_force(V(4, 0)) self.world:step(1) end",
      (inspection_request){.hovering = true, .x = 100, .y = 100});
  assert_string_equal(run(scene, 1)->text,
                      "Ball\nlocation\tV(100, 101)\nvelocity\tV(1, 2)\nmass\t4\nradius\t6\n"
                      "angle\t0\nspin\t0\nrestitution\t1\nfriction\t0\nsolid\ttrue\nfixed\tfalse\n"
                      "trail\t0\ntotal force\tV(4, 8)\naim\tV(1, 2)\nhits\t3\nname\t\"a b\"");
  const inspection *answer = ask(scene, (inspection_request){.hovering = true, .x = 300, .y = 300});
  assert_holds(answer->text, "Body\nlocation\tV(300, 301)");
  assert_true(answer->length > 0);
  answer = ask(scene, (inspection_request){.hovering = true, .x = 200, .y = 200});
  assert_string_equal(answer->text, "");
  assert_int_equal(answer->length, 0);
}

static void a_hovered_link_is_described(__attribute__((unused)) void **state) {
  runtime *scene = start(
      "function App:init() self.world = World()"
      "  local bob = Body(self.world, { location = V(300, 100), fixed = true })"
      "  Spring(self.world, { a = V(100, 100), b = bob, stiffness = 2, length = 50 }).n = 1 end",
      (inspection_request){.hovering = true, .x = 200, .y = 103});
  const inspection *answer = run(scene, 2);
  assert_string_equal(answer->text, "Spring\na\tV(100, 100)\nb\ta body\nlength\t50\nstiffness\t2\n"
                                    "damping\t0\ndistance\t200\nn\t1");
  assert_true(answer->length > 0);
  assert_holds(ask(scene, (inspection_request){.hovering = true, .x = 296, .y = 100})->text,
               "Body\n");
}

static void a_crowd_is_sampled(__attribute__((unused)) void **state) {
  runtime *scene = start("function App:init() self.world = World({ gravity = V(0, 9) })"
                         "  self.world:spawn(50000, function() return { solid = false } end) end",
                         (inspection_request){.arrows = true});
  mp_vector shaft;
  const inspection *answer = run(scene, 1);
  assert_in_range(arrows(answer, VELOCITY_COLOR, &shaft), 1024, 2048);
  assert_in_range(arrows(answer, FORCE_COLOR, &shaft), 1024, 2048);
}

static const char BUSY[] =
    "function App:update(dt)"
    "  if clock.tick % 50 == 1 then self.world = World({ edges = 'bounce' }) end"
    "  Body(self.world, { location = V.rand() * 99, velocity = V.rand() * 99 }).tag = {} "
    "  Body(self.world, { location = V(50, 50), solid = false }).tag = 'x' .. clock.tick"
    "  self.world:step(dt)"
    "  for body in self.world:bodies() do if random() < 0.1 then body:remove() end end "
    "end "
    "function App:draw() self.world:draw() "
    "  for _ = 1, 10 do local brief = World() Body(brief) brief:step(1) brief:draw() end "
    "end";

// The padding of a struct takes along what lay on the stack, which is no part of a run.
__attribute__((noinline, no_sanitize_address)) static void clear_stack(void) {
  unsigned char below[256 << 10];
  explicit_bzero(below, sizeof below);
}

static unsigned char *arena_after(inspection_request request, size_t *size) {
  clear_stack();
  runtime *scene = start(BUSY, request);
  bool described = false;
  for (int tick = 0; tick < 200; tick++) {
    clear_stack();
    described |= run(scene, 1)->text[0] != 0;
    if (request.hovering) ask(scene, request);
  }
  assert_int_equal(described, request.hovering);
  *size = arena_copy_size(memory);
  unsigned char *copy = calloc(1, *size);
  arena_save(memory, copy);
  return copy;
}

// Each run starts from the bytes that a first one left, since blocks are not cleared.
static void looking_leaves_the_arena_alone(__attribute__((unused)) void **state) {
  enum { OWN_STACK_BYTES = 256 };
  inspection_request requests[] = {{0}, {0}, {true, true, true, 50, 50}};
  size_t sizes[3];
  unsigned char *copies[3];
  for (int i = 0; i < 3; i++) copies[i] = arena_after(requests[i], &sizes[i]);
  assert_int_equal(sizes[1], sizes[2]);
  size_t first = 0, end = sizes[1];
  while (first < end && copies[1][first] == copies[2][first]) first++;
  while (first < end && copies[1][end - 1] == copies[2][end - 1]) end--;
  assert_in_range(end - first, 0, OWN_STACK_BYTES);
  for (int i = 0; i < 3; i++) free(copies[i]);
}

static void times_are_taken_only_on_request(__attribute__((unused)) void **state) {
  tick_times times = run(start(BUSY, (inspection_request){.timing = true}), 1)->times;
  assert_true(times.lua > 0 && times.engine > 0 && times.drawing > 0);
  const inspection *answer = run(start(BUSY, (inspection_request){0}), 1);
  assert_int_equal(answer->times.lua + answer->times.engine + answer->times.drawing, 0);
  assert_int_equal(answer->length, 0);
}

int main(void) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) || dup2(ends[0], CONNECTION_DESCRIPTOR) < 0)
    return 1;
  host_end = ends[1];
  shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  memory = arena_create(options.memory);
  pool_start(1);
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(arrows_fit_any_units),
      cmocka_unit_test(a_slowing_body_has_a_shorter_arrow),
      cmocka_unit_test(a_hovered_body_is_described),
      cmocka_unit_test(a_hovered_link_is_described),
      cmocka_unit_test(a_crowd_is_sampled),
      cmocka_unit_test(looking_leaves_the_arena_alone),
      cmocka_unit_test(times_are_taken_only_on_request),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
