#include "inspect.h"

static bool are_equal(inspection_request a, inspection_request b) {
  return a.arrows == b.arrows && a.timing == b.timing && a.hovering == b.hovering && a.x == b.x &&
         a.y == b.y && a.zoom == b.zoom;
}

// Forces and times are noted while a tick runs, and only on request. A hovered body's force is not
// worth drawing all the trails again.
static bool needs_tick_again(const player *scene) {
  inspection_request wanted = scene->request, recorded = scene->recorded;
  if (!scene->has_sightings || !scene->sound) return true;
  if ((wanted.arrows && !recorded.arrows) || (wanted.timing && !recorded.timing)) return true;
  return wanted.hovering && !recorded.hovering && !recorded.arrows && scene->state.look.fade == 1;
}

static bool is_at_rest(const session *self) {
  const player *scene = self->scene;
  return (self->paused || self->halted) && scene->started && !scene->busy && !scene->error &&
         !self->must_show && !self->trial.active;
}

// While the scene runs, the next tick brings the answer.
void session_inspect(session *self, inspection_request request) {
  player *scene = self->scene;
  scene->request = request;
  if (are_equal(request, scene->answered) || !is_at_rest(self)) return;
  scene->answered = request;
  if (!self->options->trusted && needs_tick_again(scene)) {
    player_forget_picture(scene);
    self->must_show = true;
  } else if (scene->has_sightings) {
    player_inspect(scene);
  }
}

// A picture from the reel is of another tick than the last answer.
const inspection *session_inspection(const session *self) {
  static inspection nothing;
  return self->previewed ? &nothing : &self->scene->answer;
}
