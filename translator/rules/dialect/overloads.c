/* Users' overloads of what CUDA lacks and HIP has, such as atomicMax for floats. Each is marked as
 * preferred: see templates/cu2hip/preferred.h. */
#include "unit/edits.h"
#include "lex/declared.h"
#include "rules/rules.h"
#include "survey/spaces.h"

#define PREFERRED "CU2HIP_PREFERRED"
#define BUILT_IN_WORDS                                                                             \
    "void bool char short int long float double signed unsigned const volatile size_t * & , "      \
    "__half __half2 half half2 __nv_bfloat16 __nv_bfloat162 nv_bfloat16 nv_bfloat162 int32_t "     \
    "uint32_t int64_t uint64_t __restrict__"

static void mark_preferred(Unit *unit, TokenId close)
{
    const Source *source = unit->source;

    while (token_is_one_of(source, next_token(source, close), "noexcept const"))
        close = next_token(source, close);
    if (token_is(source, close, "noexcept") && token_is(source, close + 1, "("))
        close = partner_of(source, close + 1);
    if (token_is(source, next_token(source, close), "->"))
        while (next_token(source, close) &&
               !token_is_one_of(source, next_token(source, close), "{ ; = requires"))
            close = next_token(source, close);
    insert_after(unit, close, " " PREFERRED);
    need_header(unit, close, "preferred.h");
}

static bool is_marked(const Source *source, TokenId id)
{
    for (; id && !token_is_one_of(source, id, "; {"); id = next_outer_token(source, id))
        if (token_is_one_of(source, id, PREFERRED " " ONLY_MACRO))
            return true;
    return false;
}

/* Whether the type is a parameter of the template whose head holds `keyword`. */
static bool takes_any_type(const Source *source, TokenId keyword, Span type)
{
    TokenId name = NO_TOKEN;

    for (TokenId id = type.first; id && id <= type.last; id++)
        if (!token_is_one_of(source, id, "const volatile &")) {
            if (name)
                return false;
            name = id;
        }
    for (TokenId id = keyword; name && id && !token_is_one_of(source, id, "; { }");
         id = previous_token(source, id))
        if (token_is_one_of(source, id - 1, "class typename") &&
            str_equal(token_text(source, id), token_text(source, name)))
            return true;
    return false;
}

static bool takes_built_in_types(Unit *unit, TokenId open)
{
    const Source *source = unit->source;

    for (TokenId id = open + 1; id < partner_of(source, open); id++)
        if (!token_is_one_of(source, id, BUILT_IN_WORDS) && !token_is_one_of(source, id + 1, ", )"))
            return false;
    return true;
}

static Span head_of(const Source *source, TokenId name)
{
    Span head = {name, name};

    for (TokenId id = name; id && !token_is_one_of(source, id, "; { }");
         id = previous_token(source, id))
        head.first = id;
    return head;
}

static bool is_for_device(Unit *unit, Span head)
{
    Viewpoint from = viewpoint_at(unit, head.last);

    return spaces_of_pieces(unit->arena, &from, pieces_of_span(unit->arena, unit->source, head)) &
           ON_DEVICE;
}

/* A device function with a CUDA name and built-in types fills a gap that HIP may not have. Most
 * such gaps are among the atomics, so there any type may be an alias of one. */
static bool is_fallback(Unit *unit, const Declaration *declared, TokenId name)
{
    const NameRow *row = declared->scope_kind == SCOPE_FILE ? cuda_name_at(unit, name) : NULL;

    /* The makers of vectors are CUDA's own. */
    if (!row || !row->replacement || str_starts_with(declared->name, "make_"))
        return false;

    Span head = head_of(unit->source, name);

    return !span_has(unit->source, head, "template") && is_for_device(unit, head) &&
           (str_starts_with(declared->name, "atomic") || takes_built_in_types(unit, name + 1));
}

/* HIP has `template <class T> T min(T, T)`, and the same for max. */
static bool rivals_hips_template(Unit *unit, const Declaration *declared, TokenId name)
{
    const Source *source = unit->source;

    if (!str_is_one_of(declared->name, "min max") || !is_read_by_nvcc(unit) ||
        (declared->scope_kind != SCOPE_FILE &&
         !(declared->scope_kind == SCOPE_NAMESPACE && uses_namespace(unit, declared->scope_name))))
        return false;

    Spans parameters = split_at_commas(unit->arena, source, inside_of(source, name + 1));

    vec_each (parameter, &parameters) {
        bool is_named =
            parameter->last > parameter->first && is_identifier(source, parameter->last);

        if (!takes_any_type(source, name, (Span){parameter->first, parameter->last - is_named}))
            return false;
    }
    return parameters.count == 2;
}

static void prefer_function(Unit *unit, const Declaration *declared)
{
    TokenId name = token_at_offset(unit->source, declared->offset);

    if ((is_fallback(unit, declared, name) || rivals_hips_template(unit, declared, name)) &&
        !is_marked(unit->source, name + 1))
        mark_preferred(unit, partner_of(unit->source, name + 1));
}

void rewrite_overloads(Unit *unit)
{
    if (unit->outer)
        return;
    vec_each (declared, &unit->file->declarations)
        if (declared->kind <= DEFINES_FUNCTION && !declared->hides_cuda_name)
            prefer_function(unit, declared);
}
