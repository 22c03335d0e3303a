// What the session's files share.
#pragma once

#include "session.h"

// session.c
void session_show_error(session *self, failure *error); // takes it; NULL clears
void session_start(session *self, int64_t seed, version *files);
void session_tick_on(session *self, double now); // begins the tick after the horizon
player_listener session_ears(session *self);

// session_edits.c
void edits_watch(session *self, double now); // notices saves, and has them tried
bool edits_are_waiting(const session *self); // for the live scene to rest
void edits_apply(session *self, double now); // begins the trial of what is waiting
void edits_try_swap(session *self, version *files, double now);
void edits_commit_history(session *self); // the trial's tick has passed: the old points are void
void edits_accept(session *self);         // ends the trial, if there is one
bool edits_undo(session *self);           // likewise; false if the old code cannot run on
void edits_try_again(session *self);      // the run that the understudy follows has changed
void edits_discard(session *self);

// session_time.c
void time_preview(session *self);
void time_show(session *self);
void time_void_after(session *self, int64_t tick); // tells those who keep points and pictures
void time_go_back(session *self);                  // gives up what came after the tick shown
void time_resume(session *self, double now);       // does so, and ticks on with the newest code

// session_input.c: moves the coming tick's input into the log.
void input_record(session *self);
