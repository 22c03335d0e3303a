#include "entries.h"

#define QUOTE(word) #word
#define TEXT(macro) QUOTE(macro)

const mp_kernels KERNEL(kernels) = {
    .name = TEXT(INSTRUCTIONS),
    .sweep = KERNEL(sweep),
    .finish = KERNEL(finish),
    .run_legs = KERNEL(run_legs),
    .press = KERNEL(press),
    .carry = KERNEL(carry),
    .sift_pairs = KERNEL(sift_pairs),
    .sift_discs = KERNEL(sift_discs),
    .sift_ghosts = KERNEL(sift_ghosts),
    .tug = KERNEL(tug),
    .drift = KERNEL(drift),
    .find_groups = KERNEL(find_groups),
    .run_law = KERNEL(run_law),
    .pull_by_bodies = KERNEL(pull_by_bodies),
    .pull_by_clusters = KERNEL(pull_by_clusters),
};
