#include "unpack.h"

#include "sections.h"

#include <stdlib.h>
#include <string.h>

static source *source_of(const source *scene, const section *part) {
  source *file = allocate_zeroed(sizeof *file);
  size_t above = (size_t)part->line, length = (size_t)(part->body_end - part->body);
  *file = (source){.module = format("%s", part->module),
                   // Classes and file-level locals are told apart by their chunk.
                   .chunk = format("%s (%s)", scene->chunk, part->file),
                   .path = format("%s", scene->path),
                   .text = allocate_zeroed(above + length + 1),
                   .length = above + length,
                   .stamp = scene->stamp};
  // Unlike line breaks would pair up, and count as one.
  memset(file->text, *part->body == '\r' ? '\r' : '\n', above);
  memcpy(file->text + above, part->body, length);
  return file;
}

static void blank_out(source *scene, const section *part) {
  for (char *letter = scene->text + (part->start - scene->text); letter < part->end; letter++) {
    if (*letter != '\r' && *letter != '\n') *letter = ' ';
  }
}

void unpack(version *files) {
  source *scene = files->sources.items[0];
  if (scene->problem) return;
  section_list parts;
  scene->problem = sections_find(scene->text, &parts);
  for (size_t i = 0; !scene->problem && i < parts.count; i++) {
    list_push(files->sources, source_of(scene, &parts.items[i]));
    blank_out(scene, &parts.items[i]);
  }
  sections_free(&parts);
  if (!scene->problem) return;
  free(scene->text);
  scene->text = NULL;
  scene->length = 0;
}

const source *unpacked_source(version *files, const char *module) {
  if (!files->sources.count) {
    version_source(files, "");
    unpack(files);
  }
  return version_source(files, module);
}
