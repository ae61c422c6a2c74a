/* Finds the casts through which device code reaches memory under a second type:
 *
 *     short halves[8];  ...  out[i] = ((int *)halves)[i];
 *
 * nvcc draws no conclusions from types there. Clang takes the stores to `halves` for unrelated to
 * the load, and drops them.
 */
#include "rules/dialect/pun_marks.h"
#include "rules/rules.h"

enum { MOST_NEIGHBOURS = 200 };

/* Clang gives accesses to these no type, so they alias anything. */
static const char untyped[] =
    "byte half half2 __half __half2 nv_half nv_half2 nv_bfloat16 nv_bfloat162 __nv_bfloat16 "
    "__nv_bfloat162 cu2hip_bfloat16 cu2hip_bfloat162";

typedef struct {
    Cast cast;
    Str view;         /* See alias_class(). */
    Declared origin;  /* Of the variable that the operand starts from, if it is known. */
    Str origin_class; /* Empty if it is not known. */
} Pun;
typedef VEC(Pun) Puns;

/* Two types with the same class alias each other for clang too. That of bytes is "char". */
static Str alias_class(const Source *source, Span name)
{
    static const char *const classes[] = {
        [TYPE_BOOL] = "bool",   [TYPE_INT8] = "char",    [TYPE_UINT8] = "char",
        [TYPE_INT16] = "short", [TYPE_UINT16] = "short", [TYPE_INT32] = "int",
        [TYPE_UINT32] = "int",  [TYPE_INT64] = "long",   [TYPE_UINT64] = "long",
        [TYPE_FLOAT] = "float", [TYPE_DOUBLE] = "double"};
    Span type = without_mark(source, name);
    BasicType element = element_type_of(source, type);
    BasicType basic = element ? element : basic_type_of(source, type);
    int longs = str_contains(token_text(source, type.last), "longlong") ? 2 : 0;

    if (token_is_one_of(source, type.last, untyped))
        return str("char");
    if (!classes[basic])
        return type.first ? span_text(source, type) : str("");
    for (TokenId id = type.first; id <= type.last; id++)
        longs += token_is(source, id, "long");
    return str(longs > 1 ? "long long" : classes[basic]);
}

/* The variable that an operand such as `&tile[i]` or `(void *)(row + 4)` starts from. */
static Declared origin_of(const Source *source, const Cast *cast)
{
    TokenId id = cast->operand.first;
    bool is_object = cast->is_reference;

    while (token_is_one_of(source, id, "& * ( reinterpret_cast static_cast")) {
        Cast inner = cast_at(source, id);

        is_object |= token_is(source, id, "&");
        id = inner.whole.first ? inner.operand.first : next_token(source, id);
    }

    Declared origin = is_identifier(source, id) ? declaration_of(source, id) : (Declared){0};
    TokenId after = next_token(source, id);

    while (after < cast->operand.last && token_is_one_of(source, after, "[ )"))
        after = next_outer_token(source, after);

    bool takes_member = after < cast->operand.last && token_is_one_of(source, after, ". -> ( ::");

    if (span_has(source, origin.type, "auto") || !(is_object || origin.stars || origin.is_array) ||
        (takes_member && !element_type_of(source, origin.type)))
        return (Declared){0};
    return origin;
}

/* Dynamic shared memory is declared under any type, and often used under that one nowhere. */
static bool is_raw_storage(const Source *source, const Declared *origin)
{
    const Scope *function = function_around(source, origin->name);
    int uses = 0;

    if (!function || !span_has(source, origin->type, "extern"))
        return false;
    for (TokenId id = origin->name + 1; id < partner_of(source, function->open) && uses < 2; id++)
        uses += str_equal(token_text(source, id), token_text(source, origin->name));
    return uses == 1;
}

/* As in `*(int *)&x`: the place is a constant one, so clang sees the overlap. */
static bool is_of_one_number(const Source *source, const Pun *pun)
{
    const Declared *origin = &pun->origin;
    TokenId before = previous_token(source, pun->cast.whole.first);
    bool has_no_parts = basic_type_of(source, without_mark(source, origin->type)) ||
                        (basic_type_of(source, without_mark(source, pun->cast.type)) &&
                         !token_is(source, pun->cast.type.last + 1, "("));

    return origin->name && !origin->stars && !origin->is_array && has_no_parts &&
           (pun->cast.is_reference || token_is(source, before, "*"));
}

