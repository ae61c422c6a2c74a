/* Finding a vendor's shared library, and filling a table of functions from it. */
#ifndef RUNTIME_LIBRARY_H
#define RUNTIME_LIBRARY_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>

/* Lists end with NULL. The order of search is: a copy that the process has loaded already,
 * `beside`, the roots, the loader's own path, `folder`. */
typedef struct {
    const char *const *names;          /* versioned sonames, the best first */
    const char *beside;                /* a folder, or NULL */
    const char *const *root_variables; /* variables that name an installation, or NULL */
    const char *folder;                /* the usual place, or NULL */
} LibrarySearch;

typedef struct {
    void *handle;
    char path[PATH_MAX];
    char folder[PATH_MAX];
} Library;

typedef struct {
    const char *name;
    size_t offset; /* of its pointer in the table */
} Symbol;

bool library_is_loaded(const LibrarySearch *search);

/* On failure, records why. A library is never unloaded: drivers start threads. */
bool library_open(const LibrarySearch *search, Library *library);

/* Binds every symbol that the library has. Returns the first that it lacks, or NULL. */
const char *library_bind(const Library *library, const Symbol *symbols, size_t count, void *table);

#endif
