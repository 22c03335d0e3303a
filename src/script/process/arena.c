// Small blocks come from pages of one size class each; large ones are runs of whole pages.
// A page hands out its free blocks in the order of their addresses, so objects that are made
// together lie together, and Lua's collector, which visits them in that order, seldom waits for
// memory.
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
  // A page's kind: 0 if free, its size class, or one of these.
  CONTINUED = CLASS_COUNT,
  RUN, // plus the run's length, on its first page
};

// Lua hashes the low 32 bits of addresses, so those must be the same in every run.
#define ALIGNMENT ((size_t)1 << 32)

// A bit stands for the block that begins at its grain, and a word of bits for a row.
enum { GRAIN = 8, ROW_SIZE = 64 * GRAIN, ROW_COUNT = PAGE_SIZE / ROW_SIZE };

typedef struct page_record {
  uint32_t kind;
  uint32_t next;      // in its class's list, which it is in while it has open rows
  uint64_t open_rows; // those with free blocks
  uint64_t free_blocks[ROW_COUNT];
} page_record;

typedef struct size_class {
  unsigned char *row; // being handed out; its bits have moved here from its page
  uint64_t free_blocks;
  uint32_t open_page; // the head of the list, counted from 1
} size_class;

struct arena {
  unsigned char *base;
  uint32_t page_limit, page_count; // the pages from page_count on were never used
  uint32_t first_free, pages_used;
  uint64_t births;
  size_class classes[CLASS_COUNT];
  page_record pages[];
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
  size_t page_limit = limit / PAGE_SIZE, books = sizeof(arena) + page_limit * sizeof(page_record);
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
  return page < self->page_limit && (page >= self->page_count || !self->pages[page].kind);
}

static void claim(arena *self, uint32_t first, uint32_t count) {
  for (uint32_t page = first; page < first + count; page++) self->pages[page].kind = CONTINUED;
  if (first + count > self->page_count) self->page_count = first + count;
  self->pages_used += count;
  while (self->first_free < self->page_count && self->pages[self->first_free].kind)
    self->first_free++;
}

static void release(arena *self, uint32_t first, uint32_t count) {
  for (uint32_t page = first; page < first + count; page++) self->pages[page].kind = 0;
  self->pages_used -= count;
  if (first < self->first_free) self->first_free = first;
  size_t bytes = (size_t)count * PAGE_SIZE;
  if (count >= RELEASED_PAGES) madvise(page_address(self, first), bytes, MADV_DONTNEED);
  ASAN_POISON_MEMORY_REGION(page_address(self, first), bytes);
}

static bool is_empty(const page_record *page) {
  size_t blocks = 0;
  for (size_t row = 0; row < ROW_COUNT; row++)
    blocks += __builtin_popcountll(page->free_blocks[row]);
  return blocks == PAGE_SIZE / size_of_class(page->kind);
}

// A class keeps its empty pages until there are no others to be had.
static bool release_empty_pages(arena *self) {
  uint32_t used = self->pages_used;
  for (unsigned class = 1; class < CLASS_COUNT; class ++) {
    for (uint32_t *link = &self->classes[class].open_page; *link;) {
      uint32_t page = *link - 1;
      if (is_empty(&self->pages[page])) {
        *link = self->pages[page].next;
        release(self, page, 1);
      } else {
        link = &self->pages[page].next;
      }
    }
  }
  return self->pages_used < used;
}

static void *take_pages(arena *self, size_t count, uint32_t kind) {
  uint32_t first = self->first_free;
  for (uint32_t page = first; page - first < count; page++) {
    if (first + count > self->page_limit)
      return release_empty_pages(self) ? take_pages(self, count, kind) : NULL;
    if (is_free(self, page)) continue;
    if (self->pages[page].kind > RUN) page += self->pages[page].kind - RUN - 1;
    first = page + 1;
  }
  claim(self, first, (uint32_t)count);
  self->pages[first].kind = kind;
  ASAN_UNPOISON_MEMORY_REGION(page_address(self, first), count * PAGE_SIZE);
  return page_address(self, first);
}

