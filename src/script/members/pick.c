// What dragging with the mouse needs from a world.
#include "member.h"

#include "pen.h"

// Of the bodies under the point the top one; failing that, the nearest within reach.
static mp_id pick_body(lua_State *L, world_box *box, mp_vector point, double reach) {
  mp_body_rows rows = mp_view_bodies(box->engine);
  mp_cursor cursor = mp_walk(box->engine, MP_BODY, 0);
  mp_id best = 0;
  for (mp_id id; (id = mp_next(box->engine, &cursor));) {
    uint32_t row = mp_cursor_row(&cursor);
    double gap =
        mp_length(mp_minus((mp_vector){rows.x[row], rows.y[row]}, point)) - rows.radius[row];
    if (gap > reach || !member_is_draggable(L, (member){box, id})) continue;
    best = id;
    reach = gap > 0 ? gap : 0;
  }
  return best;
}

static double distance_to_segment(mp_vector point, mp_vector from, mp_vector to) {
  mp_vector along = mp_minus(to, from), offset = mp_minus(point, from);
  double part = fmin(fmax(mp_dot(offset, along) / mp_dot(along, along), 0), 1); // 0 for NaN
  return mp_length(mp_along(offset, along, -part));
}

// The nearest wall whose line is within reach.
static mp_id pick_wall(lua_State *L, world_box *box, mp_vector point, double reach) {
  mp_cursor cursor = mp_walk(box->engine, MP_WALL, TAG_DRAGGABLE);
  mp_id best = 0;
  for (mp_id id; (id = mp_next(box->engine, &cursor));) {
    mp_points corners = wall_corners(L, (member){box, id});
    for (size_t i = 1; i < corners.count; i++) {
      double gap = distance_to_segment(point, corners.items[i - 1], corners.items[i]);
      if (gap <= reach) best = id, reach = gap;
    }
  }
  return best;
}

mp_id link_near(mp_world *world, uint32_t tags, const transform *view, mp_vector point,
                double reach) {
  mp_id best = 0;
  for (mp_kind kind = MP_SPRING; kind <= MP_ROD; kind++) {
    mp_cursor cursor = mp_walk(world, kind, tags);
    for (mp_id id; (id = mp_next(world, &cursor));) {
      mp_vector ends[2];
      mp_link_ends(world, id, ends);
      double gap = distance_to_segment(point, transform_point(view, ends[0]),
                                       transform_point(view, ends[1]));
      if (gap <= reach) best = id, reach = gap;
    }
  }
  return best;
}

// A link is dragged by its pivot, so one between two bodies leaves the press to what lies below.
static mp_id pick_link(world_box *box, mp_vector point, double reach) {
  mp_definition found;
  mp_id id = link_near(box->engine, TAG_DRAGGABLE, &IDENTITY_TRANSFORM, point, reach);
  if (!id || mp_get_definition(box->engine, id, &found)) return 0;
  return found.link.a.body && found.link.b.body ? 0 : id;
}

// The smallest box of walls around the point.
static mp_id pick_box(lua_State *L, world_box *box, mp_vector point) {
  mp_cursor cursor = mp_walk(box->engine, MP_WALL, TAG_DRAGGABLE);
  mp_id best = 0;
  double least = MP_NONE;
  for (mp_id id; (id = mp_next(box->engine, &cursor));) {
    member wall = {box, id};
    mp_vector size = member_field(L, wall, "size").vector;
    mp_vector offset = mp_minus(point, member_field(L, wall, "location").vector);
    bool inside = fabs(offset.x) <= size.x / 2 && fabs(offset.y) <= size.y / 2;
    if (inside && size.x * size.y < least) best = id, least = size.x * size.y;
  }
  return best;
}

static mp_id pick_zone(lua_State *L, world_box *box, mp_vector point) {
  mp_cursor cursor = mp_walk(box->engine, MP_ZONE, TAG_DRAGGABLE);
  mp_id top = 0;
  for (mp_id id; (id = mp_next(box->engine, &cursor));) {
    member zone = {box, id};
    bool inside = false, everywhere = member_field(L, zone, "size").vector.x == MP_NONE &&
                                      member_field(L, zone, "radius").number == MP_NONE;
    if (!everywhere && !mp_zone_contains(box->engine, id, point, &inside) && inside) top = id;
  }
  return top;
}

// pick(world, point, reach) gives the draggable member there, or nothing.
int pick_member(lua_State *L) {
  world_box *box = member_self(L, MP_WORLD, "pick").box;
  mp_vector point = vector_check(L, 2, "the point");
  mp_id id = pick_body(L, box, point, lua_tonumber(L, 3));
  if (!id) id = pick_link(box, point, lua_tonumber(L, 3));
  if (!id) id = pick_wall(L, box, point, lua_tonumber(L, 3));
  if (!id) id = pick_zone(L, box, point);
  if (!id) id = pick_box(L, box, point);
  if (!id) return 0;
  member_push_box(L, 1);
  member_push(L, lua_gettop(L), id);
  return 1;
}

// hold(body, target) takes a body in hand, and hold(body) lets go.
int hold_body(lua_State *L) {
  member body = member_self(L, MP_BODY, "hold");
  const mp_vector *target = vector_test(L, 2);
  member_check(L, body.box,
               mp_hold(body.box->engine, target ? body.id : 0, target ? *target : (mp_vector){0}));
  return 0;
}
