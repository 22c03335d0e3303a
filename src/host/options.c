#include "options.h"

#include "spelling.h"
#include "support.h"

#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
  HEADLESS = 256,
  TICKS,
  SEED,
  SET,
  SCREENSHOT,
  RECORD,
  RECORD_FROM,
  SCALE,
  CSV,
  THREADS,
  TIMEOUT,
  MEMORY,
  TRUST,
  PROFILE,
  FROM,
  VERSION
};

static const struct option known[] = {
    {"headless", no_argument, NULL, HEADLESS},
    {"ticks", required_argument, NULL, TICKS},
    {"seed", required_argument, NULL, SEED},
    {"set", required_argument, NULL, SET},
    {"screenshot", required_argument, NULL, SCREENSHOT},
    {"record", required_argument, NULL, RECORD},
    {"record-from", required_argument, NULL, RECORD_FROM},
    {"scale", required_argument, NULL, SCALE},
    {"csv", required_argument, NULL, CSV},
    {"threads", required_argument, NULL, THREADS},
    {"timeout", required_argument, NULL, TIMEOUT},
    {"memory", required_argument, NULL, MEMORY},
    {"trust", no_argument, NULL, TRUST},
    {"profile", no_argument, NULL, PROFILE},
    {"from", required_argument, NULL, FROM},
    {"output", required_argument, NULL, 'o'},
    {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, VERSION},
    {0},
};

void options_print_help(void) {
  puts("Usage: moonpool SCENE [OPTIONS]   run a .lua file or a bundled scene; saves take effect\n"
       "       moonpool                   open the gallery of bundled scenes\n"
       "       moonpool new F.lua         write a starter scene, and set up editors for it\n"
       "       moonpool list              name the bundled scenes\n"
       "       moonpool pack SCENE -o F   write the scene and its modules as one .lua file\n"
       "\n"
       "  --headless           no window, as fast as possible\n"
       "  --ticks N            stop after N ticks; 0 runs only the set-up\n"
       "  --seed N             seed all randomness (1)\n"
       "  --set NAME=VALUE     give a param a number, true or false; repeatable\n"
       "  --screenshot F.png   save the last frame\n"
       "  --record F           save the run at true speed as F.gif, F.mp4 or F.webm\n"
       "  --record-from N      start that recording at tick N (1)\n"
       "  --scale FACTOR       the size of saved pictures, as a multiple of window.size (1)\n"
       "  --csv F.csv          save the plotted series, a row for each tick\n"
       "  --threads N          threads for the engine (every core); never changes a result\n"
       "  --timeout SECONDS    the limit on one tick or the set-up (30); 0 for none\n"
       "  --memory MB          the limit on the scene's memory (2048)\n"
       "  --trust              allow io, os, debug and C modules\n"
       "  --profile            at the end, say where the time went and which forces were compiled\n"
       "  --from NAME          the bundled scene that new copies\n"
       "  -o, --output F.lua   the file that pack writes\n"
       "  --help, --version");
}

static bool parse_whole(const char *name, const char *text, int64_t least, int64_t most,
                        int64_t *number) {
  char *end;
  errno = 0;
  *number = strtoll(text, &end, 10);
  if (*text && !*end && !errno && *number >= least && *number <= most) return true;
  if (least == INT64_MIN) {
    complain("--%s needs a whole number, not '%s'", name, text);
  } else if (most == INT64_MAX) {
    complain("--%s needs a whole number from %" PRId64 " up, not '%s'", name, least, text);
  } else {
    complain("--%s needs a whole number from %" PRId64 " to %" PRId64 ", not '%s'", name, least,
             most, text);
  }
  return false;
}

static bool parse_amount(const char *name, const char *text, double least, double most,
                         double *number) {
  char *end;
  *number = strtod(text, &end);
  if (*text && !*end && *number >= least && *number <= most) return true;
  complain("--%s needs a number from %g to %g, not '%s'", name, least, most, text);
  return false;
}