/* Whether the same memory is cast to yet another type nearby. */
static bool has_other_view(const Puns *puns, size_t index)
{
    const Pun *pun = &puns->items[index];

    for (size_t i = index > MOST_NEIGHBOURS ? index - MOST_NEIGHBOURS : 0;
         i < puns->count && i < index + MOST_NEIGHBOURS; i++)
        if (puns->items[i].origin.name == pun->origin.name &&
            !str_equal(puns->items[i].view, pun->view))
            return true;
    return false;
}

static bool may_be_misjudged(const Source *source, const Puns *puns, size_t index)
{
    const Pun *pun = &puns->items[index];
    const Scope *function = function_around(source, pun->cast.whole.first);
    bool is_given = is_parameter_of(function, &pun->origin);
    bool is_bytes = str_is_one_of(pun->origin_class, "void char");

    /* Such a cast stays within a family of classes. */
    if (token_is(source, pun->cast.whole.first, "static_cast") &&
        !str_is(pun->origin_class, "void"))
        return false;
    if (!pun->origin.name)
        return !token_is(source, pun->cast.operand.first, "this") ||
               basic_type_of(source, pun->cast.type);
    if (str_equal(pun->view, pun->origin_class) || is_of_one_number(source, pun) ||
        (is_given && function->is_kernel && span_has(source, pun->origin.type, "const")))
        return false;

    /* A pointer to bytes may stand for any type, unless it comes straight from the host. */
    bool may_hide_a_type = is_given ? !function->is_kernel : pun->origin.stars > 0;

    return !is_bytes || has_other_view(puns, index) ||
           (may_hide_a_type && !token_is_one_of(source, pun->origin.type.last, untyped));
}

/* Marks the other side instead, if that is a variable of the function and of a basic type. */
static void handle_lost_pointer(PunMarks *marks, const Pun *pun)
{
    const Source *source = marks->unit->source;
    const Declared *origin = &pun->origin;
    Span type = type_name_in(source, origin->type);

    if (!type.first || str_is_one_of(pun->origin_class, "void char"))
        return;
    if (origin->is_array + origin->stars == 1 && basic_type_of(source, type) &&
        (scope_of(source, origin->name)->is_device ||
         is_parameter_of(function_around(source, pun->cast.whole.first), origin)))
        mark_as_aliasing(marks, type);
    report(marks->unit, pun->cast.whole.first, (Report){.id = DIAG_TYPE_PUN},
           "'%.*s' is of type %.*s, and is handed on as %.*s",
           STR_ARG(token_text(source, origin->name)),
           STR_ARG(span_text(source, without_mark(source, type))),
           STR_ARG(span_text(source, without_mark(source, pun->cast.type))));
}

/* Any macro may be used in device code. */
static bool is_device_code(const Unit *unit, TokenId id, bool may_mark_macros)
{
    const Scope *scope = scope_of(unit->source, id);

    if (token_at(unit->source, id)->directive)
        return may_mark_macros && in_macro_body(unit->source, id);
    return scope->is_device && !(scope->is_host && is_read_as_c(unit));
}

static Puns find_puns(Unit *unit)
{
    const Source *source = unit->source;
    bool may_mark_macros = is_read_by_nvcc(unit) && !is_read_as_c(unit);
    Puns puns = {0};

    for (TokenId id = 1; id < source->tokens.count; id++) {
        Str text = token_text(source, id);

        if (!(text.length == 1 ? text.data[0] == '(' : str_ends_with(text, "_cast")) ||
            !is_device_code(unit, id, may_mark_macros))
            continue;

        Pun pun = {.cast = cast_at(source, id)};

        if (!pun.cast.whole.first)
            continue;
        pun.view = alias_class(source, pun.cast.type);
        if (str_is_one_of(pun.view, "void char"))
            continue;
        pun.origin = origin_of(source, &pun.cast);
        pun.origin_class = is_raw_storage(source, &pun.origin)
                               ? str("char")
                               : alias_class(source, type_name_in(source, pun.origin.type));
        vec_push(unit->arena, &puns, pun);
    }
    return puns;
}

void mark_type_puns(Unit *unit)
{
    Puns puns = find_puns(unit);
    PunMarks marks = {.unit = unit};

    for (size_t i = 0; i < puns.count; i++)
        if (may_be_misjudged(unit->source, &puns, i) && !mark_accesses(&marks, &puns.items[i].cast))
            handle_lost_pointer(&marks, &puns.items[i]);
}
