// Finds when each event is due. The kernels first rule out most pairs and discs, many at a time.
#include "parts.h"

enum { WORD = 64, TASK_WORDS = 32 };

// A pair that would sink deeper than it may has its impact when it touches, not when it is deep.
bool mp_predict_pair(mp_world *world, uint32_t index, double now) {
  mp_contacts *contacts = &world->contacts;
  const mp_pair *pair = &contacts->pairs.items[index];
  double tolerance = mp_tolerance(contacts, pair), span = INFINITY;
  if (tolerance == INFINITY) return true;
  if (tolerance > 0) span = mp_time_to_sink(contacts, pair, now, tolerance);
  if (tolerance > 0 && span == INFINITY) return true;
  span = mp_min(mp_time_to_sink(contacts, pair, now, 0), span);
  if (span == INFINITY) return true;
  return mp_schedule(world, mp_min(now + span, contacts->dt), index * MP_KINDS + MP_IMPACT);
}

// Never later than the disc gets to the end of its leash.
static double time_on_leash(const mp_disc *disc, const mp_tether *tether, double now, double span) {
  mp_vector offset = mp_minus(mp_location_at(disc, now), tether->anchor);
  mp_vector velocity = mp_velocity_at(disc, now);
  double leash = tether->reach - disc->radius;
  double room = leash - mp_length(offset), push = mp_length(disc->acceleration);
  if (room <= 0) return 0;
  double time = mp_time_to_close(room, -mp_length(velocity), -push);
  double inner = leash - push * span * span / 2, gap = inner * inner - mp_squared(offset);
  if (inner <= 0 || gap <= 0) return time;
  return mp_max(mp_time_to_close(gap / 2, -mp_dot(offset, velocity), -mp_squared(velocity)), time);
}

// It aims a rounding error beyond the seam, so that the disc does get across.
static double time_to_seam(const mp_world *world, const mp_disc *disc, const mp_tether *tether,
                           double now) {
  mp_box box = world->settings.bounds;
  mp_vector anchor = tether->anchor;
  if (mp_min(mp_min(anchor.x - box.low.x, anchor.y - box.low.y),
             mp_min(box.high.x - anchor.x, box.high.y - anchor.y)) > tether->reach)
    return INFINITY;
  mp_vector at = mp_location_at(disc, now), velocity = mp_velocity_at(disc, now),
            push = disc->acceleration;
  double hair = (fabs(box.low.x) + fabs(box.low.y) + fabs(box.high.x) + fabs(box.high.y)) * 0x1p-50;
  double across =
      mp_min(mp_time_to_close(mp_max(at.x - box.low.x, 0) + hair, velocity.x, push.x),
             mp_time_to_close(mp_max(box.high.x - at.x, 0) + hair, -velocity.x, -push.x));
  double down = mp_min(mp_time_to_close(mp_max(at.y - box.low.y, 0) + hair, velocity.y, push.y),
                       mp_time_to_close(mp_max(box.high.y - at.y, 0) + hair, -velocity.y, -push.y));
  return mp_min(across, down);
}

static bool predict_disc(mp_world *world, uint32_t index, double now, bool may_leave) {
  mp_contacts *contacts = &world->contacts;
  const mp_disc *disc = &contacts->discs.items[index];
  const mp_tether *tether = &contacts->tethers.items[index];
  double span = may_leave ? time_on_leash(disc, tether, now, contacts->dt - now) : INFINITY;
  uint32_t kind = MP_LEASH;
  bool on_leg = *mp_flags(contacts, index) & MP_ON_LEG;
  // Where zones act, a leg ends at the seam by itself.
  if (world->settings.edges == MP_WRAP && !(on_leg && world->zone_index.acting)) {
    double to_seam = time_to_seam(world, disc, tether, now);
    if (to_seam <= span) span = to_seam, kind = MP_SEAM;
  }
  // However short the wait, time must move on.
  double time = mp_max(now + span, now * (1 + 0x1p-52));
  if (on_leg && contacts->legs.items[index].left > 0) {
    double end = mp_max(contacts->dt - contacts->legs.items[index].left, now);
    if (end <= time) time = end, kind = MP_LEG;
  }
  return time > contacts->dt || mp_schedule(world, time, index * MP_KINDS + kind);
}

// Whether a disc has nothing but its leash to look out for.
static bool only_leashed(const mp_world *world) {
  return world->settings.edges != MP_WRAP && !world->zone_index.acting;
}

// Pairs of two discs on their way to the kernel.
typedef struct sieve {
  uint32_t a[WORD + MP_GROUP], b[WORD + MP_GROUP], pairs[WORD];
  uint32_t count;
} sieve;

static bool is_plain(const mp_pair *pair) {
  return !(pair->flags & (MP_PAIR_WALL | MP_PAIR_UNUSED)) & (pair->image == MP_SAME_IMAGE);
}

static void put(sieve *batch, const mp_pair *pair, uint32_t index, bool wanted) {
  batch->a[batch->count] = pair->a, batch->b[batch->count] = pair->b;
  batch->pairs[batch->count] = index;
  batch->count += wanted;
}