// `endings` is a phrase, such as ".gif or .mp4".
static bool parse_path(const char *name, const char *text, const char *endings, const char **path) {
  const char *dot = strrchr(text, '.');
  *path = text;
  for (const char *at = endings; dot && (at = strchr(at, '.')); at++) {
    size_t length = strcspn(at, ", ");
    if (strlen(dot) == length && strncasecmp(dot, at, length) == 0) return true;
  }
  complain("--%s writes a %s file, not '%s'", name, endings, text);
  return false;
}

static bool parse_value(const char *text, param_setting *setting) {
  char *end;
  *setting = (param_setting){strtod(text, &end), PARAM_NUMBER, .of_command_line = true};
  if (*text && !*end && isfinite(setting->value)) return true;
  setting->kind = PARAM_BOOLEAN;
  setting->value = strcmp(text, "true") == 0;
  return setting->value || strcmp(text, "false") == 0;
}

// Of two values for one name, the later counts.
static bool parse_setting(options *self, const char *text) {
  const char *equals = strrchr(text, '=');
  input_event event = {.kind = INPUT_PARAM};
  if (!equals || equals == text || equals - text > LONGEST_PARAM_NAME) {
    complain("--set needs NAME=VALUE, with a name of 1 to %d bytes, not '%s'", LONGEST_PARAM_NAME,
             text);
    return false;
  }
  memcpy(event.name, text, equals - text);
  if (!parse_value(equals + 1, &event.setting)) {
    complain("--set %s needs a finite number, true or false, not '%s'", event.name, equals + 1);
    return false;
  }
  size_t i = 0;
  while (i < self->setting_count && strcmp(self->settings[i].name, event.name) != 0) i++;
  if (i == MOST_PARAMS) {
    complain("--set names more params than the limit of %d", MOST_PARAMS);
    return false;
  }
  self->settings[i] = event;
  self->setting_count += i == self->setting_count;
  return true;
}

static bool take_option(options *self, int option, const char *value) {
  switch (option) {
  case HEADLESS: self->headless = true; return true;
  case TRUST: self->trusted = true; return true;
  case PROFILE: self->profiles = true; return true;
  case FROM: self->original = value; return true;
  case 'o': self->output = value; return true;
  case 'h': self->command = COMMAND_HELP; return true;
  case VERSION: self->command = COMMAND_VERSION; return true;
  case TICKS: return parse_whole("ticks", value, 0, INT64_MAX, &self->ticks);
  case SEED: return parse_whole("seed", value, INT64_MIN, INT64_MAX, &self->seed);
  case SET: return parse_setting(self, value);
  case THREADS: return parse_whole("threads", value, 1, 256, &self->threads);
  case MEMORY: return parse_whole("memory", value, 4, 1 << 20, &self->megabytes);
  case TIMEOUT: return parse_amount("timeout", value, 0, 1e9, &self->timeout);
  case SCREENSHOT: return parse_path("screenshot", value, ".png", &self->screenshot);
  case RECORD: return parse_path("record", value, ".gif, .mp4 or .webm", &self->record);
  case RECORD_FROM: return parse_whole("record-from", value, 1, INT64_MAX, &self->record_from);
  case SCALE: return parse_amount("scale", value, 0.01, 100, &self->scale);
  case CSV: return parse_path("csv", value, ".csv", &self->csv);
  default: return false;
  }
}

// For tests and comparisons; the choice never changes a result.
static bool read_instructions(options *self) {
  static const char *const names[] = {"", "baseline", "avx2", "avx512"};
  const char *wanted = getenv("MOONPOOL_INSTRUCTIONS");
  for (uint32_t i = 0; i < sizeof names / sizeof *names; i++) {
    self->instructions = i;
    if (!wanted || strcmp(wanted, names[i]) == 0) return true;
  }
  complain("MOONPOOL_INSTRUCTIONS must be baseline, avx2 or avx512, not '%s'", wanted);
  return false;
}

static bool needs_scene(const options *self) {
  return self->headless || self->trusted || self->setting_count || self->ticks != NO_TICK_LIMIT ||
         self->screenshot || self->record || self->csv || self->output;
}

