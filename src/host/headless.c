#include "headless.h"

#include "exports.h"
#include "interruption.h"
#include "offscreen.h"
#include "player.h"
#include "progress.h"
#include "set_check.h"

// How long Ctrl+C waits for the tick under way, in nanoseconds.
#define PATIENCE 500000000

typedef struct job {
  const options *chosen;
  player *scene;
  exports outputs;
  progress meter;
  int64_t earlier_ticks; // of the runs before the last restart
} job;

static void on_frame(void *context, const draw_frame *frame) {
  job *self = context;
  exports_take_frame(&self->outputs, frame, self->earlier_ticks + self->scene->pictured);
}

static void on_plotted(void *context, plot_reader points) {
  job *self = context;
  exports_take_points(&self->outputs, points);
}

// Returns false after printing the scene's error, or an export's.
static bool await(job *self) {
  player *scene = self->scene;
  uint64_t interrupted_at = 0;
  while (scene->busy) {
    uv_run(uv_default_loop(), UV_RUN_ONCE);
    if (self->outputs.failed) return false;
    progress_show(&self->meter, self->earlier_ticks + player_reached(scene), self->chosen->ticks);
    if (!interruption_came()) continue;
    if (!interrupted_at) interrupted_at = uv_hrtime();
    uv_hrtime() - interrupted_at < PATIENCE ? player_yield(scene) : player_stop(scene);
  }
  if (!scene->error || (interrupted_at && scene->error->stopped)) return true;
  status_hide();
  failure_print(scene->error);
  return false;
}

static bool play(job *self, version *files, set_check *settings) {
  const options *chosen = self->chosen;
  player *scene = self->scene;
  int64_t seed = chosen->seed;
  for (int64_t left = chosen->ticks;; seed = scene->state.restart_seed) {
    run_log *log = run_log_create(seed, files);
    for (size_t i = 0; i < chosen->setting_count; i++) list_push(log->events, chosen->settings[i]);
    player_load(scene, log);
    exports_restart(&self->outputs);
    self->earlier_ticks = chosen->ticks - left;
    if (chosen->record) scene->film_from = chosen->record_from - self->earlier_ticks;
    player_seek(scene, left);
    bool succeeded = await(self);
    set_check_note(settings, chosen, &scene->params);
    if (!succeeded) return false;
    left -= scene->state.tick;
    if (!left || scene->state.flags != OUTCOME_RESTART || interruption_came()) break;
  }
  if (!chosen->screenshot || scene->state.tick > 0 || scene->error || !scene->started) return true;
  player_paint(scene);
  bool succeeded = await(self);
  set_check_note(settings, chosen, &scene->params);
  return succeeded;
}

int run_headless(const options *chosen, version *files) {
  bool pictures = exports_need_pictures(chosen);
  const char *reason = NULL;
  offscreen *context = pictures ? offscreen_create(&reason) : NULL;
  if (pictures && !context) {
    complain("cannot draw without a display: %s", reason);
    return EXIT_SCENE_ERROR;
  }
  interruption_catch();
  job self = {chosen, .meter = progress_start()};
  self.scene =
      player_create(chosen, (player_listener){&self, pictures ? on_frame : NULL, on_plotted});
  set_check settings = {0};
  bool played =
      exports_open(&self.outputs, chosen, offscreen_load) && play(&self, files, &settings);
  status_hide();
  bool misused = settings.refused || (played && !set_check_finish(&settings, chosen));
  bool succeeded = played && !misused && exports_finish(&self.outputs);
  player_destroy(self.scene);
  exports_close(&self.outputs);
  if (context) offscreen_destroy(context);
  uv_run(uv_default_loop(), UV_RUN_DEFAULT);
  return succeeded ? 0 : misused ? EXIT_USAGE : EXIT_SCENE_ERROR;
}
