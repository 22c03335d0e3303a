#include "error_panel.h"

#include <math.h>

#define MARGIN 12.0F
#define PADDING 14.0F
#define GAP 6.0F

typedef struct contents {
  const failure *error;
  const char *message, *advice;
  uint32_t accent;
} contents;

// Returns the height. With `shown` 0 it only measures; with all bits set it draws.
static float lay_out(overlay *ui, area box, const contents *what, uint32_t shown) {
  float top = box.y, most = box.height;
  box.height = most * 0.2F;
  box.y += overlay_paragraph(ui, box, 13, what->accent & shown, what->error->place) + 2;
  box.height = most * 0.3F;
  box.y += overlay_paragraph(ui, box, 15, COLOR_TEXT & shown, what->message) + GAP;
  if (what->error->source_line) {
    area inner = {box.x + 10, box.y + GAP, box.width - 20, most * 0.15F};
    float height = overlay_paragraph(ui, inner, 13, 0, what->error->source_line) + 2 * GAP - 2;
    if (shown) overlay_box(ui, (area){box.x, box.y, box.width, height}, 4, COLOR_WELL);
    overlay_paragraph(ui, inner, 13, COLOR_TEXT & shown, what->error->source_line);
    box.y += height + GAP;
  }
  box.height = fminf(most * 0.15F, 5 * 15);
  box.y += overlay_paragraph(ui, box, 11, COLOR_FAINT & shown, what->error->traceback) + GAP;
  box.y += overlay_paragraph(ui, box, 12, what->accent & shown, what->advice);
  return box.y - top;
}

void error_panel_draw(overlay *ui, area room, const failure *error, const char *message,
                      const char *advice, uint32_t accent) {
  contents what = {error, message, advice, accent};
  float bottom = room.height, width = fminf(room.width - 2 * MARGIN, 900);
  area inner = {MARGIN + PADDING, 0, width - 2 * PADDING, fmaxf(bottom - 2 * MARGIN, 150)};
  float height = lay_out(ui, inner, &what, 0) + 2 * PADDING - 4;
  area panel = {MARGIN, fmaxf(0, bottom - MARGIN - height), width, height};
  overlay_box(ui, (area){panel.x - 1, panel.y - 1, panel.width + 2, panel.height + 2}, 9, accent);
  overlay_box(ui, panel, 8, COLOR_PANEL | 0xff000000);
  inner.y = panel.y + PADDING - 2;
  lay_out(ui, inner, &what, UINT32_MAX);
}