static bool take_words(options *self, int count, char **words) {
  if (self->command != COMMAND_RUN) return true;
  if (count == 0 && !needs_scene(self)) return self->command = COMMAND_GALLERY, true;
  if (count && strcmp(words[0], "pack") == 0) self->command = COMMAND_PACK;
  if (count && strcmp(words[0], "new") == 0) self->command = COMMAND_NEW;
  if (self->command != COMMAND_RUN) count--, words++;
  if (count == 0) {
    complain(self->command == COMMAND_NEW ? "name the file to write, as in `moonpool new pool.lua`"
                                          : "name a scene, as in `moonpool drag_and_boost`; "
                                            "`moonpool list` names the bundled ones");
    return false;
  }
  if (self->command == COMMAND_RUN && strcmp(words[0], "list") == 0) self->command = COMMAND_LIST;
  self->scene = words[0];
  if (count > 1) complain("'%s' is one argument too many; see --help", words[1]);
  return count == 1;
}

static bool check_recording(options *self) {
  if (self->record_from && !self->record) {
    complain("--record-from needs --record");
    return false;
  }
  if (!self->record_from) self->record_from = 1;
  if (!self->record || self->record_from <= self->ticks) return true;
  complain("--record would start at tick %" PRId64
           " (--record-from), but --ticks ends the run at %" PRId64,
           self->record_from, self->ticks);
  return false;
}

// pack runs the scene, but exports nothing.
static bool check_pack(const options *self) {
  const char *problem = NULL;
  if (self->command == COMMAND_PACK) {
    if (self->screenshot || self->record || self->csv) problem = "pack writes only the file of -o";
    if (!self->output || !*self->output) problem = "pack needs -o FILE";
  } else if (self->output && self->scene) {
    problem = "-o goes with pack";
  }
  if (problem) complain("%s; see --help", problem);
  return !problem;
}

static bool check_new(const options *self) {
  const char *problem = NULL;
  if (self->command == COMMAND_NEW) {
    if (needs_scene(self)) problem = "new runs nothing, and takes only --from";
  } else if (self->original && (self->scene || self->command == COMMAND_GALLERY)) {
    problem = "--from goes with new";
  }
  if (problem) complain("%s; see --help", problem);
  return !problem;
}

static void refuse_long_option(const char *word) {
  const char *names[sizeof known / sizeof *known];
  for (size_t i = 0; i < sizeof known / sizeof *known; i++) names[i] = known[i].name;
  char name[32];
  snprintf(name, sizeof name, "%.*s", (int)strcspn(word + 2, "="), word + 2);
  const char *nearest = nearest_name(name, names);
  if (nearest) {
    complain("there is no option '%s'; did you mean '--%s'?", word, nearest);
  } else {
    complain("there is no option '%s'; see --help", word);
  }
}

// getopt also takes the start of a name, which would let a slip pass.
static bool check_spelling(char **arguments, const char *name) {
  const char *word = arguments[optind - (optarg == arguments[optind - 1] ? 2 : 1)];
  bool whole = strcspn(word + 2, "=") == strlen(name);
  if (!whole) refuse_long_option(word);
  return whole;
}

// getopt leaves in optopt the option that it recognised, or the letter that it did not.
static void refuse_option(const char *word) {
  if (optopt >= HEADLESS || optopt == 'h') {
    complain("%.*s takes no value; see --help", (int)strcspn(word, "="), word);
  } else if (optopt) {
    complain("there is no option '-%c'; see --help", optopt);
  } else {
    refuse_long_option(word);
  }
}

bool options_parse(options *self, int count, char **arguments) {
  *self =
      (options){.ticks = NO_TICK_LIMIT, .seed = 1, .scale = 1, .megabytes = 2048, .timeout = 30};
  for (int option, index = -1;
       (option = getopt_long(count, arguments, ":ho:", known, &index)) != -1; index = -1) {
    if (index >= 0 && !check_spelling(arguments, known[index].name)) return false;
    if (option == ':') complain("%s needs a value; see --help", arguments[optind - 1]);
    if (option == '?') refuse_option(arguments[optind - 1]);
    if (!take_option(self, option, optarg)) return false;
  }
  return read_instructions(self) && check_recording(self) &&
         take_words(self, count - optind, arguments + optind) && check_new(self) &&
         check_pack(self);
}
