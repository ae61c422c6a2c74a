/* Tells NVIDIA's names from the project's own, by qualifiers, scopes and the survey. */
#include "unit/unit.h"
#include "survey/declarations.h"
#include "tables/mappings.h"
#include "unit/macro_arguments.h"

enum { DEEPEST_ALIAS = 4 };

/* For each token, whether a parameter or a local variable has its name there. */
struct LocalNames {
    bool *is_local;
};

static bool is_member_access(const Source *source, TokenId id)
{
    TokenId before = previous_token(source, id);

    if (token_is_one_of(source, before, "template ~"))
        before = previous_token(source, before);
    if (!token_is(source, before, "->"))
        return token_is(source, before, ".");

    /* `auto f() -> half {` names a type. */
    TokenId after = next_token(source, id);

    return !(token_is_one_of(source, previous_token(source, before), ") const noexcept mutable") &&
             (token_is_one_of(source, after, "{ ::") || !function_around(source, id)) &&
             !in_macro_body(source, id));
}

/* Where a local is under a condition of its own, the name may be NVIDIA's after the #endif.
 * Renaming the two alike is right either way. */
static bool may_leave_cuda_name(const Unit *unit, TokenId id)
{
    const Source *source = unit->source;
    const NameRow *row = find_name_row(token_text(source, id));

    return row && row->kind == NAME_ADAPTER && scope_of(source, id)->open &&
           token_at(source, scope_of(source, id)->open)->branch != token_at(source, id)->branch &&
           reach_at(unit, id).in_pass[PASS_DEVICE] != LIVE;
}

static void find_local_names(Unit *unit)
{
    const Source *source = unit->source;
    Map latest_by_name = {0};

    unit->local_names = arena_new(unit->arena, struct LocalNames, 1);
    unit->local_names->is_local = arena_new(unit->arena, bool, source->tokens.count);
    for (TokenId id = 1; id < source->tokens.count; id++) {
        const Token *token = token_at(source, id);
        Declaration declared;

        if (token->kind != TOKEN_IDENTIFIER || !first_name_row(token->text, token->hash))
            continue;

        const Declaration *latest = map_get_hashed(&latest_by_name, token->text, token->hash);
        bool is_local = latest && token->start < latest->scope_end;

        if (!is_local && find_declaration(source, id, &declared) &&
            declared.scope_kind >= SCOPE_ENUM && !may_leave_cuda_name(unit, id)) {
            is_local = true;
            map_put(unit->arena, &latest_by_name, token->text,
                    arena_grow(unit->arena, &declared, sizeof declared, sizeof declared));
        }
        unit->local_names->is_local[id] = is_local;
    }
}

static bool is_local_name(Unit *unit, TokenId id)
{
    if (!unit->local_names)
        find_local_names(unit);
    return unit->local_names->is_local[id];
}

static bool is_in_namespace(const Source *source, TokenId id, Str name)
{
    for (const Scope *scope = scope_of(source, id); scope->kind != SCOPE_FILE;
         scope = &source->scopes.items[scope->parent])
        if (scope->kind == SCOPE_NAMESPACE && str_equal(token_text(source, scope->name), name))
            return true;
    return false;
}

bool uses_namespace(const Unit *unit, Str name)
{
    for (const NamespaceAlias *use = map_get(&unit->project->namespace_aliases, str("")); use;
         use = use->same_name)
        if (str_ends_with(use->target, name.data) && files_share_unit(use->file, unit->file))
            return true;
    return false;
}

/* The class of the method that holds the token; empty outside a method. */
static Str class_around(const Source *source, TokenId id)
{
    const Scope *function = function_around(source, id);
    TokenId before_name = function ? previous_token(source, function->name) : NO_TOKEN;

    if (token_is(source, before_name, "::")) {
        TokenId name = before_name - 1;

        return token_text(source,
                          token_is(source, name, ">") ? template_start(source, name) - 1 : name);
    }
    for (const Scope *scope = scope_of(source, id); scope->kind != SCOPE_FILE;
         scope = &source->scopes.items[scope->parent])
        if (scope->kind == SCOPE_CLASS)
            return token_text(source, scope->name);
    return str("");
}

