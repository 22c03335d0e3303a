// What each instruction does to a path. One that may start again uses its registers before it
// changes anything.
#include "opcodes.h"
#include "parts.h"

static instruction instruction_at(const frame *self, int position) {
  return decode(self->code->instructions[position]);
}

static value constant_at(const frame *self, int index) {
  return constant_value(&self->code->constants[index]);
}

static const char *upvalue_name(const frame *self, int index) {
  const string_object *name = self->code->captures[index].name;
  return name ? name->text : "?";
}

static value read_upvalue(const frame *self, int index) {
  value function = self->function;
  while (function.kind == CLOSURE) {
    const frame *maker = function.closure->maker;
    if (!maker) give_up("a function outlives the variables that it uses", NULL);
    const capture *variable = &function.closure->code->captures[index];
    if (variable->is_local) return settle(maker->running->registers[variable->index]);
    function = maker->function;
    index = variable->index;
  }
  push_constant(function);
  lua_getupvalue(compiling.L, -1, index + 1);
  value found = pop_value();
  lua_pop(compiling.L, 1);
  return found;
}

const char *called_name(void) {
  const frame *self = compiling.frame;
  int target = self ? instruction_at(self, self->instruction).a : 0;
  for (int position = self ? self->instruction : 0; position--;) {
    instruction it = instruction_at(self, position);
    if (it.a != target) continue;
    if (it.code == OP_GETUPVAL) return upvalue_name(self, it.b);
    bool is_named =
        it.code == OP_GETTABUP || it.code == OP_GETFIELD || (it.code == OP_SELF && it.k);
    if (is_named) return text_of(constant_at(self, it.c));
    if (it.code == OP_MOVE) break;
  }
  return "?";
}

static void load(frame *self, path *running, instruction it) {
  value *target = &running->registers[it.a];
  switch (it.code) {
  case OP_MOVE: *target = running->registers[it.b]; break;
  case OP_LOADI: *target = integer_value(it.wide - WIDE_BIAS); break;
  case OP_LOADF: *target = (value){FLOAT, .number = it.wide - WIDE_BIAS}; break;
  case OP_LOADK: *target = constant_at(self, it.wide); break;
  case OP_LOADKX:
    *target = constant_at(self, instruction_at(self, running->position).widest);
    break;
  case OP_LOADNIL:
    for (int i = 0; i <= it.b; i++) target[i] = (value){NIL};
    break;
  case OP_GETUPVAL: *target = read_upvalue(self, it.b); break;
  case OP_SETUPVAL: give_up("it assigns to '%s'", upvalue_name(self, it.b));
  default:
    *target = boolean_value(it.code == OP_LOADTRUE ? ALL : NONE);
    running->position += it.code == OP_LFALSESKIP;
  }
}

static void access_field(frame *self, path *running, instruction it) {
  bool writes = it.code >= OP_SETTABUP && it.code <= OP_SETFIELD;
  int form = it.code - (writes ? OP_SETTABUP - OP_GETTABUP : 0);
  if (form == OP_SELF) form = it.k ? OP_GETFIELD : OP_GETTABLE;
  int from = writes ? it.a : it.b, by = writes ? it.b : it.c;
  value container = form == OP_GETTABUP ? read_upvalue(self, from) : use_register(from);
  value key = form == OP_GETTABLE ? use_register(by)
              : form == OP_GETI   ? integer_value(by)
                                  : constant_at(self, by);
  if (writes) {
    write_index(container, key, it.k ? constant_at(self, it.c) : running->registers[it.c]);
    return;
  }
  running->registers[it.a] = read_index(container, key);
  if (it.code == OP_SELF) running->registers[it.a + 1] = container;
}

// The instruction after an operator is for its metamethod, and describes it in full.
static void binary_operator(frame *self, path *running, instruction it) {
  instruction next = instruction_at(self, running->position++);
  int symbol = next.c - ADD_EVENT;
  value a = use_register(next.a);
  value b = next.code == OP_MMBIN    ? use_register(next.b)
            : next.code == OP_MMBINI ? integer_value(next.b - SMALL_BIAS)
                                     : constant_at(self, next.b);
  // Lua makes x - 0 into x + 0, which differs for -0.
  if (it.code == OP_ADDI && is_number(a)) symbol = LUA_OPADD, b = integer_value(it.c - SMALL_BIAS);
  running->registers[it.a] = next.k ? operate(symbol, b, a) : operate(symbol, a, b);
}