static uint64_t sift(const mp_world *world, sieve *batch, double now) {
  uint32_t count = batch->count;
  for (int i = 0; i < MP_GROUP; i++) batch->a[count + i] = batch->b[count + i] = 0;
  batch->count = 0;
  return world->kernels->sift_pairs(world, batch->a, batch->b, count, now);
}

static bool flush(mp_world *world, sieve *batch, double now) {
  for (uint64_t bits = sift(world, batch, now); bits; bits &= bits - 1) {
    if (!mp_predict_pair(world, batch->pairs[__builtin_ctzll(bits)], now)) return false;
  }
  return true;
}

bool mp_predict(mp_world *world, const uint32_t *discs, uint32_t count, double now) {
  mp_contacts *contacts = &world->contacts;
  sieve batch;
  batch.count = 0;
  uint32_t padded[MP_GROUP] = {discs[0], discs[count - 1]};
  uint64_t leaving = world->kernels->sift_discs(world, padded, count, now);
  for (uint32_t i = 0; i < count; i++) {
    EACH_PAIR_OF(contacts, discs[i], index) {
      const mp_pair *pair = &contacts->pairs.items[index];
      bool fresh = (i == 0) | ((pair->a != discs[0]) & (pair->b != discs[0]));
      if (!is_plain(pair)) {
        if (!mp_predict_pair(world, index, now)) return false;
        continue;
      }
      put(&batch, pair, index, fresh);
      if (batch.count == WORD && !flush(world, &batch, now)) return false;
    }
    bool may_leave = leaving >> i & 1;
    if ((may_leave || !only_leashed(world)) && !predict_disc(world, discs[i], now, may_leave))
      return false;
  }
  return flush(world, &batch, now);
}

static uint32_t words_for(uint32_t count) {
  return (count + WORD - 1) / WORD;
}

// The solver has settled its own pairs, until something hits one of their discs.
static bool is_settled(const mp_contacts *contacts, const mp_pair *pair) {
  return pair->flags & MP_PAIR_SOLVED && *mp_flags(contacts, pair->a) & MP_GUIDED &&
         mp_other_flags(contacts, pair) & (MP_GUIDED | MP_OBSTACLE);
}

static uint64_t suspect_pairs(const mp_world *world, uint32_t first) {
  const mp_contacts *contacts = &world->contacts;
  uint32_t count = contacts->pairs.count - first < WORD ? contacts->pairs.count - first : WORD;
  uint64_t suspects = 0;
  sieve batch;
  const mp_pair *pairs = contacts->pairs.items + first;
  uint32_t wanted = 0;
  for (uint32_t i = 0; i < count; i++) {
    const mp_pair *pair = &pairs[i];
    if (is_settled(contacts, pair)) continue;
    if (is_plain(pair)) {
      batch.a[wanted] = pair->a, batch.b[wanted] = pair->b, batch.pairs[wanted++] = i;
    } else if (!(pair->flags & MP_PAIR_UNUSED)) {
      suspects |= (uint64_t)1 << i;
    }
  }
  batch.count = wanted;
  for (uint64_t bits = sift(world, &batch, 0); bits; bits &= bits - 1) {
    suspects |= (uint64_t)1 << batch.pairs[__builtin_ctzll(bits)];
  }
  return suspects;
}

static uint64_t suspect_discs(const mp_world *world, uint32_t first) {
  uint32_t discs[WORD], count = world->contacts.discs.count - first;
  for (uint32_t i = 0; i < WORD; i++) discs[i] = i < count ? first + i : 0;
  return world->kernels->sift_discs(world, discs, count < WORD ? count : WORD, 0);
}

static void suspect_task(void *job, uint32_t task) {
  const mp_world *world = job;
  const mp_contacts *contacts = &world->contacts;
  uint32_t pair_words = words_for(contacts->pairs.count), end = (task + 1) * TASK_WORDS;
  for (uint32_t word = task * TASK_WORDS; word < end && word < contacts->suspects.count; word++) {
    contacts->suspects.items[word] = word < pair_words
                                         ? suspect_pairs(world, word * WORD)
                                         : suspect_discs(world, (word - pair_words) * WORD);
  }
}

bool mp_predict_everything(mp_world *world) {
  mp_contacts *contacts = &world->contacts;
  uint32_t pair_words = words_for(contacts->pairs.count);
  uint32_t words = pair_words + words_for(contacts->discs.count);
  if (!mp_array_resize(world, contacts->suspects, words)) return false;
  mp_parallel(world, suspect_task, world, (words + TASK_WORDS - 1) / TASK_WORDS);
  for (uint32_t word = 0; word < pair_words; word++) {
    for (uint64_t bits = contacts->suspects.items[word]; bits; bits &= bits - 1) {
      if (!mp_predict_pair(world, word * WORD + __builtin_ctzll(bits), 0)) return false;
    }
  }
  for (uint32_t word = pair_words; word < words; word++) {
    uint64_t leaving = contacts->suspects.items[word];
    for (uint64_t bits = only_leashed(world) ? leaving : UINT64_MAX; bits; bits &= bits - 1) {
      uint32_t bit = __builtin_ctzll(bits), index = (word - pair_words) * WORD + bit;
      if (index >= contacts->discs.count) break;
      if (*mp_flags(contacts, index) & MP_ASLEEP) continue;
      if (!predict_disc(world, index, 0, leaving >> bit & 1)) return false;
    }
  }
  return true;
}
