#include "overlay.h"

#include <math.h>
#include <string.h>

enum { CORNER_POINTS = 6 };

void overlay_box(overlay *self, area box, float corner_radius, uint32_t color) {
  uint32_t corner_points = corner_radius > 0 ? CORNER_POINTS : 1;
  draw_point *points = draw_list_add(
      &self->writer,
      (draw_command){.kind = DRAW_POLYGON, .count = 4 * corner_points, .color = color});
  for (int corner = 0; points && corner < 4; corner++) {
    float x =
        corner == 0 || corner == 3 ? box.x + box.width - corner_radius : box.x + corner_radius;
    float y = corner < 2 ? box.y + box.height - corner_radius : box.y + corner_radius;
    for (uint32_t i = 0; i < corner_points; i++) {
      float angle = ((float)corner + (float)i / (CORNER_POINTS - 1)) * (float)M_PI_2;
      *points++ = (draw_point){x + corner_radius * cosf(angle), y + corner_radius * sinf(angle)};
    }
  }
}

static void add_text(overlay *self, draw_command command, const char *text) {
  char *bytes = command.color ? draw_list_add(&self->writer, command) : NULL;
  if (bytes) memcpy(bytes, text, command.count);
}

void overlay_text(overlay *self, draw_kind alignment, draw_point at, float size, uint32_t color,
                  const char *text) {
  add_text(self, (draw_command){alignment, (uint32_t)strlen(text), color, size, at}, text);
}

// Up to the last space that fits, or if there is none the last character.
static size_t fitting_length(overlay *self, const char *text, float size, float width) {
  size_t line = strcspn(text, "\n"), fitting = 0, last_space = 0;
  if (renderer_text_width(self->renderer, text, line, size) <= width) return line;
  for (size_t end = 1; end <= line; end++) {
    if ((text[end] & 0xc0) == 0x80) continue;
    if (fitting && renderer_text_width(self->renderer, text, end, size) > width) break;
    fitting = end;
    if (text[end] == ' ') last_space = end;
  }
  return last_space ? last_space : fitting;
}

float overlay_paragraph(overlay *self, area box, float size, uint32_t color, const char *text) {
  float used = 0, line_height = roundf(size * 1.4F);
  while (*text && used + line_height <= box.height) {
    size_t length = fitting_length(self, text, size, box.width);
    add_text(self,
             (draw_command){DRAW_TEXT_LEFT, (uint32_t)length, color, size, {box.x, box.y + used}},
             text);
    used += line_height;
    text += length;
    text += *text == ' ' || *text == '\n';
  }
  return used;
}
