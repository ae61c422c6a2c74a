/* The files of one run, and what the survey has learnt about each. No text of theirs is kept but
 * their directives', so memory follows the largest file rather than the tree. */
#pragma once

#include "base/hash.h"
#include "base/map.h"
#include "lex/source.h"
#include "survey/file_set.h"
#include "survey/settings.h"

#include <sys/types.h>

/* In this order, so that the lesser of two is their "and". */
typedef enum { DEAD, MAYBE_LIVE, LIVE } Liveness;

/* A HIP compiler reads a file twice. */
typedef enum { PASS_HOST, PASS_DEVICE, PASS_COUNT } Pass;

/* Whether code is compiled for AMD. */
typedef struct {
    Liveness in_pass[PASS_COUNT];
    const char *open_macro; /* Where MAYBE_LIVE: a macro that decides it. */
} Reach;

/* Indexed as Source.branches. */
typedef struct {
    uint32_t parent, previous, next, offset;
    const char *condition; /* As for #if; "1" for #else and for an include guard. */
    Reach reach;
    Reach rest;                           /* Of the arms after it, leaving the parent aside. */
    bool holds_without_flags[PASS_COUNT]; /* It is compiled if the build defines nothing more. */
    bool rest_without_flags[PASS_COUNT];
    bool is_open;     /* Its own condition hangs on how the file is built. */
    bool has_hip_arm; /* Its #if has an arm for HIP alone, so the conditions stay as they are. */
    bool is_ported;   /* It is for one vendor only: its author has seen to AMD. */

    /* See survey/own_ports.h. */
    unsigned contents;
    bool shows_port, leaves_port_out;
} BranchFacts;

/* A #define, an #undef (whose body is NULL) or a -D (whose file is NULL). */
typedef struct Macro {
    Str name;
    Str parameters; /* "a, b", without the parentheses. */
    Str body;
    bool is_function;
    const ProjectFile *file;
    uint32_t branch, offset;
    uint32_t popped_at;      /* The offset of the #pragma pop_macro that undoes it, or 0. */
    struct Macro *same_name; /* The next, in the order of files and offsets. */
    uint32_t in_file;        /* How many of this name the file has, from this one on. */
    uint32_t in_project;     /* And how many the project has. */
} Macro;

typedef struct {
    Str name;
    bool is_quoted;
    bool in_braces; /* The header is a part of a function, class or namespace. */
    uint32_t directive, branch, offset;
    ProjectFile *file; /* NULL unless it is the project's own. */
} Inclusion;

/* A macro whose name a header of the translation uses. */
typedef struct {
    Str macro;
    const struct Template *header; /* NULL for those of ROCm. */
} Clashing;

typedef enum {
    DECLARES_FUNCTION,
    DEFINES_FUNCTION,
    DECLARES_OTHER, /* A variable, a type or an enumerator. */
} DeclarationKind;

/* The project's declaration of a name that a table has too. */
typedef struct Declaration {
    DeclarationKind kind;
    Str name;
    ScopeKind scope_kind;
    Str scope_name;
    uint32_t scope_start, scope_end; /* The bytes in which the bare name means it. */
    bool hides_cuda_name;            /* At file scope: it is no overload or copy of NVIDIA's. */
    const ProjectFile *file;
    uint32_t branch, offset;
    struct Declaration *same_name;
    uint32_t in_file; /* As for a Macro. */
} Declaration;
typedef VEC(Declaration) Declarations;

/* `namespace name = target`, or `using namespace target` where the name is empty. */
typedef struct NamespaceAlias {
    Str name, target;
    const ProjectFile *file;
    struct NamespaceAlias *same_name;
} NamespaceAlias;

/* A declaration of a function that may say where the function runs. */
typedef struct {
    uint32_t name_hash, owner_hash, hash;
    const char *specifiers; /* All that stands before the name. */
    uint32_t branch, offset;
    size_t parameter_count;
    bool is_template, is_within_class, is_definition;
} Signature;

/* A class or an alias. */
typedef struct {
    bool has_work; /* Its own constructor or destructor does something on the device. */
    Strings parts; /* The types of its members and bases, or the type that it stands for. */
} ClassFacts;

/* A diagnostic. */
typedef struct {
    DiagnosticId id;
    Severity severity;
    const char *path;
    uint32_t line, column;
    const char *message, *cure;
    const char *line_text;
    const char *origin; /* For what a macro brings: where its body has it. */
    bool has_stand_in;  /* As in its Report. */
} Finding;
typedef VEC(Finding) Findings;

