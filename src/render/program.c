#include "program.h"

#include <stddef.h>

#include <glad/gl.h>

static void attach(GLuint program, GLenum stage, const char *source) {
  const char *parts[] = {"#version 330 core\n", source};
  GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 2, parts, NULL);
  glCompileShader(shader);
  glAttachShader(program, shader);
  glDeleteShader(shader);
}

unsigned program_create(const char *vertex_source, const char *fragment_source) {
  GLuint program = glCreateProgram();
  attach(program, GL_VERTEX_SHADER, vertex_source);
  attach(program, GL_FRAGMENT_SHADER, fragment_source);
  glLinkProgram(program);
  GLint linked = GL_FALSE;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  if (linked) return program;
  glDeleteProgram(program);
  return 0;
}
