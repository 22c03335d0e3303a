// Spring and Rod.
#include "member.h"

#define LINK_WIDTH 1.5 // logical pixels

static uint32_t default_color(member self) {
  (void)self;
  return 0xffb09c8c;
}

static void draw(lua_State *L, member self) {
  mp_vector ends[2];
  member_check(L, self.box, mp_link_ends(self.box->engine, self.id, ends));
  pen_line(L, draw_pen(L), ends[0], ends[1], LINK_WIDTH, member_color(L, self));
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
