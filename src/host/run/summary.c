#include "summary.h"

#include "support.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static profile total;

void summary_take(profile *gathered) {
  profile_add(&total, gathered);
  memset(gathered, 0, offsetof(profile, laws.items));
}

static void print_row(const char *name, uint64_t setup, uint64_t running) {
  double milliseconds = (double)running * 1e-6;
  fprintf(stderr, "%-8s %11.3f %11.3f %11.4f\n", name, (double)setup * 1e-6, milliseconds,
          total.ticks ? milliseconds / (double)total.ticks : 0);
}

static void print_law(const law_note *note) {
  char *line = format("The force at %s was compiled in %" PRIu64 " of %" PRIu64 " steps.%s%s\n",
                      note->place, note->compiled, note->compiled + note->interpreted,
                      note->interpreted ? "\n  It ran body by body because of " : "", note->reason);
  char *text = printable(line, strlen(line));
  fputs(text, stderr);
  free(text);
  free(line);
}

void summary_print(void) {
  fflush(stdout);
  fprintf(stderr, "Profile of %" PRIu64 " tick%s, in milliseconds\n%20s %11s %11s\n", total.ticks,
          total.ticks == 1 ? "" : "s", "set-up", "all ticks", "one tick");
  print_row("Lua", total.setup.lua, total.running.lua);
  print_row("Engine", total.setup.engine, total.running.engine);
  print_row("Drawing", total.setup.drawing, total.running.drawing);
  for (uint32_t i = 0; i < total.laws.count; i++) print_law(&total.laws.items[i]);
  if (total.laws.overflowed)
    fprintf(stderr, "Only the first %d forces are listed.\n", MOST_LAW_NOTES);
}