/* A diagnostic, until it is known whether its place is compiled. */
typedef struct {
    Finding finding;
    Reach reach;
    bool is_device_only;
    Str macro; /* The macro in whose body it stands. */
} PendingFinding;

typedef struct {
    Str name;
    Str within; /* The macro whose body uses it; empty in ordinary code. */
    Reach reach;
    Finding place;
    uint64_t ignored; /* A bit for each diagnostic that a comment silences there. */
} MacroUse;
_Static_assert(DIAG_COUNT <= 64, "MacroUse.ignored has a bit for each diagnostic");

/* The compilers that must be able to read a header: each kind takes in those before it. */
typedef enum { READ_AS_C, READ_AS_CPP, READ_AS_HIP, READER_COUNT } ReaderKind;

typedef struct {
    const char *header;
    ReaderKind reader;
    bool is_included; /* By the fragment itself, which is enough outside braces. */
} NeededHeader;

typedef enum {
    FILE_CUDA, /* A .cu file: nvcc includes its runtime first. */
    FILE_HOST, /* C or C++, which a host compiler may get. */
    FILE_HEADER,
    FILE_OTHER, /* Copied. */
    FILE_LINK,
    FILE_FOLDER,
} FileKind;

/* A .c file that nothing includes. */
enum { C_UNIT_READER = 1 << (FILE_FOLDER + 1) };

struct ProjectFile {
    const char *path;     /* As messages give it. */
    const char *resolved; /* Absolute, without links. */
    const char *relative; /* Below the output's root. */
    FileKind kind;
    mode_t mode;
    uint32_t index;
    bool is_excluded;
    bool is_behind_link; /* A link to a source elsewhere, which the output has as a file. */
    bool is_context;     /* Read for what it declares, but not translated. */
    bool is_neighbour;   /* Context that is a part of another unit, and is translated with that. */
    Str held_bytes;      /* Of standard input, which cannot be read twice. */
    const char *support_root;   /* The output's folder whose support files serve it, if known. */
    const char *way_to_support; /* From its own folder there. */
    Arena arena;

    /* From the survey. */
    bool is_surveyed, is_unreadable;
    Hash hash;                /* Of the bytes that the survey has read. */
    _Atomic bool has_changed; /* It no longer holds them. */
    Finding refusal;          /* Why it has no tokens, if its user may have to know. */
    bool refusal_holds_cuda;
    Strings own_names;           /* The functions that an earlier run has renamed in it. */
    bool counts_rows_of_threads; /* It numbers threads by more than threadIdx.x. */
    bool has_device_words;       /* It spells __device__ or __global__. */
    size_t size;                 /* In bytes. */
    bool has_tokens;             /* It is text that can be translated. */
    uint32_t settled_branches;   /* How many have their reach. */
    bool is_being_settled;
    bool has_unread_include; /* One by a macro that it does not define itself. */
    bool is_read_once;       /* It has an include guard, or #pragma once. */
    VEC(BranchFacts) branches;
    VEC(Macro) macros; /* These and the declarations are in the order of names, then offsets. */
    VEC(Inclusion) inclusions;
    Declarations declarations;
    VEC(NamespaceAlias) namespace_aliases;
    Strings styled_names;      /* See library_style.h. */
    VEC(Signature) signatures; /* In the order of name_hash. */
    Map classes;               /* Name to ClassFacts. */
    bool has_constructed_class;
    TokenId first_cuda_use;  /* See shared_headers.h. */
    struct Outline *outline; /* Made when a rule first needs it; see syntax/. */
    Arena outline_arena;
    struct Verdict *verdict; /* Its hazards and their mends; see rules/hazards/. */
    FileSet reaches;         /* Itself and all that it includes. */
    FileSet reached_by;      /* Itself and all that include it. */
    unsigned readers;        /* A bit for the FileKind of each of those, and C_UNIT_READER. */
    Reach reach;             /* Of the #includes that bring a header; a unit is live. */
    bool holds_without_flags;
    _Atomic unsigned library_includes; /* What rules/names/implicit_includes.c has found out. */
    bool is_fragment;                  /* It is included within braces. */

