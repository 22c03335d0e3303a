// What the files of contacts/ share. A function that returns bool gives false when memory is short,
// unless its name asks a question.
#pragma once

#include "../state.h"

// Depths of overlap, in radii of the smaller disc.
#define MP_HAIR 1e-9    // as good as none
#define MP_TOUCH 1e-7   // up to here two things only touch
#define MP_SQUEEZE 0.01 // from here on they are pressed together
#define MP_SLACK 0.1    // what a pile may gain or lose in a step

// A rebound that forces would take back within this part of a step is no rebound.
#define MP_INSTANT (1. / 64)
#define MP_FLAT 1e-4 // nor is one that rises less than half of this, in radii

#define MP_SHORTEST_LEASH 0.1             // in radii
#define MP_ADRIFT ((mp_vector){NAN, NAN}) // an anchor that is in reach of nothing

#define EACH_PAIR_OF(contacts, disc, index)                                                        \
  for (uint32_t index = (contacts)->first_pairs.items[disc]; (index) != MP_NOBODY; /* NOLINT */    \
       (index) = *mp_link_of(&(contacts)->pairs.items[index], disc))

static inline uint32_t *mp_link_of(mp_pair *pair, uint32_t disc) {
  return &pair->next[pair->a != disc];
}

static inline uint16_t *mp_flags(const mp_contacts *contacts, uint32_t disc) {
  return &contacts->standings.items[disc].flags;
}

static inline bool mp_is_wall(const mp_pair *pair) {
  return pair->flags & MP_PAIR_WALL;
}

static inline mp_segment *mp_segment_of(const mp_contacts *contacts, const mp_pair *pair) {
  return &contacts->scenery.segments.items[pair->b];
}

// The second side of a pair, be it a disc or a segment. The first is a disc, and never an obstacle.
static inline mp_disc *mp_other(const mp_contacts *contacts, const mp_pair *pair) {
  return mp_is_wall(pair) ? &mp_segment_of(contacts, pair)->motion
                          : &contacts->discs.items[pair->b];
}

static inline unsigned mp_other_flags(const mp_contacts *contacts, const mp_pair *pair) {
  return mp_is_wall(pair) ? mp_segment_of(contacts, pair)->flags : *mp_flags(contacts, pair->b);
}

// Sets flags on each side of a pair that can be moved.
static inline void mp_flag_pair(mp_contacts *contacts, const mp_pair *pair, uint16_t flags) {
  *mp_flags(contacts, pair->a) |= flags;
  if (!(mp_other_flags(contacts, pair) & MP_OBSTACLE)) *mp_flags(contacts, pair->b) |= flags;
}

static inline double mp_smaller_radius(const mp_contacts *contacts, const mp_pair *pair) {
  double radius = contacts->discs.items[pair->a].radius;
  return mp_is_wall(pair) ? radius : mp_min(radius, contacts->discs.items[pair->b].radius);
}

static inline double mp_friction(const mp_world *world, const mp_pair *pair) {
  const mp_contacts *contacts = &world->contacts;
  const double *frictions = world->bodies.friction;
  double other = mp_is_wall(pair) ? mp_segment_of(contacts, pair)->friction
                                  : frictions[contacts->discs.items[pair->b].row];
  return mp_max(frictions[contacts->discs.items[pair->a].row], other);
}

static inline mp_vector mp_location_at(const mp_disc *disc, double time) {
  double span = time - disc->time;
  return mp_along(disc->location, mp_along(disc->velocity, disc->acceleration, span * 0.5), span);
}

static inline mp_vector mp_velocity_at(const mp_disc *disc, double time) {
  return mp_along(disc->velocity, disc->acceleration, time - disc->time);
}

static inline bool mp_in_reach(const mp_tether *a, const mp_tether *b, mp_vector shift) {
  double reach = a->reach + b->reach;
  return mp_squared(mp_plus(mp_minus(b->anchor, a->anchor), shift)) < reach * reach;
}

