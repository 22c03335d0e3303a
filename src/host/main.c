#include "headless.h"
#include "interruption.h"
#include "pack.h"
#include "scene_process.h"
#include "starter.h"
#include "summary.h"
#include "support.h"
#include "window.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static int list_scenes(void) {
  for (const embedded_file *scene = embedded_scenes; scene->name; scene++) {
    int length;
    const char *summary = bundled_summary(scene, &length);
    printf("%s\t%.*s\n", scene->name, length, summary);
  }
  return 0;
}

static int run_scene(const options *chosen) {
  version *first = chosen->scene ? version_open(chosen->scene) : NULL;
  if (!first && chosen->command != COMMAND_GALLERY) return EXIT_SCENE_ERROR;
  int status = chosen->command == COMMAND_PACK ? run_pack(chosen, first)
               : chosen->headless              ? run_headless(chosen, first)
                                               : run_in_window(chosen, first);
  version_release(first);
  if (chosen->profiles) summary_print();
  return status;
}

static int obey(const options *chosen) {
  switch (chosen->command) {
  case COMMAND_HELP: options_print_help(); return 0;
  case COMMAND_VERSION: puts("moonpool " MOONPOOL_VERSION); return 0;
  case COMMAND_LIST: return list_scenes();
  case COMMAND_NEW: return run_new(chosen);
  default: return run_scene(chosen);
  }
}

// libuv aborts if it is given one of these three numbers, and an export could be given what a scene
// prints. Writing to a closed stream still fails.
static void occupy_closed_streams(void) {
  for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
}

int main(int count, char **arguments) {
  if (count == 2 && strcmp(arguments[1], SCENE_PROCESS_ARGUMENT) == 0) return scene_process_main();
  occupy_closed_streams();
  // A closed pipe or a file size limit is an error to report where it happens.
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);
  options chosen;
  if (!options_parse(&chosen, count, arguments)) return EXIT_USAGE;
  int status = obey(&chosen);
  if (fflush(stdout) || ferror(stdout)) {
    complain("cannot write to standard output");
    status = EXIT_SCENE_ERROR;
  }
  interruption_pass_on();
  return status;
}