static value unary_operator(const path *running, instruction it) {
  if (it.code == OP_NOT) return boolean_value(emit_not(truth_of(running->registers[it.b])));
  value operand = use_register(it.b);
  if (it.code == OP_LEN) return length_of(operand);
  return operate(it.code == OP_UNM ? LUA_OPUNM : LUA_OPBNOT, operand, operand);
}

static value concatenation(instruction it) {
  value result = use_register(it.a + it.b - 1);
  for (int i = it.b - 1; i--;) result = concatenate_values(use_register(it.a + i), result);
  return result;
}

// ---- Branches and loops

static column condition_of(const frame *self, const path *running, instruction it) {
  if (it.code == OP_TEST) return truth_of(running->registers[it.a]);
  if (it.code == OP_TESTSET) return truth_of(running->registers[it.b]);
  value a = use_register(it.a);
  if (it.code <= OP_LE) return compare((int)it.code - OP_EQ, a, use_register(it.b));
  if (it.code == OP_EQK) return compare(LUA_OPEQ, a, constant_at(self, it.b));
  value b = it.c ? (value){FLOAT, .number = it.b - SMALL_BIAS} : integer_value(it.b - SMALL_BIAS);
  if (it.code <= OP_LEI) return compare((int)it.code - OP_EQI, a, b);
  return compare(it.code == OP_GTI ? LUA_OPLT : LUA_OPLE, b, a);
}

// A jump follows, which the bodies that fail the test skip.
static void test(const frame *self, path *running, instruction it) {
  column condition = condition_of(self, running, it);
  column skips = it.k ? emit_not(condition) : condition;
  int jump = running->position;
  branch(skips, jump + 1);
  if (it.code == OP_TESTSET && running->position == jump) {
    running->registers[it.a] = running->registers[it.b];
  }
}

// Lua sends each arm of a branch that ends a loop straight back to its start. They must meet first,
// at the last such jump.
static int last_jump_to(const frame *self, int target) {
  for (int position = self->code->instruction_count - 1;; position--) {
    instruction it = instruction_at(self, position);
    if (it.code == OP_JMP && position + 1 + it.widest - JUMP_BIAS == target) return position;
  }
}

static void jump(frame *self, path *running, int distance) {
  running->position += distance;
  if (distance >= 0) return;
  int last = self->waiting ? last_jump_to(self, running->position) : self->instruction;
  if (last != self->instruction) {
    running->position = last;
    return;
  }
  loop *record = &self->loops[running->position % LOOP_RECORDS];
  if (record->mask == running->mask) return;
  record->mask = running->mask;
  if (++record->narrowings > MOST_NARROWINGS) {
    give_up("the length of a loop depends on the body", NULL);
  }
}

static value loop_number(int index) {
  value number = use_register(index);
  if (!is_number(number)) give_up("a for loop needs numbers", NULL);
  if (number.x) give_up("the length of a loop depends on the body", NULL);
  if (is_huge(number)) give_up("an integer is beyond 2^53", NULL);
  return number;
}

// The loop's registers are its counter, limit and step, and the variable.
static void count(path *running, instruction it) {
  value counter = loop_number(it.a), limit = loop_number(it.a + 1), step = loop_number(it.a + 2);
  value zero = integer_value(0);
  bool is_first = it.code == OP_FORPREP, is_up = compare(LUA_OPLT, zero, step) == ALL;
  if (compare(LUA_OPEQ, step, zero) == ALL || compare(LUA_OPEQ, limit, limit) == NONE) {
    give_up("a for loop has a step of zero or a limit of NaN", NULL);
  }
  if (!is_first) {
    counter = operate(LUA_OPADD, counter, step);
  } else if (counter.kind == INTEGER && step.kind == FLOAT) {
    counter = (value){FLOAT, .number = (double)counter.integer};
  }
  value low = is_up ? counter : limit, high = is_up ? limit : counter;
  bool goes_on =
      is_first ? compare(LUA_OPLT, high, low) == NONE : compare(LUA_OPLE, low, high) == ALL;
  running->registers[it.a] = running->registers[it.a + 3] = counter;
  if (is_first && !goes_on) running->position += it.wide + 1;
  if (!is_first && goes_on) running->position -= it.wide;
}

