/* A project may have a port to HIP of its own, in arms of #if. Those count on the hardware's warp
 * width, on HIP's small floats and on AMD's answers to queries, while translated code counts on
 * NVIDIA's. The two must not meet, so the tests that choose the port are made to fail. */
#pragma once

#include "survey/project.h"

/* Takes the place of the macros in those tests. Nothing defines it. */
#define PORT_LEFT_OUT "CU2HIP_PORT_LEFT_OUT"

/* Notes what each arm of a file holds. */
void note_contents_of_arms(ProjectFile *file, const Source *source);

/* Changes the conditions, before any branch is settled. */
void leave_out_own_port(Project *project);

/* Whether that has changed any. */
bool has_port_left_out(const Project *project);

/* Whether a test of this macro tells that the build is for AMD. */
bool chooses_own_port(const Project *project, Str name);

const char *name_of_arms(Arms arms);

/* Applies the value of --arms. False after saying that it is none. */
bool choose_arms(Settings *settings, const char *name);
