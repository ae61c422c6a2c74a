/* Users' overloads of what CUDA lacks and HIP has: operators on vector types, and functions such
 * as atomicMax for floats. Each is marked as preferred, and an operator gets forwarders for the
 * operands that nvcc would have converted to reach it. See templates/cu2hip/overloads.h. */
#include "lex/declared.h"
#include "unit/edits.h"
#include "rules/rules.h"
#include "survey/aliases.h"
#include "survey/declarations.h"
#include "survey/vectors.h"

#define PREFERRED "CU2HIP_PREFERRED"
#define BUILT_IN_WORDS                                                                             \
    "void bool char short int long float double signed unsigned const volatile size_t * & , "      \
    "__half __half2 half half2 __nv_bfloat16 __nv_bfloat162 nv_bfloat16 nv_bfloat162 int32_t "     \
    "uint32_t int64_t uint64_t __restrict__"

typedef struct {
    Span type;
    bool is_vector;
    bool may_be_scalar;
    bool is_local_name;    /* An alias of the class around. */
    Strings converts_from; /* Vector types. */
} Operand;

static void describe_class(Unit *unit, TokenId type, Operand *operand)
{
    Str name = token_text(unit->source, type);

    for (const Declaration *declared = map_get(&unit->project->declarations, name); declared;
         declared = declared->same_name) {
        if (declared->kind == DECLARES_CONVERSION && files_share_unit(declared->file, unit->file))
            strings_add_once(unit->arena, &operand->converts_from, declared->detail.data);
    }
}

static Operand describe(Unit *unit, Span type)
{
    const Source *source = unit->source;
    TokenId name = plain_type_name(source, type);
    Operand operand = {.type = type};

    if (!name)
        return operand;

    Str text = token_text(source, name);
    bool is_qualified = token_is(source, name - 1, "::");
    bool is_surely_vector =
        names_vector(unit, name) ||
        vector_behind_alias(unit->project, unit->file, text, viewpoint_at(unit, name).offset)
            .length;
    bool is_known_outside = names_vector(unit, name) ||
                            may_stand_for_vector(unit->project, unit->file, text, is_qualified);

    operand.is_local_name = !is_known_outside && scope_of(source, name)->kind == SCOPE_CLASS &&
                            may_stand_for_vector(unit->project, unit->file, text, true);
    operand.is_vector = is_surely_vector || is_known_outside || operand.is_local_name;
    describe_class(unit, name, &operand);
    operand.may_be_scalar =
        !is_surely_vector && !operand.converts_from.count && !str_contains(text, "stream");
    /* The forwarders do nothing for a type that turns out to be no vector. */
    if (is_macro_parameter(source, name) || token_is(source, name + 1, "##"))
        operand.is_vector = file_names_vector(unit);
    return operand;
}

static void add_forwarder(Unit *unit, const Operator *declared, TokenId after, const char *macro,
                          const char *arguments)
{
    insert_after(unit, after,
                 format(unit->arena, "\n%sCU2HIP_FORWARD_%s(%.*s, %s)",
                        in_macro_body(unit->source, after) ? "    " : "", macro,
                        STR_ARG(span_text(unit->source, declared->sign)), arguments));
    need_header(unit, declared->sign.first, "overloads.h");
}

static void forward_scalars(Unit *unit, const Operator *declared, TokenId after, const char *side,
                            const Operand *operand, const char *type, const char *scalar)
{
    Arena *arena = unit->arena;

    if (operand->is_vector)
        add_forwarder(unit, declared, after, side, format(arena, "%s, %s", type, scalar));
    vec_each (vector, &operand->converts_from)
        add_forwarder(unit, declared, after, format(arena, "%s_FOR", side),
                      format(arena, "const %s &, %s, %s", *vector, type, scalar));
}

