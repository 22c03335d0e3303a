// A scene process and the connection to it, on libuv's default loop.
#pragma once

#include "protocol.h"

typedef struct child child;

typedef struct child_listener {
  void *context;
  void (*message)(void *context, message_kind kind, const char *bytes, size_t length);
  // The process is gone, and all that it sent was delivered. Call child_close.
  void (*ended)(void *context, int status, int signal);
} child_listener;

// Returns NULL, with a reason in *error, if the process cannot be started.
child *child_spawn(const configuration *settings, child_listener listener, const char **error);

// Ends the process if it still runs. The listener hears nothing more.
void child_close(child *self);

void child_send(child *self, message_kind kind, const void *first, size_t first_length,
                const void *second, size_t second_length);
void child_signal(child *self, int signal);
shared_memory *child_shared(const child *self);
