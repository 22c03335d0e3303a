// The window's life and its loop.
#include "window.h"

#include "app.h"
#include "gallery.h"
#include "interruption.h"
#include "opening.h"
#include "saving.h"
#include "screen.h"
#include "set_check.h"

#include <math.h>
#include <stdlib.h>

enum { OVERLAY_BYTES = 4 << 20, TICKS_TO_ASK = 30 };

#define LONGEST_WAIT 0.012 // seconds between two looks at the keyboard, the mouse and the files

static bool refuse(const app *self, const char *what) {
  const char *reason = NULL;
  glfwGetError(&reason);
  complain("%s (%s).\n%s", what, reason ? reason : "no reason given",
           self->options->scene
               ? "To run without a window, add --headless; --screenshot saves a picture."
               : "The gallery needs a window. These do not:\n"
                 "  moonpool list\n"
                 "  moonpool drag_and_boost --headless --ticks 300 --screenshot picture.png\n"
                 "  moonpool new pool.lua\n"
                 "  moonpool --help");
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
  if (!self->window) return refuse(self, "cannot open a window with OpenGL 3.3");
  glfwMakeContextCurrent(self->window);
  screen_pace_swaps();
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

static bool goes_on(const app *self) {
  bool finished = self->live && self->live->finished;
  return !glfwWindowShouldClose(self->window) && !finished && !interruption_came();
}

// A scene behind the gallery is given no ticks, and so waits.
static void browse(app *self, uv_timer_t *timer) {
  bool had_notice = self->notice.text[0];
  toast_expire(&self->notice, glfwGetTime());
  if (self->dirty || had_notice != (bool)self->notice.text[0]) display_present(self);
  wait_for(timer, LONGEST_WAIT);
}

// A refresh shows as many ticks as the rates call for and no more, so a picture that is slow to
// draw slows the clock and is never skipped. The next tick runs while the last is being drawn.
static void loop(app *self, uv_timer_t *timer, set_check *settings) {
  int refresh_rate = screen_rate(), begun = 0;
  double presented_at = -1;
  while (goes_on(self)) {
    glfwPollEvents();
    opening_update(self);
    if (self->browsing) {
      browse(self, timer);
      continue;
    }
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

static void close_window(app *self, uv_timer_t *timer) {
  opening_cancel(self);
  if (self->live) session_destroy(self->live);
  version_release(self->announced);
  charts_destroy(self->plots);
  journal_close(&self->points);
  uv_close((uv_handle_t *)timer, NULL);
  exports_close(&self->outputs);
  gallery_destroy(self->shelf);
  canvas_close(&self->picture);
  free(self->ui.writer.bytes);
  glfwTerminate();
  uv_run(uv_default_loop(), UV_RUN_DEFAULT);
}

int run_in_window(const options *chosen, version *files) {
  app self = {.options = chosen, .later_options = *chosen};
  self.later_options.trusted = false;
  self.later_options.setting_count = 0;
  if (!screen_open()) return refuse(&self, "there is no display"), EXIT_SCENE_ERROR;
  interruption_catch();
  self.plots = charts_create();
  uv_timer_t timer;
  uv_timer_init(uv_default_loop(), &timer);
  // The scene's process starts up while the window opens.
  if (files) opening_run(&self, files);
  bool succeeded = open_window(&self);
  if (succeeded && !files) gallery_toggle(&self);
  set_check settings = {0};
  if (succeeded) loop(&self, &timer, &settings);
  bool saved = saving_finish(&self), halted = self.live && self.live->halted;
  succeeded = succeeded && !halted && exports_finish(&self.outputs) && saved;
  bool misused = succeeded ? !set_check_finish(&settings, self.options) : settings.refused;
  close_window(&self, &timer);
  return misused ? EXIT_USAGE : succeeded ? 0 : EXIT_SCENE_ERROR;
}
