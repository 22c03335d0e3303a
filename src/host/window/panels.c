#include "panels.h"

#include "error_panel.h"
#include "gallery.h"
#include "opening.h"
#include "params.h"
#include "saving.h"

static void draw_problem(app *self, area room) {
  const session *live = self->live;
  const failure *place = session_slow_place(live);
  if (self->wish.refusal) {
    opening_draw_refusal(self, room);
  } else if (place) {
    error_panel_draw(&self->ui, room, place, "This is taking a long time.",
                     "If it is an endless loop, mend it and save.", COLOR_WARNING);
  } else if (live->error) {
    error_panel_draw(&self->ui, room, live->error, live->error->message,
                     live->halted ? "Paused. Save a fix to carry on."
                                  : "The edit was not applied. The code from before it is running.",
                     COLOR_ERROR);
  } else if (self->picture.error) {
    failure *error = failure_create(live->newest, self->picture.error);
    error_panel_draw(&self->ui, room, error, error->message, "", COLOR_ERROR);
    failure_free(error);
  }
}

// The window is cleared to the panels' colour, which costs a software renderer far less than
// painting it. So only what has scrolled out of the side panel needs covering.
static void run_for_scene(app *self) {
  const layout *parts = &self->parts;
  const overlay *ui = &self->ui;
  session_params(self->live, &self->params);
  self->controls.clip = parts->side;
  if (self->has_side) side_panel_run(self, parts->side);
  widget_fill(&self->controls,
              (area){parts->side.x, parts->bar.y, parts->side.width, parts->bar.height}, 0,
              COLOR_CHROME);
  self->controls.clip = parts->bar;
  if (self->has_bar) time_bar_run(self, parts->bar);
  area corner = parts->room;
  if (self->shows_timing && !self->hides_panels) timing_panel_draw(self, &corner);
  if (self->shows_arrows && !self->hides_panels) arrow_legend_draw(self, &corner);
  draw_problem(self, parts->room);
  saving_draw_sign(self, parts->room);
  body_panel_draw(self, (area){0, 0, ui->width, ui->height});
  if (self->shows_help) help_panel_draw(self, parts->room);
  if (!self->hides_panels) toast_draw(&self->notice, &self->controls, parts->room);
}

void panels_run(app *self) {
  const layout *parts = &self->parts;
  overlay *ui = &self->ui;
  ui->writer.length = 0, ui->writer.last = NULL;
  ui->width = parts->bar.width, ui->height = parts->bar.y + parts->bar.height;
  self->controls.scale = parts->scale;
  self->browsing ? gallery_run(self) : run_for_scene(self);
  widgets_finish(&self->controls);
}
