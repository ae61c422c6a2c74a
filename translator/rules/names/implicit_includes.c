/* Includes what nvcc includes by itself: its runtime, and the parts of the C library that HIP's
 * runtime header does not bring. */
#include "unit/edits.h"
#include "rules/rules.h"
#include "survey/shared_headers.h"
#include "tables/templates.h"

/* Without <math.h>, host code lacks some of these, and gets the others for doubles only. */
static const struct {
    const char *header, *given_by;
    bool for_device_too;
    const char *functions;
} library_headers[] = {
    {"<assert.h>", "assert.h cassert", true, "assert"}, /* NVRTC has it. */
    {"<string.h>", "string.h cstring", false,
     "memcpy memset memcmp memmove memchr strlen strcmp strncmp strcpy strncpy strcat strncat "
     "strchr strrchr strstr strtok strdup strerror strspn strcspn strpbrk strcasecmp strncasecmp "
     "strnlen bzero"},
    {"<math.h>", "math.h", false,
     "isnan isinf isfinite isnormal signbit fpclassify sqrt cbrt fabs pow exp exp2 expm1 log log2 "
     "log10 log1p sin cos tan asin acos atan atan2 sinh cosh tanh erf erfc floor ceil round trunc "
     "rint fmod fmin fmax fma hypot copysign ldexp frexp modf nextafter lgamma tgamma"},
};

static bool is_standard_header(const Inclusion *inclusion)
{
    return !inclusion->file &&
           (!strpbrk(inclusion->name.data, "./") ||
            str_is_one_of(inclusion->name, "assert.h ctype.h errno.h float.h limits.h math.h "
                                           "stdarg.h stdbool.h stddef.h stdint.h stdio.h stdlib.h "
                                           "string.h time.h unistd.h sys/time.h"));
}

/* An earlier run has added it, and it depends on nothing. */
static bool is_config(const Inclusion *inclusion)
{
    return str_ends_with(inclusion->name, CONFIG_HEADER);
}

/* The first token that may count on what nvcc has included. */
static TokenId first_use_of_runtime(const Unit *unit)
{
    TokenId first = first_code_token(unit->source);

    vec_each (inclusion, &unit->file->inclusions)
        if (!is_standard_header(inclusion) && !is_config(inclusion) &&
            token_at_offset(unit->source, inclusion->offset) < first)
            return token_at_offset(unit->source, inclusion->offset);
    return first < unit->source->tokens.count ? first : NO_TOKEN;
}

/* A file that is no .cu, and that none includes, may still be meant for nvcc (-x cu). */
static TokenId first_device_code(const Unit *unit)
{
    const Source *source = unit->source;

    if (is_reached_from(unit->file, FILE_CUDA) || !str_contains(source->bytes, "__global__"))
        return NO_TOKEN;
    for (TokenId id = 1; id < source->tokens.count; id++) {
        Viewpoint from = viewpoint_at(unit, id);

        if (token_is_one_of(source, id, "__global__ __device__ __constant__") &&
            !token_at(source, id)->directive && !find_macro(&from, token_text(source, id), NULL))
            return id;
    }
    return NO_TOKEN;
}

static bool names_one_of(const ProjectFile *file, const Inclusion *inclusion, const char *headers)
{
    return str_is_one_of(inclusion->name, headers) &&
           liveness_of(file->branches.items[inclusion->branch].reach) == LIVE;
}

static bool includes_directly(const ProjectFile *file, size_t library)
{
    vec_each (inclusion, &file->inclusions)
        if (names_one_of(file, inclusion, library_headers[library].given_by))
            return true;
    return false;
}

static bool reaches_library(const ProjectFile *file, size_t library)
{
    each_file_in (reached, &file->reaches)
        if (includes_directly(*reached, library))
            return true;
    return false;
}

/* Many units ask this of one header, so it keeps a bit for "known" and one for "yes". */
static bool brings(ProjectFile *file, size_t library)
{
    unsigned known = 1U << 2 * library, yes = known << 1;

    if (!(file->library_includes & known))
        file->library_includes |= known | (reaches_library(file, library) ? yes : 0);
    return file->library_includes & yes;
}

/* What the includer includes after the file comes too late for it. */
static bool is_given_before(const ProjectFile *includer, const ProjectFile *file, size_t library)
{
    vec_each (inclusion, &includer->inclusions) {
        if (inclusion->file && file_reaches(inclusion->file, file))
            break;
        if (inclusion->file ? brings(inclusion->file, library)
                            : names_one_of(includer, inclusion, library_headers[library].given_by))
            return true;
    }
    return false;
}

static bool is_given(const ProjectFile *file, size_t library)
{
    if (!is_reached_from(file, FILE_CUDA) || includes_directly(file, library))
        return true;
    vec_each (inclusion, &file->inclusions)
        if (inclusion->file && brings(inclusion->file, library))
            return true;
    return false;
}

static bool is_given_by_all_units(const ProjectFile *file, size_t library)
{
    each_file_in (includer, &file->reached_by)
        if ((*includer)->kind == FILE_CUDA && !is_given_before(*includer, file, library))
            return false;
    return true;
}

static TokenId first_call(const Unit *unit, const char *functions, bool for_device_too)
{
    const Source *source = unit->source;

    for (TokenId id = 1; id < source->tokens.count; id++) {
        const Scope *scope = scope_of(source, id);

        if (token_is(source, id + 1, "(") &&
            (for_device_too || scope->is_host || !scope->is_device) &&
            token_is_one_of(source, id, functions) && !token_is_one_of(source, id - 1, ". -> ::") &&
            (scope->kind >= SCOPE_FUNCTION || in_macro_body(source, id)) && !is_ported(unit, id))
            return id;
    }
    return NO_TOKEN;
}

static void include_library_headers(Unit *unit)
{
    for (size_t i = 0; i < COUNT_OF(library_headers); i++) {
        TokenId call = is_given(unit->file, i) ? NO_TOKEN
                                               : first_call(unit, library_headers[i].functions,
                                                            library_headers[i].for_device_too);

        if (call && !is_given_by_all_units(unit->file, i))
            need_header(unit, call, library_headers[i].header);
    }
}

/* Its includers count on it, so it goes before all that may need it. */
static void include_for_includers(Unit *unit)
{
    const Source *source = unit->source;
    TokenId use = unit->file->first_cuda_use, first = first_use_of_runtime(unit);

    if (file_has_text(unit, str(ALIAS_HEADER)))
        return;
    if (first && first < use && token_at(source, first)->branch == token_at(source, use)->branch)
        use = first;
    need_header(unit, use, RUNTIME_HEADER);
}

/* Two headers that include each other cannot both leave it to the other. */
static void count_on_shared_headers(Unit *unit)
{
    vec_each (inclusion, &unit->file->inclusions) {
        Need brought = {.token = token_at_offset(unit->source, inclusion->offset),
                        .header = ALIAS_HEADER};

        if (inclusion->file && brings_alias_header(inclusion->file) &&
            !file_reaches(inclusion->file, unit->file))
            vec_push(unit->arena, &unit->edits->provided, brought);
    }
}

void add_implicit_includes(Unit *unit)
{
    if (unit->outer)
        return;

    bool is_cuda = unit->file->kind == FILE_CUDA;
    TokenId first = is_cuda ? first_use_of_runtime(unit) : first_device_code(unit);

    if (first)
        (is_cuda ? need_header_first : need_header)(unit, first, RUNTIME_HEADER);
    if (unit->settings->single_source && brings_alias_header(unit->file))
        include_for_includers(unit);
    if (unit->settings->single_source)
        count_on_shared_headers(unit);
    include_library_headers(unit);
}
