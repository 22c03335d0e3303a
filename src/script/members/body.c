// Body.
#include "member.h"

static int apply_force(lua_State *L) {
  member self = member_self(L, MP_BODY, "apply_force");
  mp_vector force = vector_check(L, 2, "apply_force's force");
  member_check(L, self.box, mp_apply_force(self.box->engine, self.id, force));
  return 0;
}

static int apply_impulse(lua_State *L) {
  member self = member_self(L, MP_BODY, "apply_impulse");
  mp_vector impulse = vector_check(L, 2, "apply_impulse's impulse");
  member_check(L, self.box, mp_apply_impulse(self.box->engine, self.id, impulse));
  return 0;
}

// Amber shows on both dark and light backgrounds.
static uint32_t default_color(member self) {
  (void)self;
  return 0xff41a5f2;
}

static void draw(lua_State *L, member self) {
  mp_body body;
  member_check(L, self.box, mp_get_body(self.box->engine, self.id, &body));
  pen_disc(L, draw_pen(L), body.location, body.radius, member_color(L, self));
}

const kind_binding body_binding = {
    .class_name = "Body",
    .variable = "body",
    .methods =
        (const luaL_Reg[]){{"apply_force", apply_force}, {"apply_impulse", apply_impulse}, {0}},
    .hooks = HOOK_UPDATE | HOOK_DRAW,
    .default_color = default_color,
    .draw = draw,
};
