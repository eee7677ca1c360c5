#pragma once

// The renderer keeps to what OpenGL 3.3 and WebGL 2 share.
#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#define SANDPIT_GLSL_VERSION "#version 300 es\n"
#else
#include <glad/gl.h>
#define SANDPIT_GLSL_VERSION "#version 330 core\n"
#endif
