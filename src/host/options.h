// The command line.
#pragma once

#include "protocol.h"

typedef enum verb {
  COMMAND_RUN,
  COMMAND_GALLERY,
  COMMAND_LIST,
  COMMAND_NEW,
  COMMAND_PACK,
  COMMAND_HELP,
  COMMAND_VERSION
} verb;

#define NO_TICK_LIMIT INT64_MAX

typedef struct options {
  verb command;
  const char *scene, *screenshot, *record, *csv;
  const char *output;   // of pack
  const char *original; // the bundled scene that new copies
  bool headless, trusted, profiles;
  int64_t ticks, seed, threads, megabytes;
  int64_t record_from;
  double scale;   // of pictures
  double timeout; // seconds; 0 for none
  uint32_t instructions;
  input_event settings[MOST_PARAMS]; // from --set, for tick 0
  size_t setting_count;
} options;

// Returns false after saying what is wrong.
bool options_parse(options *self, int count, char **arguments);
void options_print_help(void);
