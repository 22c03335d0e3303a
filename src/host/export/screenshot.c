#include "screenshot.h"

#include <errno.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

bool screenshot_write(output *file, canvas *picture) {
  canvas_paint(picture);
  if (!picture->width) return output_fail(file, "the scene drew no frame");
  if (picture->error) return output_fail(file, picture->error);
  size_t count = (size_t)picture->width * picture->height;
  unsigned char *pixels = allocate_zeroed(count * 4);
  renderer_read(picture->renderer, pixels);
  for (size_t i = 0; i < count; i++) memmove(pixels + i * 3, pixels + i * 4, 3);
  png_image image = {.version = PNG_IMAGE_VERSION,
                     .width = picture->width,
                     .height = picture->height,
                     .format = PNG_FORMAT_RGB};
  bool written = png_image_write_to_stdio(&image, file->stream, false, pixels, 0, NULL);
  const char *reason = ferror(file->stream) ? strerror(errno) : image.message;
  free(pixels);
  return written ? output_commit(file) : output_fail(file, reason);
}
