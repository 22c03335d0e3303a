// Turns draw lists into pixels with OpenGL 3.3 core. Every call needs the context that was current
// when the renderer was made.
#pragma once

#include "draw_list.h"

// Lines of text are this many times their size apart, in any font.
#define RENDERER_LINE_HEIGHT 1.2
// A frame that would paint the whole picture more often than the first, or more pixels than the
// second, is cut short, with an error.
#define RENDERER_OVERDRAW_LIMIT 4096
#define RENDERER_GIGAPIXEL_LIMIT 10

struct target; // in target.h
typedef struct renderer renderer;
typedef void (*renderer_function)(void);
typedef renderer_function (*renderer_loader)(const char *name);

// A rectangle of device pixels, measured from the top left.
typedef struct pixel_box {
  int x, y, width, height;
} pixel_box;

// How a frame is looked at: a logical point p shows at p * zoom + pan. Line widths, text sizes and
// notes are not magnified.
typedef struct camera {
  float zoom;
  draw_point pan;
} camera;

// Returns NULL, with a reason in *error, when the context cannot run the renderer. "The window's
// framebuffer" below is the one that is bound now.
renderer *renderer_create(renderer_loader load, const char **error);
void renderer_destroy(renderer *self);

// Paints a frame, stretched to width by height device pixels, over what its `fade` leaves of the
// picture before. A change of size keeps that picture. Returns NULL, or why it could not paint.
const char *renderer_paint(renderer *self, const draw_frame *frame, camera view, int width,
                           int height);

// Forgets the picture, so that the next frame starts from its plain background.
void renderer_clear(renderer *self);

// Replaces the picture with another renderer's, stretched to the size last painted.
void renderer_copy(renderer *self, const renderer *other);

// Fills the window's framebuffer.
void renderer_wipe(renderer *self, uint32_t color);

// Shows the picture and its notes in `box` of the window's framebuffer, with `margin_color` around.
void renderer_show(renderer *self, int width, int height, pixel_box box, uint32_t margin_color);

// Stretches a picture of one's own over `box` of the window's framebuffer, which is `height` high.
void renderer_place(renderer *self, const struct target *picture, int height, pixel_box box);

// Draws a list in the frame's own logical pixels over the picture that is shown in `box`.
void renderer_mark(renderer *self, draw_reader list, camera view, int height, pixel_box box);

// Draws a list straight onto the window's framebuffer, at `scale` device pixels to the logical one.
void renderer_overlay(renderer *self, draw_reader list, int width, int height, float scale);

// Copies out the picture with its notes: opaque RGBA, top row first, at the size last painted.
void renderer_read(renderer *self, unsigned char *pixels);

// Whether text was left out because the system has no font.
bool renderer_lacks_fonts(const renderer *self);

// The width of one line of text, in logical pixels.
float renderer_text_width(renderer *self, const char *text, size_t length, float size);
