#include "survey/survey.h"

#include "base/parallel.h"
#include "survey/load.h"
#include "survey/classes.h"
#include "survey/declarations.h"
#include "survey/library_style.h"
#include "survey/macros.h"
#include "survey/own_ports.h"
#include "survey/own_names.h"
#include "survey/passed_over.h"
#include "survey/shared_headers.h"
#include "survey/signatures.h"

static Str keep(ProjectFile *file, Str text)
{
    return (Str){str_copy(&file->arena, text), text.length};
}

/* `#ifndef NAME`, `#define NAME` and more. With nothing more, it gives a macro its default. */
static bool is_include_guard(const Source *source, Span line)
{
    TokenId name = line.last - token_is(source, line.last, ")");
    const Directive *define = directive_of(source, line.last + 1);
    DirectiveKind following = directive_of(source, define->span.last + 1)->kind;
    bool tests_absence = token_is(source, line.first + 1, "ifndef") ||
                         (token_is(source, line.first + 2, "!") && name <= line.first + 5);

    return tests_absence && define->kind == DIRECTIVE_DEFINE &&
           (!define->body || token_is(source, define->body, "1")) && following != DIRECTIVE_ELSE &&
           following != DIRECTIVE_ENDIF &&
           str_equal(token_text(source, define->span.first + 2), token_text(source, name));
}

static const char *condition_of(ProjectFile *file, const Source *source, Span line)
{
    Str word = token_text(source, line.first + 1);
    Str operand = span_text(source, (Span){line.first + 2, line.last});
    const char *test = "";

    if (str_is(word, "else") || is_include_guard(source, line))
        return "1";
    if (str_ends_with(word, "def"))
        test = str_ends_with(word, "ndef") ? "!defined " : "defined ";
    return format(&file->arena, "%s%.*s", test, STR_ARG(operand));
}

static void note_branches(ProjectFile *file, const Source *source)
{
    for (uint32_t index = 1; index < source->branches.count; index++) {
        const Branch *branch = &source->branches.items[index];
        Span line = source->directives.items[branch->directive].span;
        BranchFacts facts = {.parent = branch->parent,
                             .previous = branch->previous,
                             .offset = token_at(source, line.first)->start,
                             .condition = condition_of(file, source, line)};

        vec_push(&file->arena, &file->branches, facts);
        file->is_read_once |= line.first == 1 && is_include_guard(source, line);
        if (branch->previous)
            file->branches.items[branch->previous].next = index;
    }
}

static void note_macro(ProjectFile *file, const Source *source, const Directive *line)
{
    TokenId name = line->span.first + 2, head_end = line->body ? line->body - 1 : line->span.last;
    Macro macro = {.name = keep(file, token_text(source, name)),
                   .file = file,
                   .branch = token_at(source, name)->branch,
                   .offset = token_at(source, name)->start};

    if (line->kind == DIRECTIVE_DEFINE) {
        macro.is_function = head_end > name;
        macro.parameters = keep(file, span_text(source, (Span){name + 2, head_end - 1}));
        macro.body = keep(file, span_text(source, (Span){line->body, line->span.last}));
    }
    vec_push(&file->arena, &file->macros, macro);
}

/* With its quotes or angle brackets. A macro is followed if this file alone defines it, once and
 * under no other condition than the include; otherwise the result is empty. */
static Str header_named_by(const ProjectFile *file, const Source *source, const Token *name)
{
    const Macro *only = NULL;

    if (name->kind == TOKEN_STRING)
        return name->text;
    vec_each (macro, &file->macros) {
        if (!str_equal(macro->name, name->text))
            continue;
        if (only || !branch_is_within(source, name->branch, macro->branch))
            return str("");
        only = macro;
    }
    return only && only->body.length > 2 && strchr("<\"", only->body.data[0]) ? only->body
                                                                              : str("");
}

static void note_inclusion(ProjectFile *file, const Source *source, const Directive *line)
{
    const Token *name = token_at(source, line->span.first + 2);
    Str header = header_named_by(file, source, name);

    file->has_unread_include |= !header.length && name->kind == TOKEN_IDENTIFIER;
    if (!header.length)
        return;

    Inclusion inclusion = {.name = keep(file, str_slice(header, 1, header.length - 1)),
                           .is_quoted = header.data[0] == '"',
                           .in_braces = name->scope != 0,
                           .directive = name->directive,
                           .branch = name->branch,
                           .offset = name->start};

    vec_push(&file->arena, &file->inclusions, inclusion);
}

typedef struct {
    Str name;     /* With its quotes. */
    size_t known; /* How many macros the file had by then. */
} Push;
typedef VEC(Push) Pushes;

