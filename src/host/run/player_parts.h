// What the player's files share.
#pragma once

#include "player.h"

#define NO_TICK INT64_MAX

// player.c
bool player_can_replay(const player *self);
void player_fail(player *self, failure *error); // takes it; the first error stands
void player_proceed(player *self);              // sends the seek's next command, or rests
void player_rest(player *self);

// player_replies.c
child_listener player_ears(player *self);
