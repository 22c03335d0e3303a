// The compiler runs a method's bytecode once, for all bodies together. What is the same for every
// body is worked out as Lua would, and what varies becomes an operation of the engine's program.
// It changes nothing that the scene can see, so it may give up at any point.
#pragma once

#include "law.h"
#include "prototype_layout.h"

#include <setjmp.h>

enum {
  MOST_VALUES = 16, // arguments or results of one call
  MOST_REGISTERS = 256 + MOST_VALUES,
  MOST_PATHS = 128,
  MOST_DOUBTS = 1024,
  MOST_CHOICES = 2048,
  MOST_ALTERNATIVES = 8, // of one choice
  MOST_TABLES = 128,
  MOST_ENTRIES = 32, // of one table
  MOST_CLOSURES = 128,
  LOOP_RECORDS = 13,
  DEEPEST_CALL = 40,
  MOST_NARROWINGS = 16, // turns of a loop, or recursive calls, that only some bodies make
};

// An integer that varies is held in a double, so it must stay below this.
#define WHOLE_LIMIT 0x1p53

#define RAGGED "the number of values depends on the body"

typedef mp_law_value column;

enum { ALL = 1, NONE, ZERO }; // every program's first columns: two masks and a number

typedef enum value_kind {
  NIL,
  BOOLEAN, // the mask x
  INTEGER, // these three are in x and y if they vary
  FLOAT,
  VECTOR,
  OBJECT,  // any other value that the scene has
  BUILTIN, // a function that the compiler knows
  TABLE,   // these two were made by the law, and exist only here
  CLOSURE,
  BODY,
  CHOICE, // one value for some bodies and another for the rest
} value_kind;

typedef struct value {
  uint8_t kind, tag; // Lua's tag, if it is an object or a builtin that the scene has
  column x, y;
  union {
    uint64_t words[2];
    lua_Integer integer;
    double number;
    mp_vector vector;
    struct {
      const void *object;
      const struct builtin *builtin;
    };
    struct local_table *table;
    struct local_closure *closure;
    struct choice *choice;
  };
} value;

typedef struct values {
  int count;
  bool ragged; // for some bodies there are fewer
  value items[MOST_VALUES];
} values;

typedef struct alternative {
  column mask;
  value item;
} alternative;

typedef struct choice {
  column mask;
  value inside, outside;
  const alternative *alternatives; // one for each type or object; NULL until they are needed
  int count;
} choice;

typedef struct local_table {
  column mask; // of the bodies for which it was made
  value metatable;
  int count;
  value keys[MOST_ENTRIES], items[MOST_ENTRIES];
} local_table;

typedef struct local_closure {
  const prototype *code;
  struct frame *maker; // NULL once the variables that it captured are gone
} local_closure;

// The bodies that have come the same way through one call.
typedef struct path {
  struct path *next;
  column mask;
  int position; // of its next instruction
  int top;      // after a call whose results are all kept
  bool ragged;  // as those results
  bool apart;   // it was split off for its next instruction, and must not merge before that
  value registers[MOST_REGISTERS];
} path;

typedef struct loop {
  column mask; // of its last turn
  uint16_t narrowings;
} loop;

typedef struct frame {
  struct frame *caller;
  value function;
  const prototype *code;
  const values *arguments;
  values *results;
  path *running, *waiting; // a list, by position
  int instruction;         // under way
  int depth;
  column entered, returned;
  loop loops[LOOP_RECORDS]; // by position; two that share a record only give up sooner
  jmp_buf schedule;
} frame;

typedef struct builtin {
  const char *library, *name; // the library is NULL for V's methods
  // For arguments that are not all plain constants. It sets the first result, or also their count.
  void (*compile)(const struct builtin *self, const values *arguments, values *results);
  int variant;
  bool is_impure; // it must not be called while compiling
} builtin;

// Why the bodies of one mask need the interpreter.
typedef struct doubt {
  const char *reason, *name; // the name, if any, goes in place of the reason's %s
  const prototype *code;     // NULL if no line of the author's was reached
  int instruction;
  column bail;
} doubt;

typedef struct compiler {
  lua_State *L;
  int builtins; // stack index of the table from functions to their descriptions
  int box;      // likewise
  long work_left;
  int declares; // the doubt whose param is to be declared, or -1
  frame *frame;
  jmp_buf abandon;
  doubt fatal;
  path *free_paths;
  int operation_count, doubt_count, choice_count, alternative_count, table_count, closure_count,
      path_count, narrowings;
  mp_law_operation operations[MP_LAW_MOST_OPERATIONS];
  doubt doubts[MOST_DOUBTS];
  choice choices[MOST_CHOICES];
  alternative alternatives[2 * MOST_CHOICES];
  local_table tables[MOST_TABLES];
  local_closure closures[MOST_CLOSURES];
  path paths[MOST_PATHS];
} compiler;

