// The scene process's end of its connection. It blocks, and ends the process when the host is gone.
#pragma once

#include "protocol.h"

typedef struct received_message {
  message_kind kind;
  size_t length;
  char *bytes; // followed by a zero byte; reused by the next receive into this message
  size_t capacity;
} received_message;

void connection_receive(received_message *into);

// Sends the two parts as one message. Safe in a signal handler.
void connection_send(message_kind kind, const void *first, size_t first_length, const void *second,
                     size_t second_length);
