// The window's life and its loop.
#include "window.h"

#include "app.h"
#include "interruption.h"
#include "saving.h"
#include "set_check.h"

#include <math.h>
#include <stdlib.h>

enum { OVERLAY_BYTES = 4 << 20, TICKS_TO_ASK = 30 };

#define LONGEST_WAIT 0.012 // seconds between two looks at the keyboard, the mouse and the files

static void on_frame(void *context, const draw_frame *frame) {
  app *self = context;
  canvas_take(&self->picture, frame);
  exports_take_frame(&self->outputs, frame,
                     self->live->earlier_ticks + self->live->scene->pictured);
  saving_take_frame(self, frame);
  self->pointed.ticks += self->pointed.asked;
  self->dirty = true;
}

static void on_plotted(void *context, plot_reader points) {
  app *self = context;
  exports_take_points(&self->outputs, points);
}

static void on_restart(void *context) {
  app *self = context;
  if (self->picture.renderer) canvas_clear(&self->picture);
  exports_restart(&self->outputs);
  if (self->film.format) recording_restart(&self->film);
  charts_clear(self->plots);
  journal_rewind(&self->points, -1);
  self->dirty = true;
}

static void on_rewound(void *context, int64_t tick) {
  app *self = context;
  charts_rewind(self->plots, tick);
  journal_rewind(&self->points, tick);
  if (tick < 0) self->replayed = true, self->replayed_to = self->live->trial.joined_at;
}

static void on_charted(void *context, plot_reader points) {
  app *self = context;
  charts_take(self->plots, points);
  journal_take(&self->points, points);
}

static void run_scene(app *self, version *files) {
  if (self->live) session_destroy(self->live);
  session_listener listener = {{self, on_frame, on_plotted}, on_restart, on_rewound, on_charted};
  version_release(self->announced);
  self->announced = version_keep(files);
  self->params.count = 0;
  self->keeps_side = false;
  self->view = (camera){.zoom = 1};
  self->live = session_create(self->options, files, listener);
}

static void run_dropped_file(app *self) {
  version *files = version_open(self->dropped);
  free(self->dropped);
  self->dropped = NULL;
  if (!files) return;
  run_scene(self, files);
  version_release(files);
  self->shown.width = 0;
}

static bool refuse(const char *what) {
  const char *reason = NULL;
  glfwGetError(&reason);
  complain("%s (%s).\nTo run without a window, add --headless; --screenshot saves a picture.", what,
           reason ? reason : "no reason given");
  return false;
}

static bool open_window(app *self) {
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "Moonpool");
  glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "moonpool");
  self->window = glfwCreateWindow(800, 600, "Moonpool", NULL, NULL);
  if (!self->window) return refuse("cannot open a window with OpenGL 3.3");
  glfwMakeContextCurrent(self->window);
  glfwSwapInterval(1);
  controls_attach(self);
  if (!canvas_open(&self->picture, glfwGetProcAddress, 1)) return false;
  self->ui = (overlay){self->picture.renderer, {allocate_zeroed(OVERLAY_BYTES), OVERLAY_BYTES}};
  return exports_open(&self->outputs, self->options, glfwGetProcAddress);
}

static void wake(uv_timer_t *timer) {
  uv_stop(timer->loop);
}

// Sleeps until the scene process speaks, or `seconds` have passed.
static void wait_for(uv_timer_t *timer, double seconds) {
  uv_update_time(timer->loop);
  if (seconds > 0)
    uv_timer_start(timer, wake, (uint64_t)ceil(fmin(seconds, LONGEST_WAIT) * 1000), 0);
  uv_run(timer->loop, seconds > 0 ? UV_RUN_ONCE : UV_RUN_NOWAIT);
}

// Nearly every param is asked for in the first moments, and a window may stay open for hours.
static void check_settings(app *self, set_check *settings) {
  const player *scene = self->live->scene;
  set_check_note(settings, self->options, &scene->params);
  double ticks = (double)(self->live->earlier_ticks + scene->state.tick);
  if (ticks <= fmin(scene->state.look.rate / 2, TICKS_TO_ASK)) return;
  char *warning = set_check_warn(settings, self->options);
  if (warning) toast_show(&self->notice, "%s", warning);
  free(warning);
}

// A refresh shows as many ticks as the rates call for and no more, so a picture that is slow to
// draw slows the clock and is never skipped. The next tick runs while the last is being drawn.
static void loop(app *self, uv_timer_t *timer, set_check *settings) {
  int refresh_rate = display_rate(), begun = 0;
  double presented_at = -1;
  while (!glfwWindowShouldClose(self->window) && !self->live->finished && !interruption_came()) {
    glfwPollEvents();
    if (self->dropped) run_dropped_file(self);
    session *live = self->live;
    double now = glfwGetTime();
    int allowed = (int)fmax(1, ceil(live->scene->state.look.rate * live->speed / refresh_rate));
    bool complete = begun >= (live->paused ? 1 : allowed) && !live->scene->busy;
    if (complete) begun = 0;
    check_settings(self, settings);
    begun += session_update(live, now, allowed - begun);
    news_gather(self, now);
    display_follow_scene(self);
    double refresh_at = presented_at + 1.0 / refresh_rate;
    bool is_partial = begun || (live->scene->busy && live->scene->state.look.fade < 1);
    if (self->dirty && (complete || now >= refresh_at + (is_partial ? 0.05 : 0))) {
      display_present(self);
      presented_at = now;
    }
    wait_for(timer, session_due(live) - glfwGetTime());
  }
}

int run_in_window(const options *chosen, version *files) {
  if (!glfwInit()) return refuse("there is no display"), EXIT_SCENE_ERROR;
  interruption_catch();
  app self = {.options = chosen, .plots = charts_create()};
  uv_timer_t timer;
  uv_timer_init(uv_default_loop(), &timer);
  // The scene's process starts up while the window opens.
  run_scene(&self, files);
  bool succeeded = open_window(&self);
  set_check settings = {0};
  if (succeeded) loop(&self, &timer, &settings);
  bool saved = saving_finish(&self);
  succeeded = succeeded && !self.live->halted && exports_finish(&self.outputs) && saved;
  bool misused = succeeded ? !set_check_finish(&settings, chosen) : settings.refused;
  session_destroy(self.live);
  version_release(self.announced);
  charts_destroy(self.plots);
  journal_close(&self.points);
  uv_close((uv_handle_t *)&timer, NULL);
  exports_close(&self.outputs);
  canvas_close(&self.picture);
  free(self.ui.writer.bytes);
  glfwTerminate();
  uv_run(uv_default_loop(), UV_RUN_DEFAULT);
  return misused ? EXIT_USAGE : succeeded ? 0 : EXIT_SCENE_ERROR;
}