static inline void free_small(arena *self, void *block, unsigned class) {
  size_t offset = (size_t)((unsigned char *)block - self->base),
         row = offset / ROW_SIZE % ROW_COUNT;
  page_record *page = &self->pages[offset / PAGE_SIZE];
  if (!page->open_rows) {
    page->next = self->classes[class].open_page;
    self->classes[class].open_page = (uint32_t)(offset / PAGE_SIZE) + 1;
  }
  page->open_rows |= (uint64_t)1 << row;
  page->free_blocks[row] |= (uint64_t)1 << offset / GRAIN % 64;
  ASAN_POISON_MEMORY_REGION(block, size_of_class(class));
}

static __attribute__((noinline)) bool stock_class(arena *self, unsigned class) {
  unsigned char *page = take_pages(self, 1, class);
  if (!page) return false;
  self->pages[page_of(self, page)] = (page_record){.kind = class};
  size_t size = size_of_class(class);
  for (size_t i = 0; i < PAGE_SIZE / size; i++) free_small(self, page + i * size, class);
  return true;
}

static inline bool open_row(arena *self, unsigned class) {
  size_class *stock = &self->classes[class];
  if (!stock->open_page && !stock_class(self, class)) return false;
  page_record *page = &self->pages[stock->open_page - 1];
  size_t row = __builtin_ctzll(page->open_rows);
  stock->row = page_address(self, stock->open_page - 1) + row * ROW_SIZE;
  stock->free_blocks = page->free_blocks[row];
  page->free_blocks[row] = 0;
  page->open_rows &= page->open_rows - 1;
  if (!page->open_rows) stock->open_page = page->next;
  return true;
}

static inline void *take_small(arena *self, unsigned class, size_t size) {
  size_class *stock = &self->classes[class];
  if (!stock->free_blocks && !open_row(self, class)) return NULL;
  void *block = stock->row + (size_t)__builtin_ctzll(stock->free_blocks) * GRAIN;
  stock->free_blocks &= stock->free_blocks - 1;
  ASAN_UNPOISON_MEMORY_REGION(block, size);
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
  uint32_t old_count = self->pages[first].kind - RUN;
  for (size_t page = first + old_count; page < first + count; page++) {
    if (!is_free(self, (uint32_t)page)) return false;
  }
  if (count > old_count) claim(self, first + old_count, (uint32_t)count - old_count);
  if (count < old_count) release(self, first + (uint32_t)count, old_count - (uint32_t)count);
  if (count) self->pages[first].kind = (uint32_t)(RUN + count);
  ASAN_UNPOISON_MEMORY_REGION(page_address(self, first), count * PAGE_SIZE);
  return true;
}

void *arena_reallocate(arena *self, void *block, size_t size) {
  if (!block) return size ? allocate(self, size) : NULL;
  uint32_t page = page_of(self, block), kind = self->pages[page].kind;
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
    uint32_t kind = self->pages[page_of(self, block)].kind;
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
  uint32_t kind = self->pages[offset / PAGE_SIZE].kind;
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

#ifdef MOONPOOL_SANITIZED
static void poison_row(unsigned char *row, uint64_t blocks, unsigned class) {
  for (; blocks; blocks &= blocks - 1) {
    ASAN_POISON_MEMORY_REGION(row + (size_t)__builtin_ctzll(blocks) * GRAIN, size_of_class(class));
  }
}

static void poison_free_blocks(arena *self) {
  for (unsigned class = 1; class < CLASS_COUNT; class ++) {
    const size_class *stock = &self->classes[class];
    poison_row(stock->row, stock->free_blocks, class);
    for (uint32_t page = stock->open_page; page--; page = self->pages[page].next) {
      for (size_t row = 0; row < ROW_COUNT; row++) {
        poison_row(page_address(self, page) + row * ROW_SIZE, self->pages[page].free_blocks[row],
                   class);
      }
    }
  }
}
#else
#define poison_free_blocks(self) ((void)(self))
#endif

// Copies each stretch of used pages to `copy` if `saving`, and from it otherwise.
static void copy_pages(arena *self, unsigned char *copy, bool saving) {
  for (uint32_t first = 0, end = 0; first < self->page_count; first = ++end) {
    while (end < self->page_count && self->pages[end].kind) end++;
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
