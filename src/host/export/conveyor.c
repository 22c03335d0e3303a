#include "conveyor.h"

#include "support.h"

#include <stdlib.h>

static void work(void *context) {
  conveyor *self = context;
  for (size_t taken = 0;; taken++) {
    uv_sem_wait(&self->filled);
    const parcel *next = &self->parcels[taken % CONVEYOR_LENGTH];
    if (!next->time) return;
    if (!self->error) self->error = self->format->add(self->state, next->pixels, next->time);
    uv_sem_post(&self->emptied);
  }
}

static void release(conveyor *self) {
  uv_sem_destroy(&self->filled);
  uv_sem_destroy(&self->emptied);
  for (int i = 0; i < CONVEYOR_LENGTH; i++) free(self->parcels[i].pixels);
  free(self);
}

conveyor *conveyor_create(const encoder *format, void *state, size_t pixel_count) {
  conveyor *self = allocate_zeroed(sizeof *self);
  self->format = format, self->state = state;
  for (int i = 0; i < CONVEYOR_LENGTH; i++) {
    self->parcels[i].pixels = allocate_zeroed(pixel_count * sizeof(uint32_t));
  }
  uv_sem_init(&self->filled, 0);
  uv_sem_init(&self->emptied, CONVEYOR_LENGTH - 1);
  if (uv_thread_create(&self->thread, work, self) == 0) return self;
  release(self);
  return NULL;
}

parcel *conveyor_parcel(conveyor *self) {
  return &self->parcels[self->sent % CONVEYOR_LENGTH];
}

void conveyor_send(conveyor *self) {
  self->sent++;
  uv_sem_post(&self->filled);
  uv_sem_wait(&self->emptied);
}

const char *conveyor_destroy(conveyor *self) {
  conveyor_parcel(self)->time = 0;
  uv_sem_post(&self->filled);
  uv_thread_join(&self->thread);
  const char *error = self->error;
  release(self);
  return error;
}
