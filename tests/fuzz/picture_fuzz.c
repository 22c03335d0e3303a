// A draw list, as the renderer reads it. Whatever it holds, the picture is opaque and OpenGL has
// no complaint.
#include "surface.h"

#include <glad/gl.h>

enum { SIDE = 48 };

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
  renderer *painting = the_renderer();
  static const float sides[] = {SIDE, 1, 47.5F, 16384}, fades[] = {1, 0.5F};
  input rest = {bytes, length};
  uint8_t form = take_byte(&rest);
  unsigned char *list = (unsigned char *)text_of_input(rest.bytes, rest.length); // aligned
  draw_frame frame = {sides[form & 3], sides[form >> 2 & 3], 0, fades[form >> 4 & 1],
                      (draw_reader){list, rest.length}};
  renderer_clear(painting);
  renderer_paint(painting, &frame, (camera){form & 32 ? 1000 : 1}, SIDE, SIDE);
  static uint32_t pixels[SIDE * SIDE];
  renderer_read(painting, (unsigned char *)pixels);
  for (int i = 0; i < SIDE * SIDE; i++) REQUIRE(pixels[i] >> 24 == 255);
  REQUIRE(glGetError() == GL_NO_ERROR);
  free(list);
  return 0;
}
