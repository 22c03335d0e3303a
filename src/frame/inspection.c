#include "inspection.h"

#include <string.h>

void inspection_read(inspection *into, const inspection *untrusted) {
  into->times = untrusted->times;
  law_notes_clear(&into->laws);
  law_notes_add(&into->laws, &untrusted->laws);
  into->speed = untrusted->speed;
  into->force = untrusted->force;
  size_t text_length = strnlen(untrusted->text, sizeof into->text - 1);
  memcpy(into->text, untrusted->text, text_length);
  into->text[text_length] = 0;
  into->length = untrusted->length;
  if (into->length > sizeof into->list) into->length = 0;
  memcpy(into->list, untrusted->list, into->length);
}
