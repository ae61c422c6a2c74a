/* The stand-in toolkit's include folder. A host file that includes one of its headers gets, by
 * #define, the very names that the translator would have written, so the two link. */
#include "base/files.h"
#include "base/paths.h"
#include "commands/nvcc/libraries.h"
#include "commands/nvcc/toolkit.h"
#include "commands/nvcc/words.h"
#include "tables/templates.h"

#include <ctype.h>

/* The pragma keeps a project's -Wall and -pedantic away from ROCm's headers. */
static const char opening[] = "/* Written by cu2hip, to stand in for NVIDIA's header. */\n"
                              "#pragma once\n"
                              "#pragma GCC system_header\n";

/* nvcc's macro would mislead ROCm's headers. Theirs would wake a project's own port in a host file,
 * where a macro, or the mirror of PyTorch's headers, says that its arms for NVIDIA are taken. */
static const char before_rocm[] = "#pragma push_macro(\"__NVCC__\")\n"
                                  "#undef __NVCC__\n"
                                  "#pragma push_macro(\"__HIP_PLATFORM_AMD__\")\n"
                                  "#undef __HIP_PLATFORM_AMD__\n"
                                  "#define __HIP_PLATFORM_AMD__ 1\n";
static const char after_rocm[] =
    "#pragma pop_macro(\"__NVCC__\")\n"
    "#pragma pop_macro(\"__HIP_PLATFORM_AMD__\")\n"
    "#if !defined(__HIP_PLATFORM_AMD__) && !defined(CU2HIP_NVIDIA_ARMS) && \\\n"
    "    !__has_include(<cu2hip/nvidia_arms>)\n"
    "#define __HIP_PLATFORM_AMD__ 1\n"
    "#endif\n";

/* NVIDIA's headers give C none of what these support headers hold. */
static const char only_for_cxx[] = "float16_*";

static const Library *library_named(const char *name)
{
    for (const Library *library = libraries; library < libraries + libraries_count; library++)
        if (strcmp(library->name, name) == 0)
            return library;
    return NULL;
}

static bool is_name_of(const NameRow *row, const Library *library)
{
    if (row->header && !word_matches(row->header, "config.h api/common.h"))
        return word_matches(row->header, library->support);
    return word_matches(row->cuda, library->spellings);
}

/* NULL for a name of device code, which no host compiler meets. */
static const Library *library_of_name(const NameRow *row)
{
    const Library *generated_for = library_named(row->table);

    if (row->qualifier && strcmp(row->qualifier, ".") != 0)
        return NULL;
    for (size_t i = 0; !generated_for && i < libraries_count; i++)
        if (is_name_of(row, &libraries[i]))
            return &libraries[i];
    return generated_for;
}

static const Library *library_of_header(const char *header)
{
    for (const Library *library = libraries; library < libraries + libraries_count; library++)
        if (word_matches(header, library->headers))
            return library;
    return library_named("runtime");
}

/* `header` is as the tables give it: "<hip/x.h>", "x.h" or "x.h?a,b". */
static void add_include(Buffer *text, const char *header)
{
    int length = (int)strcspn(header, "?");

    if (header[0] == '<')
        buffer_format(text, "#include %.*s\n", length, header);
    else if (word_matches(header, only_for_cxx))
        buffer_format(text, "#ifdef __cplusplus\n#include <cu2hip/%.*s>\n#endif\n", length, header);
    else
        buffer_format(text, "#include <cu2hip/%.*s>\n", length, header);
}

static void add_replacements(Buffer *text, const IncludeRow *row)
{
    Strings headers = split_like_shell(text->arena, row->replacements ? row->replacements : "");

    vec_each (header, &headers)
        add_include(text, *header);
}

static bool has_lower_case(const char *name)
{
    while (*name && !islower((unsigned char)*name))
        name++;
    return *name;
}

/* The advice stands in a string literal within a string literal. */
static void add_pragma(Buffer *text, const NameRow *row, const DiagnosticRow *diagnostic)
{
    buffer_format(text, "%s(\"GCC %s \\\"cu2hip: %s: %s: ",
                  diagnostic->severity == SEVERITY_ERROR ? "_Pragma" : "CU2HIP_WARN",
                  severity_name(diagnostic->severity), row->cuda, diagnostic->id);
    for (const char *at = row->advice->text; *at; at++)
        buffer_add_byte(text, strchr("\"\\", *at) ? '\'' : *at);
    buffer_add_text(text, "\\\"\") ");
}

