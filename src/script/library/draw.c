// The global draw: it checks arguments, keeps the stack of transforms, and hands shapes to the pen.
// Every function's upvalue is the canvas.
#include "pen.h"
#include "registry.h"
#include "style.h"
#include "vector_math.h"
#include "vector_object.h"

#include <lauxlib.h>

enum { MOST_PUSHES = 256, FEW_POINTS = 256 };

typedef struct layer {
  transform transform;
  bool on_screen; // it maps to pixels, not to the scene
} layer;

typedef struct canvas {
  pen pen;
  uint32_t ink;
  transform view;
  int depth;
  layer layers[MOST_PUSHES + 1];
} canvas;

static transform (*present_view)(lua_State *L);

static canvas *canvas_of(lua_State *L) {
  return registry_userdata(L, REGISTRY_CANVAS);
}

static canvas *own_canvas(lua_State *L) {
  return lua_touserdata(L, lua_upvalueindex(1));
}

static void aim_pen(canvas *self) {
  const layer *top = &self->layers[self->depth];
  self->pen.transform =
      top->on_screen ? top->transform : transform_chain(&self->view, top->transform);
}

static void reset(canvas *self, draw_writer *writer) {
  self->pen.writer = writer;
  self->depth = 0;
  self->layers[0] = (layer){IDENTITY_TRANSFORM, false};
  aim_pen(self);
}

void draw_view_changed(lua_State *L) {
  canvas *self = canvas_of(L);
  self->view = present_view(L);
  aim_pen(self);
}

void draw_set_ink(lua_State *L, uint32_t ink) {
  canvas_of(L)->ink = ink;
}

void draw_begin(lua_State *L, draw_writer *writer, uint32_t ink) {
  reset(canvas_of(L), writer);
  draw_set_ink(L, ink);
  draw_view_changed(L);
}

void draw_end(lua_State *L) {
  reset(canvas_of(L), NULL);
}

pen *draw_pen(lua_State *L) {
  return &canvas_of(L)->pen;
}

// ---- Shapes

static inline mp_vector check_point(lua_State *L, int index, const char *what) {
  const mp_vector *point = vector_at(L, index);
  if (!point || !vector_is_finite(*point)) fail_type(L, index, what, point ? "finite" : "a V");
  return *point;
}

typedef struct point_list {
  mp_vector *points;
  size_t count;
  mp_vector few[FEW_POINTS];
} point_list;

// Reads the first argument. A long list is copied into a userdata, which is left on the stack.
static void check_points(lua_State *L, point_list *list, const char *what) {
  if (!lua_istable(L, 1)) fail_type(L, 1, what, "a list of Vs");
  lua_settop(L, 3); // or the userdata could pass for the style
  lua_Integer count = luaL_len(L, 1);
  if (count > (lua_Integer)(DRAW_LIST_LIMIT / sizeof(draw_point))) {
    fail(L, "%s are too many: a tick's drawing is limited to %zu MB", what, DRAW_LIST_LIMIT >> 20);
  }
  list->points =
      count > FEW_POINTS ? lua_newuserdatauv(L, count * sizeof(mp_vector), 0) : list->few;
  list->count = 0;
  for (lua_Integer i = 1; i <= count; i++) {
    lua_geti(L, 1, i);
    const mp_vector *point = vector_at(L, -1);
    if (!point || !vector_is_finite(*point)) {
      fail_type(L, -2, lua_pushfstring(L, "number %I of %s", i, what), "a finite V");
    }
    list->points[list->count++] = *point;
    lua_pop(L, 1);
  }
}

static paint fill_of(const style *look) {
  return (paint){true, 0, look->fill};
}

static paint stroke_of(const style *look) {
  return (paint){false, look->width, look->stroke};
}

static bool has_outline(const style *look) {
  return look->strokes && look->width > 0;
}

static int circle(lua_State *L) {
  canvas *self = own_canvas(L);
  mp_vector centre = check_point(L, 1, "draw.circle's centre");
  double radius = finite_check(L, 2, "draw.circle's radius");
  if (radius < 0) fail_type(L, 2, "draw.circle's radius", "0 or more");
  style look = style_check(L, 3, self->ink);
  if (look.fills) pen_circle(L, &self->pen, centre, radius, fill_of(&look));
  if (has_outline(&look)) pen_circle(L, &self->pen, centre, radius, stroke_of(&look));
  return 0;
}

static int rect(lua_State *L) {
  canvas *self = own_canvas(L);
  mp_vector centre = check_point(L, 1, "draw.rect's centre");
  mp_vector size = check_point(L, 2, "draw.rect's size");
  style look = style_check(L, 3, self->ink);
  if (look.fills) pen_rectangle(L, &self->pen, centre, size, fill_of(&look));
  if (has_outline(&look)) pen_rectangle(L, &self->pen, centre, size, stroke_of(&look));
  return 0;
}

static int polygon(lua_State *L) {
  canvas *self = own_canvas(L);
  point_list list;
  check_points(L, &list, "draw.polygon's points");
  style look = style_check(L, 2, self->ink);
  if (look.fills) pen_polygon(L, &self->pen, list.points, list.count, fill_of(&look));
  if (has_outline(&look)) pen_polygon(L, &self->pen, list.points, list.count, stroke_of(&look));
  return 0;
}

