// Takes saves in. An understudy judges each one; then it is on trial in the live run for one tick,
// and if that fails, everything is put back.
#include "session_parts.h"

#include "params.h"

// In seconds. A slider that is being dragged asks for a replay every frame; some should finish.
#define REPLAY_GRACE 0.25
// How long the live scene waits for a save to be complete, and again for its tick 0. Otherwise each
// message to the understudy would wait for a picture to be drawn.
#define HUSH 0.05

// A trusted set-up must not run twice, and a run whose set-up failed has nothing to lose.
static bool needs_understudy(const session *self) {
  return !self->options->trusted && self->scene->log->horizon >= 0;
}

static void dismiss_understudy(session *self) {
  understudy_destroy(self->next);
  self->next = NULL;
  self->verdict = VERDICT_PENDING;
}

static void engage_understudy(session *self, version *files, bool must_replay, double now) {
  dismiss_understudy(self);
  const run_log *live = self->scene->log;
  run_log *log = run_log_create(live->seed, files);
  run_log_copy_input(log, live, -1, live->horizon);
  params_backdate(self, log);
  self->next = understudy_create(self->options, log, live->horizon, must_replay);
  self->engaged_at = now;
}

void edits_try_again(session *self) {
  if (!self->next) return;
  self->must_replay |= self->next->must_replay;
  self->saved = true;
  dismiss_understudy(self);
}

static void turn_down(session *self, double now) {
  player *broken = self->next->scene, *scene = self->scene;
  session_show_error(self, broken->error);
  broken->error = NULL;
  // The error matters more now than where the live scene is stuck.
  failure_free(scene->place);
  scene->place = NULL;
  version *working = run_log_version(scene->log, scene->log->swaps.count);
  if (self->next->must_replay && broken->log->first != working) {
    engage_understudy(self, working, true, now);
  } else {
    dismiss_understudy(self);
  }
}

void edits_watch(session *self, double now) {
  if (watcher_saw_save(&self->files, self->newest, now)) {
    edits_try_again(self);
    version *next = version_next(self->newest);
    version_release(self->newest);
    self->newest = next;
    self->saved = true;
  }
  self->hushed_until = self->files.changes ? self->files.changed_at + HUSH : 0;
  if (!needs_understudy(self)) return;
  bool may_replay = self->must_replay && (!self->next || now > self->engaged_at + REPLAY_GRACE);
  if (self->saved || may_replay) {
    engage_understudy(self, self->newest, self->must_replay, now);
    self->saved = self->must_replay = false;
  }
  if (!self->next) return;
  self->verdict = understudy_update(self->next, self->scene->log, session_tick(self));
  if (!self->next->replaying && !self->next->must_replay) {
    self->hushed_until = self->engaged_at + HUSH;
  }
  if (self->verdict == VERDICT_BROKEN) turn_down(self, now);
}

bool edits_are_waiting(const session *self) {
  if (needs_understudy(self)) return self->verdict != VERDICT_PENDING;
  return self->saved || (self->must_replay && !self->options->trusted);
}

void edits_try_swap(session *self, version *files, double now) {
  run_log_add_swap(self->scene->log, self->scene->log->horizon, files);
  self->trial.active = true;
  if (self->paused) {
    player_seek(self->scene, self->scene->log->horizon);
  } else {
    session_tick_on(self, now);
  }
}

// The new code comes in before the present tick, in place of any that came in there earlier.
static void run_present_again(session *self, version *files) {
  run_log *log = self->scene->log;
  int64_t present = self->cursor = session_tick(self), before = present ? present - 1 : 0;
  self->trial = (trial){.active = true, .former_log = run_log_copy(log), .before = before};
  run_log_cut(log, present);
  log->horizon = before;
  while (run_log_swaps_before(log, before) < log->swaps.count) run_log_drop_swap(log);
  run_log_add_swap(log, before, files);
  self->input_is_stale = true;
  player_doubt(self->scene);
  player_show(self->scene, present);
}

static void exchange_scenes(session *self, understudy *other) {
  player *former = self->scene;
  self->scene = other->scene;
  other->scene = former;
  self->scene->listener = session_ears(self);
  self->scene->muted = false;
  self->scene->request = former->request;
  self->input_is_stale = true;
  player_forget_picture(self->scene);
}

