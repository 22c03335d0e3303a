#include "thumbnail.h"

#include "embedded.h"
#include "support.h"

#include <png.h>
#include <stdlib.h>

target thumbnail_load(const char *scene) {
  target picture = {0};
  const embedded_file *file = embedded_find(embedded_pictures, scene);
  png_image image = {.version = PNG_IMAGE_VERSION};
  if (!file || !png_image_begin_read_from_memory(&image, file->text, file->length)) return picture;
  image.format = PNG_FORMAT_RGBA;
  unsigned char *pixels = allocate_zeroed((size_t)image.width * image.height * 4);
  if (png_image_finish_read(&image, NULL, pixels, 0, NULL)) {
    target_load(&picture, pixels, (int)image.width, (int)image.height);
  }
  free(pixels);
  return picture;
}
