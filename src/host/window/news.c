// Notices what has changed that the panels show, so that an idle window is never redrawn.
#include "inspect.h"
#include "panels.h"
#include "params.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void announce(app *self) {
  const session *live = self->live;
  if (live->trial.active || !live->scene->started) return;
  version *running = player_version(live->scene);
  bool reloaded = running == live->newest && running != self->announced && !live->error;
  if (self->replayed) {
    toast_show(&self->notice, "Replayed to tick %" PRId64, self->replayed_to);
  } else if (reloaded) {
    toast_show(&self->notice, "Reloaded");
  }
  const char *warning = live->scene->state.warning;
  if (*warning && (reloaded || self->replayed || !self->warned)) {
    char *text = printable(warning, strlen(warning));
    toast_show(&self->notice, "%s", text);
    free(text);
  }
  self->warned = *warning;
  self->replayed = false;
  if (!reloaded) return;
  version_release(self->announced);
  self->announced = version_keep(running);
  session_params(live, &self->params);
  self->keeps_side = side_panel_has_contents(self);
}

void news_gather(app *self, double now) {
  const session *live = self->live;
  announce(self);
  toast_expire(&self->notice, now);
  body_panel_follow_pointer(self, now);
  const inspection *answer = session_inspection(live);
  replay_progress progress = session_progress(live);
  const failure *place = session_slow_place(live);
  const uint64_t signs[SIGN_COUNT] = {
      (uintptr_t)(place ? place : live->error),
      live->halted,
      live->paused,
      progress.active ? (uint64_t)progress.tick : UINT64_MAX,
      (uint64_t)(self->notice.until * 1000),
      self->pointed.asked && answer->text[0],
      self->pointed.asked || self->shows_arrows ? answer->length : 0,
      live->paused ? (uint64_t)session_tick(live) : 0,
  };
  self->dirty |= memcmp(signs, self->signs, sizeof signs) != 0;
  memcpy(self->signs, signs, sizeof signs);
}
