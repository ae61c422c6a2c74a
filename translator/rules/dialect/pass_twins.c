/* Under `#ifdef __CUDA_ARCH__` a name may be a device function, and otherwise a host function or a
 * macro. nvcc reads only one side's callers in each pass. Clang reads both, so each of the two
 * functions must be callable from both. */
#include "rules/rules.h"

static bool is_only_in(const Unit *unit, const Scope *function, Pass pass)
{
    Reach reach = reach_at(unit, function->name);

    return reach.in_pass[pass] != DEAD &&
           reach.in_pass[pass == PASS_HOST ? PASS_DEVICE : PASS_HOST] == DEAD;
}

static bool is_for_device_pass(const Unit *unit, const Scope *function)
{
    return function->is_device && !function->is_host && is_only_in(unit, function, PASS_DEVICE);
}

static bool is_for_host_pass(const Unit *unit, const Scope *function)
{
    return !function->is_device && is_only_in(unit, function, PASS_HOST);
}

static bool is_macro_for_host(const Unit *unit, Str name)
{
    Viewpoint from = {
        .project = unit->project, .file = unit->file, .offset = UINT32_MAX - 2, .pass = PASS_HOST};

    return macro_state(&from, name).possible != NULL;
}

static void add_space(Unit *unit, const Scope *function, const char *words)
{
    const Source *source = unit->source;
    TokenId start = function->head;

    while (token_is(source, start, "template") && template_end(source, start + 1))
        start = next_token(source, template_end(source, start + 1));
    if (token_at(source, start + 1)->kind != TOKEN_STRING)
        insert_before(unit, start, words);
}

static bool is_free_function(const Source *source, const Scope *scope)
{
    return scope->kind == SCOPE_FUNCTION && token_at(source, scope->open)->branch &&
           !token_at(source, scope->open)->directive && !scope->is_kernel &&
           source->scopes.items[scope->parent].kind != SCOPE_CLASS &&
           !token_is(source, scope->name - 1, "::") &&
           token_at(source, scope->head)->branch == token_at(source, scope->open)->branch;
}

/* A prototype elsewhere would no longer agree. */
static bool lacks_prototype(const Source *source, const Scope *function)
{
    for (TokenId id = function->name - 1; id; id--)
        if (token_at(source, id)->hash == token_at(source, function->name)->hash &&
            token_is(source, id + 1, "(") &&
            token_is(source, next_outer_token(source, id + 1), ";") &&
            scope_of(source, id)->kind <= SCOPE_NAMESPACE && !token_at(source, id)->directive)
            return false;
    return true;
}

void widen_pass_twins(Unit *unit)
{
    const Source *source = unit->source;
    Map for_device = {0}, for_host = {0};

    if (unit->outer || !file_has_text(unit, str("__CUDA_ARCH__")))
        return;
    vec_each (scope, &source->scopes) {
        if (!is_free_function(source, scope))
            continue;
        if (is_for_device_pass(unit, scope))
            map_put(unit->arena, &for_device, token_text(source, scope->name), unit);
        else if (is_for_host_pass(unit, scope))
            map_put(unit->arena, &for_host, token_text(source, scope->name), unit);
    }
    vec_each (scope, &source->scopes) {
        Str name = token_text(source, scope->name);

        if (!is_free_function(source, scope) || !map_get(&for_device, name) ||
            !(map_get(&for_host, name) || is_macro_for_host(unit, name)) ||
            !lacks_prototype(source, scope))
            continue;
        if (is_for_device_pass(unit, scope))
            add_space(unit, scope, "__host__ ");
        else if (is_for_host_pass(unit, scope) && !is_reached_from(unit->file, FILE_HOST))
            add_space(unit, scope, scope->is_host ? "__device__ " : "__host__ __device__ ");
    }
}
