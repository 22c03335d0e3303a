#include "swarm.h"

#include <stdlib.h>
#include <string.h>

#include <glad/gl.h>

#include "program.h"
#include "target.h"

// Drawing the layer costs about as much as one quad for this many of its pixels.
enum { PIXELS_A_QUAD = 200, LARGEST_LAYER = 4096 * 4096 };
// Tiny discs write to the border around the layer without being clipped.
enum { BORDER = 4, LOOK_AHEAD = 12 };

typedef float floats __attribute__((vector_size(16)));
typedef int32_t integers __attribute__((vector_size(16)));
typedef uint8_t bytes __attribute__((vector_size(4)));

struct swarm {
  batch *output;
  bool driver_is_software;
  GLuint program, vertex_array, texture;
  int width, height, stride;
  floats *memory;
  floats *layer; // its top left pixel; premultiplied RGBA, all 0 between runs
};

static const char vertex_source[] = "out vec2 place;\n"
                                    "void main() {\n"
                                    "  place = vec2(gl_VertexID & 1, gl_VertexID >> 1);\n"
                                    "  gl_Position = vec4(place * 2.0 - 1.0, 0.0, 1.0);\n"
                                    "}\n";

static const char fragment_source[] = "uniform sampler2D layer;\n"
                                      "in vec2 place;\n"
                                      "out vec4 result;\n"
                                      "void main() { result = texture(layer, place); }\n";

swarm *swarm_create(batch *output) {
  swarm *self = calloc(1, sizeof *self);
  if (!self) return NULL;
  const char *driver = (const char *)glGetString(GL_RENDERER);
  self->driver_is_software = strstr(driver, "llvmpipe") || strstr(driver, "softpipe");
  self->output = output;
  glGenVertexArrays(1, &self->vertex_array);
  return self;
}

void swarm_destroy(swarm *self) {
  if (!self) return;
  glDeleteProgram(self->program);
  glDeleteVertexArrays(1, &self->vertex_array);
  glDeleteTextures(1, &self->texture);
  free(self->memory);
  free(self);
}

bool swarm_suits(const swarm *self, size_t count) {
  point size = batch_bounds(self->output).high;
  double area = size.x * size.y;
  return self->driver_is_software && area <= LARGEST_LAYER && (double)count * PIXELS_A_QUAD > area;
}

static bool prepare(swarm *self) {
  if (!self->program) self->program = program_create(vertex_source, fragment_source);
  point size = batch_bounds(self->output).high;
  if (!self->memory || self->width != size.x || self->height != size.y) {
    self->width = (int)size.x;
    self->height = (int)size.y;
    self->stride = self->width + 2 * BORDER;
    free(self->memory);
    self->memory = calloc((size_t)self->stride * (self->height + 2 * BORDER), sizeof(floats));
    if (!self->memory) return false;
    self->layer = self->memory + BORDER * self->stride + BORDER;
    glDeleteTextures(1, &self->texture);
    self->texture = texture_create(GL_RGBA32F, self->width, self->height);
  }
  return self->program != 0;
}

static floats saturated(floats value) {
  const floats one = {1, 1, 1, 1};
  integers positive = (integers)value & (value > 0), is_less = value < one;
  return (floats)((positive & is_less) | ((integers)one & ~is_less));
}

static void blend(floats *pixel, floats color, float share) {
  *pixel += (color - *pixel) * share;
}

// A disc under two pixels wide is painted as the square of its area, as the batch paints it.
static void blend_tiny(swarm *self, float x, float y, float radius, floats color, float alpha) {
  const floats ends = {1, 2, 3, 4};
  float side = radius * 1.7724539F, left = x + BORDER - side / 2, top = y + BORDER - side / 2;
  int column = (int)left, row = (int)top;
  floats to_right = ends - (left - (float)column), to_bottom = ends - (top - (float)row);
  floats across = saturated(to_right) - saturated(to_right - side);
  floats down = (saturated(to_bottom) - saturated(to_bottom - side)) * alpha;
  floats *pixels = self->memory + row * self->stride + column;
  int reach = side > 1 ? 3 : 2;
  for (int i = 0; i < reach; i++, pixels += self->stride) {
    floats shares = across * down[i];
    blend(pixels, color, shares[0]);
    blend(pixels + 1, color, shares[1]);
    if (reach == 3) blend(pixels + 2, color, shares[2]);
  }
}

// Coverage falls off linearly in the squared distance, which sums to the disc's area.
static void blend_disc(swarm *self, float x, float y, float radius, floats color, float alpha) {
  const floats centres = {0.5F, 1.5F, 2.5F, 3.5F};
  int left = (int)greater(x - radius, 0), right = (int)lesser(x + radius + 1, self->width);
  int top = (int)greater(y - radius, 0), bottom = (int)lesser(y + radius + 1, self->height);
  float slope = 0.5F / radius;
  for (int column = left; column < right; column += 4) {
    floats across = centres + ((float)column - x);
    floats level = (radius * radius - across * across) * slope + 0.5F;
    floats *pixels = self->layer + top * self->stride + column;
    float down = (float)top + 0.5F - y;
    for (int row = top; row < bottom; row++, down++, pixels += self->stride) {
      floats shares = saturated(level - down * down * slope) * alpha;
      for (int i = 0; i < 4; i++) {
        blend(pixels + i, color, shares[i]);
      }
    }
  }
}

// Discs come in no order of place, so their pixels are fetched while earlier ones are painted.
static void prefetch(const swarm *self, point centre) {
  int x = (int)clamp(centre.x - 0.5, 0, self->width),
      y = (int)clamp(centre.y - 0.5, 0, self->height);
  __builtin_prefetch(self->layer + y * self->stride + x, 1);
  __builtin_prefetch(self->layer + (y + 1) * self->stride + x, 1);
}

static void blend_discs(swarm *self, const draw_disc *discs, size_t count, placement where) {
  bounds window = batch_bounds(self->output);
  for (size_t i = 0; i < count; i++) {
    if (i + LOOK_AHEAD < count) prefetch(self, place(where, discs[i + LOOK_AHEAD].centre));
    draw_disc disc = discs[i];
    point centre = place(where, disc.centre);
    double radius = disc.radius * where.scale.x;
    if (!(radius > 1e-6 && radius <= SWARM_RADIUS_LIMIT)) continue;
    if (!overlaps(widened((bounds){centre, centre}, radius), window)) continue;
    bytes channels;
    memcpy(&channels, &disc.color, sizeof channels);
    floats color = __builtin_convertvector(channels, floats) * (1 / 255.0F);
    float alpha = color[3];
    color[3] = 1;
    if (radius < 1) {
      blend_tiny(self, centre.x, centre.y, radius, color, alpha);
    } else if (batch_spend(self->output, 4 * radius * radius)) {
      blend_disc(self, centre.x, centre.y, radius, color, alpha);
    }
  }
}

bool swarm_paint(swarm *self, const draw_disc *discs, size_t count, placement where) {
  if (!prepare(self)) return false;
  batch_flush(self->output);
  blend_discs(self, discs, count, where);
  glBindTexture(GL_TEXTURE_2D, self->texture);
  glPixelStorei(GL_UNPACK_ROW_LENGTH, self->stride);
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, self->width, self->height, GL_RGBA, GL_FLOAT,
                  self->layer);
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
  glUseProgram(self->program);
  glBindVertexArray(self->vertex_array);
  glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
  glFlush();
  memset(self->memory, 0, (size_t)self->stride * (self->height + 2 * BORDER) * sizeof(floats));
  return true;
}