    /* From the translation. */
    bool is_changed;
    bool stays_cuda;                   /* It is context, and a translation would change it. */
    const Inclusion *named_at;         /* The #include at which that is said. */
    Str patch;                         /* For --diff. */
    size_t lines_removed, lines_added; /* For --report. */
    const char *side_by_side;          /* For its page: the rows of a table. */
    Strings support_headers;
    Strings link_flags;
    Strings compiler_flags;
    const char *least_rocm; /* NULL for 6.4. */
    VEC(NeededHeader)
    needed_headers; /* Those that its includers, or cuda_to_hip.h, include for it. */
    VEC(const NameRow *) aliases;
    Findings findings;
    VEC(MacroUse) macro_uses;
    VEC(PendingFinding) macro_findings;
};

typedef struct {
    const Settings *settings;
    Arena arena;
    const char *root;            /* The resolved folder that the output mirrors. */
    const char *build_folder;    /* Of compile_commands.json; the survey then finds the root. */
    bool has_walked_past_output; /* The output's folder lies in an input tree. */
    bool has_unread_folders;
    bool brings_local_headers; /* Those that the inputs include from beside them join the output. */
    bool needs_all_headers;    /* A header that is left out of the output is an error. */
    bool is_surveyed;
    Strings walked_folders;         /* Resolved. */
    struct PassedOver *passed_over; /* See survey/passed_over.h. */
    ProjectFiles with_own_names;    /* The files that have any. */
    ProjectFiles files;
    Map by_path;             /* Resolved path to ProjectFile. */
    Map macros;              /* Name to the first Macro. */
    Map declarations;        /* Name to the first Declaration. */
    Map styled_names;        /* Those of all files. */
    Map namespace_aliases;   /* Name, or "" for `using`, to the first NamespaceAlias. */
    Map mask_carriers;       /* Under --warp=native; see flow/masks.h. */
    Map pasting_macros;      /* The names of the macros that paste, or use one that does. */
    Map asm_macros;          /* The asm keywords, and the macros that lead to one. */
    Map opt_in_macros;       /* Those that lead to an opt-in to more shared memory. */
    Map space_macros;        /* Those that lead to an execution space. */
    VEC(Clashing) clashes;   /* See write/shield.h. */
    VEC(Macro) given_macros; /* From -D. */
    Findings findings;       /* Of all files, in order, once they are translated. */
    struct Census *census;   /* Made when a rule first needs it; see rules/dialect/census.h. */
    Arena census_arena;
    struct ReachIndex *reach_index; /* Made when a rule first needs it; see syntax/. */
    Map units_by_function; /* The bytes of a Signature's name_hash to the .cu files that have it. */
    FileSet with_arms_of_one_pass; /* As `reaches`: the files in which the passes differ. */
    bool shows_progress;
} Project;

/* Make a project with `Project project = {.settings = &settings}`. */
void project_free(Project *project);

/* By the extension, in either case. */
FileKind kind_of_file(const char *path);

static inline bool is_source(const ProjectFile *file)
{
    return file->kind <= FILE_HEADER;
}

/* Gives the file that is there already, if there is one. */
ProjectFile *project_add_file(Project *project, const char *path, const char *relative,
                              FileKind kind, mode_t mode);

/* As project_add_file(), for a path that is resolved already. */
ProjectFile *project_add_resolved(Project *project, const char *path, const char *resolved,
                                  const char *relative, FileKind kind, mode_t mode);

/* Whether the file, or one that includes it, is of this kind. */
bool is_reached_from(const ProjectFile *file, FileKind kind);

/* For a map from text to ProjectFiles. A file is not added twice in a row. */
void add_file_under(Arena *arena, Map *map, Str key, ProjectFile *file);

bool file_reaches(const ProjectFile *file, const ProjectFile *header);

/* Whether some file reaches both, so that what one declares may hold in the other. */
bool files_share_unit(const ProjectFile *file, const ProjectFile *other);

/* For the first Macro or Declaration of a name in a file: the first in the next file. */
#define in_next_file(first) ((first)[(first)->in_file - 1].same_name)

static inline Liveness liveness_of(Reach reach)
{
    Liveness host = reach.in_pass[PASS_HOST], device = reach.in_pass[PASS_DEVICE];

    return host > device ? host : device;
}

/* Of a branch, given that of its file. */
Reach reach_of_branch(const ProjectFile *file, uint32_t branch);

/* The reach of code that needs both. */
Reach reach_of_both(Reach a, Reach b);
