#include "fonts.h"

#include <stdlib.h>

#include FT_ADVANCES_H
#include <fontconfig/fontconfig.h>
#include <utf8proc.h>

enum { PAGE_LENGTH = 256, PAGE_COUNT = 0x110000 / PAGE_LENGTH };

// The characters looked up so far, of a run of code points.
typedef struct page {
  bool is_known[PAGE_LENGTH];
  character characters[PAGE_LENGTH];
} page;

typedef struct font {
  bool was_tried;
  FT_Face face;
} font;

struct fonts {
  bool was_opened, are_missing;
  FT_Library library;
  FcConfig *configuration;
  FcFontSet *candidates; // best first
  FcCharSet *offered;    // by any candidate
  font *opened;          // one for each candidate
  int count;
  page *pages[PAGE_COUNT];
};

fonts *fonts_create(void) {
  return calloc(1, sizeof(fonts));
}

void fonts_destroy(fonts *self) {
  if (!self) return;
  for (int i = 0; i < PAGE_COUNT; i++) {
    free(self->pages[i]);
  }
  free(self->opened);
  if (self->offered) FcCharSetDestroy(self->offered);
  if (self->candidates) FcFontSetDestroy(self->candidates);
  if (self->configuration) FcConfigDestroy(self->configuration);
  if (self->library) FT_Done_FreeType(self->library);
  free(self);
}

static void list_candidates(fonts *self) {
  self->was_opened = true;
  if (FT_Init_FreeType(&self->library)) return;
  self->configuration = FcInitLoadConfigAndFonts();
  FcPattern *wanted = self->configuration ? FcNameParse((const FcChar8 *)"sans-serif") : NULL;
  if (!wanted) return;
  FcConfigSubstitute(self->configuration, wanted, FcMatchPattern);
  FcDefaultSubstitute(wanted);
  FcResult result;
  self->candidates = FcFontSort(self->configuration, wanted, FcFalse, &self->offered, &result);
  FcPatternDestroy(wanted);
  if (!self->candidates || self->candidates->nfont == 0) return;
  self->opened = calloc(self->candidates->nfont, sizeof *self->opened);
  if (self->opened) self->count = self->candidates->nfont;
}

// Returns NULL for a font that cannot be read, or that has pictures in place of outlines.
static FT_Face open_face(fonts *self, int index) {
  font *entry = &self->opened[index];
  if (entry->was_tried) return entry->face;
  entry->was_tried = true;
  FcPattern *pattern = self->candidates->fonts[index];
  FcChar8 *path = NULL;
  int index_in_file = 0;
  FcPatternGetInteger(pattern, FC_INDEX, 0, &index_in_file);
  FT_Face face = NULL;
  if (FcPatternGetString(pattern, FC_FILE, 0, &path) != FcResultMatch ||
      FT_New_Face(self->library, (const char *)path, index_in_file, &face)) {
    return NULL;
  }
  if (FT_IS_SCALABLE(face) && !FT_HAS_COLOR(face)) {
    entry->face = face;
  } else {
    FT_Done_Face(face);
  }
  return entry->face;
}

static bool offers(const FcPattern *pattern, int32_t code_point) {
  FcCharSet *set = NULL;
  return FcPatternGetCharSet(pattern, FC_CHARSET, 0, &set) == FcResultMatch &&
         FcCharSetHasChar(set, code_point);
}

static character look_up(fonts *self, int32_t code_point) {
  const utf8proc_property_t *property = utf8proc_get_property(code_point);
  if (property->category == UTF8PROC_CATEGORY_CC || property->ignorable) return (character){0};
  if (!self->was_opened) list_candidates(self);
  FT_Face face = NULL;
  bool is_offered = self->offered && FcCharSetHasChar(self->offered, code_point);
  for (int i = 0; is_offered && i < self->count && !face; i++) {
    if (offers(self->candidates->fonts[i], code_point)) face = open_face(self, i);
  }
  // A character that no font has shows as the best font's missing glyph.
  for (int i = 0; i < self->count && !face; i++) {
    face = open_face(self, i);
  }
  self->are_missing = !face;
  if (!face) return (character){0};
  FT_UInt glyph = FT_Get_Char_Index(face, code_point);
  FT_Fixed advance = 0;
  FT_Get_Advance(face, glyph, FT_LOAD_NO_SCALE, &advance);
  return (character){face, glyph, (float)advance / (float)face->units_per_EM};
}

character fonts_find(fonts *self, int32_t code_point) {
  page **known = &self->pages[code_point / PAGE_LENGTH];
  if (!*known) *known = calloc(1, sizeof **known);
  if (!*known) return (character){0};
  int index = code_point % PAGE_LENGTH;
  if (!(*known)->is_known[index]) {
    (*known)->characters[index] = look_up(self, code_point);
    (*known)->is_known[index] = true;
  }
  return (*known)->characters[index];
}

bool fonts_are_missing(const fonts *self) {
  return self->are_missing;
}

double fonts_kerning(character first, character second) {
  if (!first.face || first.face != second.face) return 0;
  FT_Vector kerning = {0, 0};
  FT_Get_Kerning(first.face, first.glyph, second.glyph, FT_KERNING_UNSCALED, &kerning);
  return (double)kerning.x / first.face->units_per_EM;
}
