// The look of bodies' trails: thin lines that fade with age.
#include "member.h"

#include "pen.h"

// Logical pixels. Strokes are joined up to the shortest line, so that a slow body costs little.
#define SHORTEST_LINE 4.0
#define WIDEST_TRAIL 2.0

#define HEAD_OPACITY 0.8

typedef struct tracing {
  lua_State *L;
  const pen *ink;
  double width, scale;
  uint32_t rgba;
  double strength;    // from 0 at the tail to 1 at the head
  mp_vector from, to; // what is not drawn yet
} tracing;

// A line is cut back by what its round ends add, or the joints would show as beads.
static void flush(tracing *self) {
  mp_vector way = mp_minus(self->to, self->from);
  double pixels = mp_length(way) * self->scale, trim = self->width * M_PI / 8;
  double opacity = HEAD_OPACITY * self->strength * sqrt(self->strength);
  uint32_t alpha = (uint32_t)(opacity * (self->rgba >> 24) + 0.5);
  if (pixels > 2 * trim && pixels < INFINITY && alpha) {
    pen_line(self->L, self->ink, mp_along(self->from, way, trim / pixels),
             mp_along(self->to, way, -trim / pixels), self->width,
             alpha << 24 | (self->rgba & 0xffffff));
  }
  self->from = self->to;
}

static void trace(tracing *self, mp_vector from, mp_vector to) {
  if (from.x != self->to.x || from.y != self->to.y) {
    flush(self);
    self->from = from;
  }
  self->to = to;
  mp_vector pixels = mp_times(mp_minus(to, self->from), self->scale);
  if (mp_dot(pixels, pixels) >= SHORTEST_LINE * SHORTEST_LINE) flush(self);
}

static double share_inside(double from, double way, double low, double high) {
  return way == 0 ? 1 : fmax(fmin(((way > 0 ? high : low) - from) / way, 1), 0);
}

// Where a way from a place within the bounds leaves them.
static mp_vector way_out(mp_box bounds, mp_vector from, mp_vector way) {
  return mp_along(from, way,
                  fmin(share_inside(from.x, way.x, bounds.low.x, bounds.high.x),
                       share_inside(from.y, way.y, bounds.low.y, bounds.high.y)));
}

static void trace_stroke(tracing *self, const mp_world *world, mp_stroke stroke) {
  mp_vector straight = mp_minus(stroke.to, stroke.from);
  mp_vector way = mp_offset(world, stroke.from, stroke.to);
  if (way.x == straight.x && way.y == straight.y) {
    trace(self, stroke.from, stroke.to);
    return;
  }
  mp_box bounds = mp_get_settings(world).bounds;
  trace(self, stroke.from, way_out(bounds, stroke.from, way));
  trace(self, way_out(bounds, stroke.to, mp_times(way, -1)), stroke.to);
}

static void draw_trail(lua_State *L, world_box *box, mp_trail trail) {
  member body = {box, trail.body};
  const pen *ink = draw_pen(L);
  tracing self = {L, ink, .scale = mp_length(ink->transform.x_axis), .rgba = member_color(L, body)};
  self.width = fmin(fmax(member_field(L, body, "radius").number * self.scale, 1), WIDEST_TRAIL);
  self.from = self.to = trail.strokes[0].from;
  for (uint32_t i = 0; i < trail.count; i++) {
    self.strength = 1 - (trail.count - i - 0.5) / trail.ticks;
    trace_stroke(&self, box->engine, trail.strokes[i]);
  }
  flush(&self);
}

void trails_draw(lua_State *L, world_box *box) {
  for (size_t i = 0; draw_pen(L)->writer && i < mp_trail_count(box->engine); i++) {
    mp_trail trail = mp_view_trail(box->engine, i);
    if (trail.count) draw_trail(L, box, trail);
  }
}
