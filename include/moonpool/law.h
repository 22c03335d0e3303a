// Force laws: a formula for the force on one body, which the engine works out for all the bodies in
// a zone at once, with vector instructions and threads.
#pragma once

#include <moonpool/members.h>

MP_BEGIN_INTERFACE

enum { MP_LAW_MOST_OPERATIONS = 4096 };

// Names what operations[value - 1] gives: a number or a mask (true or false) for each body.
// 0 names nothing.
typedef uint16_t mp_law_value;

// Numbers are IEEE doubles, and an infinity or NaN on the way is no error.
typedef enum mp_law_code {
  // The body's numbers, in the order of mp_body.
  MP_LAW_X,
  MP_LAW_Y,
  MP_LAW_VELOCITY_X,
  MP_LAW_VELOCITY_Y,
  MP_LAW_MASS,
  MP_LAW_RADIUS,
  MP_LAW_ANGLE,
  MP_LAW_SPIN,
  MP_LAW_RESTITUTION,
  MP_LAW_FRICTION,
  // Masks with no operands.
  MP_LAW_SOLID,
  MP_LAW_FIXED,
  MP_LAW_TRUE,
  MP_LAW_FALSE,

  MP_LAW_CONSTANT, // `number`

  // Numbers from the number a.
  MP_LAW_NEGATE,
  MP_LAW_ABS,
  MP_LAW_SQRT,
  MP_LAW_FLOOR, // as in C: these two can give -0
  MP_LAW_CEIL,
  MP_LAW_EXP,
  MP_LAW_LOG,
  MP_LAW_LOG2,
  MP_LAW_LOG10,
  MP_LAW_SIN,
  MP_LAW_COS,
  MP_LAW_TAN,
  MP_LAW_ASIN,
  MP_LAW_ACOS,
  MP_LAW_SINH,
  MP_LAW_COSH,
  MP_LAW_TANH,

  // Numbers from the numbers a and b.
  MP_LAW_ADD,
  MP_LAW_SUBTRACT,
  MP_LAW_MULTIPLY,
  MP_LAW_DIVIDE,
  MP_LAW_FLOOR_DIVIDE, // floor(a / b)
  MP_LAW_MODULO,       // with the sign of b, as Lua's %
  MP_LAW_FMOD,         // with the sign of a
  MP_LAW_POWER,        // as Lua's ^, so a * a where b is 2
  MP_LAW_ATAN2,        // a is y, and b is x
  MP_LAW_ROUND,        // a to b digits, halves away from zero; b is whole and within 308 of zero
  MP_LAW_LENGTH,       // mp_length of (a, b)
  MP_LAW_HEADING,      // the angle of (a, b); 0 for zero

  // The parts of (a, b) brought to length 1, or 0 for zero. c must be MP_LAW_LENGTH of a and b.
  MP_LAW_DIRECTION_X,
  MP_LAW_DIRECTION_Y,

  // Smooth noise of `key` at a, at (a, b) or at (a, b, c). NaN if one of them is not finite.
  MP_LAW_NOISE,

  // Masks from the numbers a and b, false if either is NaN.
  MP_LAW_EQUAL,
  MP_LAW_LESS,
  MP_LAW_LESS_OR_EQUAL,
  MP_LAW_FINITE, // of a alone

  // Masks from the masks a and b.
  MP_LAW_AND,
  MP_LAW_OR,
  MP_LAW_XOR,
  MP_LAW_AND_NOT, // a and not b
  MP_LAW_NOT,     // of a alone

  MP_LAW_SELECT, // b where the mask a holds, else c: two numbers or two masks
  MP_LAW_BAIL,   // gives nothing; declines the whole law if the mask a holds for any body
  MP_LAW_CODES
} mp_law_code;

typedef struct mp_law_operation {
  mp_law_code code;
  mp_law_value a, b, c; // results of earlier operations
  // A hint, or 0: an earlier mask outside which the result is never used, and may be anything.
  mp_law_value where;
  union {
    double number;
    uint64_t key;
  };
} mp_law_operation;

// The engine keeps nothing of a law, so its constants may change from one call to the next.
// Operations that lead to neither the force nor a bail cost nothing.
typedef struct mp_law {
  const mp_law_operation *operations;
  size_t count;
  mp_law_value force_x, force_y;
  mp_law_value acts; // a mask of the bodies that get the force, or 0 for all
} mp_law;

// Does what mp_apply_force would for each body in the zone, and sets `applied`. If the law bails,
// or a body's total force would not be finite, nothing changes and `applied` is false; so too for
// a law that holds more than 512 values at once. MP_INVALID is for a malformed law.
mp_status mp_apply_law(mp_world *world, mp_id zone, const mp_law *law, bool *applied);

MP_END_INTERFACE
