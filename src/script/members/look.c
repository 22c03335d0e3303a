// world:draw.
#include "member.h"

#include "inspector.h"

enum { WORLD = 1, BOX };

static void draw_one(lua_State *L, world_box *box, mp_id id) {
  if (hooks_push_call(L, BOX, id, HOOK_DRAW)) {
    lua_call(L, 1, 0);
  } else if (draw_pen(L)->writer) {
    binding_of(mp_kind_of(id))->draw(L, (member){box, id});
  }
}

static uint32_t color_of(mp_label label, uint32_t plain) {
  return label.tag & TAG_OWN_COLOR ? label.color : plain;
}

// They follow all the discs, which so stay one command.
static void draw_spokes(lua_State *L, const pen *ink, const mp_body_rows *rows, uint32_t plain) {
  for (uint32_t row = 0; row < rows->count; row++) {
    if (rows->angle[row] == 0 && rows->spin[row] == 0) continue;
    body_draw_spoke(L, ink, (mp_vector){rows->x[row], rows->y[row]}, rows->radius[row],
                    rows->angle[row], color_of(rows->labels[row], plain));
  }
}

// Bodies with no draw method go straight from the engine's columns to the draw list.
static bool draw_all_bodies(lua_State *L, world_box *box) {
  const pen *ink = draw_pen(L);
  mp_body_rows rows = mp_view_bodies(box->engine);
  draw_disc *discs = pen_discs(L, ink, rows.count);
  if (!discs) return false;
  const transform view = ink->transform;
  double scale = mp_length(view.x_axis);
  uint32_t plain = body_binding.default_color((member){0}), count = 0;
  bool any_large = false;
  for (uint32_t row = 0; row < rows.count; row++) {
    mp_vector centre =
        mp_along(mp_along(view.origin, view.x_axis, rows.x[row]), view.y_axis, rows.y[row]);
    double radius = rows.radius[row] * scale;
    discs[count] = (draw_disc){
        {(float)centre.x, (float)centre.y}, (float)radius, color_of(rows.labels[row], plain)};
    any_large |= radius >= SMALLEST_SPOKE;
    count += rows.radius[row] > 0;
  }
  draw_list_shorten(ink->writer, rows.count - count);
  if (any_large) draw_spokes(L, ink, &rows, plain);
  return true;
}

static void draw_kind_of_member(lua_State *L, world_box *box, mp_kind kind) {
  bool has_methods = box->hooks[kind] & HOOK_DRAW, seen = draw_pen(L)->writer;
  if (!mp_count(box->engine, kind) || (!has_methods && !seen)) return;
  if (kind == MP_BODY && !has_methods && draw_all_bodies(L, box)) return;
  mp_cursor cursor = mp_walk(box->engine, kind, seen ? 0 : HOOK_DRAW);
  for (mp_id id; (id = mp_next(box->engine, &cursor));) draw_one(L, box, id);
}

int world_draw(lua_State *L) {
  world_box *box = member_self(L, MP_WORLD, "draw").box;
  lua_settop(L, WORLD);
  member_push_box(L, WORLD);
  hooks_refresh(L, BOX);
  inspector_saw_world(box, draw_pen(L));
  draw_kind_of_member(L, box, MP_ZONE);
  trails_draw(L, box);
  draw_kind_of_member(L, box, MP_WALL);
  draw_kind_of_member(L, box, MP_SPRING);
  draw_kind_of_member(L, box, MP_ROD);
  draw_kind_of_member(L, box, MP_BODY);
  return 0;
}
