#include "gather.h"

#include "player.h"
#include "requires.h"
#include "set_check.h"

#include <string.h>

static void drop_points(void *context, plot_reader points) {
  (void)context, (void)points;
}

// The scene asks the host for each module that it loads, whatever it does to name it.
static int rehearse(const options *chosen, version *files) {
  run_log *log = run_log_create(chosen->seed, files);
  for (size_t i = 0; i < chosen->setting_count; i++) list_push(log->events, chosen->settings[i]);
  options headless = *chosen;
  headless.headless = true;
  player *scene = player_create(&headless, (player_listener){.plotted = drop_points});
  scene->muted = true;
  player_load(scene, log);
  player_seek(scene, chosen->ticks == NO_TICK_LIMIT ? 0 : chosen->ticks);
  while (scene->busy) uv_run(uv_default_loop(), UV_RUN_ONCE);
  bool succeeded = !scene->error;
  if (!succeeded) failure_print(scene->error);
  set_check settings = {0};
  set_check_note(&settings, chosen, &scene->params);
  bool misused = settings.refused || (succeeded && !set_check_finish(&settings, chosen));
  player_destroy(scene);
  uv_run(uv_default_loop(), UV_RUN_DEFAULT);
  return misused ? EXIT_USAGE : succeeded ? 0 : EXIT_SCENE_ERROR;
}

static bool is_built_in(const char *module) {
  static const char *const standard[] = {"coroutine", "debug",  "io",    "math", "os",
                                         "package",   "string", "table", "utf8"};
  for (size_t i = 0; i < sizeof standard / sizeof *standard; i++) {
    if (strcmp(standard[i], module) == 0) return true;
  }
  return !strpbrk(module, "./") && embedded_find(embedded_lib, module);
}

typedef struct search {
  version *files;
  size_t rehearsed; // the first so many sources are those that the scene asked for
  bool trusted;
} search;

static bool was_asked_for(const search *self, const source *module) {
  for (size_t i = 0; i < self->rehearsed; i++) {
    if (self->files->sources.items[i] == module) return true;
  }
  return false;
}

static bool follow(const search *self, const source *file, require_use use) {
  if (!use.module || !*use.module) {
    source_tell(
        file, use.line, "warning: ",
        "this require's name is computed, so of its modules only those that loaded just now are "
        "packed; name the others in a plain require, or pack with --ticks or --set");
    return true;
  }
  const source *module = version_source(self->files, use.module);
  if (!module->problem || is_built_in(use.module)) return true;
  // The scene is ready to do without it, or may find it where only trusted scenes can look.
  bool dispensable = use.optional || self->trusted || was_asked_for(self, module);
  source_tell(file, use.line, dispensable ? "warning: not packed: " : "", module->problem);
  return dispensable;
}

int gather_modules(const options *chosen, version *files) {
  int status = rehearse(chosen, files);
  if (status) return status;
  search self = {files, files->sources.count, chosen->trusted};
  bool complete = true;
  // The list grows as requires are followed.
  for (size_t i = 0; i < files->sources.count; i++) {
    const source *file = files->sources.items[i];
    if (file->problem) continue;
    require_list uses = requires_find(file->text);
    for (size_t k = 0; k < uses.count; k++) complete &= follow(&self, file, uses.items[k]);
    requires_free(&uses);
  }
  return complete ? 0 : EXIT_SCENE_ERROR;
}
