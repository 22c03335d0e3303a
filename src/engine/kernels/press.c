// The contact solver's passes. Each substep pushes with soft springs, moves, and then relaxes: it
// solves again without the springs, which takes back the speed that they gave.
#include "entries.h"
#include "quads.h"

#define DAMPING_RATIO 10
#define FASTEST_PUSH 0.025 // radii a substep

// An implicit spring and damper: the share of the overlap that it aims to undo in a substep, and
// the share of its impulse so far that it lets go.
#define PUSH_RATE (MP_SPRING_PHASE / (2 * DAMPING_RATIO + MP_SPRING_PHASE))
#define YIELD (1 / (1 + MP_SPRING_PHASE * (2 * DAMPING_RATIO + MP_SPRING_PHASE)))

// The fields of a body's velocity, of its place, and of its kick.
enum { X, Y, RIM, INVERSE_MASS, RADIUS = RIM, FRICTION, MASS = FRICTION };

INLINE pair vector_of(quad_lanes quads) {
  return (pair){quads.parts[X], quads.parts[Y]};
}

// Applies an impulse to b and its opposite to a. A uniform disc's rim takes twice its centre's.
INLINE void apply(quad_lanes *a, quad_lanes *b, pair normal, lanes load, lanes grip) {
  lanes x = normal.x * load - normal.y * grip, y = normal.y * load + normal.x * grip;
  lanes of_a = a->parts[INVERSE_MASS], of_b = b->parts[INVERSE_MASS], twist = grip + grip;
  a->parts[X] -= x * of_a, a->parts[Y] -= y * of_a, a->parts[RIM] -= twist * of_a;
  b->parts[X] += x * of_b, b->parts[Y] += y * of_b, b->parts[RIM] -= twist * of_b;
}

INLINE void prepare(const mp_press *press, mp_contact_group *group, int at) {
  quad_lanes a = load_quads(press->places, group->a + at),
             b = load_quads(press->places, group->b + at);
  pair offset = plus(minus(vector_of(b), vector_of(a)),
                     (pair){load(group->normal_x + at), load(group->normal_y + at)});
  lanes distance = root(dot(offset, offset)), gap = distance - a.parts[RADIUS] - b.parts[RADIUS];
  distance = pick(positive(distance), distance, all(1));
  pair normal = {offset.x / distance, offset.y / distance};
  store(group->normal_x + at, normal.x), store(group->normal_y + at, normal.y);
  store(group->gap + at, gap), store(group->separation + at, gap);
  store(group->friction + at, greater(a.parts[FRICTION], b.parts[FRICTION]));
  lanes own = a.parts[RADIUS], smaller = lesser(own, b.parts[RADIUS]);
  a = load_quads(press->velocities, group->a + at),
  b = load_quads(press->velocities, group->b + at);
  store(group->radius + at, pick(positive(b.parts[INVERSE_MASS]), smaller, own));
  lanes sum = a.parts[INVERSE_MASS] + b.parts[INVERSE_MASS];
  store(group->mass + at, pick(positive(sum), 1 / sum, all(0)));
  lanes last_load = load(group->load + at) * press->warm_time,
        last_grip = load(group->grip + at) * press->warm_time;
  store(group->load + at, last_load), store(group->grip + at, last_grip);
  apply(&a, &b, normal, last_load, last_grip);
  store_quads(press->velocities, group->a + at, a),
      store_quads(press->velocities, group->b + at, b);
}

// Sums for each lane of a group, so that they do not depend on the width of a vector.
typedef struct tally {
  lanes work[MP_GROUP / LANES], size[MP_GROUP / LANES];
} tally;

