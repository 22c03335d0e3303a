// The motion of a body through one medium, over a piece of a step.
//
// Along its heading, the speed s relative to the flow obeys s' = push - damping s - drag s^2. That
// is solved exactly: with exp(drag * distance) = 1 + drag * f, the equation for f is linear. So
// straight paths and terminal speeds are exact, and only the turning of a path is second order.
// Pieces are kept short enough for the series below to converge to rounding, which needs nothing
// but arithmetic and so gives the same bits everywhere.
#pragma once

#include "medium.h"

#define MOST_DRAG 0.25      // drag * speed * duration
#define MOST_DAMPING 0.5    // damping * duration
#define MOST_PUSH (1. / 16) // drag * acceleration * duration^2
#define MOST_TURN 0.25      // radians, under friction, whose direction follows the path

typedef struct course {
  medium medium;
  mask resisted; // the other lanes follow a parabola
  pair velocity, acceleration;
  lanes speed; // relative to the flow
  pair heading;
  lanes push;       // the acceleration along the heading, less friction
  pair swerve;      // the acceleration across it
  lanes standstill; // friction stops a body that is slower than this
} course;

typedef struct stride {
  pair displacement, velocity;
} stride;

// Lets the chosen lanes carry on at a steady velocity.
INLINE void coast(course *plan, mask chosen) {
  plan->resisted &= ~chosen;
  plan->acceleration = pick_pair(chosen, ZERO_PAIR, plan->acceleration);
}

// A body at rest in the flow sets off along its acceleration, unless friction holds it.
INLINE void start_from_rest(course *plan, mask resting) {
  lanes strength = root(dot(plan->acceleration, plan->acceleration));
  plan->speed = pick(resting, all(0), plan->speed);
  plan->velocity = pick_pair(resting, plan->medium.flow, plan->velocity);
  plan->heading = pick_pair(resting, times(plan->acceleration, 1 / strength), plan->heading);
  coast(plan, resting & at_most(strength, plan->medium.friction));
}

INLINE void set_course(course *plan, terms needs, const medium *around, pair velocity,
                       pair acceleration, double dt) {
  plan->medium.drag = around->drag, plan->medium.damping = around->damping;
  plan->medium.friction = around->friction, plan->medium.flow = around->flow;
  plan->velocity = velocity;
  plan->acceleration = needs.mixed_flows ? plus(acceleration, around->pull) : acceleration;
  plan->resisted = is_resisted(around, needs);
  pair relative = needs.flow ? minus(velocity, around->flow) : velocity;
  plan->speed = needs.zones ? root(dot(relative, relative)) : all(1);
  plan->heading = times(relative, 1 / plan->speed);
  plan->standstill = needs.friction ? around->friction * (dt * 0x1p-30) : all(0);
  mask resting = plan->resisted & at_most(plan->speed, plan->standstill);
  if (any(resting)) start_from_rest(plan, resting);
  plan->push = dot(plan->acceleration, plan->heading);
  plan->swerve = minus(plan->acceleration, times(plan->heading, plan->push));
  if (needs.friction) plan->push -= around->friction;
}

INLINE lanes speed_change(const course *plan) {
  return plan->push - (plan->medium.drag * plan->speed + plan->medium.damping) * plan->speed;
}

// The acceleration at the start of the piece, resistance included.
INLINE pair net_acceleration(const course *plan) {
  pair resisted = along(plan->swerve, plan->heading, speed_change(plan));
  return pick_pair(plan->resisted, resisted, plan->acceleration);
}

// How many pieces a unit of time needs. A piece also ends where the body would turn round, since
// drag and friction change sign there.
INLINE lanes stiffness(const course *plan, terms needs) {
  const medium *around = &plan->medium;
  lanes drag = absolute(around->drag);
  lanes strength = rough_length(plan->acceleration) + around->friction;
  lanes rate = greater(drag * plan->speed / MOST_DRAG, root(drag * strength / MOST_PUSH));
  if (needs.damping) rate = greater(rate, absolute(around->damping) / MOST_DAMPING);
  mask moving = positive(plan->speed), rubbing = moving & positive(around->friction);
  mask stopping = (rubbing | (moving & positive(drag))) & less(plan->push, all(0));
  lanes stop = -speed_change(plan) * (1 - 0x1p-42) / plan->speed;
  rate = pick(stopping, greater(rate, stop), rate);
  if (needs.friction) {
    rate = pick(rubbing, greater(rate, rough_length(plan->swerve) / MOST_TURN / plan->speed), rate);
  }
  return rate;
}

// A quick test that spares most bodies the square root and divisions of `stiffness`.
INLINE mask surely_gentle(const course *plan, terms needs, lanes duration) {
  const medium *around = &plan->medium;
  lanes change = rough_length(plan->acceleration) * duration;
  if (needs.friction) change += around->friction * duration;
  mask gentle = less(absolute(around->drag) * duration * plan->speed, all(MOST_DRAG * 0.99)) &
                less(change, plan->speed * 0.24);
  if (needs.damping) gentle &= less(absolute(around->damping) * duration, all(MOST_DAMPING * 0.99));
  return gentle | ~plan->resisted;
}

