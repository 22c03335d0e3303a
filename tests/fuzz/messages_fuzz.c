// A scene process that says anything, and writes anything in the shared memory, as a player reads
// it. This file stands in for child.c.
#include "fuzz.h"
#include "player.h"

#include <math.h>
#include <sys/mman.h>

struct child {
  child_listener listener;
  shared_memory *shared;
};

child *child_spawn(const configuration *settings, child_listener listener, const char **error) {
  (void)settings, (void)error;
  child *self = allocate_zeroed(sizeof *self);
  *self = (child){listener, mmap(NULL, sizeof *self->shared, PROT_READ | PROT_WRITE,
                                 MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0)};
  REQUIRE(self->shared != MAP_FAILED);
  return self;
}

void child_close(child *self) {
  munmap(self->shared, sizeof *self->shared);
  free(self);
}

void child_send(child *self, message_kind kind, const void *first, size_t first_length,
                const void *second, size_t second_length) {
  (void)self, (void)kind, (void)first, (void)second;
  REQUIRE(first_length <= LARGEST_MESSAGE && second_length <= LARGEST_MESSAGE);
}

void child_signal(child *self, int signal) {
  (void)self, (void)signal;
}

shared_memory *child_shared(const child *self) {
  return self->shared;
}

static void on_frame(void *context, const draw_frame *frame) {
  (void)context;
  REQUIRE(frame->width >= SMALLEST_SIDE && frame->height <= LARGEST_SIDE);
  REQUIRE(frame->list.length <= DRAW_LIST_LIMIT && isfinite(frame->seconds));
}

static void on_plotted(void *context, plot_reader points) {
  (void)context;
  REQUIRE(points.length <= PLOT_BATCH + PLOT_TICK_LIMIT);
}

static const outcome SOUND = {.look = {60, 800, 600, 1}};

static void scribble(shared_memory *shared, input *rest) {
  frame_slot *slot = &shared->slots[take_byte(rest) & 1];
  void *places[] = {slot,
                    &slot->answer,
                    slot->answer.text,
                    &slot->answer.length,
                    &shared->params,
                    &shared->summary,
                    &shared->plots};
  slot->look = SOUND.look;
  void *place = places[take_byte(rest) % (sizeof places / sizeof *places)];
  take(rest, place, take_byte(rest));
}

// A message is its start, zeros and its end. An outcome starts from a sound one.
static void speak(child *process, message_kind kind, input *rest) {
  size_t zeros = take_byte(rest) & 1 ? sizeof(error_head) : 0;
  size_t start = take_byte(rest), end = take_byte(rest);
  bool is_outcome = kind == MESSAGE_DONE && !zeros;
  size_t length = is_outcome ? sizeof SOUND : start + zeros + end;
  char *bytes = allocate_zeroed(length + !length);
  if (is_outcome) memcpy(bytes, &SOUND, sizeof SOUND);
  take(rest, bytes, start);
  take(rest, bytes + length - end, end);
  process->listener.message(process->listener.context, kind, bytes, length);
  free(bytes);
}

static void check_params(const param_list *params) {
  for (const param *each = params->items; each < params->items + params->count; each++) {
    double snapped = param_snap(each, each->value);
    REQUIRE(snapped >= each->min && snapped <= each->max);
  }
}

static void act(player *scene, input *rest) {
  uint8_t choice = take_byte(rest);
  if (!scene->busy) {
    failure_free(scene->error);
    scene->error = NULL;
    (choice & 1 && scene->log->horizon >= choice / 2 ? player_show : player_seek)(scene,
                                                                                  choice / 2);
  } else if (choice == UINT8_MAX) {
    scene->process->listener.ended(scene, 0, take_byte(rest) % 32);
  } else if (choice % 8 > MESSAGE_DONE - MESSAGE_NEED) {
    scribble(scene->process->shared, rest);
  } else {
    speak(scene->process, MESSAGE_NEED + choice % 8, rest);
  }
  check_params(&scene->params);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
  input rest = {bytes, length};
  uint8_t form = take_byte(&rest);
  options chosen = {.headless = form & 1, .trusted = form & 2};
  player *scene = player_create(&chosen, (player_listener){NULL, on_frame, on_plotted});
  scene->muted = true;
  version *files = version_of_bundled(embedded_scenes);
  player_load(scene, run_log_create(1, files));
  version_release(files);
  while (rest.length) act(scene, &rest);
  player_destroy(scene);
  uv_run(uv_default_loop(), UV_RUN_DEFAULT);
  return 0;
}