static inline mp_box mp_box_of(const mp_tether *tether) {
  mp_vector reach = {tether->reach, tether->reach};
  return (mp_box){mp_minus(tether->anchor, reach), mp_plus(tether->anchor, reach)};
}

static inline bool mp_box_in_reach(const mp_box *box, const mp_tether *tether) {
  return mp_boxes_meet(*box, mp_box_of(tether));
}

static inline mp_tether mp_tether_for(const mp_world *world, mp_vector location, mp_vector velocity,
                                      double radius, double leash) {
  const mp_contacts *contacts = &world->contacts;
  leash = mp_max(mp_min(leash, contacts->widest_leash), radius * MP_SHORTEST_LEASH);
  leash = mp_max(leash, mp_rough_length(location) * 0x1p-48);
  // An anchor ahead of the disc lasts longer.
  double lead = mp_min(0.95 * leash / mp_rough_length(velocity), 1.75 * contacts->dt);
  return (mp_tether){mp_along(location, velocity, lead), radius + leash, MP_NOBODY, MP_NOBODY};
}

// ---- roster.c and ghosts.c: which bodies are discs
bool mp_may_meet_wall(const mp_world *world, uint32_t row, double dt);
bool mp_enrol_ghosts(mp_world *world, double dt);
bool mp_refresh_roster(mp_world *world);
// Makes a body a disc without sorting.
bool mp_append_disc(mp_world *world, uint32_t row);
void mp_clear_roster(mp_world *world);

// ---- turnover.c
// Makes discs of the bodies that are waiting, or leaves the roster not current if they are many.
bool mp_admit_newcomers(mp_world *world);

// ---- grid.c and pairs.c: the broad phase
typedef enum mp_outcome { MP_DONE, MP_TOO_CROWDED, MP_OUT_OF_MEMORY } mp_outcome;

// Gives each seed its place in the order of the grid, in `cell`.
bool mp_grid_sort(mp_world *world);
// Adds to `found` the discs of a level that are in reach of one, or of one copy of it.
mp_outcome mp_grid_search(mp_world *world, uint32_t disc, const mp_tether *tether, int level,
                          uint8_t image);
// The discs after a sorted one, in its own level, that are in reach. It stops at MP_CROWD or
// soon after, and needs room for MP_SCAN more.
enum { MP_CROWD = 32, MP_SCAN = 8 };
uint32_t mp_grid_neighbours(const mp_contacts *contacts, const mp_level *level, uint32_t disc,
                            uint32_t *neighbours);
bool mp_grid_move(mp_world *world, uint32_t disc, mp_tether tether);

mp_outcome mp_find_pairs(mp_world *world);
// Ties a disc to where it is now, and mends its pairs.
bool mp_anchor_anew(mp_world *world, uint32_t disc, double now);
// Takes a disc out of all pairs, for good.
void mp_cast_adrift(mp_contacts *contacts, uint32_t disc);
// Mends the pairs of the segments that have changed, and wakes their discs.
bool mp_mend_wall_pairs(mp_world *world);

// ---- scenery.c and thicket.c: the walls and edges
bool mp_refresh_scenery(mp_world *world, double dt);
bool mp_plant_all_segments(mp_world *world);
// Takes a segment that is about to change out of the tree of the still ones.
bool mp_enliven_segment(mp_world *world, uint32_t segment);
bool mp_tend_lively_segments(mp_world *world);
// Whether it is time to plant all segments in one tree again.
bool mp_is_overgrown(const mp_scenery *scenery);
bool mp_segment_in_reach(const mp_scenery *scenery, uint32_t segment, const mp_tether *tether);
// The next segment in reach, or MP_NOBODY. `cursor` starts at 0.
uint32_t mp_next_segment(const mp_scenery *scenery, const mp_tether *tether, uint32_t *cursor);

