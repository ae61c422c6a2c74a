/* What the libraries' version queries share. */
#ifndef CU2HIP_API_LIBRARY_PROPERTY_H
#define CU2HIP_API_LIBRARY_PROPERTY_H

#include "common.h"
#include "versions.h"

/* CUDA's names for these are so plain that a build may define them as macros of its own. */
#if defined(MAJOR_VERSION) || defined(MINOR_VERSION) || defined(PATCH_LEVEL)
typedef int cu2hipLibraryPropertyType;
#else
typedef enum cu2hipLibraryPropertyType {
    MAJOR_VERSION,
    MINOR_VERSION,
    PATCH_LEVEL
} cu2hipLibraryPropertyType;
#endif

/* Each of these is the body of a query, and gives one of the library's two statuses. */
#define CU2HIP_GIVE_VERSION(library, success, invalid)                                             \
    if (!version)                                                                                  \
        return invalid;                                                                            \
    *version = library##_VERSION;                                                                  \
    return success

#define CU2HIP_GIVE_PROPERTY(library, success, invalid)                                            \
    const int parts[] = {library##_VER_MAJOR, library##_VER_MINOR, library##_VER_PATCH};           \
    if (!value || (unsigned)part > 2)                                                              \
        return invalid;                                                                            \
    *value = parts[part];                                                                          \
    return success

#endif
