// Answers the host's inspection_request. A run must not depend on being looked at, so all that the
// inspector notes is outside the arena, and nothing here allocates or calls Lua code, except what
// inspector_open and inspector_add_world do alike in every run.
#pragma once

#include "inspection.h"
#include "member.h"

void inspector_open(lua_State *L);

// The arena was replaced, so all that was noted about its worlds is void.
void inspector_reset(void);

// Around a tick. `answer` is NULL if no picture is wanted.
void inspector_begin(inspection_request request);
void inspector_end(lua_State *L, inspection *answer);

// Answers another request about the picture that was drawn last.
void inspector_answer_again(lua_State *L, inspection_request request, inspection *answer);

// The rest of the tick counts as drawing.
int inspector_mark_drawing(lua_State *L);

// The world's box is on top of the stack.
void inspector_add_world(lua_State *L, world_box *box);
void inspector_remove_world(const world_box *box);

// Add what was timed since inspector_begin, if anything was.
void inspector_add_setup(profile *sum);
void inspector_add_tick(profile *sum);

bool inspector_is_timing(void);
void inspector_note_law(const law_note *note);

// As mp_apply_law and mp_step.
mp_status inspector_apply_law(member zone, const mp_law *law, bool *applied);
mp_status inspector_step(world_box *box, double dt);
void inspector_saw_world(world_box *box, const pen *ink);