extern compiler compiling;

static inline column present_mask(void) {
  return compiling.frame ? compiling.frame->running->mask : ALL;
}

// ---- program.c

void program_begin(void);
column emit_operation(mp_law_operation wanted);
column emit(mp_law_code code, column a, column b);
column emit_number(double number);
column emit_not(column mask);
column emit_and(column a, column b);
column emit_or(column a, column b);
column emit_select(column mask, column inside, column outside);

// Leaves the law to the interpreter in any step in which a body comes this way, or does so and is
// in `mask`.
_Noreturn void give_up(const char *reason, const char *name);
void give_up_if(column mask, const char *reason, const char *name);
_Noreturn void end_path(void);
_Noreturn void abandon(const char *reason); // whichever way the bodies go

// Returns the next index of a pool, if there is room.
int take_from_pool(int *count, int limit);

// ---- values.c

static inline value boolean_value(column mask) {
  return (value){BOOLEAN, .x = mask};
}

static inline value integer_value(lua_Integer integer) {
  return (value){INTEGER, .integer = integer};
}

static inline value float_column(column x) {
  return (value){FLOAT, .x = x};
}

static inline value vector_columns(column x, column y) {
  return (value){VECTOR, .x = x, .y = y};
}

static inline bool is_number(value item) {
  return item.kind == INTEGER || item.kind == FLOAT;
}

static inline bool is_table(value item) {
  return item.kind == TABLE || (item.kind == OBJECT && (item.tag & 15) == LUA_TTABLE);
}

static inline bool is_function(value item) {
  bool is_scenes = item.kind == OBJECT && (item.tag & 15) == LUA_TFUNCTION;
  return is_scenes || item.kind == BUILTIN || item.kind == CLOSURE;
}

// Lua's tag for a function has a variant unless it is written in Lua.
static inline bool is_in_c(value item) {
  return item.kind == OBJECT && is_function(item) && (item.tag & 0x30);
}

bool is_constant(value item);    // so that it can be pushed
const char *text_of(value item); // NULL unless it is a string
const char *type_name(value item);
bool are_same(value a, value b);
value constant_value(const lua_slot *item);
void push_constant(value item);
value pop_value(void);
value keep_value(void); // for a new value, which stays on the stack
void append_value(values *list, value item);

bool is_huge(value item); // an integer that is not below WHOLE_LIMIT
column column_of(value number);
column exact_column_of(value number); // gives up on an integer that no double holds
value spread(value item);             // a V or a number as two columns
value whole_column(column number);    // an integer from a whole number

value choose(column mask, value inside, value outside);
int alternatives_of(const value *item, const alternative **list); // of a choice
value settle(value item); // still a choice only if its type or identity varies
column truth_of(value item);

// ---- operators.c

value operate(int symbol, value a, value b);  // as lua_arith
column compare(int symbol, value a, value b); // as lua_compare
value length_of(value item);
value concatenate_values(value a, value b);

// ---- tables.c

bool is_property(mp_kind kind, const char *name);
value metafield_of(value item, const char *name);
value raw_field(value table, value key);
value read_index(value container, value key);
void write_index(value container, value key, value item);
value new_table(void);

// ---- paths.c, instructions.c

void call_value(value function, const values *arguments, values *results);
value call_with_two(value function, value a, value b);
void branch(column condition, int position); // the other bodies go on
void return_values(const values *given);

// The register's value, which is no choice. Where it is one, the instruction starts again for each
// alternative.
value use_register(int index);
void close_variables(frame *owner, int first); // from that register on; -1 as the call ends
const char *called_name(void);                 // a guess, for a reason
void execute(frame *self, path *running);

// ---- builtins.c, math.c, vector.c

extern const builtin math_builtins[], vector_builtins[];
extern const char new_param[]; // a reason

void builtins_open(lua_State *L);
void push_builtin(const builtin *self);
void call_builtin(const builtin *self, const values *arguments, values *results);

// Calls the function that lies below `count` constants on the stack.
void call_pushed(int count, const char *name, values *results);

// Gives up if the argument is of another type.
value number_argument_of(const builtin *self, const values *arguments, int index);
_Noreturn void refuse_arguments(const builtin *self);

static inline value argument_of(const values *arguments, int index) {
  return index < arguments->count ? arguments->items[index] : (value){NIL};
}

value vector_field(value vector, const char *name);

// ---- tampering.c

void tampering_open(lua_State *L);
const char *tampering_found(lua_State *L); // a reason, or NULL