static int path(lua_State *L) {
  canvas *self = own_canvas(L);
  point_list list;
  check_points(L, &list, "draw.path's points");
  style look = style_check(L, 2, self->ink);
  if (look.width > 0)
    pen_path(L, &self->pen, list.points, list.count, false, look.width, look.stroke);
  return 0;
}

static int line(lua_State *L) {
  canvas *self = own_canvas(L);
  mp_vector from = check_point(L, 1, "draw.line's start"),
            to = check_point(L, 2, "draw.line's end");
  style look = style_check(L, 3, self->ink);
  if (look.width > 0) pen_line(L, &self->pen, from, to, look.width, look.stroke);
  return 0;
}

static int arrow(lua_State *L) {
  canvas *self = own_canvas(L);
  mp_vector from = check_point(L, 1, "draw.arrow's start");
  mp_vector to = check_point(L, 2, "draw.arrow's end");
  style look = style_check(L, 3, self->ink);
  if (look.width > 0) pen_arrow(L, &self->pen, from, to, look.width, look.stroke);
  return 0;
}

static int text(lua_State *L) {
  canvas *self = own_canvas(L);
  if (lua_isnoneornil(L, 1)) fail_type(L, 1, "draw.text's text", "a string");
  mp_vector location = check_point(L, 2, "draw.text's location");
  style look = style_check(L, 3, self->ink);
  size_t length;
  const char *bytes = luaL_tolstring(L, 1, &length);
  draw_command command = {.kind = look.text_kind, .color = look.fill, .size = (float)look.size};
  if (look.size > 0) pen_text(L, &self->pen, command, location, bytes, length);
  return 0;
}

static int note(lua_State *L) {
  canvas *self = own_canvas(L);
  int count = lua_gettop(L);
  luaL_Buffer joined;
  luaL_buffinit(L, &joined);
  for (int i = 1; i <= count; i++) {
    if (i > 1) luaL_addchar(&joined, ' ');
    luaL_tolstring(L, i, NULL);
    luaL_addvalue(&joined);
  }
  luaL_pushresult(&joined);
  pen_note(L, &self->pen, lua_tostring(L, -1), lua_rawlen(L, -1), self->ink);
  return 0;
}

// ---- Transforms

static int push(lua_State *L) {
  canvas *self = own_canvas(L);
  if (self->depth == MOST_PUSHES) {
    fail(L, "draw.push is nested more than %d deep; is a draw.pop missing?", MOST_PUSHES);
  }
  self->layers[self->depth + 1] = self->layers[self->depth];
  self->depth++;
  return 0;
}

static int pop(lua_State *L) {
  canvas *self = own_canvas(L);
  if (self->depth == 0) fail(L, "draw.pop has no draw.push to match");
  self->depth--;
  aim_pen(self);
  return 0;
}

static int screen(lua_State *L) {
  canvas *self = own_canvas(L);
  if (self->depth == 0) push(L); // so that there is always a pop to end it
  self->layers[self->depth] = (layer){IDENTITY_TRANSFORM, true};
  aim_pen(self);
  return 0;
}

static int apply(lua_State *L, transform change) {
  canvas *self = own_canvas(L);
  transform *top = &self->layers[self->depth].transform;
  transform next = transform_chain(top, change);
  if (!vector_is_finite(next.x_axis) || !vector_is_finite(next.y_axis) ||
      !vector_is_finite(next.origin)) {
    fail(L, "the drawing transform is no longer finite; is a draw.pop missing?");
  }
  *top = next;
  aim_pen(self);
  return 0;
}

static int translate(lua_State *L) {
  return apply(L, (transform){{1, 0}, {0, 1}, check_point(L, 1, "draw.translate's offset")});
}

static int rotate(lua_State *L) {
  mp_vector turn = vector_from_angle(finite_check(L, 1, "draw.rotate's angle"));
  return apply(L, (transform){turn, mp_perpendicular(turn), {0, 0}});
}

static int scale(lua_State *L) {
  const char *what = "draw.scale's factor";
  if (lua_gettop(L) > 1) fail(L, "draw.scale takes one number, or V(x, y) for two");
  mp_vector factor;
  if (vector_at(L, 1)) {
    factor = check_point(L, 1, what);
  } else {
    if (lua_type(L, 1) != LUA_TNUMBER) fail_type(L, 1, what, "a number or a V");
    factor.x = factor.y = finite_check(L, 1, what);
  }
  return apply(L, (transform){{factor.x, 0}, {0, factor.y}, {0, 0}});
}

static const luaL_Reg functions[] = {
    {"circle", circle}, {"rect", rect},           {"polygon", polygon},
    {"path", path},     {"line", line},           {"arrow", arrow},
    {"text", text},     {"note", note},           {"push", push},
    {"pop", pop},       {"screen", screen},       {"rotate", rotate},
    {"scale", scale},   {"translate", translate}, {NULL, NULL},
};

void draw_open(lua_State *L, transform (*view)(lua_State *L)) {
  present_view = view;
  luaL_newlibtable(L, functions);
  canvas *self = lua_newuserdatauv(L, sizeof *self, 0);
  *self = (canvas){.view = IDENTITY_TRANSFORM};
  reset(self, NULL);
  registry_store(L, REGISTRY_CANVAS);
  luaL_setfuncs(L, functions, 1);
  lua_setglobal(L, "draw");
}
