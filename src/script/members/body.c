// Body.
#include "member.h"

#include "portable_math.h"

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

void body_draw_spoke(lua_State *L, const pen *ink, mp_vector centre, double radius, double angle,
                     uint32_t rgba) {
  double pixels = radius * mp_length(ink->transform.x_axis);
  if (pixels < SMALLEST_SPOKE) return;
  // Its round end stays inside the disc.
  double width = pixels < 12 ? 1 : 1.5, length = radius * (1 - width / pixels);
  mp_vector end = mp_along(centre, (mp_vector){portable_cos(angle), portable_sin(angle)}, length);
  pen_line(L, ink, centre, end, width, color_ink_on(rgba) & (rgba | 0xffffff));
}

static void draw(lua_State *L, member self) {
  mp_body body;
  member_check(L, self.box, mp_get_body(self.box->engine, self.id, &body));
  const pen *ink = draw_pen(L);
  uint32_t rgba = member_color(L, self);
  pen_disc(L, ink, body.location, body.radius, rgba);
  if (body.angle != 0 || body.spin != 0) {
    body_draw_spoke(L, ink, body.location, body.radius, body.angle, rgba);
  }
}

const kind_binding body_binding = {
    .class_name = "Body",
    .variable = "body",
    .methods = (const luaL_Reg[]){{"apply_force", apply_force},
                                  {"apply_impulse", apply_impulse},
                                  {"crowd", body_crowd},
                                  {0}},
    .hooks = HOOK_UPDATE | HOOK_DRAW | HOOK_HIT,
    .default_color = default_color,
    .draw = draw,
};
