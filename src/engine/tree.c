#include "tree.h"

#include "scramble.h"
#include "state.h"

// Cutting a box in the middle keeps clusters whole, but may part only one point from the rest.
enum { DEEPEST_MIDDLE_CUT = 40 };

static double along(const mp_item *item, bool upright) {
  return upright ? item->at.y : item->at.x;
}

static mp_box box_around(const mp_item *items, uint32_t count) {
  mp_box even = {items[0].at, items[0].at}, odd = {items[count - 1].at, items[count - 1].at};
  for (uint32_t i = 1; i + 1 < count; i += 2) {
    odd = mp_box_union(odd, (mp_box){items[i].at, items[i].at});
    even = mp_box_union(even, (mp_box){items[i + 1].at, items[i + 1].at});
  }
  return mp_box_union(even, odd);
}

// Puts first the items below `cut`, and returns how many those are. It has no branch to mispredict.
static uint32_t partition(mp_item *items, uint32_t count, bool upright, double cut) {
  uint32_t lower = 0;
  for (uint32_t i = 0; i < count; i++) {
    bool below = along(&items[i], upright) < cut;
    mp_item item = items[i];
    items[i] = items[lower];
    items[lower] = item;
    lower += below;
  }
  return lower;
}

// Puts first the lower half.
static uint32_t halve(mp_item *items, uint32_t count, bool upright) {
  uint32_t first = 0, end = count, half = count / 2;
  while (first < half && half < end) {
    uint64_t chosen = first + ((scramble_in(first, end) >> 32) * (end - first) >> 32);
    double cut = along(&items[chosen], upright);
    uint32_t equal = first + partition(items + first, end - first, upright, cut);
    if (equal >= half) {
      end = equal;
    } else {
      first = equal + partition(items + equal, end - equal, upright, nextafter(cut, INFINITY));
    }
  }
  return half;
}

static uint32_t divide(mp_item *items, uint32_t count, mp_box box, int depth) {
  mp_vector size = mp_minus(box.high, box.low), middle = mp_box_middle(box);
  bool upright = size.y > size.x;
  if (vector_is_zero(size)) return count / 2;
  if (depth >= DEEPEST_MIDDLE_CUT) return halve(items, count, upright);
  uint32_t lower = partition(items, count, upright, upright ? middle.y : middle.x);
  return lower == 0 || lower == count ? halve(items, count, upright) : lower;
}

static bool grow(mp_world *world, mp_tree *tree, uint32_t first, uint32_t end, uint32_t leaf_size,
                 int depth) {
  uint32_t own = tree->branches.count;
  mp_box box = box_around(tree->items.items + first, end - first);
  if (!mp_array_push(world, tree->branches, (mp_tree_branch){box, first, end})) return false;
  if (end - first > leaf_size) {
    uint32_t cut = first + divide(tree->items.items + first, end - first, box, depth);
    if (!grow(world, tree, first, cut, leaf_size, depth + 1)) return false;
    if (!grow(world, tree, cut, end, leaf_size, depth + 1)) return false;
  }
  tree->branches.items[own].after = tree->branches.count;
  return true;
}

bool mp_tree_grow(mp_world *world, mp_tree *tree, uint32_t first, uint32_t leaf_size) {
  return grow(world, tree, first, tree->items.count, leaf_size, 0);
}