INLINE void solve(const mp_press *press, mp_contact_group *group, int at, bool pushing, double rate,
                  tally *sums) {
  pair normal = {load(group->normal_x + at), load(group->normal_y + at)};
  lanes separation = load(group->separation + at);
  if (!pushing) {
    pair moved =
        minus(load_pairs(press->shifts, group->b + at), load_pairs(press->shifts, group->a + at));
    separation = load(group->gap + at) + dot(moved, normal);
    store(group->separation + at, separation);
  }
  quad_lanes a = load_quads(press->velocities, group->a + at),
             b = load_quads(press->velocities, group->b + at);
  pair velocity = minus(vector_of(b), vector_of(a));
  lanes mass = load(group->mass + at), old_load = load(group->load + at);
  if (pushing) old_load *= press->kept;
  lanes open = greater(separation, all(0));
  lanes radius = load(group->radius + at),
        compression = lesser(separation + radius * press->slack, all(0));
  lanes sprung = open + greater(compression * PUSH_RATE,
                                greater(radius * -FASTEST_PUSH, all(-press->longest_push)));
  mask soft = at_most(separation, all(0)) & ~mask_of(group->rigid >> at);
  lanes new_load = old_load - mass * (dot(velocity, normal) + (pushing ? sprung : open) * rate);
  if (pushing) new_load = pick(soft, new_load * (1 - YIELD), new_load);
  new_load = greater(new_load, all(0));
  if (!pushing) {
    lanes give = new_load * (a.parts[INVERSE_MASS] + b.parts[INVERSE_MASS]) * (YIELD / (1 - YIELD));
    give = pick(soft, give, all(0));
    sums->work[at / LANES] += new_load * (sprung * rate + give);
    sums->size[at / LANES] += new_load * give;
  }
  lanes slip = velocity.y * normal.x - velocity.x * normal.y - a.parts[RIM] - b.parts[RIM];
  lanes old_grip = load(group->grip + at), most = load(group->friction + at) * new_load;
  if (pushing) old_grip *= press->kept;
  lanes new_grip = lesser(greater(old_grip - mass * (1. / 3) * slip, -most), most);
  store(group->load + at, new_load), store(group->grip + at, new_grip);
  apply(&a, &b, normal, new_load - old_load, new_grip - old_grip);
  store_quads(press->velocities, group->a + at, a),
      store_quads(press->velocities, group->b + at, b);
}

mp_effort KERNEL(press)(const mp_press *shared, mp_pass pass, mp_contact_group *groups,
                        uint32_t count) {
  const mp_press press = *shared;
  double rate = 1 / press.substep;
  tally sums = {0};
  for (mp_contact_group *group = groups; group < groups + count; group++) {
    for (int at = 0; at < MP_GROUP; at += LANES) {
      if (pass == MP_PUSH) {
        solve(&press, group, at, true, rate, &sums);
      } else if (pass == MP_RELAX) {
        solve(&press, group, at, false, rate, &sums);
      } else {
        prepare(&press, group, at);
      }
    }
  }
  mp_effort sum = {0};
  for (int i = 0; i < MP_GROUP; i++) {
    sum.work += sums.work[i / LANES][i % LANES], sum.size += sums.size[i / LANES][i % LANES];
  }
  return sum;
}

typedef double quad __attribute__((vector_size(sizeof(mp_quad)), may_alias));

#define QUADS(field) ((quad *)press->field)
#define KICK(body) (QUADS(kicks)[body] * (quad){1, 1, 0, 0})

static mp_effort weigh(const mp_press *press, uint32_t first, uint32_t end) {
  quad work = {0}, size = {0};
  for (uint32_t body = first; body < end; body++) {
    quad velocity = QUADS(velocities)[body], push = velocity - QUADS(earlier)[body] - KICK(body);
    quad impulse = push * press->kicks[body].parts[MASS];
    work += impulse * velocity;
    size += impulse * push;
  }
  return (mp_effort){work[X] + work[Y] + work[RIM] / 2, size[X] + size[Y] + size[RIM] / 2};
}

// Takes back the share of the last substep's impulses that does not stand. The next substep starts
// by applying the rest again.
INLINE void trim(const mp_press *press, uint32_t first, uint32_t end, bool repeating) {
  for (uint32_t body = first; body < end; body++) {
    quad velocity = QUADS(velocities)[body], push = velocity - QUADS(earlier)[body] - KICK(body);
    velocity -= push * (1 - press->kept);
    if (repeating) {
      QUADS(earlier)[body] = velocity;
      velocity += KICK(body) + push * press->kept;
    }
    QUADS(velocities)[body] = velocity;
  }
}

mp_effort KERNEL(carry)(const mp_press *shared, mp_pass pass, uint32_t first, uint32_t end) {
  const mp_press copy = *shared, *press = &copy;
  if (pass == MP_WEIGH) return weigh(press, first, end);
  if (pass == MP_TRIM) trim(press, first, end, false);
  if (pass == MP_REPEAT) trim(press, first, end, true);
  for (uint32_t body = first; pass == MP_MOVE && body < end; body++) {
    QUADS(shifts)[body] += QUADS(velocities)[body] * press->substep;
  }
  return (mp_effort){0};
}
