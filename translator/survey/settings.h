/* What decides a translation's result, whichever command asks for it. */
#pragma once

#include "base/text.h"
#include "tables/tables.h"

enum { DEFAULT_CUDA_LEVEL = 800 };

/* Which side is taken where a project's #if has an arm for HIP. See survey/own_ports.h. */
typedef enum { ARMS_AUTO, ARMS_CUDA, ARMS_HIP, ARMS_KEEP } Arms;

typedef struct {
    bool for_nvidia;    /* The output is the input. */
    bool native_warp;   /* --warp=native */
    bool single_source; /* --single-source */
    int cuda_level;     /* 800 for sm_80. */
    int jobs;
    Arms arms;

    Strings include_folders;
    Strings definitions;           /* "NAME" or "NAME=VALUE", as after -D. */
    bool definitions_are_complete; /* No build will define more, so no branch is in doubt. */
    Strings excluded;              /* Patterns of files that are copied, not translated. */

    Strings architectures; /* The GPUs that diagnostics are about; if empty, all. */
    bool warnings_are_errors;
    bool silenced[DIAG_COUNT];

    /* Support headers are included as <cu2hip/...>, not by a relative path. */
    bool support_on_include_path;
    /* Every line of the output has the number that it had in the input. */
    bool keep_line_numbers;
    /* The headers that the inputs reach are translated too, not only read. */
    bool translate_reached_headers;
    /* Device functions may be called from units that are not among the inputs. */
    bool has_unseen_units;

    /* What a failed compilation has shown to be needed. */
    bool discards_kernels_on_host;
    Strings member_types; /* Names that `typename` must precede. */
} Settings;