/* A name in capitals may be tested by #if, where no pragma can stand; and if it has no twin, it
 * had better stay undefined. Some advice holds only for certain uses, which no macro can tell. */
static void add_alias(Buffer *text, const NameRow *row)
{
    const DiagnosticRow *diagnostic =
        row->advice ? &diagnostic_rows[row->advice->diagnostic] : NULL;
    const char *replacement = row->kind == NAME_NONE ? row->cuda : row->replacement;
    bool speaks = diagnostic && has_lower_case(row->cuda) &&
                  (row->kind == NAME_NONE || row->advice->diagnostic == DIAG_DIFFERS);

    if (!speaks && strcmp(replacement, row->cuda) == 0)
        return;
    buffer_format(text, "#define %s ", row->cuda);
    if (speaks)
        add_pragma(text, row, diagnostic);
    buffer_format(text, "%s\n", replacement);
}

static void add_aliases_of(Buffer *text, const char *library)
{
    buffer_format(text, "#include <cu2hip/aliases/%s.h>\n", library);
}

/* The first of a library's headers declares what its aliases stand for. */
static void add_main_header(Buffer *text, const Library *library)
{
    Strings headers = split_like_shell(text->arena, library->headers);
    const IncludeRow *row = headers.count ? find_include_row(str(headers.items[0])) : NULL;

    if (row)
        add_replacements(text, row);
}

static Str aliases_header(Arena *arena, const Library *library, const Library *const *owners)
{
    Buffer text = {.arena = arena}, aliases = {.arena = arena};
    Strings uses = split_like_shell(arena, library->uses), headers = {0};

    for (const NameRow *row = name_rows; row < name_rows + name_rows_count; row++) {
        if (owners[row - name_rows] != library)
            continue;
        if (row->header)
            strings_add_once(arena, &headers, row->header);
        add_alias(&aliases, row);
    }
    buffer_add_text(&text, opening);
    vec_each (used, &uses)
        add_aliases_of(&text, *used);
    add_main_header(&text, library);
    vec_each (header, &headers)
        add_include(&text, *header);
    buffer_add(&text, buffer_text(&aliases));
    return buffer_text(&text);
}

static Str cuda_header(Arena *arena, const IncludeRow *row)
{
    Buffer text = {.arena = arena};

    buffer_add_text(&text, opening);
    buffer_add_text(&text, before_rocm);
    add_include(&text, "toolkit.h");
    add_aliases_of(&text, library_of_header(row->cuda)->name);
    add_replacements(&text, row);
    buffer_add_text(&text, after_rocm);
    if (word_matches(row->cuda, "cuda.h cuda_runtime_api.h"))
        buffer_format(&text,
                      "#if 0 /* For builds that search this text. */\n#define %s %d\n#endif\n",
                      word_matches(row->cuda, "cuda.h") ? "CUDA_VERSION" : "CUDART_VERSION",
                      (int)config_value("CU2HIP_CUDA_VERSION"));
    return buffer_text(&text);
}

/* A header without a twin stays absent, so that __has_include() tells the truth. */
static bool has_stand_in(const IncludeRow *row)
{
    return row->replacements && !strchr(row->cuda, '*') && !is_rocm_entry(row->cuda);
}

static bool write_aliases(Arena *arena, const char *folder)
{
    const Library **owners = arena_new(arena, const Library *, name_rows_count);

    for (size_t i = 0; i < name_rows_count; i++)
        owners[i] = library_of_name(&name_rows[i]);
    for (const Library *library = libraries; library < libraries + libraries_count; library++) {
        const char *path = format(arena, "%s/cu2hip/aliases/%s.h", folder, library->name);

        if (*library->headers &&
            !write_file(path, aliases_header(arena, library, owners), default_file_mode()))
            return false;
    }
    return true;
}

bool write_toolkit_headers(Arena *arena, const char *folder)
{
    mode_t mode = default_file_mode();
    bool done = write_aliases(arena, folder);

    for (const Template *file = templates; done && file < templates + templates_count; file++)
        if (word_matches(file->path, "cu2hip/*"))
            done = write_file(path_join(arena, folder, file->path), file->text, mode);
    for (const IncludeRow *row = include_rows; done && row < include_rows + include_rows_count;
         row++)
        if (has_stand_in(row))
            done = write_file(path_join(arena, folder, row->cuda), cuda_header(arena, row), mode);
    return done;
}
