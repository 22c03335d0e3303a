// What dragging with the mouse needs from a world.
#include "member.h"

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
  if (!id) id = pick_zone(L, box, point);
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
