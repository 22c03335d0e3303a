#include "opening.h"

#include "error_panel.h"
#include "gallery.h"
#include "saving.h"

#include <stdlib.h>
#include <string.h>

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

void opening_run(app *self, version *files) {
  session_listener listener = {{self, on_frame, on_plotted}, on_restart, on_rewound, on_charted};
  gallery_leave(self);
  if (self->live) session_destroy(self->live);
  version_release(self->announced);
  self->announced = version_keep(files);
  self->params.count = 0;
  self->keeps_side = self->replayed = false;
  self->view = (camera){.zoom = 1};
  self->shown.width = 0;
  self->pointed = (hover){0};
  self->live = session_create(self->options, files, listener);
}

void opening_dismiss(app *self) {
  self->dirty |= self->wish.refusal != NULL;
  failure_free(self->wish.refusal);
  self->wish.refusal = NULL;
}

void opening_cancel(app *self) {
  opening_dismiss(self);
  understudy_destroy(self->wish.trial);
  if (self->wish.files) self->notice = (toast){0};
  version_release(self->wish.files);
  self->wish = (opening){0};
}

static void announce(app *self) {
  const char *path = version_name(self->wish.files);
  char *name = printable(path, strlen(path));
  toast_show(&self->notice, "Opening %s", name);
  free(name);
  self->dirty = true;
}

void opening_ask_for_file(app *self, const char *path) {
  opening_cancel(self);
  self->wish.files = version_of_file(path);
  run_log *log = run_log_create(self->later_options.seed, self->wish.files);
  self->wish.trial = understudy_create(&self->later_options, log, 0, false);
  announce(self);
}

void opening_ask_for_bundled(app *self, const embedded_file *scene) {
  opening_cancel(self);
  self->wish.files = version_of_bundled(scene);
  announce(self);
}

static void refuse(app *self, player *tried) {
  failure *error = tried->error;
  tried->error = NULL;
  opening_cancel(self);
  failure_print(error);
  self->wish.refusal = error;
  self->dirty = true;
}

void opening_update(app *self) {
  if (!self->wish.files) return;
  player *tried = self->wish.trial ? self->wish.trial->scene : NULL;
  if (tried && tried->busy) {
    if (!self->notice.text[0]) announce(self);
  } else if (tried && tried->error) {
    refuse(self, tried);
  } else if (tried && tried->state.tick == 0 && !player_has_ended(tried)) {
    player_seek(tried, 1);
  } else {
    // The notice stays on the screen until the new scene has a picture.
    if (self->dirty) display_present(self);
    version *files = version_keep(self->wish.files);
    opening_cancel(self);
    self->options = &self->later_options;
    opening_run(self, files);
    version_release(files);
  }
}

void opening_draw_refusal(app *self, area room) {
  const failure *error = self->wish.refusal;
  if (!error) return;
  error_panel_draw(&self->ui, room, error, error->message,
                   "The dropped file was not opened. A click or a key hides this.", COLOR_ERROR);
}
