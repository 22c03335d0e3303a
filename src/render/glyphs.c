#include "glyphs.h"

#include <stdlib.h>

#include FT_OUTLINE_H

// Images are made for sizes and horizontal places in steps of these parts of a pixel.
enum { SIZE_STEPS = 8, PHASES = 4 };
enum { LARGEST_IMAGE_SIZE = 160, CACHE_BITS = 14, CURVE_PIECE_LIMIT = 64 };
// What loading a glyph costs, in painted pixels.
enum { LOAD_COST = 4096 };

typedef struct image {
  FT_Face face;
  uint32_t glyph;
  int size, phase;     // in steps
  uint64_t generation; // of the atlas
  int left, top;       // from the origin
  mask mask;
} image;

struct glyphs {
  batch *output;
  coverage *shape;
  image cache[1 << CACHE_BITS]; // a new image replaces the one with its hash
};

// Follows an outline in font units.
typedef struct tracer {
  coverage *shape;
  point origin, last;
  double scale;
} tracer;

glyphs *glyphs_create(batch *output, coverage *shape) {
  glyphs *self = calloc(1, sizeof *self);
  if (!self) return NULL;
  self->output = output;
  self->shape = shape;
  return self;
}

void glyphs_destroy(glyphs *self) {
  free(self);
}

// Leaves the mask empty when the glyph has no ink or cannot be drawn.
static void render_image(glyphs *self, image *wanted) {
  FT_Face face = wanted->face;
  // Light hinting sharpens only upright measures, so that widths stay in proportion to the size.
  if (!batch_spend(self->output, LOAD_COST) ||
      FT_Set_Char_Size(face, 0, wanted->size * 64 / SIZE_STEPS, 72, 72) ||
      FT_Load_Glyph(face, wanted->glyph, FT_LOAD_TARGET_LIGHT | FT_LOAD_NO_BITMAP)) {
    return;
  }
  FT_Outline_Translate(&face->glyph->outline, wanted->phase * 64 / PHASES, 0);
  const FT_Bitmap *bitmap = &face->glyph->bitmap;
  if (!FT_Render_Glyph(face->glyph, FT_RENDER_MODE_NORMAL) && bitmap->buffer &&
      bitmap->width <= MASK_SIZE_LIMIT && bitmap->rows <= MASK_SIZE_LIMIT) {
    wanted->left = face->glyph->bitmap_left;
    wanted->top = -face->glyph->bitmap_top;
    wanted->mask = batch_store_mask(self->output, ATLAS_GLYPHS, bitmap->buffer, bitmap->pitch,
                                    (int)bitmap->width, (int)bitmap->rows);
  }
  wanted->generation = batch_generation(self->output, ATLAS_GLYPHS);
}

static const image *find_image(glyphs *self, character which, int size, int phase) {
  uint64_t key = ((uint64_t)which.glyph << 16 | (unsigned)(size * PHASES + phase)) +
                 ((uint64_t)which.face->num_glyphs << 32);
  image *slot = &self->cache[key * 0x9e3779b97f4a7c15U >> (64 - CACHE_BITS)];
  if (slot->face != which.face || slot->glyph != which.glyph || slot->size != size ||
      slot->phase != phase || slot->generation != batch_generation(self->output, ATLAS_GLYPHS)) {
    *slot = (image){.face = which.face, .glyph = which.glyph, .size = size, .phase = phase};
    render_image(self, slot);
  }
  return slot;
}

static point traced(const tracer *self, const FT_Vector *p) {
  return along(self->origin, (point){(double)p->x, -(double)p->y}, self->scale);
}

static int trace_line(const FT_Vector *to, void *context) {
  tracer *self = context;
  self->last = traced(self, to);
  coverage_add(self->shape, self->last);
  return 0;
}

static int trace_move(const FT_Vector *to, void *context) {
  coverage_close(((tracer *)context)->shape);
  return trace_line(to, context);
}

// Adds a Bézier curve of three or four control points, all but its ends.
static void add_curve(coverage *shape, const point *controls, int count) {
  double reach = 0;
  for (int i = 1; i < count; i++) {
    reach += magnitude(minus(controls[i], controls[i - 1]));
  }
  int pieces = (int)clamp(2 * sqrt(reach), 1, CURVE_PIECE_LIMIT);
  for (int piece = 1; piece < pieces; piece++) {
    point mixed[4] = {controls[0], controls[1], controls[2], controls[count - 1]};
    for (int remaining = count - 1; remaining > 0; remaining--) {
      for (int i = 0; i < remaining; i++) {
        mixed[i] = along(mixed[i], minus(mixed[i + 1], mixed[i]), (double)piece / pieces);
      }
    }
    coverage_add(shape, mixed[0]);
  }
}

static int trace_conic(const FT_Vector *control, const FT_Vector *to, void *context) {
  tracer *self = context;
  add_curve(self->shape, (point[]){self->last, traced(self, control), traced(self, to)}, 3);
  return trace_line(to, context);
}

static int trace_cubic(const FT_Vector *first, const FT_Vector *second, const FT_Vector *to,
                       void *context) {
  tracer *self = context;
  point controls[] = {self->last, traced(self, first), traced(self, second), traced(self, to)};
  add_curve(self->shape, controls, 4);
  return trace_line(to, context);
}

static void paint_outline(glyphs *self, character which, point origin, double size,
                          uint32_t color) {
  static const FT_Outline_Funcs steps = {trace_move, trace_line, trace_conic, trace_cubic, 0, 0};
  if (!batch_spend(self->output, LOAD_COST) ||
      FT_Load_Glyph(which.face, which.glyph, FT_LOAD_NO_SCALE)) {
    return;
  }
  FT_Outline *outline = &which.face->glyph->outline;
  tracer path = {self->shape, origin, origin, size / which.face->units_per_EM};
  FT_BBox box;
  FT_Outline_Get_CBox(outline, &box);
  bounds extent = spanning(traced(&path, &(FT_Vector){box.xMin, box.yMin}),
                           traced(&path, &(FT_Vector){box.xMax, box.yMax}));
  if (!coverage_begin(self->shape, extent, 1)) return;
  FT_Outline_Decompose(outline, &steps, &path);
  coverage_fill(self->shape, color);
}

void glyphs_paint(glyphs *self, character which, point origin, double size, uint32_t color) {
  bounds reach = widened((bounds){origin, origin}, 2 * size);
  if (!which.face || !overlaps(reach, batch_bounds(self->output))) return;
  if (size > LARGEST_IMAGE_SIZE) {
    paint_outline(self, which, origin, size, color);
    return;
  }
  double x = origin.x + 0.5 / PHASES, column = floor(x);
  int phase = (int)((x - column) * PHASES);
  const image *found = find_image(self, which, (int)(size * SIZE_STEPS + 0.5), phase);
  if (found->mask.width == 0) return;
  batch_add_mask(self->output, (int)column + found->left, (int)floor(origin.y + 0.5) + found->top,
                 found->mask, color);
}
