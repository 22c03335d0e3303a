// Between records of four doubles, anywhere in an array, and four vectors of lanes.
#pragma once

#include "kernels.h"
#include "lanes.h"

typedef struct quad_lanes {
  lanes parts[4];
} quad_lanes;

#if LANES == 8
INLINE lanes load_two(const mp_quad *quads, size_t low, size_t high) {
  return _mm512_insertf64x4(_mm512_castpd256_pd512(_mm256_loadu_pd(quads[low].parts)),
                            _mm256_loadu_pd(quads[high].parts), 1);
}

INLINE void store_two(mp_quad *quads, uint32_t low, uint32_t high, lanes both) {
  _mm256_store_pd(quads[low].parts, _mm512_castpd512_pd256(both));
  _mm256_store_pd(quads[high].parts, _mm512_extractf64x4_pd(both, 1));
}

INLINE quad_lanes load_spaced(const mp_quad *quads, const uint32_t *at, size_t spacing) {
  lanes a = load_two(quads, at[0] * spacing, at[2] * spacing),
        b = load_two(quads, at[1] * spacing, at[3] * spacing);
  lanes c = load_two(quads, at[4] * spacing, at[6] * spacing),
        d = load_two(quads, at[5] * spacing, at[7] * spacing);
  lanes even[] = {_mm512_unpacklo_pd(a, b), _mm512_unpacklo_pd(c, d)};
  lanes odd[] = {_mm512_unpackhi_pd(a, b), _mm512_unpackhi_pd(c, d)};
  return (quad_lanes){
      {_mm512_shuffle_f64x2(even[0], even[1], 0x88), _mm512_shuffle_f64x2(odd[0], odd[1], 0x88),
       _mm512_shuffle_f64x2(even[0], even[1], 0xdd), _mm512_shuffle_f64x2(odd[0], odd[1], 0xdd)}};
}

INLINE void store_quads(mp_quad *quads, const uint32_t *at, quad_lanes values) {
  for (int half = 0; half < 8; half += 4) {
    __m512i order = (__m512i)((whole_lanes){0, 1, 8, 9, 2, 3, 10, 11} + half);
    lanes even = _mm512_permutex2var_pd(values.parts[0], order, values.parts[2]);
    lanes odd = _mm512_permutex2var_pd(values.parts[1], order, values.parts[3]);
    store_two(quads, at[half], at[half + 2], _mm512_unpacklo_pd(even, odd));
    store_two(quads, at[half + 1], at[half + 3], _mm512_unpackhi_pd(even, odd));
  }
}

#else
#if LANES == 4
INLINE quad_lanes transpose(quad_lanes rows) {
  const lanes *row = rows.parts;
  lanes even[] = {_mm256_unpacklo_pd(row[0], row[1]), _mm256_unpacklo_pd(row[2], row[3])};
  lanes odd[] = {_mm256_unpackhi_pd(row[0], row[1]), _mm256_unpackhi_pd(row[2], row[3])};
  return (quad_lanes){{_mm256_permute2f128_pd(even[0], even[1], 0x20),
                       _mm256_permute2f128_pd(odd[0], odd[1], 0x20),
                       _mm256_permute2f128_pd(even[0], even[1], 0x31),
                       _mm256_permute2f128_pd(odd[0], odd[1], 0x31)}};
}

INLINE quad_lanes load_spaced(const mp_quad *quads, const uint32_t *at, size_t spacing) {
  quad_lanes rows;
  EACH_LANE (lane) rows.parts[lane] = load(quads[at[lane] * spacing].parts);
  return transpose(rows);
}

INLINE void store_quads(mp_quad *quads, const uint32_t *at, quad_lanes values) {
  quad_lanes rows = transpose(values);
  EACH_LANE (lane) store(quads[at[lane]].parts, rows.parts[lane]);
}
#else
INLINE quad_lanes load_spaced(const mp_quad *quads, const uint32_t *at, size_t spacing) {
  quad_lanes values;
  for (int i = 0; i < 4; i++)
    values.parts[i] = (lanes){quads[at[0] * spacing].parts[i], quads[at[1] * spacing].parts[i]};
  return values;
}

INLINE void store_quads(mp_quad *quads, const uint32_t *at, quad_lanes values) {
  for (int i = 0; i < 4; i++) {
    EACH_LANE (lane) quads[at[lane]].parts[i] = values.parts[i][lane];
  }
}
#endif

#endif

INLINE quad_lanes load_quads(const mp_quad *quads, const uint32_t *at) {
  return load_spaced(quads, at, 1);
}

// The first two parts only.
INLINE pair load_pairs(const mp_quad *quads, const uint32_t *at) {
  quad_lanes values = load_quads(quads, at);
  return (pair){values.parts[0], values.parts[1]};
}
