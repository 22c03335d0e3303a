// Wall.
#include "member.h"

#define WALL_WIDTH 2.5 // logical pixels

// Slate shows on both dark and light backgrounds.
static uint32_t default_color(member self) {
  (void)self;
  return 0xffb09c8c;
}

mp_points wall_corners(lua_State *L, member wall) {
  mp_points corners = {0};
  member_check(L, wall.box, mp_wall_corners(wall.box->engine, wall.id, &corners));
  return corners;
}

static void draw(lua_State *L, member self) {
  mp_points corners = wall_corners(L, self);
  mp_vector first = corners.items[0], last = corners.items[corners.count - 1];
  bool closed = corners.count > 3 && first.x == last.x && first.y == last.y;
  if (corners.count == 2) {
    pen_line(L, draw_pen(L), first, last, WALL_WIDTH, member_color(L, self));
  } else {
    pen_path(L, draw_pen(L), corners.items, corners.count - closed, closed, WALL_WIDTH,
             member_color(L, self));
  }
}

const kind_binding wall_binding = {
    .class_name = "Wall",
    .variable = "wall",
    .methods = (const luaL_Reg[]){{0}},
    .hooks = HOOK_UPDATE | HOOK_DRAW | HOOK_HIT,
    .default_color = default_color,
    .draw = draw,
};
