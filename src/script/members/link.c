// Spring and Rod. Their looks are shaped in pixels, so that they read alike in any units.
#include "member.h"

#include "pen.h"
#include "vector_math.h"

// In logical pixels.
static const double ROD_WIDTH = 2, SPRING_WIDTH = 1.5, STRING_WIDTH = 1, PIVOT_RADIUS = 3.5;
static const double SHORTEST_ZIGZAG = 24, TOOTH_SPACING = 6, TOOTH_HEIGHT = 6, LEAST_SAG = 0.75;

enum { FEWEST_TEETH = 6, MOST_TEETH = 24, MOST_SAG_PIECES = 24 };

typedef struct sketch {
  mp_link link;
  pen screen;
  mp_vector from, to; // in pixels, like the lengths
  double scale, distance, length;
  uint32_t rgba;
} sketch;

mp_end end_check(lua_State *L, int index, const char *name, const world_box *box) {
  const mp_vector *pivot = vector_test(L, index);
  if (pivot && !vector_is_finite(*pivot)) fail_type(L, index, name, "finite");
  if (pivot) return (mp_end){.pivot = *pivot};
  member body;
  if (!member_test(L, index, &body) || mp_kind_of(body.id) != MP_BODY) {
    fail_type(L, index, name, "a body that is in the world, or a V as a fixed pivot");
  }
  if (body.box != box) fail(L, "%s is a body of another world, which a link cannot reach", name);
  return (mp_end){.body = body.id};
}

// A lighter slate than a wall's.
static uint32_t default_color(member self) {
  (void)self;
  return 0xffc8b4a4;
}

static double radius_at(mp_world *world, mp_end end) {
  mp_body body;
  return end.body && !mp_get_body(world, end.body, &body) ? body.radius : 0;
}

// The teeth lie between the bodies' rims. Their number comes from the rest length, so they spread
// as the spring stretches, and they grow from nothing, so a spring never jumps between its looks.
static bool draw_zigzag(lua_State *L, mp_world *world, const sketch *self) {
  double size = fmax(self->length, self->distance);
  if (size <= SHORTEST_ZIGZAG) return false;
  double before = radius_at(world, self->link.a) * self->scale;
  double after = radius_at(world, self->link.b) * self->scale;
  double height = fmin((size - before - after - SHORTEST_ZIGZAG) / 3, TOOTH_HEIGHT);
  double room = self->distance - before - after;
  if (!(height > 0 && room > 0)) return false;
  double wanted = self->length > 0 ? (self->length - before - after) / TOOTH_SPACING : MOST_TEETH;
  int teeth = 2 * (int)(fmin(fmax(wanted, FEWEST_TEETH), MOST_TEETH) / 2), count = 0;
  double lead = fmin(room / 8, 2 * TOOTH_SPACING), pitch = (room - 2 * lead) / teeth;
  mp_vector way = vector_direction(mp_minus(self->to, self->from));
  mp_vector start = mp_along(self->from, way, before + lead), points[MOST_TEETH + 4];
  points[count++] = self->from;
  points[count++] = start;
  for (int i = 0; i < teeth; i++) {
    points[count++] = mp_along(mp_along(start, way, (i + 0.5) * pitch), mp_perpendicular(way),
                               i % 2 ? height : -height);
  }
  points[count++] = mp_along(start, way, teeth * pitch);
  points[count++] = self->to;
  pen_path(L, &self->screen, points, (size_t)count, false, SPRING_WIDTH, self->rgba);
  return true;
}

// A parabola about as long as the string. Nearly taut it bows sideways, so that an upright one
// shows its slack too; the looser it is, the more it hangs with gravity.
static bool draw_sag(lua_State *L, const mp_world *world, const sketch *self) {
  double tautness = self->distance / self->length;
  if (!(tautness < 1)) return false;
  double depth = self->length * sqrt(3.0 / 16 * (1 - tautness * tautness));
  if (!(depth > LEAST_SAG && depth < INFINITY)) return false;
  mp_vector down = vector_direction(
      transform_offset(&draw_pen(L)->transform, vector_direction(mp_get_settings(world).gravity)));
  if (!(mp_length(down) > 0)) down = (mp_vector){0, 1};
  mp_vector side = mp_perpendicular(vector_direction(mp_minus(self->to, self->from)));
  if (mp_dot(side, down) < 0) side = mp_times(side, -1);
  mp_vector bulge = mp_times(vector_direction(vector_lerp(down, side, tautness)), 4 * depth);
  int pieces = (int)fmin(2 + 2 * sqrt(depth), MOST_SAG_PIECES);
  mp_vector points[MOST_SAG_PIECES + 1];
  for (int i = 0; i <= pieces; i++) {
    double part = (double)i / pieces;
    points[i] = mp_along(vector_lerp(self->from, self->to, part), bulge, part * (1 - part));
  }
  pen_path(L, &self->screen, points, (size_t)pieces + 1, false, STRING_WIDTH, self->rgba);
  return true;
}

static void draw(lua_State *L, member self) {
  mp_world *world = self.box->engine;
  mp_definition definition;
  mp_vector ends[2];
  member_check(L, self.box, mp_get_definition(world, self.id, &definition));
  member_check(L, self.box, mp_link_ends(world, self.id, ends));
  const pen *ink = draw_pen(L);
  sketch look = {definition.link,
                 {ink->writer, IDENTITY_TRANSFORM},
                 transform_point(&ink->transform, ends[0]),
                 transform_point(&ink->transform, ends[1]),
                 mp_length(ink->transform.x_axis),
                 .rgba = member_color(L, self)};
  look.distance = mp_length(mp_minus(look.to, look.from));
  look.length = look.link.length * look.scale;
  bool is_spring = mp_kind_of(self.id) == MP_SPRING, is_string = !is_spring && look.link.slack;
  bool shaped = isfinite(look.distance) &&
                (is_spring ? draw_zigzag(L, world, &look) : is_string && draw_sag(L, world, &look));
  double width = is_spring ? SPRING_WIDTH : is_string ? STRING_WIDTH : ROD_WIDTH;
  if (!shaped) pen_line(L, ink, ends[0], ends[1], width, look.rgba);
  if (!look.link.a.body) pen_disc(L, &look.screen, look.from, PIVOT_RADIUS, look.rgba);
  if (!look.link.b.body) pen_disc(L, &look.screen, look.to, PIVOT_RADIUS, look.rgba);
}

const kind_binding spring_binding = {
    .class_name = "Spring",
    .variable = "spring",
    .methods = (const luaL_Reg[]){{0}},
    .hooks = HOOK_UPDATE | HOOK_DRAW,
    .default_color = default_color,
    .draw = draw,
};

const kind_binding rod_binding = {
    .class_name = "Rod",
    .variable = "rod",
    .methods = (const luaL_Reg[]){{0}},
    .hooks = HOOK_UPDATE | HOOK_DRAW,
    .default_color = default_color,
    .draw = draw,
};
