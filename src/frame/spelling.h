// Suggestions for error messages, in both processes.
#pragma once

// Of the NULL-terminated `names`, the one that `word` most likely misspells, or NULL.
const char *nearest_name(const char *word, const char *const *names);

// The same, but only where there is little doubt: the word is one slip of the hand from the name,
// or is what other engines call it.
const char *misspelt_name(const char *word, const char *const *names);
