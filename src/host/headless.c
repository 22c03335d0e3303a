#include "headless.h"

#include "exports.h"
#include "interruption.h"
#include "offscreen.h"
#include "player.h"
#include "set_check.h"

// How long Ctrl+C waits for the tick under way, in nanoseconds.
#define PATIENCE 500000000

static void on_frame(void *context, const draw_frame *frame) {
  exports_take_frame(context, frame);
}

static void on_plotted(void *context, plot_reader points) {
  exports_take_points(context, points);
}

// Returns false after printing the scene's error, or an export's.
static bool await(player *scene, const exports *outputs) {
  uint64_t interrupted_at = 0;
  while (scene->busy) {
    uv_run(uv_default_loop(), UV_RUN_ONCE);
    if (outputs->failed) return false;
    if (!interruption_came()) continue;
    if (!interrupted_at) interrupted_at = uv_hrtime();
    uv_hrtime() - interrupted_at < PATIENCE ? player_yield(scene) : player_stop(scene);
  }
  if (!scene->error || (interrupted_at && scene->error->stopped)) return true;
  failure_print(scene->error);
  return false;
}

static bool play(player *scene, const options *chosen, version *files, exports *outputs,
                 set_check *settings) {
  int64_t seed = chosen->seed;
  for (int64_t left = chosen->ticks;; seed = scene->state.restart_seed) {
    run_log *log = run_log_create(seed, files);
    for (size_t i = 0; i < chosen->setting_count; i++) list_push(log->events, chosen->settings[i]);
    player_load(scene, log);
    exports_restart(outputs);
    player_seek(scene, left);
    bool succeeded = await(scene, outputs);
    set_check_note(settings, chosen, &scene->params);
    if (!succeeded) return false;
    left -= scene->state.tick;
    if (!left || scene->state.flags != OUTCOME_RESTART || interruption_came()) break;
  }
  if (!scene->listener.frame || scene->state.tick > 0 || scene->error || !scene->started)
    return true;
  player_paint(scene);
  bool succeeded = await(scene, outputs);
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
  exports outputs;
  player *scene =
      player_create(chosen, (player_listener){&outputs, pictures ? on_frame : NULL, on_plotted});
  set_check settings = {0};
  bool played = exports_open(&outputs, chosen, offscreen_load) &&
                play(scene, chosen, files, &outputs, &settings);
  bool misused = settings.refused || (played && !set_check_finish(&settings, chosen));
  bool succeeded = played && !misused && exports_finish(&outputs);
  player_destroy(scene);
  exports_close(&outputs);
  if (context) offscreen_destroy(context);
  uv_run(uv_default_loop(), UV_RUN_DEFAULT);
  return succeeded ? 0 : misused ? EXIT_USAGE : EXIT_SCENE_ERROR;
}