// ---- geometry.c
typedef struct mp_touch {
  mp_vector normal; // from a to b
  double distance;  // from a's centre to b's, or to the nearest point of the segment
  double gap;
  bool at_end; // of the segment
} mp_touch;

mp_touch mp_touch_at(const mp_contacts *contacts, const mp_pair *pair, double time);
// `offset` is from b to a.
mp_touch mp_touch_from(const mp_contacts *contacts, const mp_pair *pair, mp_vector offset);
bool mp_is_covered(const mp_contacts *contacts, const mp_pair *pair, const mp_touch *touch,
                   double time);
// How long until gap + speed t + acceleration t^2 / 2 falls through 0, or infinity.
double mp_time_to_close(double gap, double speed, double acceleration);
// How long until a pair sinks `depth` deeper than it is, or than touching; infinity if not within
// the step.
double mp_time_to_sink(const mp_contacts *contacts, const mp_pair *pair, double now, double depth);

// ---- paths.c: from the bodies' columns to paths, and back
bool mp_gather(mp_world *world);
void mp_forecast_on_felt(mp_world *world);
// Starts the step's legs, once the solver has guided the discs that it holds.
void mp_take_off(mp_world *world);
// Restarts a disc's path at `now`, so that its velocity can be changed. Then call mp_set_out.
void mp_catch_up(mp_world *world, uint32_t index, double now);
void mp_set_out(mp_world *world, uint32_t index);
void mp_end_leg(mp_world *world, uint32_t index, double now);
void mp_guide(mp_world *world, uint32_t index);
mp_vector mp_free_acceleration(const mp_world *world, uint32_t index);
void mp_add_spin(mp_world *world, uint32_t row, double spin, double time);
mp_status mp_scatter(mp_world *world);

// ---- resting.c, easing.c, batches.c and solver.c: lasting contact
// Whether a pair is two discs, the first elastic and at rest, of which one lies on the other.
bool mp_is_set_down(const mp_contacts *contacts, const mp_pair *pair);
bool mp_sort_contacts(mp_world *world, bool *woke);
void mp_ease(mp_world *world);
bool mp_lay_out_contacts(mp_world *world);
bool mp_solve(mp_world *world);

// ---- agenda.c, predict.c, events.c and impacts.c
// An appointment's subject is the number of a pair or a disc, times MP_KINDS, plus one of these.
enum { MP_IMPACT, MP_LEASH, MP_LEG, MP_SEAM, MP_KINDS };

bool mp_schedule(mp_world *world, double time, uint32_t subject);
mp_appointment mp_take_first(mp_contacts *contacts);
bool mp_is_void(const mp_contacts *contacts, mp_appointment entry);
void mp_tidy_agenda(mp_contacts *contacts);

bool mp_predict_pair(mp_world *world, uint32_t pair, double now);
// For one disc or two, and all their pairs.
bool mp_predict(mp_world *world, const uint32_t *discs, uint32_t count, double now);
bool mp_predict_everything(mp_world *world);

mp_status mp_run_events(mp_world *world);
// How deep a pair may sink before that is an impact; infinity if it never is.
double mp_tolerance(const mp_contacts *contacts, const mp_pair *pair);
bool mp_collide(mp_world *world, mp_pair *pair, const mp_touch *touch, double now);

// ---- linked.c
// Gives each disc the kick of the whole step's force, and leaves it the force that acts steadily.
void mp_kick_once(mp_world *world);
// Passes an impact on to the bodies that mp_brace listed, then finds their new events.
void mp_relay_impact(mp_world *world, const mp_pair *pair, double change, double shove, double now);
bool mp_predict_relayed(mp_world *world, double now);

// ---- sleep.c
void mp_wake(mp_contacts *contacts, uint32_t disc);
// Also keeps a disc that is awake from falling asleep soon.
void mp_rouse(mp_contacts *contacts, uint32_t disc);
void mp_wake_the_stirred(mp_contacts *contacts);
void mp_put_to_sleep(mp_world *world);