// ---- Lists of values. A count of -1 stands for all that the last call gave.

static void gather(path *running, int first, int count, bool settled, values *list) {
  list->count = 0;
  list->ragged = count < 0 && running->ragged;
  for (int i = first; i < (count < 0 ? running->top : first + count); i++) {
    append_value(list, settled ? use_register(i) : running->registers[i]);
  }
  running->top = 0;
}

static void scatter(path *running, int first, int count, const values *list) {
  running->ragged = count < 0 && list->ragged;
  running->top = count < 0 ? first + list->count : 0;
  if (count < 0) count = list->count;
  for (int i = 0; i < count; i++) running->registers[first + i] = argument_of(list, i);
}

static void call(path *running, instruction it) {
  values arguments, results;
  value function = use_register(it.a);
  bool iterates = it.code == OP_TFORCALL;
  bool is_lua = is_function(function) && function.kind != BUILTIN;
  gather(running, it.a + 1, iterates ? 2 : it.b - 1, !is_lua, &arguments);
  call_value(function, &arguments, &results);
  if (it.code == OP_TAILCALL) {
    return_values(&results);
  } else {
    scatter(running, it.a + (iterates ? 4 : 0), iterates ? it.c : it.c - 1, &results);
  }
}

static void pass_list(const frame *self, path *running, instruction it) {
  values list;
  if (it.code == OP_VARARG) {
    list.count = 0;
    list.ragged = false;
    for (int i = self->code->parameters; i < self->arguments->count; i++) {
      append_value(&list, self->arguments->items[i]);
    }
    scatter(running, it.a, it.c - 1, &list);
  } else if (it.code == OP_SETLIST) {
    value table = use_register(it.a);
    if (it.b > MOST_ENTRIES) abandon("it is too large");
    for (int i = 1; i <= (it.b ? it.b : running->top - it.a - 1); i++) {
      write_index(table, integer_value(it.c + i), running->registers[it.a + i]);
    }
    running->top = 0;
  } else {
    gather(running, it.a, it.code == OP_RETURN ? it.b - 1 : it.code == OP_RETURN1, false, &list);
    return_values(&list);
  }
}

static value new_closure(frame *self, int index) {
  local_closure *made =
      &compiling.closures[take_from_pool(&compiling.closure_count, MOST_CLOSURES)];
  *made = (local_closure){self->code->children[index], self};
  return (value){CLOSURE, .closure = made};
}

static void execute_rest(frame *self, path *running, instruction it) {
  value *target = &running->registers[it.a];
  switch (it.code) {
  case OP_NEWTABLE: *target = new_table(); break;
  case OP_CONCAT: *target = concatenation(it); break;
  case OP_CLOSE: close_variables(self, it.a); break;
  case OP_JMP: jump(self, running, it.widest - JUMP_BIAS); break;
  case OP_CALL:
  case OP_TAILCALL:
  case OP_TFORCALL: call(running, it); break;
  case OP_FORLOOP:
  case OP_FORPREP: count(running, it); break;
  case OP_TBC:
  case OP_TFORPREP:
    give_up_if(truth_of(target[it.code == OP_TBC ? 0 : 3]), "a variable must be closed", NULL);
    if (it.code == OP_TFORPREP) running->position += it.wide;
    break;
  case OP_TFORLOOP:
    if (use_register(it.a + 4).kind == NIL) break;
    target[2] = target[4];
    running->position -= it.wide;
    break;
  case OP_CLOSURE: *target = new_closure(self, it.wide); break;
  case OP_VARARGPREP:
  case OP_EXTRAARG: break;
  default: pass_list(self, running, it);
  }
}

void execute(frame *self, path *running) {
  instruction it = instruction_at(self, self->instruction);
  if (it.code <= OP_SETUPVAL) {
    load(self, running, it);
  } else if (it.code <= OP_SELF && it.code != OP_NEWTABLE) {
    access_field(self, running, it);
  } else if (it.code >= OP_ADDI && it.code < OP_MMBIN) {
    binary_operator(self, running, it);
  } else if (it.code >= OP_UNM && it.code <= OP_LEN) {
    running->registers[it.a] = unary_operator(running, it);
  } else if (it.code >= OP_EQ && it.code <= OP_TESTSET) {
    test(self, running, it);
  } else {
    execute_rest(self, running, it);
  }
}
