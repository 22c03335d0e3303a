// A binary tree of boxes over points, which attraction and the queries share. Its depth grows with
// the logarithm of the count, however the points lie.
#pragma once

#include "array.h"

typedef struct mp_item {
  mp_vector at;
  union {
    double mass;
    uint32_t version; // see queries/index.h
  };
  uint32_t row, part;
} mp_item;

// A branch's first child follows it, and the second follows all that is under the first.
typedef struct mp_tree_branch {
  mp_box box;          // the tightest around its items' points
  uint32_t first, end; // of its items
  uint32_t after;      // the next branch that is not under this one
} mp_tree_branch;

typedef struct mp_tree {
  MP_ARRAY(mp_item) items;
  MP_ARRAY(mp_tree_branch) branches;
} mp_tree;

// Reorders the items from `first` on, of which there must be some, and appends their branches.
bool mp_tree_grow(mp_world *world, mp_tree *tree, uint32_t first, uint32_t leaf_size);

static inline bool mp_is_leaf(const mp_tree *tree, uint32_t branch) {
  return tree->branches.items[branch].after == branch + 1;
}

static inline uint32_t mp_second_child(const mp_tree *tree, uint32_t branch) {
  return tree->branches.items[branch + 1].after;
}
