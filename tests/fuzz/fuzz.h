// What the fuzzers share. Each reads one input, and aborts if an invariant fails.
#pragma once

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REQUIRE(condition)                                                                         \
  ((condition) ? (void)0 : (printf("%s:%d: not so: %s\n", __FILE__, __LINE__, #condition), halt()))

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

static inline _Noreturn void halt(void) {
  fflush(stdout);
  abort();
}

typedef struct input {
  const uint8_t *bytes;
  size_t length; // what is left
} input;

// Fills `into` from the input, and with zeros past its end.
static inline void take(input *self, void *into, size_t size) {
  size_t count = size < self->length ? size : self->length;
  memset(mempcpy(into, self->bytes, count), 0, size - count);
  self->bytes += count;
  self->length -= count;
}

static inline uint8_t take_byte(input *self) {
  uint8_t byte;
  take(self, &byte, 1);
  return byte;
}

// A new string of the whole input.
static inline char *text_of_input(const uint8_t *bytes, size_t length) {
  char *text = malloc(length + 1);
  REQUIRE(text);
  take(&(input){bytes, length}, text, length + 1);
  return text;
}
