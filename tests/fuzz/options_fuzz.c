// A command line, one argument to a line. What is accepted is in range.
#include "fuzz.h"
#include "options.h"
#include "support.h"

#include <getopt.h>
#include <math.h>

static void check(const options *chosen) {
  REQUIRE(chosen->ticks >= 0 && chosen->megabytes > 0 && chosen->threads >= 0);
  REQUIRE(chosen->scale > 0 && isfinite(chosen->scale) && chosen->timeout >= 0);
  REQUIRE(!chosen->record || (strchr(chosen->record, '.') && chosen->record_from <= chosen->ticks));
  bool needs_name = chosen->command == COMMAND_RUN || chosen->command == COMMAND_NEW;
  REQUIRE(chosen->command == COMMAND_PACK ? chosen->scene && chosen->output
                                          : !needs_name || chosen->scene);
  for (size_t i = 0; i < chosen->setting_count; i++) {
    const input_event *event = &chosen->settings[i];
    REQUIRE(*event->name && !event->name[LONGEST_PARAM_NAME] && isfinite(event->setting.value));
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
  char *text = text_of_input(bytes, length);
  LIST(char *) words = {0};
  list_push(words, "moonpool");
  for (char *rest = text; rest;) list_push(words, strsep(&rest, "\n"));
  list_push(words, NULL);
  optind = 0; // makes getopt start afresh
  options chosen;
  if (options_parse(&chosen, (int)words.count - 1, words.items)) check(&chosen);
  free(words.items), free(text);
  return 0;
}