/* Whether the class around the token derives from the named one. */
static Answer derives_from(const Source *source, TokenId id, Str base)
{
    const Scope *scope = scope_of(source, id);

    while (scope->kind != SCOPE_FILE && scope->kind != SCOPE_CLASS)
        scope = &source->scopes.items[scope->parent];
    if (scope->kind == SCOPE_FILE)
        return ANSWER_UNKNOWN;
    /* Names are not looked up in a base that depends on a template's parameter. */
    for (TokenId word = scope->name + 1; word < scope->open; word++)
        if (str_equal(token_text(source, word), base) && !token_is(source, word + 1, "<"))
            return ANSWER_YES;
    return next_token(source, scope->name) == scope->open ? ANSWER_NO : ANSWER_UNKNOWN;
}

/* Whether the bare name at the token means a member of a class or namespace of the project's. */
static Answer means_member(const Unit *unit, TokenId id, const Declaration *member)
{
    const Source *source = unit->source;
    uint32_t offset = viewpoint_at(unit, id).offset;

    if (member->file == unit->file && member->scope_start <= offset && offset < member->scope_end)
        return ANSWER_YES;
    if (member->scope_kind == SCOPE_NAMESPACE) {
        if (member->file == unit->file && offset < member->offset)
            return ANSWER_NO;
        if (!member->scope_name.length || is_in_namespace(source, id, member->scope_name))
            return ANSWER_YES;
        return uses_namespace(unit, member->scope_name) ? ANSWER_UNKNOWN : ANSWER_NO;
    }

    Str class_name = class_around(source, id);
    bool initialises = token_is_one_of(source, previous_token(source, id), ": ,") &&
                       token_is_one_of(source, next_token(source, id), "( {") &&
                       scope_of(source, id)->kind < SCOPE_CLASS;

    if (initialises || (class_name.length && str_equal(class_name, member->scope_name)))
        return ANSWER_YES;
    return class_name.length ? derives_from(source, id, member->scope_name) : ANSWER_NO;
}

/* A stand-in for what old toolkits lack. It is renamed together with NVIDIA's function, which is
 * right whether or not its branch is compiled. */
static bool is_fallback(const Declaration *member, const NameRow *row)
{
    Reach reach = reach_of_branch(member->file, member->branch);

    if (member->scope_kind == SCOPE_FILE || reach.in_pass[PASS_DEVICE] == LIVE ||
        is_users_name(row))
        return false;
    if (!member->branch || row->kind == NAME_NONE)
        return false;
    return (str_starts_with(member->name, "__") &&
            (member->kind != DECLARES_OTHER || liveness_of(reach) != LIVE)) ||
           (liveness_of(reach) == DEAD && member->scope_kind == SCOPE_NAMESPACE);
}

/* Such a name only brings overloads, which do no harm to a name of the project's. */
static bool stays_as_it_is(const NameRow *row)
{
    return !row->advice && row->replacement && strcmp(row->cuda, row->replacement) == 0;
}

