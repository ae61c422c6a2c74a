/* Neither compiler says which files it read, so a job that may read one is never cached. The scan
 * errs on that side: it also counts an include in a comment or in a dead branch. */
#include "compile/compile.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static bool is_in_memory(const Job *job, const char *name, size_t length)
{
    for (size_t i = 0; i < job->header_count; i++)
        if (strlen(job->header_names[i]) == length && !memcmp(job->header_names[i], name, length))
            return true;
    return false;
}

/* Such a header changes only with the compiler, which the key holds. */
static bool came_with_compiler(const Job *job, const char *name, size_t length)
{
    const char *folder = job->compiler->include_folder;
    char path[PATH_MAX];

    snprintf(path, sizeof path, "%s/%.*s", folder, (int)length, name);
    return *folder && *name != '.' && !words_have_prefix(&job->flags, "-I") &&
           access(path, R_OK) == 0;
}

static bool is_directive(const char *text, const char *word)
{
    while (word > text && (word[-1] == ' ' || word[-1] == '\t'))
        word--;
    return word > text && word[-1] == '#';
}

static bool includes_unknown_file(const Job *job, const char *text)
{
    for (const char *word = text; (word = strstr(word, "include")); word++) {
        const char *quote = word + strlen("include");

        quote += strspn(quote, " \t("); /* the parenthesis of __has_include */
        if (*quote != '<' && *quote != '"') {
            if (is_directive(text, word))
                return true;
            continue;
        }
        size_t length = strcspn(quote + 1, ">\"\n");
        if (!is_in_memory(job, quote + 1, length) &&
            !(*quote == '<' && came_with_compiler(job, quote + 1, length)))
            return true;
    }
    return false;
}

static bool passes_a_file(const char *flag)
{
    return starts_with(flag, "-X") && (strstr(flag, "include") || strstr(flag, "imacros"));
}

bool reads_unknown_files(const Job *job)
{
    for (const char *const *flag = job->options.flags; flag && *flag; flag++)
        if (passes_a_file(*flag))
            return true;
    for (size_t i = 0; i < job->own_header_count; i++)
        if (includes_unknown_file(job, job->header_texts[i]))
            return true;
    return includes_unknown_file(job, job->source);
}
