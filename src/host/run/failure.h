// An error as the user sees it, on the terminal and in the window. Its texts are safe to print.
#pragma once

#include "options.h"
#include "version.h"

typedef struct failure {
  char *place; // "file:line", or just the file
  char *message;
  char *source_line; // NULL if there is none
  char *traceback;   // lines that end in a newline
  bool stopped;      // by the host
} failure;

// From a MESSAGE_ERROR or MESSAGE_PLACE, which may be malformed.
failure *failure_read(const version *files, const options *limits, const char *bytes,
                      size_t length);
failure *failure_create(const version *files, const char *message);
void failure_reword(failure *self, const char *message);
void failure_print(const failure *self);
void failure_free(failure *self);
