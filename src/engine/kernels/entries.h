// The kernels of one instruction set, which the build names in INSTRUCTIONS.
#pragma once

#include "kernels.h"

#define JOIN(a, b, c) a##b##_##c
#define NAMED(name, instructions) JOIN(mp_, name, instructions)
#define KERNEL(name) NAMED(name, INSTRUCTIONS)

void KERNEL(sweep)(const mp_motion *motion, uint32_t chunk);
void KERNEL(finish)(const mp_motion *motion, uint32_t chunk_number);
