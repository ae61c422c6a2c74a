#include "survey/own_names.h"

#include "survey/declarations.h"

void note_own_names(ProjectFile *file, const Source *source)
{
    if (!str_contains(source->bytes, OWN_SUFFIX))
        return;
    vec_each (token, &source->tokens) {
        if (token->kind != TOKEN_IDENTIFIER || !str_ends_with(token->text, OWN_SUFFIX))
            continue;

        Str name = str_slice(token->text, 0, token->text.length - strlen(OWN_SUFFIX));

        if (str_is_one_of(name, HIP_ONLY_FUNCTIONS))
            strings_add_once(&file->arena, &file->own_names, str_copy(&file->arena, name));
    }
}

bool was_renamed_before(const Project *project, const ProjectFile *file, Str name)
{
    vec_each (other, &project->with_own_names)
        vec_each (renamed, &(*other)->own_names)
            if (str_is(name, *renamed) && files_share_unit(*other, file))
                return true;
    return false;
}
