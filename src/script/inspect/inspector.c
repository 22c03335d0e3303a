#include "parts.h"

#include "registry.h"
#include "runtime.h"

#include <string.h>
#include <uv.h>

static const double HOVER_REACH = 6; // pixels of the screen

static struct {
  inspection_request request;
  tick_times times;
  law_notes laws;
  uint64_t began, drawing_began; // moved on by the time that steps take
  sighting sightings[MOST_WORLDS];
  arrow_scales scales[MOST_WORLDS]; // by sighting
  uint32_t sighting_count, earlier_sighting_count;
  step_record *steps[MOST_WORLDS]; // NULL where there is none
  member hovered;
} inspector;

// The inspector has a Lua stack of its own, since what is left on the scene's could keep an object
// alive. At its bottom is a weak list of the worlds' boxes.
void inspector_open(lua_State *L) {
  memset(&inspector, 0, sizeof inspector);
  lua_State *stack = runtime_of(L)->inspector_stack = lua_newthread(L);
  registry_store(L, REGISTRY_INSPECTOR);
  lua_newtable(L);
  push_weak_metatable(L, "v");
  lua_setmetatable(L, -2);
  lua_xmove(L, stack, 1);
  lua_pop(L, 1);
}

void inspector_add_world(lua_State *L, world_box *box) {
  lua_State *stack = runtime_of(L)->inspector_stack;
  lua_pushvalue(stack, 1);
  lua_xmove(stack, L, 1);
  // The count is kept at 0. Once a table's length is taken, even reading it moves a hint that the
  // collector counts as work, so that hovering would change a run.
  lua_rawgeti(L, -1, 0);
  box->number = lua_tointeger(L, -1) + 1;
  lua_pop(L, 1);
  lua_pushinteger(L, box->number);
  lua_rawseti(L, -2, 0);
  lua_pushvalue(L, -2);
  lua_rawseti(L, -2, box->number);
  lua_pop(L, 1);
}

// ---- Noting what a tick does

void inspector_reset(void) {
  inspector.request = (inspection_request){0};
  inspector.sighting_count = inspector.earlier_sighting_count = 0;
  inspector.hovered = (member){0};
  for (int i = 0; i < MOST_WORLDS; i++) inspector.steps[i] = NULL;
}

static step_record **find_step(const world_box *box) {
  for (int i = 0; i < MOST_WORLDS; i++) {
    if (inspector.steps[i] && inspector.steps[i]->box == box) return &inspector.steps[i];
  }
  return NULL;
}

static step_record *last_step(const world_box *box) {
  step_record **found = find_step(box);
  return found ? *found : NULL;
}

void inspector_remove_world(const world_box *box) {
  step_record **step = find_step(box);
  if (step) *step = NULL;
  if (inspector.hovered.box == box) inspector.hovered = (member){0};
  for (int i = 0; i < MOST_WORLDS; i++) {
    if (inspector.sightings[i].box == box) inspector.sightings[i].box = NULL;
  }
}

static bool was_drawn(const world_box *box) {
  for (uint32_t i = 0; i < inspector.earlier_sighting_count; i++) {
    if (inspector.sightings[i].box == box) return true;
  }
  return false;
}

// Worlds that are not drawn give way.
static step_record *record_for(const world_box *box) {
  static step_record records[MOST_WORLDS];
  if (last_step(box)) return last_step(box);
  for (int i = 0; i < MOST_WORLDS; i++) {
    if (!inspector.steps[i]) return inspector.steps[i] = &records[i];
  }
  for (int i = 0; i < MOST_WORLDS; i++) {
    if (!was_drawn(records[i].box)) return &records[i];
  }
  return NULL;
}

static uint64_t now(void) {
  return inspector.request.timing ? uv_hrtime() : 0;
}

// The time since `entered` is neither Lua's nor drawing's.
static void leave_out(uint64_t entered) {
  *(inspector.drawing_began ? &inspector.drawing_began : &inspector.began) += now() - entered;
}

bool inspector_is_timing(void) {
  return inspector.request.timing;
}

void inspector_note_law(const law_note *note) {
  law_notes_add_one(&inspector.laws, note);
}

mp_status inspector_apply_law(member zone, const mp_law *law, bool *applied) {
  uint64_t began = now();
  mp_status status = mp_apply_law(zone.box->engine, zone.id, law, applied);
  inspector.times.engine += now() - began;
  leave_out(began);
  return status;
}

