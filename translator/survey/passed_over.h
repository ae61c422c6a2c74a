/* What lies in a tree, but is no part of its project unless a source includes it: build folders,
 * Python environments, and what git ignores. */
#pragma once

#include "survey/project.h"

#define VERSION_CONTROL ".git .hg .svn .bzr .jj CVS _darcs"

typedef enum {
    OF_PROJECT,
    OF_BUILD, /* It may hold headers that the build has generated. */
    OF_TOOLS, /* Installed packages, caches and a build's own tests. */
} Belonging;

/* By its name, and the names in it. */
Belonging belonging_of_folder(const char *path, Strings names);

/* What `nvcc --keep` leaves beside the sources. */
bool is_compilers_leftover(const char *path);

/* Whether a resolved path lies among installed packages. */
bool is_in_environment(const char *path);

/* Whether it is of such a package or of the system, and the project with that root is not. */
bool is_installed(const char *path, const char *root);

/* Adds the resolved paths below the folder that git ignores, if it is in a repository. */
void ask_git_what_it_ignores(Arena *arena, const char *folder, Map *ignored);

void pass_over(Project *project, const char *resolved, Belonging belonging);

/* The folders and sources among them, below the project's root. */
Strings passed_over_paths(Arena *arena, const Project *project);

/* The resolved path of a file of a build that an #include may mean, or NULL. */
const char *find_passed_over(Project *project, const Inclusion *inclusion);

/* Once the includes are resolved: such files, and local headers where asked, join the output. */
void adopt_included_files(Project *project);
