// The params that a scene has asked for, in order of first use, and what a user has set them to.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { MOST_PARAMS = 64, LONGEST_PARAM_NAME = 64 }; // the latter in bytes

// Doubles hold every whole number up to this.
#define LARGEST_WHOLE_PARAM 0x1p53

typedef enum param_kind {
  PARAM_NUMBER,
  PARAM_INTEGER,
  PARAM_BOOLEAN, // its values are 0 and 1
  PARAM_UNSET,   // only of a setting: back to the default
} param_kind;

typedef struct param {
  char name[LONGEST_PARAM_NAME + 1];
  uint8_t kind;
  uint8_t read_by_setup; // so a change shows only after a replay or a restart
  uint8_t is_set;        // by a slider or --set; otherwise the value follows the default
  double value, default_value;
  double min, max; // min < max, and the value lies between them
  double step;     // 0 for none
} param;

typedef struct param_list {
  uint32_t count;
  param items[MOST_PARAMS];
} param_list;

typedef struct param_setting {
  double value;
  uint8_t kind;         // PARAM_NUMBER stands for integers too
  bool of_command_line; // then a wrong type is an error, not the leftover of an edit
} param_setting;

// Copies a list that another process wrote, without any param that is malformed.
void param_list_read(param_list *into, const param_list *untrusted);

// The index of the param with that name, or -1.
int param_list_find(const param_list *self, const char *name);

// Whether a param can take a setting's value.
bool param_accepts(const param *self, param_setting setting);

// "a number", "a whole number" or "true or false".
const char *param_expects(const param *self);

// Takes the setting's value, or else the default, and widens the range to hold it.
void param_apply(param *self, param_setting setting);

// The nearest value that the param's slider can have.
double param_snap(const param *self, double value);
