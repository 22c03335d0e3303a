#include "program.h"

#include <stdbool.h>
#include <stddef.h>

#include <glad/gl.h>

static bool attach(GLuint program, GLenum stage, const char *source, char *log) {
  const char *parts[] = {"#version 330 core\n", source};
  GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 2, parts, NULL);
  glCompileShader(shader);
  GLint compiled = GL_FALSE;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  if (!compiled) glGetShaderInfoLog(shader, PROGRAM_LOG_SIZE, NULL, log);
  glAttachShader(program, shader);
  glDeleteShader(shader);
  return compiled;
}

unsigned program_create(const char *vertex_source, const char *fragment_source,
                        char log[static PROGRAM_LOG_SIZE]) {
  GLuint program = glCreateProgram();
  GLint linked = GL_FALSE;
  if (attach(program, GL_VERTEX_SHADER, vertex_source, log) &&
      attach(program, GL_FRAGMENT_SHADER, fragment_source, log)) {
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked) return program;
    glGetProgramInfoLog(program, PROGRAM_LOG_SIZE, NULL, log);
  }
  glDeleteProgram(program);
  return 0;
}
