/* OpenGL interoperability. HIP's header needs the runtime's first, and does not bring OpenGL's as
 * CUDA's does. */
#ifndef CU2HIP_API_GL_H
#define CU2HIP_API_GL_H

#include "common.h"

#if __has_include(<GL/gl.h>)
#include <GL/gl.h>
#endif
#include <hip/hip_gl_interop.h>

#endif