static void note_push_or_pop(Arena *scratch, ProjectFile *file, const Source *source, TokenId word,
                             Pushes *pushes)
{
    const Token *operand = token_at(source, word + 2);

    if (!token_is_one_of(source, word, "push_macro pop_macro") || operand->kind != TOKEN_STRING ||
        operand->text.length < 2)
        return;
    if (token_is(source, word, "push_macro")) {
        vec_push(scratch, pushes, (Push){operand->text, file->macros.count});
        return;
    }
    for (size_t at = pushes->count; at-- > 0;) {
        Push *push = &pushes->items[at];

        if (!str_equal(push->name, operand->text))
            continue;
        for (size_t index = push->known; index < file->macros.count; index++) {
            Macro *macro = &file->macros.items[index];

            if (!macro->popped_at &&
                str_equal(macro->name, str_slice(push->name, 1, push->name.length - 1)))
                macro->popped_at = operand->start;
        }
        memmove(push, push + 1, (--pushes->count - at) * sizeof *push);
        return;
    }
}

static void note_directives(Arena *scratch, ProjectFile *file, const Source *source)
{
    Pushes pushes = {0};

    vec_each (line, &source->directives) {
        TokenId operand = line->span.first + 2;

        if (operand > line->span.last)
            continue;
        if (line->kind == DIRECTIVE_DEFINE || line->kind == DIRECTIVE_UNDEF)
            note_macro(file, source, line);
        else if (line->kind == DIRECTIVE_INCLUDE)
            note_inclusion(file, source, line);
        else if (line->kind == DIRECTIVE_PRAGMA && token_is(source, operand, "once"))
            file->is_read_once = true;
        else if (line->kind == DIRECTIVE_PRAGMA)
            note_push_or_pop(scratch, file, source, operand, &pushes);
    }
}

static int compare_places(Str name, uint32_t offset, Str other_name, uint32_t other_offset)
{
    int order = strcmp(name.data, other_name.data);

    return order ? order : (offset > other_offset) - (offset < other_offset);
}

static int compare_macros(const void *left, const void *right)
{
    const Macro *a = left, *b = right;

    return compare_places(a->name, a->offset, b->name, b->offset);
}

static int compare_declarations(const void *left, const void *right)
{
    const Declaration *a = left, *b = right;

    return compare_places(a->name, a->offset, b->name, b->offset);
}

static bool counts_rows_of_threads(const Source *source)
{
    for (TokenId id = 1; id < source->tokens.count; id++)
        if (token_is_one_of(source, id, "threadIdx blockDim thread_index thread_rank") &&
            !token_is(source, next_token(source, next_token(source, id)), "x"))
            return true;
    return false;
}

static void survey_file(void *files, size_t index)
{
    ProjectFile *file = ((ProjectFile **)files)[index];
    Arena arena = {0};
    Str bytes;
    const Source *source = load_source(&arena, file, &bytes);
    BranchFacts whole_file = {.reach = {{LIVE, LIVE}}, .holds_without_flags = {true, true}};

    vec_push(&file->arena, &file->branches, whole_file);
    file->is_surveyed = true;
    if (source) {
        file->has_tokens = true;
        file->size = source->bytes.length;
        file->has_device_words =
            str_contains(source->bytes, "__device__") || str_contains(source->bytes, "__global__");
        file->counts_rows_of_threads = counts_rows_of_threads(source);
        note_branches(file, source);
        note_directives(&arena, file, source);
        note_contents_of_arms(file, source);
        note_declarations(file, source);
        note_styled_names(file, source);
        note_signatures(&arena, file, source);
        note_classes(file, source);
        note_first_cuda_use(file, source);
        note_own_names(file, source);
        vec_sort(&file->macros, compare_macros);
        vec_sort(&file->declarations, compare_declarations);
    }
    arena_free(&arena);
}

/* Headers that the inputs reach join the project, and may reach more. */
static void survey_files(Project *project)
{
    for (;;) {
        ProjectFiles round = {0};

        vec_each (file, &project->files)
            if (is_source(*file) && !(*file)->is_surveyed)
                vec_push(&project->arena, &round, *file);
        if (round.count == 0)
            return;
        parallel_for(project->settings->jobs, round.count, survey_file, round.items);
        resolve_includes(project, round);
    }
}