/* The last of a file's declarations of a name that stands before the offset, or else the first. */
static size_t nearest_declaration(const Declaration *first, uint32_t offset)
{
    size_t low = 0, high = first->in_file - 1;

    while (low < high) {
        size_t middle = high - (high - low) / 2;

        if (first[middle].offset <= offset)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

/* A file may declare a name hundreds of times, and the nearest most likely settles it. */
static Answer is_declared_in_file(Unit *unit, TokenId id, const NameRow *row, bool is_global,
                                  const Declaration *first)
{
    size_t nearest = nearest_declaration(first, viewpoint_at(unit, id).offset);
    Answer in_file = ANSWER_NO;

    for (size_t step = 0; step < first->in_file; step++) {
        const Declaration *declared = &first[(nearest + step) % first->in_file];

        if (is_fallback(declared, row))
            continue;

        Answer answer = declared->hides_cuda_name ? ANSWER_YES : ANSWER_NO;

        if (declared->scope_kind != SCOPE_FILE && !is_global)
            answer = means_member(unit, id, declared);
        if (answer == ANSWER_YES)
            return answer;
        in_file = answer == ANSWER_UNKNOWN ? answer : in_file;
    }
    return in_file;
}

static bool is_declared_by_project(Unit *unit, TokenId id, const NameRow *row, bool is_global)
{
    const Token *token = token_at(unit->source, id);
    bool is_in_doubt = false;

    for (const Declaration *first =
             map_get_hashed(&unit->project->declarations, token->text, token->hash);
         first; first = in_next_file(first)) {
        Answer answer = files_share_unit(first->file, unit->file)
                            ? is_declared_in_file(unit, id, row, is_global, first)
                            : ANSWER_NO;

        if (answer == ANSWER_YES)
            return true;
        is_in_doubt |= answer == ANSWER_UNKNOWN;
    }

    Answer answer =
        is_in_doubt && !stays_as_it_is(row) ? unit->services->is_projects_own(unit, id) : ANSWER_NO;

    if (answer == ANSWER_UNKNOWN)
        report(unit, id, (Report){.id = DIAG_UNSURE_NAME},
               "cannot tell whether '%.*s' is the project's or CUDA's; it is taken for CUDA's",
               STR_ARG(token->text));
    return answer == ANSWER_YES;
}

/* `#define cudaMalloc hipMalloc` is a port already. */
static bool defines_alias(const Source *source, TokenId id, const NameRow *row)
{
    const Directive *line = directive_of(source, id);

    return line->kind == DIRECTIVE_DEFINE && id == line->span.first + 2 && row->replacement &&
           token_is(source, line->body, row->replacement);
}

const NameRow *renamed_macro(const Unit *unit, Str name)
{
    const NameRow *row = find_name_row(name);

    if (!row || !row->replacement || str_is(name, row->replacement) || is_users_name(row) ||
        (unit->settings->single_source && !str_is(name, "warpSize")))
        return NULL;
    for (const Macro *macro = map_get(&unit->project->macros, name); macro;
         macro = macro->same_name)
        if (macro->body.data &&
            (!macro->file ||
             (files_share_unit(macro->file, unit->file) &&
              reach_of_branch(macro->file, macro->branch).in_pass[PASS_DEVICE] == LIVE)))
            return NULL;
    return row;
}

static bool is_defined_by_project(const Unit *unit, TokenId id, const NameRow *row)
{
    const Source *source = unit->source;
    const Directive *line = directive_of(source, id);
    Viewpoint from = viewpoint_at(unit, id);
    Liveness liveness;

    if (!map_get_hashed(&unit->project->macros, token_text(source, id), token_at(source, id)->hash))
        return false;
    if (is_users_name(row))
        return defines_alias(source, id, row);
    if (line->kind == DIRECTIVE_DEFINE && id == line->span.first + 2)
        return defines_alias(source, id, row) || row->kind == NAME_NONE ||
               reach_at(unit, id).in_pass[PASS_DEVICE] == LIVE;
    /* In its own body, a macro's name means what it meant before. */
    if (in_macro_body(source, id)) {
        if (str_equal(token_text(source, line->span.first + 2), token_text(source, id)))
            return false;
        from.offset = UINT32_MAX - 2;
    }

    const Macro *macro = find_macro(&from, token_text(source, id), &liveness);

    if (macro && macro->file && liveness_of(macro->file->reach) != LIVE)
        liveness = MAYBE_LIVE;
    return macro && (liveness == LIVE || row->kind == NAME_NONE);
}

/* The names and "::" before the token, without the last "::": "a::b" for `::a::b::name`. */
static Str written_qualifier(const Unit *unit, TokenId id, bool *is_global)
{
    const Source *source = unit->source;
    const char *qualifier = "";

    for (TokenId colons = previous_token(source, id); token_is(source, colons, "::");
         colons = previous_token(source, id)) {
        id = previous_token(source, colons);
        if (token_is_one_of(source, id, "> >>") && template_start(source, id) &&
            token_at(source, id)->end == token_at(source, colons)->start)
            id = template_start(source, id) - 1;
        if (!is_identifier(source, id) ||
            token_is_one_of(source, id,
                            "return else case using typedef const new throw typename "
                            "static inline namespace do")) {
            *is_global = true;
            break;
        }
        qualifier = format(unit->arena, "%.*s%s%s", STR_ARG(token_text(source, id)),
                           *qualifier ? "::" : "", qualifier);
    }
    return str(qualifier);
}

static Str joined(Arena *arena, Str outer, Str inner)
{
    if (inner.length == 0)
        return outer;
    return str(format(arena, "%.*s::%.*s", STR_ARG(outer), STR_ARG(inner)));
}

/* Whether a qualifier as written, after aliases and using-directives, is the wanted one. */
static bool qualifier_means(const Unit *unit, Str written, const char *wanted, int depth)
{
    const Map *aliases = &unit->project->namespace_aliases;
    Str rest = written, first = str("");

    if (str_is(written, wanted))
        return true;
    if (depth == DEEPEST_ALIAS)
        return false;
    str_split(&rest, ':', &first);
    rest = str_slice(rest, rest.length > 0, rest.length);
    for (const NamespaceAlias *alias = first.length ? map_get(aliases, first) : NULL; alias;
         alias = alias->same_name)
        if (files_share_unit(alias->file, unit->file) &&
            qualifier_means(unit, joined(unit->arena, alias->target, rest), wanted, depth + 1))
            return true;
    /* What is written must be the end of what is wanted, for a using-directive to give the rest. */
    if (!str_ends_with(str(wanted), written.data))
        return false;
    for (const NamespaceAlias *use = map_get(aliases, str("")); use; use = use->same_name)
        if (files_share_unit(use->file, unit->file) &&
            qualifier_means(unit, joined(unit->arena, use->target, written), wanted, depth + 1))
            return true;
    return false;
}

static bool names_cuda_enum(Str qualifier)
{
    const NameRow *row = find_name_row(qualifier);

    return row && row->kind != NAME_NONE && !str_is_one_of(qualifier, "cub cuda nvcuda thrust") &&
           (str_starts_with(qualifier, "cu") || str_starts_with(qualifier, "CU") ||
            str_starts_with(qualifier, "nccl") || str_starts_with(qualifier, "nvrtc"));
}

static const NameRow *matching_row(const Unit *unit, const NameRow *row, Str qualifier,
                                   bool is_member)
{
    const NameRow *unqualified = NULL;

    for (; row; row = next_name_row(row)) {
        if (!row->qualifier)
            unqualified = row;
        else if (row->qualifier[0] == '.'
                     ? is_member
                     : !is_member && qualifier_means(unit, qualifier, row->qualifier, 0))
            return row;
    }
    return !is_member && (!qualifier.length || names_cuda_enum(qualifier)) ? unqualified : NULL;
}

static bool can_be_name(const Source *source, TokenId id)
{
    const Directive *line = directive_of(source, id);

    if (!token_at(source, id)->directive)
        return true;
    if (line->kind == DIRECTIVE_PRAGMA)
        return token_is_one_of(source, line->span.first + 2, "unroll omp");
    if (line->kind == DIRECTIVE_DEFINE)
        return !is_macro_parameter(source, id) && !token_is(source, id - 1, "##") &&
               !token_is(source, next_token(source, id), "##");
    return line->kind == DIRECTIVE_IF || line->kind == DIRECTIVE_ELSE ||
           line->kind == DIRECTIVE_UNDEF;
}

static bool is_old_name_put_to_other_use(const Unit *unit, TokenId id, const NameRow *row)
{
    const Source *source = unit->source;

    return row->table && strcmp(row->table, "old_intrinsics") == 0 &&
           (!scope_of(source, id)->is_device || !token_is(source, next_token(source, id), "(") ||
            map_get(&unit->project->declarations, token_text(source, id)) ||
            map_get(&unit->project->macros, token_text(source, id)));
}

const NameRow *cuda_name_at(Unit *unit, TokenId token)
{
    const Source *source = unit->source;
    const Token *name = token_at(source, token);
    const NameRow *row =
        is_identifier(source, token) ? first_name_row(name->text, name->hash) : NULL;

    if (!row || !can_be_name(source, token) || is_old_name_put_to_other_use(unit, token, row))
        return NULL;

    bool is_member = is_member_access(source, token), is_global = false;
    Str qualifier = written_qualifier(unit, token, &is_global);

    row = matching_row(unit, row, qualifier, is_member);
    if (!row || is_member || qualifier.length)
        return row;
    /* The only name that is renamed, and is a member of one of HIP's structs too. */
    if (str_is(name->text, "warpSize") && is_member_by_macro(unit, token))
        return NULL;
    if (is_defined_by_project(unit, token, row) || (!is_global && is_local_name(unit, token)))
        return NULL;
    return is_declared_by_project(unit, token, row, is_global) ? NULL : row;
}
