/* Whether a declaration at file scope is the project's own thing, or a copy or an overload of
 * NVIDIA's. The latter is renamed together with NVIDIA's, so that the two stay one set. */
#include "survey/declarations.h"
#include "tables/mappings.h"

/* How the names that nvcc does not declare by itself start, and words in their headers' names. */
static const struct {
    const char *prefix, *headers;
} libraries[] = {
    {"cublas", "cublas cusolver"},
    {"cuda", NULL},
    {"make_cuda", NULL},
    {"cufft", "cufft"},
    {"curand", "curand"},
    {"cusolver", "cusolver"},
    {"cusparse", "cusparse cusolver"},
    {"cu", "cuda.h cuComplex cublas cufft cusolver cusparse"},
    {"make_cu", "cuComplex cublas cufft cusolver cusparse"},
    {"nccl", "nccl"},
    {"nvrtc", "nvrtc"},
    {"nvtx", "nvToolsExt nvtx"},
    {"skipahead", "curand"},
};

static const char *headers_that_declare(const NameRow *row)
{
    for (size_t i = 0; i < COUNT_OF(libraries); i++)
        if (str_starts_with(str(row->cuda), libraries[i].prefix))
            return libraries[i].headers;
    return NULL;
}

/* With no words, any header of NVIDIA's counts. */
static bool includes_one_of(const ProjectFile *file, const char *words)
{
    vec_each (inclusion, &file->inclusions) {
        if (inclusion->file || !find_include_row(inclusion->name))
            continue;
        if (!words)
            return true;
        for (Str rest = str(words), word; str_split(&rest, ' ', &word);)
            if (memmem(inclusion->name.data, inclusion->name.length, word.data, word.length))
                return true;
    }
    return false;
}

static bool sees_nvidias_name(const ProjectFile *file, const NameRow *row)
{
    const char *headers = headers_that_declare(row);

    if (!headers && (is_reached_from(file, FILE_CUDA) || file->kind == FILE_HEADER))
        return true;
    each_file_in (includer, &file->reached_by)
        each_file_in (reached, &(*includer)->reaches)
            if (includes_one_of(*reached, headers))
                return true;
    return false;
}

static bool hides_cuda_name(const Declaration *declaration)
{
    const NameRow *row = find_name_row(declaration->name);

    if (!row || is_users_name(row) || declaration->scope_kind != SCOPE_FILE)
        return false;
    /* Where HIP has nothing, a fallback of the project's is all that the name can mean. */
    if (row->kind == NAME_NONE && declaration->kind != DECLARES_FUNCTION)
        return liveness_of_declaration(declaration) != DEAD;
    /* What only the host pass declares leaves the device with NVIDIA's. */
    if (reach_of_branch(declaration->file, declaration->branch).in_pass[PASS_DEVICE] != LIVE)
        return false;
    return declaration->kind == DECLARES_OTHER ||
           (declaration->kind == DEFINES_FUNCTION && !sees_nvidias_name(declaration->file, row));
}

/* `definers` maps a name to the files whose definitions hide NVIDIA's. */
static bool has_own_definition(const Map *definers, const Declaration *prototype)
{
    const ProjectFiles *files = map_get(definers, prototype->name);

    for (size_t i = 0; files && i < files->count; i++)
        if (files_share_unit(files->items[i], prototype->file))
            return true;
    return false;
}

void decide_ownership(Project *project)
{
    Arena scratch = {0};
    Map definers = {0};

    vec_each (file, &project->files) {
        vec_each (declaration, &(*file)->declarations) {
            declaration->hides_cuda_name = hides_cuda_name(declaration);
            if (declaration->kind == DEFINES_FUNCTION && declaration->hides_cuda_name)
                add_file_under(&scratch, &definers, declaration->name, *file);
        }
    }
    vec_each (file, &project->files)
        vec_each (declaration, &(*file)->declarations)
            if (declaration->kind == DECLARES_FUNCTION && declaration->scope_kind == SCOPE_FILE)
                declaration->hides_cuda_name = has_own_definition(&definers, declaration);
    arena_free(&scratch);
}