static void note_given_macros(Project *project)
{
    vec_each (definition, &project->settings->definitions) {
        const char *text = *definition;
        size_t name_end = strcspn(text, "(="), head_end = strcspn(text, "=");
        Macro macro = {.name = {text, name_end},
                       .in_file = 1,
                       .is_function = head_end > name_end + 1,
                       .parameters = str(""),
                       .body = str(text[head_end] ? text + head_end + 1 : "1")};

        if (macro.is_function)
            macro.parameters =
                str(str_copy(&project->arena, str_slice(str(text), name_end + 1, head_end - 1)));
        vec_push(&project->arena, &project->given_macros, macro);
    }
}

/* Puts the items of a vector in front of those of the same name in a map. */
#define INDEX_BY_NAME(project, map, vec)                                                           \
    for (size_t i = (vec)->count; i-- > 0;) {                                                      \
        (vec)->items[i].same_name = map_get(map, (vec)->items[i].name);                            \
        map_put(&(project)->arena, map, (vec)->items[i].name, &(vec)->items[i]);                   \
    }

/* With that count, a search can pass over a file, or halve its definitions. */
#define COUNT_NAMESAKES(vec)                                                                       \
    for (size_t i = (vec)->count; i-- > 0;) {                                                      \
        bool has_next = (vec)->items[i].same_name == &(vec)->items[i + 1] && i + 1 < (vec)->count; \
                                                                                                   \
        (vec)->items[i].in_file = has_next ? (vec)->items[i + 1].in_file + 1 : 1;                  \
    }

static void index_names(Project *project)
{
    for (size_t index = project->files.count; index-- > 0;) {
        ProjectFile *file = project->files.items[index];

        INDEX_BY_NAME(project, &project->macros, &file->macros)
        INDEX_BY_NAME(project, &project->declarations, &file->declarations)
        INDEX_BY_NAME(project, &project->namespace_aliases, &file->namespace_aliases)
        vec_each (name, &file->styled_names)
            map_put(&project->arena, &project->styled_names, str(*name), file);
        COUNT_NAMESAKES(&file->macros)
        for (size_t i = file->macros.count; i-- > 0;) {
            Macro *macro = &file->macros.items[i];

            macro->in_project = macro->same_name ? macro->same_name->in_project + 1 : 1;
        }
        COUNT_NAMESAKES(&file->declarations)
    }
    INDEX_BY_NAME(project, &project->macros, &project->given_macros)
}

static void settle_all_branches(Project *project)
{
    vec_each (file, &project->files)
        (*file)->settled_branches = 1;
    vec_each (file, &project->files)
        if ((*file)->is_surveyed)
            settle_branches(project, *file, (uint32_t)(*file)->branches.count - 1);
}

static bool has_arm_of_one_pass(const ProjectFile *file)
{
    vec_each (branch, &file->branches)
        if (branch->reach.in_pass[PASS_HOST] != branch->reach.in_pass[PASS_DEVICE])
            return true;
    return false;
}

static void index_files(Project *project)
{
    Arena *arena = &project->arena;
    ProjectFiles with_arms = {0};

    vec_each (file, &project->files) {
        if (has_arm_of_one_pass(*file))
            vec_push(arena, &with_arms, *file);
        if ((*file)->kind == FILE_CUDA)
            vec_each (signature, &(*file)->signatures)
                add_file_under(arena, &project->units_by_function,
                               key_of_hash(&signature->name_hash), *file);
    }
    project->with_arms_of_one_pass = set_of_files(arena, with_arms, offsetof(ProjectFile, reaches));
}

/* A header that only neighbours reach is theirs to translate. */
static void mark_headers_of_neighbours(Project *project)
{
    vec_each (file, &project->files) {
        bool by_neighbour = false, by_other_unit = false;

        each_file_in (includer, &(*file)->reached_by) {
            by_neighbour |= (*includer)->is_neighbour;
            by_other_unit |= (*includer)->kind == FILE_CUDA && !(*includer)->is_neighbour;
        }
        if (by_neighbour && !by_other_unit)
            (*file)->is_neighbour = (*file)->is_context = true;
    }
}

void survey_project(Project *project)
{
    survey_files(project);
    adopt_included_files(project);
    link_files(project);
    if (project->settings->has_unseen_units)
        mark_headers_of_neighbours(project);
    note_given_macros(project);
    index_names(project);
    spare_hip_libraries(project);
    leave_out_own_port(project);
    find_macro_families(project);
    settle_all_branches(project);
    /* Now it shows which headers are optional, and so which macros are. */
    if (find_reach_of_headers(project))
        settle_all_branches(project);
    vec_each (file, &project->files) {
        say_refusal(project->settings, *file);
        if ((*file)->own_names.count)
            vec_push(&project->arena, &project->with_own_names, *file);
    }
    decide_ownership(project);
    index_files(project);
}
