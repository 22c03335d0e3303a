// The kernels of one instruction set, which the build names in INSTRUCTIONS.
#pragma once

#include "kernels.h"

#define JOIN(a, b, c) a##b##_##c
#define NAMED(name, instructions) JOIN(mp_, name, instructions)
#define KERNEL(name) NAMED(name, INSTRUCTIONS)

void KERNEL(sweep)(const mp_motion *motion, uint32_t chunk);
void KERNEL(finish)(const mp_motion *motion, uint32_t chunk_number);
void KERNEL(run_legs)(const mp_motion *motion, mp_leg *legs, uint32_t count);
mp_effort KERNEL(press)(const mp_press *shared, mp_pass pass, mp_contact_group *groups,
                        uint32_t count);
mp_effort KERNEL(carry)(const mp_press *shared, mp_pass pass, uint32_t first, uint32_t end);
uint64_t KERNEL(sift_pairs)(const mp_world *world, const uint32_t *a, const uint32_t *b,
                            uint32_t count, double now);
uint64_t KERNEL(sift_discs)(const mp_world *world, const uint32_t *discs, uint32_t count,
                            double now);
uint64_t KERNEL(sift_ghosts)(const mp_motion *motion, uint32_t first, uint32_t count, mp_box inner,
                             mp_box walls);
void KERNEL(tug)(const mp_tug *job, mp_tug_group *groups, uint32_t count);
void KERNEL(drift)(const mp_drift *shared, uint32_t count);
void KERNEL(find_groups)(const mp_world *world, const mp_region *zone, uint32_t task);
void KERNEL(run_law)(const mp_world *world, uint32_t task_number);
void KERNEL(pull_by_bodies)(mp_party *party, const mp_item *bodies, uint32_t count);
void KERNEL(pull_by_clusters)(mp_party *party, const mp_cluster *const *clusters, uint32_t count,
                              bool torn);

// Fills whole vectors of `result`, which may be one of the operands, for `count` bodies.
void KERNEL(compute)(const mp_law_operation *operation, double *result, const double *first,
                     const double *second, const double *third, uint32_t count);
