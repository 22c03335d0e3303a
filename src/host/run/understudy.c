#include "understudy.h"

#include <stdlib.h>
#include <string.h>

enum { POINT_BUDGET = 256 << 20 };

static void keep_points(void *context, plot_reader points) {
  understudy *self = context;
  points.bytes = memcpy(allocate_zeroed(points.length), points.bytes, points.length);
  list_push(self->points, points);
  self->point_bytes += points.length;
  while (self->point_bytes > POINT_BUDGET) {
    plot_reader *oldest = &self->points.items[self->first_kept++];
    self->point_bytes -= oldest->length;
    free((void *)oldest->bytes);
    *oldest = (plot_reader){0};
  }
}

understudy *understudy_create(const options *chosen, run_log *log, int64_t known,
                              bool must_replay) {
  understudy *self = allocate_zeroed(sizeof *self);
  *self = (understudy){.must_replay = must_replay, .known = known};
  self->scene = player_create(chosen, (player_listener){.context = self, .plotted = keep_points});
  self->scene->muted = true;
  player_load(self->scene, log);
  player_seek(self->scene, 0);
  return self;
}

void understudy_destroy(understudy *self) {
  if (!self) return;
  player_destroy(self->scene);
  for (size_t i = 0; i < self->points.count; i++) free((void *)self->points.items[i].bytes);
  free(self->points.items);
  free(self);
}

static void chase(understudy *self, const run_log *live, int64_t present) {
  run_log *own = self->scene->log;
  int64_t gap = present - own->horizon;
  if (self->gap && gap * 10 > self->gap * 9) self->needs_lead = true;
  self->gap = gap;
  run_log_copy_input(own, live, self->known, present);
  if (present > self->known) self->known = present;
  player_seek(self->scene, present);
}

verdict understudy_update(understudy *self, const run_log *live, int64_t present) {
  player *scene = self->scene;
  if (scene->place) self->needs_lead = false; // it may never come out of that tick
  if (scene->busy) return VERDICT_PENDING;
  if (scene->error) return VERDICT_BROKEN;
  if (!self->must_replay && scene->log->fingerprint == live->fingerprint) {
    return VERDICT_SAME_SET_UP;
  }
  self->replaying = true;
  if (self->cut_short || player_has_ended(scene) || scene->state.tick >= present) {
    self->needs_lead = true;
    return VERDICT_READY;
  }
  chase(self, live, present);
  return VERDICT_PENDING;
}

void understudy_cut_short(understudy *self) {
  self->cut_short = true;
  player_yield(self->scene);
}
