// As many doubles as the instruction set holds in one register. Every operation here rounds as its
// scalar form does, so the width never changes a result.
#pragma once

#include <moonpool/vector.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#ifdef __x86_64__
#include <immintrin.h>
#endif

#define INLINE static inline __attribute__((always_inline))

#if defined(__AVX512F__)
#define LANES 8
#define INTRINSIC(name) _mm512_##name##_pd
#elif defined(__AVX2__)
#define LANES 4
#define INTRINSIC(name) _mm256_##name##_pd
#elif defined(__SSE2__)
#define LANES 2
#define INTRINSIC(name) _mm_##name##_pd
#else
#define LANES 2
#endif

// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares the name
#define EACH_LANE(lane) for (int lane = 0; (lane) < LANES; (lane)++)

typedef double lanes __attribute__((vector_size(LANES * sizeof(double))));
typedef int64_t whole_lanes __attribute__((vector_size(LANES * sizeof(int64_t))));

// A mask is true or false in each lane. Combine masks with &, | and ~.
#if LANES == 8
typedef __mmask8 mask;

INLINE mask less(lanes a, lanes b) {
  return _mm512_cmp_pd_mask(a, b, _CMP_LT_OQ);
}

INLINE mask at_most(lanes a, lanes b) {
  return _mm512_cmp_pd_mask(a, b, _CMP_LE_OQ);
}

INLINE mask differs(lanes a, lanes b) {
  return _mm512_cmp_pd_mask(a, b, _CMP_NEQ_UQ);
}

INLINE lanes pick(mask condition, lanes yes, lanes no) {
  return _mm512_mask_blend_pd(condition, no, yes);
}

INLINE unsigned bits_of(mask condition) {
  return condition;
}

INLINE mask mask_of(unsigned bits) {
  return (mask)bits;
}

// Which of the next LANES bytes have one of the bits of `flag`.
INLINE mask flagged(const uint8_t *flags, uint8_t flag) {
  __m512i wide = _mm512_cvtepu8_epi64(_mm_loadl_epi64((const __m128i *)flags));
  return _mm512_test_epi64_mask(wide, _mm512_set1_epi64(flag));
}
#else
typedef whole_lanes mask;

INLINE mask less(lanes a, lanes b) {
  return (mask)(a < b);
}

INLINE mask at_most(lanes a, lanes b) {
  return (mask)(a <= b);
}

INLINE mask differs(lanes a, lanes b) {
  return (mask)(a != b);
}

INLINE lanes pick(mask condition, lanes yes, lanes no) {
#if LANES == 4
  return _mm256_blendv_pd(no, yes, (lanes)condition);
#else
  return (lanes)(((mask)yes & condition) | ((mask)no & ~condition));
#endif
}

INLINE unsigned bits_of(mask condition) {
#ifdef INTRINSIC
  return (unsigned)INTRINSIC(movemask)((lanes)condition);
#else
  return (condition[0] & 1) | (condition[1] & 2);
#endif
}

INLINE mask mask_of(unsigned bits) {
  mask own = {0};
  EACH_LANE (lane) own[lane] = 1 << lane;
  return (mask)((own & bits) == own);
}

INLINE mask flagged(const uint8_t *flags, uint8_t flag) {
  mask result = {0};
  EACH_LANE (lane) result[lane] = flags[lane] & flag ? -1 : 0;
  return result;
}
#endif

#define NO_LANES ((mask){0})

INLINE bool any(mask condition) {
  return bits_of(condition) != 0;
}

INLINE lanes all(double value) {
  return value - (lanes){0};
}

INLINE lanes load(const double *from) {
  lanes result;
  memcpy(&result, from, sizeof result);
  return result;
}

INLINE void store(double *to, lanes value) {
  memcpy(to, &value, sizeof value);
}

INLINE double number_at(const void *record, size_t offset) {
  return *(const double *)((const char *)record + offset);
}

// The same field of each lane's record.
INLINE lanes gather(const void *const records[LANES], size_t offset) {
  double numbers[LANES];
  EACH_LANE (lane) numbers[lane] = number_at(records[lane], offset);
  return load(numbers);
}

// With a NaN, `lesser` and `greater` give b.
#ifdef INTRINSIC
INLINE lanes lesser(lanes a, lanes b) {
  return INTRINSIC(min)(a, b);
}

