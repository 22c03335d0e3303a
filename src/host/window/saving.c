#include "saving.h"

#include "screenshot.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_STEM = 200 };

static void tell(void *context, const char *news) {
  app *self = context;
  char *text = printable(news, strlen(news));
  toast_show(&self->notice, "%s", text);
  free(text);
  self->dirty = true;
}

// Named after the scene's file. `name` holds the text.
static destination new_file(app *self, const char *ending, char name[static LONGEST_STEM + 8]) {
  const char *stem = version_name(self->live->newest), *dot = strrchr(stem, '.');
  size_t length = dot ? (size_t)(dot - stem) : strlen(stem);
  if (!length || length > LONGEST_STEM) stem = "scene", length = strlen(stem);
  snprintf(name, LONGEST_STEM + 8, "%.*s%s", (int)length, stem, ending);
  return (destination){name, .numbered = true, tell, self};
}

void saving_picture(app *self) {
  char name[LONGEST_STEM + 8];
  output file;
  canvas copy;
  if (!output_open(&file, new_file(self, ".png", name))) return;
  if (canvas_open(&copy, glfwGetProcAddress, (float)self->options->scale)) {
    canvas_copy(&copy, &self->picture);
    screenshot_write(&file, &copy);
  }
  output_discard(&file);
  canvas_close(&copy);
}

void saving_table(app *self) {
  char name[LONGEST_STEM + 8];
  journal_export(&self->points, new_file(self, ".csv", name));
}

bool saving_finish(app *self) {
  return !self->film.format || recording_finish(&self->film);
}

void saving_toggle_recording(app *self, const encoder *kind) {
  recording *film = &self->film;
  char name[LONGEST_STEM + 8];
  if (film->format) {
    saving_finish(self);
  } else if (recording_open(film, new_file(self, kind->ending, name), glfwGetProcAddress,
                            (float)self->options->scale)) {
    canvas_copy(&film->picture, &self->picture);
    if (film->picture.frame.width && self->shown.rate > 0) {
      recording_hold(film, 1 / self->shown.rate);
    }
  }
}

void saving_take_frame(app *self, const draw_frame *frame) {
  recording *film = &self->film;
  if (!film->format) return;
  canvas_look(&film->picture, film->picture.scale, self->view);
  recording_take(film, frame, frame->seconds);
}

void saving_draw_sign(app *self, area room) {
  if (!self->film.format) return;
  int seconds = (int)self->film.seconds;
  char text[32];
  snprintf(text, sizeof text, "REC %d:%02d", seconds / 60, seconds % 60);
  float width = widget_text_width(&self->controls, TEXT_SIZE, text) + 40;
  area box = {room.x + room.width - width - 12, room.y + room.height - 40, width, 28};
  widget_card(&self->controls, box);
  widget_fill(&self->controls, area_inset(area_cut_left(&box, 28), 9, 9), 5, COLOR_ERROR);
  widget_label(&self->controls, box, DRAW_TEXT_LEFT, TEXT_SIZE, COLOR_TEXT, text);
}
