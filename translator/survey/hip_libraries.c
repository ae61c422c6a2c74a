/* Libraries that tell nvcc from a HIP compiler by themselves, in tests that lie far apart. A
 * translation would make them see both, so their files stay as they are. */
#include "survey/survey.h"

/* The macro shows that the library's release is one that knows HIP. */
static const struct {
    const char *folder, *macro;
} libraries[] = {
    {"/Eigen/", "EIGEN_HIPCC"},
};

static bool defines_in_folder(const Project *project, const char *name, const char *folder)
{
    for (const Macro *macro = map_get(&project->macros, str(name)); macro; macro = macro->same_name)
        if (macro->file && strstr(macro->file->resolved, folder))
            return true;
    return false;
}

void spare_hip_libraries(Project *project)
{
    for (size_t i = 0; i < COUNT_OF(libraries); i++) {
        if (!defines_in_folder(project, libraries[i].macro, libraries[i].folder))
            continue;
        vec_each (file, &project->files) {
            if (!(*file)->is_surveyed || (*file)->kind == FILE_CUDA ||
                !strstr((*file)->resolved, libraries[i].folder))
                continue;
            (*file)->is_excluded = true;
            (*file)->branches.items[0].is_ported = true;
        }
    }
}