/* Every pair of given types in which a vector stands for a class. */
static void forward_classes(Unit *unit, const Operator *declared, TokenId after,
                            const Operand operands[2], const char *types[2], bool is_member)
{
    Strings given[2] = {0};

    for (int side = 0; side < 2; side++) {
        vec_push(unit->arena, &given[side], types[side]);
        vec_each (vector, &operands[side].converts_from)
            if (side == 1 || !is_member)
                vec_push(unit->arena, &given[side], format(unit->arena, "const %s &", *vector));
    }
    vec_each (left, &given[0])
        vec_each (right, &given[1])
            if (left != given[0].items || right != given[1].items)
                add_forwarder(
                    unit, declared, after, "OPERANDS",
                    format(unit->arena, "%s, %s, %s, %s", *left, types[0], *right, types[1]));
}

static bool was_declared_before(const Unit *unit, const Operator *declared)
{
    Str signature = operator_signature(unit->arena, unit->source, declared);
    uint32_t offset = token_at(unit->source, declared->sign.first - 1)->start;

    for (const Declaration *other = map_get(&unit->project->declarations, signature); other;
         other = other->same_name)
        if (other->file == unit->file ? other->offset < offset
                                      : file_reaches(unit->file, other->file))
            return true;
    return false;
}

static bool assigns(const Source *source, Span sign)
{
    Str text = span_text(source, sign);

    return str_ends_with(text, "=") && !str_is_one_of(text, "== != <= >=");
}

static void forward_to_free_operator(Unit *unit, const Operator *declared, TokenId after,
                                     Operand operands[2])
{
    const char *types[2] = {edited_text(unit, operands[0].type),
                            edited_text(unit, operands[1].type)};

    /* HIP's assignments are members of the vector, so only a vector on the left meets them. */
    if (assigns(unit->source, declared->sign) && !operands[0].is_vector)
        return;
    if (operands[1].may_be_scalar)
        forward_scalars(unit, declared, after, "RIGHT_SCALAR", &operands[0], types[0], types[1]);
    if (operands[0].may_be_scalar && (!strchr(types[0], '&') || strstr(types[0], "const")))
        forward_scalars(unit, declared, after, "LEFT_SCALAR", &operands[1], types[1], types[0]);
    if (operands[0].may_be_scalar == operands[1].may_be_scalar)
        forward_classes(unit, declared, after, operands, types, false);
}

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
    need_header(unit, close, "overloads.h");
}

static bool is_marked(const Source *source, TokenId id)
{
    for (; id && !token_is_one_of(source, id, "; {"); id = next_outer_token(source, id))
        if (token_is_one_of(source, id, PREFERRED " " ONLY_MACRO))
            return true;
    return false;
}

/* A forwarder of an operator within a class goes after the class. */
static TokenId forwarder_place(const Source *source, const Operator *declared)
{
    const Scope *scope = scope_of(source, declared->close);

    if (scope->kind != SCOPE_CLASS)
        return declared->end;

    TokenId end = next_token(source, partner_of(source, scope->open));
    bool is_plain = source->scopes.items[scope->parent].kind != SCOPE_CLASS &&
                    !token_is(source, scope->head, "template");

    return is_plain && token_is(source, end, ";") ? end : NO_TOKEN;
}

static bool has_forwarders(const Source *source, TokenId after)
{
    Str next = token_text(source, next_token(source, after));

    return str_starts_with(next, "CU2HIP_FORWARD_") || str_is(next, ONLY_MACRO);
}

static void rewrite_member_operator(Unit *unit, const Operator *declared, TokenId after)
{
    const Source *source = unit->source;
    Operand operands[2] = {{.type = {0}}, describe(unit, declared->types.items[0])};
    Str name = token_text(source, scope_of(source, declared->close)->name);
    bool is_const = token_is(source, declared->close + 1, "const");
    const char *types[2] = {format(unit->arena, is_const ? "const %.*s &" : "%.*s", STR_ARG(name)),
                            edited_text(unit, operands[1].type)};

    if (assigns(source, declared->sign) || token_is_one_of(source, declared->sign.first, "++ --"))
        return;
    forward_classes(unit, declared, after, operands, types, true);
    /* HIP's operators are found through a base class too. */
    if (operands[1].may_be_scalar && !operands[1].is_local_name &&
        basic_type_of(source, operands[1].type) &&
        may_stand_for_vector(unit->project, unit->file, name, false))
        add_forwarder(unit, declared, after, "RIGHT_SCALAR",
                      format(unit->arena, "%s, %s", types[0], types[1]));
}

