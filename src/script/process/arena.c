// Small blocks come from pages of one size class each; large ones are runs of whole pages.
#include "arena.h"

#include <lua.h>
#include <string.h>
#include <sys/mman.h>

#ifdef MOONPOOL_SANITIZED
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
#endif

enum {
  PAGE_SIZE = 1 << 15,
  FINE_SIZES = 256, // up to here classes are 8 bytes apart, and beyond it four to a doubling
  SMALL_SCENE = 4 << 20,
  LARGEST_SMALL = PAGE_SIZE / 4,
  CLASS_COUNT = FINE_SIZES / 8 + 4 * 5 + 1,
  RELEASED_PAGES = 32, // a freed run this long goes back to the system
  // What `pages` holds for a page: 0 if free, its size class, or one of these.
  CONTINUED = CLASS_COUNT,
  RUN, // plus the run's length, on its first page
};

// Lua hashes the low 32 bits of addresses, so those must be the same in every run.
#define ALIGNMENT ((size_t)1 << 32)

typedef struct free_block {
  struct free_block *next;
} free_block;

struct arena {
  unsigned char *base;
  uint32_t page_limit, page_count; // the pages from page_count on were never used
  uint32_t first_free, pages_used;
  uint64_t births;
  free_block *free_blocks[CLASS_COUNT];
  uint32_t pages[];
};

static unsigned class_of(size_t size) {
  if (size <= FINE_SIZES) return (unsigned)(size + 7) / 8;
  unsigned power = 63 - __builtin_clzll(size - 1);
  return FINE_SIZES / 8 + (power - 8) * 4 + (unsigned)((size - 1) >> (power - 2)) - 3;
}

static size_t size_of_class(unsigned class) {
  if (class <= FINE_SIZES / 8) return class * 8;
  unsigned coarse = class - FINE_SIZES / 8;
  return (size_t)(4 + coarse % 4) << (6 + coarse / 4);
}

static unsigned char *page_address(const arena *self, uint32_t page) {
  return self->base + (size_t)page * PAGE_SIZE;
}

static uint32_t page_of(const arena *self, const void *block) {
  return (uint32_t)(((const unsigned char *)block - self->base) / PAGE_SIZE);
}