// The longest piece, up to `duration`. A body at its terminal speed coasts, however stiff the zone.
INLINE lanes longest_piece(course *plan, terms needs, lanes duration) {
  mask stiff = needs.zones ? ~surely_gentle(plan, needs, duration) : NO_LANES;
  if (!any(stiff)) return duration;
  lanes rate = stiffness(plan, needs);
  stiff &= less(all(1), rate * duration);
  if (!any(stiff)) return duration;
  const medium *around = &plan->medium;
  lanes noise = rough_length(plan->acceleration) * 0x1p-44 +
                (absolute(around->drag) * plan->speed + around->damping) *
                    rough_length(around->flow) * 0x1p-48;
  mask settled = stiff & at_most(rough_length(net_acceleration(plan)), noise);
  coast(plan, settled);
  return pick(stiff & ~settled, 1 / rate, duration);
}

// g(1) and its integral from 0 to 1, where g'' = bend * g - decay * g', g(0) = 0 and g'(0) = 1.
typedef struct response {
  lanes value, integral;
} response;

INLINE response undamped_response(lanes bend) {
  lanes square = bend * bend;
  return (response){
      (1 + bend * (1. / 6)) + square * ((1. / 120 + bend * (1. / 5040)) +
                                        square * (1. / 362880 + bend * (1. / 39916800))),
      (0.5 + bend * (1. / 24)) + square * ((1. / 720 + bend * (1. / 40320)) +
                                           square * (1. / 3628800 + bend * (1. / 479001600)))};
}

INLINE response damped_response(lanes bend, lanes decay) {
  lanes previous = all(0), term = all(1);
  response sum = {term, all(0.5)};
#pragma GCC unroll 16
  for (int power = 2; power <= 16; power++) {
    lanes next = bend * (1. / (power * (power - 1))) * previous - decay * (1. / power) * term;
    previous = term, term = next;
    sum.value += term;
    sum.integral += term * (1. / (power + 1));
  }
  return sum;
}

// log(1 + x) / x for |x| up to 0.3, as twice the inverse hyperbolic tangent of x / (2 + x).
INLINE lanes log_ratio(lanes x) {
  lanes scale = 1 / (2 + x), ratio = x * scale;
  lanes s = ratio * ratio, s2 = s * s, s4 = s2 * s2;
  lanes low = (2. / 3 + s * (2. / 5)) + s2 * (2. / 7 + s * (2. / 9));
  lanes high = (2. / 11 + s * (2. / 13)) + s2 * (2. / 15 + s * (2. / 17));
  return scale * (2 + s * (low + s4 * (high + s4 * (2. / 19))));
}

// The linear problem's solution at the end of a piece: f / duration, f', and the like for a swerve.
typedef struct progress {
  lanes mean_speed, speed, turn, drift;
} progress;

INLINE progress advance(const course *plan, terms needs, lanes duration) {
  if (!needs.zones || !any(plan->resisted)) return (progress){0};
  lanes reach = plan->medium.drag * duration, gain = plan->push * duration;
  lanes bend = reach * gain, slowing = reach * plan->speed;
  response curve = undamped_response(bend);
  lanes slope = 1 + bend * curve.integral;
  mask damped = needs.damping ? nonzero(plan->medium.damping) : NO_LANES;
  if (any(damped)) {
    lanes decay = plan->medium.damping * duration;
    response other = damped_response(bend, decay);
    curve = (response){pick(damped, other.value, curve.value),
                       pick(damped, other.integral, curve.integral)};
    slope = pick(damped, 1 + bend * curve.integral - decay * curve.value, slope);
  }
  return (progress){.mean_speed = plan->speed * curve.value + gain * curve.integral,
                    .speed = plan->speed * slope + gain * curve.value,
                    .turn = duration * (curve.value + slowing * curve.integral),
                    .drift = duration * duration * curve.integral * (1 - slowing * (1. / 3))};
}

INLINE stride resisted_stride(const course *plan, terms needs, const progress *ahead,
                              lanes duration) {
  const medium *around = &plan->medium;
  lanes growth = around->drag * duration * ahead->mean_speed, shrink = 1 / (1 + growth);
  lanes distance = ahead->mean_speed * duration * log_ratio(growth);
  lanes speed = ahead->speed * shrink, turn = ahead->turn * shrink;
  if (needs.friction) {
    mask rubbing = positive(around->friction) & positive(plan->speed);
    turn = pick(rubbing, turn / (1 + around->friction * duration / (2 * plan->speed)), turn);
    mask stopped = rubbing & less(plan->push, all(0)) & at_most(speed, plan->standstill);
    speed = pick(stopped, all(0), speed);
  }
  stride result = {along(times(plan->swerve, ahead->drift), plan->heading, distance),
                   along(times(plan->swerve, turn), plan->heading, speed)};
  if (!needs.flow) return result;
  return (stride){along(result.displacement, around->flow, duration),
                  plus(result.velocity, around->flow)};
}

INLINE stride parabola(pair velocity, pair acceleration, lanes duration) {
  return (stride){times(along(velocity, acceleration, duration * 0.5), duration),
                  along(velocity, acceleration, duration)};
}

INLINE stride stride_of(const course *plan, terms needs, const progress *ahead, lanes duration) {
  stride free = parabola(plan->velocity, plan->acceleration, duration);
  if (!needs.zones || !any(plan->resisted)) return free;
  stride slowed = resisted_stride(plan, needs, ahead, duration);
  return (stride){pick_pair(plan->resisted, slowed.displacement, free.displacement),
                  pick_pair(plan->resisted, slowed.velocity, free.velocity)};
}

INLINE stride glide(const course *plan, terms needs, lanes duration) {
  progress ahead = advance(plan, needs, duration);
  return stride_of(plan, needs, &ahead, duration);
}
