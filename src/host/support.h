// Memory and messages for the host. What the host allocates is small beside a scene, so running out
// ends the program.
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { EXIT_SCENE_ERROR = 1, EXIT_USAGE = 2 };

#define LIST(type)                                                                                 \
  struct {                                                                                         \
    type *items; /* NOLINT(bugprone-macro-parentheses): a type */                                  \
    size_t count, capacity;                                                                        \
  }

#define list_reserve(list, wanted)                                                                 \
  ((list).items = reserve((list).items, &(list).capacity, wanted, sizeof *(list).items)) // NOLINT

#define list_push(list, ...)                                                                       \
  (list_reserve(list, (list).count + 1), (list).items[(list).count++] = (__VA_ARGS__))

// Returns what an allocation gave, unless that is NULL.
void *allocated(void *block);

void *reserve(void *items, size_t *capacity, size_t wanted, size_t size);
void *allocate_zeroed(size_t size);

// A new string, as by printf.
char *format(const char *pattern, ...) __attribute__((format(printf, 1, 2), returns_nonnull));

// Writes "moonpool: ..." and a newline to standard error, made printable.
void complain(const char *pattern, ...) __attribute__((format(printf, 1, 2)));

// A line on the terminal that is written over in place. It is hidden before any other text.
void status_show(const char *pattern, ...) __attribute__((format(printf, 1, 2)));
void status_hide(void);

// A new copy that is valid UTF-8 and has no control characters but newlines and tabs.
char *printable(const char *text, size_t length);