static void take_over(session *self, double now) {
  int64_t present = session_tick(self);
  self->trial = (trial){.active = true, .former = self->next, .before = present};
  self->next = NULL;
  self->verdict = VERDICT_PENDING;
  exchange_scenes(self, self->trial.former);
  self->cursor = self->trial.joined_at = earlier(present, self->scene->state.tick);
  run_log_cut(self->scene->log, self->cursor);
  if (self->paused || player_has_ended(self->scene)) {
    player_show(self->scene, self->cursor);
  } else {
    session_tick_on(self, now);
  }
}

void edits_apply(session *self, double now) {
  player *scene = self->scene;
  self->must_show = self->previewed = false; // each of these brings its own picture
  if (self->verdict == VERDICT_READY) {
    take_over(self, now);
    return;
  }
  version *files = version_keep(self->next ? self->next->scene->log->first : self->newest);
  dismiss_understudy(self);
  self->saved = false;
  if (scene->log->horizon < 0 || (self->options->trusted && !scene->started)) {
    self->must_replay = false;
    session_show_error(self, NULL);
    session_start(self, scene->log->seed, files);
  } else if (self->paused && !self->options->trusted) {
    run_present_again(self, files);
  } else {
    if (self->cursor < scene->log->horizon) time_go_back(self);
    edits_try_swap(self, files, now);
  }
  version_release(files);
}

static void end_trial(session *self) {
  understudy_destroy(self->trial.former);
  run_log_free(self->trial.former_log);
  self->trial = (trial){0};
}

void edits_commit_history(session *self) {
  const understudy *former = self->trial.former;
  if (!self->trial.active || self->trial.committed) return;
  self->trial.committed = true;
  if (self->trial.former_log) time_void_after(self, self->trial.before);
  if (!former) return;
  time_void_after(self, -1);
  for (size_t i = former->first_kept; i < former->points.count; i++) {
    self->listener.charted(self->listener.run.context, former->points.items[i]);
  }
  time_void_after(self, self->trial.joined_at);
}

void edits_accept(session *self) {
  if (!self->trial.active) return;
  edits_commit_history(self);
  // An understudy that is already at work has followed the run from before the edit.
  if (self->trial.former || self->trial.former_log) edits_try_again(self);
  if (self->trial.former) params_check_setup(self);
  end_trial(self);
  player *scene = self->scene;
  if (self->halted || player_version(scene) == self->newest) session_show_error(self, NULL);
  self->halted = false;
  if (!self->options->trusted) return;
  run_log_forget_past(scene->log);
  scene->swaps = 0;
}

bool edits_undo(session *self) {
  player *scene = self->scene;
  if (!self->trial.active) return false;
  bool can_undo = !self->options->trusted || scene->command == MESSAGE_SWAP;
  if (self->trial.former) {
    exchange_scenes(self, self->trial.former);
    if (!self->must_show) self->cursor = self->trial.before;
    edits_try_again(self);
  } else if (self->trial.former_log) {
    run_log *tried = scene->log;
    scene->log = self->trial.former_log;
    self->trial.former_log = tried;
    player_doubt(scene);
  } else if (can_undo) {
    run_log_drop_swap(scene->log);
    if (self->options->trusted) scene->swaps = scene->log->swaps.count;
  }
  end_trial(self);
  return can_undo;
}

void edits_discard(session *self) {
  dismiss_understudy(self);
  end_trial(self);
}

void session_replay(session *self) {
  self->must_replay = true;
}

void session_cut_short(session *self) {
  if (session_progress(self).active) understudy_cut_short(self->next);
}

replay_progress session_progress(const session *self) {
  if (!self->next || !self->next->replaying) return (replay_progress){0};
  int64_t goal = session_tick(self);
  return (replay_progress){true, earlier(player_reached(self->next->scene), goal), goal};
}

const failure *session_slow_place(const session *self) {
  if (self->next && self->next->scene->busy && self->next->scene->place) {
    return self->next->scene->place;
  }
  return self->scene->busy ? self->scene->place : NULL;
}
