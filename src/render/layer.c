// The picture is read, mixed here and written back, which a software driver does with plain copies.
// Drawing the layer as a texture takes it several times as long.
#include "layer.h"

#include <stdlib.h>
#include <string.h>

#include <glad/gl.h>

#include "vectorized.h"

enum { BAND_ROWS = 16, CHANNELS = 4, ALPHA = 3 };

bool layer_prepare(layer *self, int width, int height) {
  if (self->pixels && self->width == width && self->height == height) return true;
  layer_release(self);
  *self = (layer){width, height, width + 2 * LAYER_BORDER};
  self->memory = calloc((size_t)self->stride * (height + 2 * LAYER_BORDER), sizeof *self->memory);
  self->band = malloc(sizeof(float) * CHANNELS * BAND_ROWS * width);
  if (self->memory && self->band) self->pixels = self->memory + (self->stride + 1) * LAYER_BORDER;
  return self->pixels;
}

void layer_release(layer *self) {
  free(self->memory);
  free(self->band);
}

INLINE float channel_of(uint64_t pixel, int channel) {
  uint32_t half = channel < 2 ? (uint32_t)pixel : (uint32_t)(pixel >> 32);
  return (float)(int)(half >> channel % 2 * 16 & UINT16_MAX) * (1.0F / UINT16_MAX);
}

FOR_EACH_PROCESSOR static void lay_on_bytes(uint32_t *restrict under, const uint64_t *over,
                                            int width) {
  for (int x = 0; x < width; x++) {
    float kept = 1 - channel_of(over[x], ALPHA);
    uint32_t mixed = 0xff000000;
    for (int channel = 0; channel < ALPHA; channel++) {
      float before = (float)(int)(under[x] >> 8 * channel & 255);
      float level = before * kept + channel_of(over[x], channel) * 255 + 0.5F;
      mixed |= (uint32_t)(int)(level < 255 ? level : 255) << 8 * channel;
    }
    under[x] = mixed;
  }
}

FOR_EACH_PROCESSOR static void lay_on_floats(float *restrict under, const uint64_t *over,
                                             int width) {
  for (int x = 0; x < width; x++, under += CHANNELS) {
    float kept = 1 - channel_of(over[x], ALPHA);
    for (int channel = 0; channel < CHANNELS; channel++) {
      under[channel] = under[channel] * kept + channel_of(over[x], channel);
    }
  }
}

// What ran into the border is never seen, and so is left there.
void layer_lay(layer *self, const target *picture) {
  GLenum type = picture->format == GL_RGBA8 ? GL_UNSIGNED_BYTE : GL_FLOAT;
  int width = self->width;
  glBindTexture(GL_TEXTURE_2D, picture->texture);
  for (int top = 0; top < self->height; top += BAND_ROWS) {
    int rows = self->height - top < BAND_ROWS ? self->height - top : BAND_ROWS;
    glReadPixels(0, top, width, rows, GL_RGBA, type, self->band);
    for (int row = 0; row < rows; row++) {
      uint64_t *over = self->pixels + (top + row) * self->stride;
      if (type == GL_FLOAT) {
        lay_on_floats((float *)self->band + row * width * CHANNELS, over, width);
      } else {
        lay_on_bytes((uint32_t *)self->band + row * width, over, width);
      }
      memset(over, 0, width * sizeof *over);
    }
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, top, width, rows, GL_RGBA, type, self->band);
  }
}
