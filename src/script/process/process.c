#include "scene_process.h"

#include "checkpoints.h"
#include "confinement.h"
#include "connection.h"
#include "inspector.h"
#include "interrupt.h"
#include "pool.h"
#include "runtime.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>
#include <uv.h>

typedef struct process {
  configuration options;
  arena *memory;
  shared_memory *shared;
  runtime *scene; // in the arena, and always at the same address
  checkpoints history;
} process;

static void beat(process *self) {
  uint64_t pulse = atomic_load_explicit(&self->shared->pulse, memory_order_relaxed);
  atomic_store_explicit(&self->shared->pulse, pulse + 1, memory_order_relaxed);
}

static uint64_t start_timing(const process *self) {
  return self->options.checkpoints ? uv_hrtime() : 0;
}

static void offer_checkpoint(process *self, uint64_t started) {
  if (!self->options.checkpoints) return;
  checkpoints_consider(&self->history, self->memory, self->scene->state.tick,
                       uv_hrtime() - started);
}

static bool start(process *self, const received_message *received) {
  const start_command *command = (const start_command *)received->bytes;
  size_t count = (received->length - sizeof *command) / sizeof(input_event);
  uint64_t started = start_timing(self);
  if (self->scene) runtime_close(self->scene);
  checkpoints_forget_after(&self->history, command->last_valid);
  self->history.work = 0;
  arena_reset(self->memory);
  self->scene = runtime_create(self->memory, &self->options, self->shared);
  if (!runtime_start(self->scene, command, (const input_event *)(command + 1), count)) return false;
  if (self->options.checkpoints) runtime_take_fingerprint(self->scene);
  offer_checkpoint(self, started);
  return true;
}

static frame_slot *slot_for(const process *self, int64_t tick) {
  return &self->shared->slots[tick & 1];
}

static bool run(process *self, const received_message *received) {
  const run_command *command = (const run_command *)received->bytes;
  const input_event *events = (const input_event *)(command + 1);
  const input_event *end = (const input_event *)(received->bytes + received->length);
  outcome *state = &self->scene->state;
  self->scene->quiet = command->quiet;
  if (!command->quiet) checkpoints_forget_after(&self->history, state->tick);
  float fade = state->look.fade;
  while (state->tick < command->last_tick) {
    uint64_t started = start_timing(self);
    size_t count = 0;
    while (events + count < end && events[count].tick == state->tick + 1) count++;
    frame_slot *slot = command->pictures ? slot_for(self, state->tick + 1) : NULL;
    if (!runtime_tick(self->scene, events, count, slot)) return false;
    events += count;
    beat(self);
    offer_checkpoint(self, started);
    if (state->flags || self->shared->yield || (slot && state->look.fade < 1)) break;
    if (state->look.fade != fade || self->shared->plots.length >= PLOT_BATCH) break;
  }
  return true;
}

static bool restore(process *self, const restore_command *command) {
  checkpoints_forget_after(&self->history, command->last_valid);
  const checkpoint *nearest = checkpoints_find(&self->history, command->tick);
  if (command->may_stay && (!nearest || nearest->tick <= self->scene->state.tick)) return true;
  inspector_reset();
  if (nearest) checkpoints_restore(&self->history, self->memory, nearest);
  return nearest;
}

static bool obey(process *self, const received_message *received) {
  if (received->kind == MESSAGE_START) return start(self, received);
  if (!self->scene) return false;
  switch (received->kind) {
  case MESSAGE_RUN: return run(self, received);
  case MESSAGE_PAINT: return runtime_paint(self->scene, slot_for(self, self->scene->state.tick));
  case MESSAGE_INSPECT:
    runtime_inspect(self->scene, slot_for(self, self->scene->state.tick));
    return true;
  case MESSAGE_SWAP: return runtime_swap(self->scene);
  case MESSAGE_RESTORE: return restore(self, (const restore_command *)received->bytes);
  default: return false;
  }
}

static bool refuse(const char *problem, int error, const char *remedy) {
  static report failure;
  char message[256];
  snprintf(message, sizeof message, "%s (%s); %s", problem, strerror(error), remedy);
  report_describe(&failure, NULL, CAUSE_SCENE, message);
  report_send(&failure, MESSAGE_ERROR);
  return false;
}

static bool set_up(process *self, received_message *received) {
  // If the host is gone already, asking it for the scene's file ends this process.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  // Ctrl+C reaches the whole process group; the host decides how the run ends.
  signal(SIGINT, SIG_IGN);
  interrupt_install();
  connection_receive(received);
  if (received->kind != MESSAGE_CONFIGURE) return false;
  memcpy(&self->options, received->bytes, sizeof self->options);
  self->shared =
      mmap(NULL, sizeof(shared_memory), PROT_READ | PROT_WRITE, MAP_SHARED, SHARED_DESCRIPTOR, 0);
  close(SHARED_DESCRIPTOR);
  self->memory = arena_create(self->options.memory);
  if (self->shared == MAP_FAILED || !self->memory) {
    return refuse("the system would not set aside the scene's memory", errno,
                  "try a smaller --memory");
  }
  pool_start(self->options.threads);
  int error = self->options.trusted ? 0 : confinement_begin();
  return !error || refuse("the system would not confine the scene with seccomp", error,
                          "--trust runs it with no sandbox");
}

int scene_process_main(void) {
  static process self;
  static received_message received;
  if (!set_up(&self, &received)) return 1;
  for (;;) {
    connection_receive(&received);
    interrupt_forget();
    bool succeeded = obey(&self, &received);
    outcome result = self.scene ? self.scene->state : (outcome){0};
    if (!succeeded) result.flags = OUTCOME_FAILED;
    if (self.scene && self.options.trusted) runtime_flush();
    if (self.scene) param_list_read(&self.shared->params, &self.scene->params.asked);
    beat(&self);
    connection_send(MESSAGE_DONE, &result, sizeof result, NULL, 0);
  }
}
