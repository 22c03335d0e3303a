// Carries pictures to an encoder on another thread, in a fixed number of buffers.
#pragma once

#include "encoder.h"

#include <stdatomic.h>
#include <uv.h>

enum { CONVEYOR_LENGTH = 4 };

typedef struct parcel {
  uint32_t *pixels;
  int64_t time; // in the encoder's units; 0 ends the thread
} parcel;

typedef struct conveyor {
  const encoder *format;
  void *state;
  parcel parcels[CONVEYOR_LENGTH];
  size_t sent;
  uv_sem_t filled, emptied;
  uv_thread_t thread;
  _Atomic(const char *) error; // the encoder's first
} conveyor;

// Returns NULL if there can be no thread.
conveyor *conveyor_create(const encoder *format, void *state, size_t pixel_count);

// The parcel to fill, which is the caller's until it is sent. Sending waits if no other is free.
parcel *conveyor_parcel(conveyor *self);
void conveyor_send(conveyor *self);

// Waits for what was sent, and returns the encoder's error or NULL.
const char *conveyor_destroy(conveyor *self);