/* For `template <class V> V operator+(V, V)`: the parameter that may be any type. */
static bool takes_any_type(const Source *source, TokenId keyword, Span type)
{
    TokenId name = plain_type_name(source, type);

    for (TokenId id = keyword; name && id && !token_is_one_of(source, id, "; { }");
         id = previous_token(source, id))
        if (token_is_one_of(source, id - 1, "class typename") &&
            str_equal(token_text(source, id), token_text(source, name)))
            return true;
    return false;
}

/* No mark helps such a template, since HIP's is the more specialised. */
static bool may_be_for_vectors(const Unit *unit, TokenId keyword, const Operator *declared)
{
    const Source *source = unit->source;
    size_t generic = 0, built_in = 0;

    vec_each (type, &declared->types) {
        generic += takes_any_type(source, keyword, *type);
        built_in += token_is_one_of(source, plain_type_name(source, *type), BUILT_IN_WORDS);
    }
    return generic && generic + built_in == declared->types.count && file_names_vector(unit);
}

static void rewrite_operator(Unit *unit, TokenId keyword)
{
    const Source *source = unit->source;
    Operator declared;
    Operand operands[2] = {0};

    if (!read_operator(unit->arena, source, keyword, &declared) || declared.types.count == 0 ||
        declared.types.count > 2 || is_marked(source, declared.close) ||
        token_is(source, keyword - 1, "::"))
        return;

    TokenId after = forwarder_place(source, &declared);
    bool forwards = after && !declared.is_template && !has_forwarders(source, after);

    if (scope_of(source, keyword)->kind == SCOPE_CLASS && declared.types.count == 1) {
        if (forwards)
            rewrite_member_operator(unit, &declared, after);
        return;
    }
    for (size_t i = 0; i < declared.types.count; i++)
        operands[i] = describe(unit, declared.types.items[i]);
    if (operands[0].is_vector || operands[1].is_vector)
        mark_preferred(unit, declared.close);
    else if (declared.is_template && may_be_for_vectors(unit, keyword, &declared))
        report(unit, keyword, (Report){.id = DIAG_GENERIC_OPERATOR},
               "for vector types, HIP's own operator%.*s is chosen instead of this template",
               STR_ARG(span_text(source, declared.sign)));
    forwards &= !operands[0].is_local_name && !operands[1].is_local_name;
    if (forwards && declared.types.count == 2 && !was_declared_before(unit, &declared) &&
        !token_is_one_of(source, declared.sign.first, "++ --"))
        forward_to_free_operator(unit, &declared, after, operands);
}

static bool takes_built_in_types(Unit *unit, TokenId open)
{
    const Source *source = unit->source;

    for (TokenId id = open + 1; id < partner_of(source, open); id++)
        if (!token_is_one_of(source, id, BUILT_IN_WORDS) && !token_is_one_of(source, id + 1, ", )"))
            return false;
    return true;
}

static bool head_has(const Source *source, TokenId name, const char *word)
{
    for (TokenId id = name; id && !token_is_one_of(source, id, "; { }");
         id = previous_token(source, id))
        if (token_is(source, id, word))
            return true;
    return false;
}

/* A device function with a CUDA name and built-in types fills a gap that HIP may not have. */
static bool is_fallback(Unit *unit, const Declaration *declared, TokenId name)
{
    const NameRow *row = declared->scope_kind == SCOPE_FILE ? cuda_name_at(unit, name) : NULL;

    return row && row->replacement && head_has(unit->source, name, "__device__") &&
           !head_has(unit->source, name, "template") && takes_built_in_types(unit, name + 1);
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
    for (TokenId id = 1; id < unit->source->tokens.count; id++)
        if (token_is(unit->source, id, "operator"))
            rewrite_operator(unit, id);
    vec_each (declared, &unit->file->declarations)
        if (declared->kind <= DEFINES_FUNCTION && !declared->hides_cuda_name)
            prefer_function(unit, declared);
}