mp_status inspector_step(world_box *box, double dt) {
  const inspection_request *request = &inspector.request;
  if (!request->arrows && !request->hovering && !request->timing) return mp_step(box->engine, dt);
  uint64_t entered = now();
  step_record *step = dt > 0 && (request->arrows || request->hovering) ? record_for(box) : NULL;
  if (step) {
    bool all = request->arrows || sample_stride(box->engine) == 1;
    forces_before_step(step, box, all, inspector.hovered.box == box ? inspector.hovered.id : 0);
  }
  uint64_t began = now();
  mp_status status = mp_step(box->engine, dt);
  uint64_t stepping = now() - began;
  if (step) forces_after_step(step, dt);
  inspector.times.engine += stepping;
  leave_out(entered); // the sampling counts as nothing
  return status;
}

void inspector_saw_world(world_box *box, const pen *ink) {
  if (!ink->writer || inspector.sighting_count == MOST_WORLDS) return;
  inspector.sightings[inspector.sighting_count++] = (sighting){box, ink->transform};
}

void inspector_begin(inspection_request request) {
  if (!request.arrows && !request.hovering) inspector_reset();
  inspector.request = request;
  inspector.earlier_sighting_count = inspector.sighting_count;
  inspector.sighting_count = 0;
  inspector.times = (tick_times){0};
  law_notes_clear(&inspector.laws);
  inspector.drawing_began = 0;
  inspector.began = now();
}

int inspector_mark_drawing(lua_State *L) {
  (void)L;
  inspector.drawing_began = now();
  inspector.times.lua = inspector.drawing_began - inspector.began;
  return 0;
}

void inspector_add_setup(profile *sum) {
  if (!inspector.request.timing) return;
  tick_times_add(&sum->setup, (tick_times){now() - inspector.began, inspector.times.engine});
  law_notes_add(&sum->laws, &inspector.laws);
}

void inspector_add_tick(profile *sum) {
  if (!inspector.request.timing) return;
  sum->ticks++;
  tick_times_add(&sum->running, inspector.times);
  law_notes_add(&sum->laws, &inspector.laws);
}

// ---- Answering

// Highlights the body under the mouse, or failing that the link, and returns it or 0.
static mp_id hover(marker *marks, const sighting *seen) {
  mp_world *world = seen->box->engine;
  mp_vector point = {inspector.request.x, inspector.request.y}, ends[2];
  double reach = HOVER_REACH * marks->pixel;
  mp_id id = body_under(seen, point, reach);
  mp_body body;
  if (id && !mp_get_body(world, id, &body)) {
    inspector.hovered = (member){seen->box, id};
    mark_highlight(marks, seen, &body);
    return id;
  }
  id = link_near(world, 0, &seen->transform, point, reach);
  if (id && !mp_link_ends(world, id, ends)) mark_link(marks, seen, ends);
  return id;
}

static void answer_hover(lua_State *L, marker *marks, inspection *answer) {
  for (uint32_t i = inspector.sighting_count; i--;) {
    const sighting *seen = &inspector.sightings[i];
    mp_id id = seen->box ? hover(marks, seen) : 0;
    if (!id) continue;
    lua_State *stack = runtime_of(L)->inspector_stack;
    if (lua_rawgeti(stack, 1, seen->box->number) == LUA_TUSERDATA &&
        lua_touserdata(stack, -1) == seen->box) {
      describe_member(stack, (member){seen->box, id}, forces_find(last_step(seen->box), id),
                      answer->text, sizeof answer->text);
    }
    lua_settop(stack, 1);
    return;
  }
}

static void give_answer(lua_State *L, inspection *answer, bool after_tick) {
  const inspection_request *request = &inspector.request;
  marker marks = {{answer->list, sizeof answer->list}, request->zoom > 0 ? 1 / request->zoom : 1};
  answer->text[0] = 0;
  if (request->hovering) answer_hover(L, &marks, answer);
  for (uint32_t i = 0; i < MOST_WORLDS; i++) {
    const sighting *seen = &inspector.sightings[i];
    if (!request->arrows) {
      inspector.scales[i] = (arrow_scales){0};
    } else if (i < inspector.sighting_count && seen->box) {
      mark_arrows(&marks, seen, last_step(seen->box), &inspector.scales[i], after_tick);
    }
  }
  answer->times = inspector.times;
  law_notes_clear(&answer->laws);
  law_notes_add(&answer->laws, &inspector.laws);
  answer->speed = inspector.scales[0].speed;
  answer->force = inspector.scales[0].force;
  answer->length = (uint32_t)marks.writer.length;
}

void inspector_end(lua_State *L, inspection *answer) {
  if (inspector.drawing_began) inspector.times.drawing = now() - inspector.drawing_began;
  if (answer) give_answer(L, answer, true);
}

void inspector_answer_again(lua_State *L, inspection_request request, inspection *answer) {
  inspector.request = request;
  give_answer(L, answer, false);
}
