// Calls and branches. A branch on the body divides a path in two. The path that is furthest behind
// always runs next, so paths meet again as soon as they can, and keep in step through a loop.
#include "parts.h"

#include <string.h>

static path *new_path(void) {
  path *made = compiling.free_paths;
  if (!made) return &compiling.paths[take_from_pool(&compiling.path_count, MOST_PATHS)];
  compiling.free_paths = made->next;
  return made;
}

static void free_path(path *ended) {
  ended->next = compiling.free_paths;
  compiling.free_paths = ended;
}

static int registers_in_use(const frame *self, const path *one) {
  return one->top > self->code->registers ? one->top : self->code->registers;
}

static void merge(frame *self, path *into, path *other) {
  for (int i = registers_in_use(self, into); i--;) {
    into->registers[i] = choose(into->mask, into->registers[i], other->registers[i]);
  }
  into->mask = emit_or(into->mask, other->mask);
  into->ragged |= other->ragged;
  free_path(other);
}

static void put_to_wait(frame *self, path *one) {
  path **link = &self->waiting;
  for (; *link && (*link)->position <= one->position; link = &(*link)->next) {
    path *other = *link;
    if (other->position != one->position || other->top != one->top) continue;
    if (other->apart || one->apart) continue;
    merge(self, other, one);
    return;
  }
  one->next = *link;
  *link = one;
}

static path *copy_path(const frame *self, column mask, int position) {
  path *copy = new_path();
  size_t size = registers_in_use(self, self->running) * sizeof(value);
  memcpy(copy, self->running, offsetof(path, registers) + size);
  copy->mask = mask;
  copy->position = position;
  return copy;
}

void branch(column condition, int position) {
  frame *self = compiling.frame;
  path *running = self->running;
  column taken = emit_and(running->mask, condition);
  if (taken == NONE) return;
  if (taken == running->mask) {
    running->position = position;
    return;
  }
  put_to_wait(self, copy_path(self, taken, position));
  running->mask = emit_and(running->mask, emit_not(condition));
}

value use_register(int index) {
  frame *self = compiling.frame;
  value *item = &self->running->registers[index];
  if (item->kind != CHOICE) return *item;
  const alternative *list;
  int count = alternatives_of(item, &list);
  if (count == 1) return *item = list->item;
  for (int i = 0; i < count; i++) {
    column mask = emit_and(self->running->mask, list[i].mask);
    if (mask == NONE) continue;
    path *copy = copy_path(self, mask, self->instruction);
    copy->registers[index] = list[i].item;
    copy->apart = true;
    put_to_wait(self, copy);
  }
  end_path();
}

void close_variables(frame *owner, int first) {
  for (int i = 0; i < compiling.closure_count; i++) {
    local_closure *made = &compiling.closures[i];
    for (int j = 0; made->maker == owner && j < made->code->capture_count; j++) {
      const capture *variable = &made->code->captures[j];
      if (first < 0 || (variable->is_local && variable->index >= first)) made->maker = NULL;
    }
  }
}

void return_values(const values *given) {
  frame *self = compiling.frame;
  values *results = self->results;
  column mask = self->returned == NONE ? ALL : self->running->mask;
  results->ragged |= given->ragged || (self->returned != NONE && given->count != results->count);
  int count = given->count > results->count ? given->count : results->count;
  for (int i = 0; i < count; i++) {
    results->items[i] = choose(mask, argument_of(given, i), argument_of(results, i));
  }
  results->count = count;
  self->returned = emit_or(self->returned, self->running->mask);
  self->running->mask = NONE;
}

static void run_path(frame *self, path *running) {
  // Bodies whose path has ended without a return take the whole law to the interpreter.
  if (!self->waiting && self->returned == NONE) running->mask = self->entered;
  do {
    if (--compiling.work_left < 0) abandon("it is too long");
    running->apart = false;
    self->instruction = running->position++;
    execute(self, running);
  } while (running->mask != NONE &&
           (!self->waiting || running->position < self->waiting->position));
}

static void run_frame(frame *self) {
  setjmp(self->schedule);
  for (;;) {
    path *last = self->running;
    if (last) last->mask == NONE ? free_path(last) : put_to_wait(self, last);
    if (!self->waiting) return;
    self->running = self->waiting;
    self->waiting = self->running->next;
    run_path(self, self->running);
  }
}

static void check_depth(const frame *self) {
  if (self->depth > DEEPEST_CALL) give_up("its calls go too deep", NULL);
  for (const frame *outer = self->caller; outer; outer = outer->caller) {
    if (outer->code != self->code) continue;
    if (outer->entered != self->entered && ++compiling.narrowings > MOST_NARROWINGS) {
      give_up("the depth of a recursion depends on the body", NULL);
    }
    return;
  }
}

static void call_code(value function, const prototype *code, const values *arguments,
                      values *results) {
  frame *caller = compiling.frame;
  frame self = {caller,
                function,
                code,
                arguments,
                results,
                .depth = caller ? caller->depth + 1 : 0,
                .entered = present_mask(),
                .returned = NONE};
  check_depth(&self);
  if (arguments->ragged && code->is_variadic) give_up(RAGGED, NULL);
  path *first = self.waiting = new_path();
  memset(first, 0, offsetof(path, registers) + code->registers * sizeof(value));
  first->mask = self.entered;
  for (int i = 0; i < code->parameters; i++) first->registers[i] = argument_of(arguments, i);
  results->count = 0;
  results->ragged = false;
  compiling.frame = &self;
  run_frame(&self);
  compiling.frame = caller;
  close_variables(&self, -1);
  if (self.returned == NONE) end_path();
}

void call_value(value function, const values *arguments, values *results) {
  if (function.kind == BUILTIN) {
    call_builtin(function.builtin, arguments, results);
  } else if (function.kind == CLOSURE) {
    call_code(function, function.closure->code, arguments, results);
  } else if (is_function(function)) {
    if (is_in_c(function)) give_up("it calls '%s', which cannot be compiled", called_name());
    call_code(function, ((const closure *)function.object)->code, arguments, results);
  } else {
    value method = metafield_of(function, "__call");
    if (!is_function(method)) give_up("it calls a %s", type_name(function));
    values all;
    all.count = 0;
    all.ragged = arguments->ragged;
    append_value(&all, function);
    for (int i = 0; i < arguments->count; i++) append_value(&all, arguments->items[i]);
    call_value(method, &all, results);
  }
}

value call_with_two(value function, value a, value b) {
  values results;
  call_value(function, &(values){2, .items = {a, b}}, &results);
  return argument_of(&results, 0);
}