INLINE lanes greater(lanes a, lanes b) {
  return INTRINSIC(max)(a, b);
}

INLINE lanes root(lanes a) {
  return INTRINSIC(sqrt)(a);
}
#else
INLINE lanes lesser(lanes a, lanes b) {
  return pick(less(a, b), a, b);
}

INLINE lanes greater(lanes a, lanes b) {
  return pick(less(b, a), a, b);
}

INLINE lanes root(lanes a) {
  return (lanes){sqrt(a[0]), sqrt(a[1])};
}
#endif

INLINE lanes absolute(lanes a) {
  return (lanes)((whole_lanes)a & INT64_MAX);
}

INLINE mask positive(lanes a) {
  return less(all(0), a);
}

INLINE mask finite_lanes(lanes a) {
  return less(absolute(a), all(INFINITY));
}

INLINE mask nonzero(lanes a) {
  return differs(a, all(0));
}

// `pack` moves the chosen lanes to the front, in order, and `unpack` moves them back. The other
// lanes are left undefined.
#if LANES == 8
INLINE lanes pack(mask chosen, lanes values) {
  return _mm512_mask_compress_pd(values, chosen, values);
}

INLINE lanes unpack(mask chosen, lanes values) {
  return _mm512_mask_expand_pd(values, chosen, values);
}
#elif LANES == 4
// `orders` has a byte for each mask, with two bits for the source of each lane.
INLINE lanes reorder(const uint8_t orders[16], mask chosen, lanes values) {
  typedef int32_t halves __attribute__((vector_size(sizeof(lanes))));
  halves order = ((halves){0} + orders[bits_of(chosen)] * 2) >> (halves){0, 0, 2, 2, 4, 4, 6, 6};
  order = (order & 6) | (halves){0, 1, 0, 1, 0, 1, 0, 1};
  return (lanes)_mm256_permutevar8x32_ps((__m256)values, (__m256i)order);
}

INLINE lanes pack(mask chosen, lanes values) {
  static const uint8_t orders[] = {0, 0, 1, 4, 2, 8, 9, 36, 3, 12, 13, 52, 14, 56, 57, 228};
  return reorder(orders, chosen, values);
}

INLINE lanes unpack(mask chosen, lanes values) {
  static const uint8_t orders[] = {0, 0, 0, 4, 0, 16, 16, 36, 0, 64, 64, 132, 64, 144, 144, 228};
  return reorder(orders, chosen, values);
}
#else
INLINE lanes pack(mask chosen, lanes values) {
  return pick(chosen, values, (lanes){values[1], values[1]});
}

INLINE lanes unpack(mask chosen, lanes values) {
  return pick((mask){chosen[0], chosen[0]}, values, (lanes){values[0], values[0]});
}
#endif

// A two-dimensional vector in each lane.
typedef struct pair {
  lanes x, y;
} pair;

INLINE pair all_pair(mp_vector value) {
  return (pair){all(value.x), all(value.y)};
}

#define ZERO_PAIR ((pair){{0}, {0}})

INLINE pair plus(pair a, pair b) {
  return (pair){a.x + b.x, a.y + b.y};
}

INLINE pair minus(pair a, pair b) {
  return (pair){a.x - b.x, a.y - b.y};
}

INLINE pair times(pair a, lanes factor) {
  return (pair){a.x * factor, a.y * factor};
}

// a + b * factor
INLINE pair along(pair a, pair b, lanes factor) {
  return plus(a, times(b, factor));
}

INLINE lanes dot(pair a, pair b) {
  return a.x * b.x + a.y * b.y;
}

// At least the length and at most 1.42 times it, without a square root.
INLINE lanes rough_length(pair a) {
  return absolute(a.x) + absolute(a.y);
}

INLINE pair pick_pair(mask condition, pair yes, pair no) {
  return (pair){pick(condition, yes.x, no.x), pick(condition, yes.y, no.y)};
}

INLINE pair lesser_pair(pair a, pair b) {
  return (pair){lesser(a.x, b.x), lesser(a.y, b.y)};
}

INLINE pair greater_pair(pair a, pair b) {
  return (pair){greater(a.x, b.x), greater(a.y, b.y)};
}