arena *arena_create(size_t limit) {
  size_t page_limit = limit / PAGE_SIZE, books = sizeof(arena) + page_limit * sizeof(uint32_t);
  arena *self = mmap(NULL, books + ALIGNMENT + limit, PROT_NONE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (self == MAP_FAILED) return NULL;
  unsigned char *base = (unsigned char *)self + books;
  base += -(uintptr_t)base % ALIGNMENT;
  if (mprotect(self, books, PROT_READ | PROT_WRITE) ||
      mprotect(base, limit, PROT_READ | PROT_WRITE)) {
    return NULL;
  }
  // Large pages spare a big world most of its address lookups; a small scene never reaches them.
  if (limit > SMALL_SCENE) madvise(base + SMALL_SCENE, limit - SMALL_SCENE, MADV_HUGEPAGE);
  *self = (arena){.base = base, .page_limit = (uint32_t)page_limit};
  return self;
}

void arena_reset(arena *self) {
  madvise(self->base, (size_t)self->page_count * PAGE_SIZE, MADV_DONTNEED);
  *self = (arena){.base = self->base, .page_limit = self->page_limit};
}

static bool is_free(const arena *self, uint32_t page) {
  return page < self->page_limit && (page >= self->page_count || !self->pages[page]);
}

static void claim(arena *self, uint32_t first, uint32_t count) {
  for (uint32_t page = first; page < first + count; page++) self->pages[page] = CONTINUED;
  if (first + count > self->page_count) self->page_count = first + count;
  self->pages_used += count;
  while (self->first_free < self->page_count && self->pages[self->first_free]) self->first_free++;
}

static void release(arena *self, uint32_t first, uint32_t count) {
  memset(self->pages + first, 0, count * sizeof *self->pages);
  self->pages_used -= count;
  if (first < self->first_free) self->first_free = first;
  size_t bytes = (size_t)count * PAGE_SIZE;
  if (count >= RELEASED_PAGES) madvise(page_address(self, first), bytes, MADV_DONTNEED);
  ASAN_POISON_MEMORY_REGION(page_address(self, first), bytes);
}

static void *take_pages(arena *self, size_t count, uint32_t kind) {
  uint32_t first = self->first_free;
  for (uint32_t page = first; page - first < count; page++) {
    if (first + count > self->page_limit) return NULL;
    if (is_free(self, page)) continue;
    if (self->pages[page] > RUN) page += self->pages[page] - RUN - 1;
    first = page + 1;
  }
  claim(self, first, (uint32_t)count);
  self->pages[first] = kind;
  ASAN_UNPOISON_MEMORY_REGION(page_address(self, first), count * PAGE_SIZE);
  return page_address(self, first);
}

static inline void free_small(arena *self, void *block, unsigned class) {
  ASAN_UNPOISON_MEMORY_REGION(block, sizeof(free_block));
  ((free_block *)block)->next = self->free_blocks[class];
  self->free_blocks[class] = block;
  ASAN_POISON_MEMORY_REGION(block, size_of_class(class));
}

static __attribute__((noinline)) bool stock_class(arena *self, unsigned class) {
  unsigned char *page = take_pages(self, 1, class);
  size_t size = size_of_class(class);
  for (size_t i = PAGE_SIZE / size; page && i--;) free_small(self, page + i * size, class);
  return page;
}

static inline void *take_small(arena *self, unsigned class, size_t size) {
  if (!self->free_blocks[class] && !stock_class(self, class)) return NULL;
  free_block *block = self->free_blocks[class];
  ASAN_UNPOISON_MEMORY_REGION(block, size < sizeof *block ? sizeof *block : size);
  self->free_blocks[class] = block->next;
  return block;
}

static size_t pages_for(size_t size) {
  return size / PAGE_SIZE + (size % PAGE_SIZE != 0);
}

static void *allocate(arena *self, size_t size) {
  if (size <= LARGEST_SMALL) return take_small(self, class_of(size), size);
  return take_pages(self, pages_for(size), (uint32_t)(RUN + pages_for(size)));
}

static bool resize_run(arena *self, uint32_t first, size_t count) {
  uint32_t old_count = self->pages[first] - RUN;
  for (size_t page = first + old_count; page < first + count; page++) {
    if (!is_free(self, (uint32_t)page)) return false;
  }
  if (count > old_count) claim(self, first + old_count, (uint32_t)count - old_count);
  if (count < old_count) release(self, first + (uint32_t)count, old_count - (uint32_t)count);
  if (count) self->pages[first] = (uint32_t)(RUN + count);
  ASAN_UNPOISON_MEMORY_REGION(page_address(self, first), count * PAGE_SIZE);
  return true;
}

void *arena_reallocate(arena *self, void *block, size_t size) {
  if (!block) return size ? allocate(self, size) : NULL;
  uint32_t page = page_of(self, block), kind = self->pages[page];
  bool is_run = kind > RUN;
  if (is_run && (!size || size > LARGEST_SMALL) && resize_run(self, page, pages_for(size))) {
    return size ? block : NULL;
  }
  size_t room = is_run ? (size_t)(kind - RUN) * PAGE_SIZE : size_of_class(kind);
  ASAN_UNPOISON_MEMORY_REGION(block, room);
  if (!is_run && size && size <= room && size > room / 2) return block;
  void *moved = size ? allocate(self, size) : NULL;
  if (size && !moved) return size <= room ? block : NULL;
  if (size) memcpy(moved, block, size < room ? size : room);
  is_run ? release(self, page, kind - RUN) : free_small(self, block, kind);
  return moved;
}

// An object's birth is in the last word of its block.
void *arena_allocate_for_lua(void *context, void *block, size_t old_size, size_t size) {
  arena *self = context;
  if (block) {
    uint32_t kind = self->pages[page_of(self, block)];
    if (size || kind > RUN) return arena_reallocate(self, block, size);
    free_small(self, block, kind);
    return NULL;
  }
  bool is_object = old_size >= LUA_TTABLE && old_size <= LUA_TTHREAD;
  if (!is_object || size > LARGEST_SMALL - 8) return arena_reallocate(self, NULL, size);
  unsigned class = class_of(size + 8);
  size_t room = size_of_class(class);
  unsigned char *object = take_small(self, class, room);
  uint64_t birth = ++self->births;
  if (object) memcpy(object + room - 8, &birth, 8);
  return object;
}

uint64_t arena_birth(const arena *self, const void *pointer) {
  size_t offset = (uintptr_t)pointer - (uintptr_t)self->base;
  if (offset / PAGE_SIZE >= self->page_count) return 0;
  uint32_t kind = self->pages[offset / PAGE_SIZE];
  if (!kind || kind >= CLASS_COUNT) return 0;
  uint32_t room = (uint32_t)size_of_class(kind);
  uint64_t birth;
  memcpy(&birth, self->base + offset - (uint32_t)(offset % PAGE_SIZE) % room + room - 8, 8);
  return birth;
}

static size_t books_size(const arena *self) {
  return sizeof *self + self->page_count * sizeof *self->pages;
}

size_t arena_copy_size(const arena *self) {
  return books_size(self) + (size_t)self->pages_used * PAGE_SIZE;
}

static void poison_free_blocks(arena *self) {
#ifdef MOONPOOL_SANITIZED
  for (unsigned class = 1; class < CLASS_COUNT; class ++) {
    for (free_block *block = self->free_blocks[class], *next; block; block = next) {
      next = block->next;
      ASAN_POISON_MEMORY_REGION(block, size_of_class(class));
    }
  }
#endif
  (void)self;
}

// Copies each stretch of used pages to `copy` if `saving`, and from it otherwise.
static void copy_pages(arena *self, unsigned char *copy, bool saving) {
  for (uint32_t first = 0, end = 0; first < self->page_count; first = ++end) {
    while (end < self->page_count && self->pages[end]) end++;
    size_t bytes = (size_t)(end - first) * PAGE_SIZE;
    unsigned char *pages = page_address(self, first);
    ASAN_UNPOISON_MEMORY_REGION(pages, bytes);
    memcpy(saving ? copy : pages, saving ? pages : copy, bytes);
    copy += bytes;
  }
  poison_free_blocks(self);
}

void arena_save(arena *self, unsigned char *copy) {
  memcpy(copy, self, books_size(self));
  copy_pages(self, copy + books_size(self), true);
}

void arena_restore(arena *self, const unsigned char *copy) {
  uint32_t page_count = self->page_count;
  memcpy(self, copy, books_size((const arena *)copy));
  if (page_count > self->page_count) {
    size_t abandoned = (size_t)(page_count - self->page_count) * PAGE_SIZE;
    madvise(page_address(self, self->page_count), abandoned, MADV_DONTNEED);
  }
  copy_pages(self, (unsigned char *)copy + books_size(self), false);
}
