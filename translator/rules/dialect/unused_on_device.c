/* nvcc lets a __host__ __device__ function call host code, as long as no kernel uses it. Clang does
 * that only for an inline function. So one that may do so becomes inline in the device pass. */
#include "rules/rules.h"

#define MARK "CU2HIP_INLINE_ON_DEVICE"

/* What C's and C++'s libraries have for the host alone, and programs often call from such code. */
static const char host_words[] =
    "throw cout cerr clog fprintf fflush puts fputs perror exit abort rand srand drand48 time "
    "calloc realloc strlen strcmp strcpy sprintf snprintf vector string map push_back";

static bool is_host_function(const Unit *unit, Map *defined_for_host, TokenId name)
{
    const Source *source = unit->source;

    return token_is(source, next_token(source, name), "(") &&
           map_get(defined_for_host, token_text(source, name));
}

static bool may_call_host(const Unit *unit, Map *defined_for_host, const Scope *function)
{
    const Source *source = unit->source;

    for (TokenId id = function->open; id < partner_of(source, function->open); id++) {
        if (!is_identifier(source, id) || reach_at(unit, id).in_pass[PASS_DEVICE] == DEAD)
            continue;
        if (token_is_one_of(source, id, host_words) || is_host_function(unit, defined_for_host, id))
            return true;
    }
    return false;
}

static bool is_always_emitted(const Source *source, const Scope *function)
{
    for (TokenId id = function->head; id && id < function->name; id = next_token(source, id))
        if (token_is_one_of(source, id,
                            "template inline __inline__ __forceinline__ static constexpr " MARK))
            return false;
    return source->scopes.items[function->parent].kind != SCOPE_CLASS;
}

void inline_what_calls_host(Unit *unit)
{
    const Source *source = unit->source;
    Map defined_for_host = {0};

    if (unit->outer || !is_read_by_nvcc(unit) || is_read_as_c(unit))
        return;
    vec_each (scope, &source->scopes) {
        if (scope->kind != SCOPE_FUNCTION || token_at(source, scope->open)->directive)
            continue;
        map_put(unit->arena, &defined_for_host, token_text(source, scope->name),
                scope->is_device ? NULL : unit);
        if (!scope->is_device || !scope->is_host || !is_always_emitted(source, scope) ||
            !may_call_host(unit, &defined_for_host, scope))
            continue;

        bool has_linkage = token_at(source, scope->head + 1)->kind == TOKEN_STRING;

        insert_before(unit, scope->head + (has_linkage ? 2 : 0), MARK " ");
        need_header(unit, scope->head, "portable.h");
    }
}
