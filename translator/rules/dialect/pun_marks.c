#include "rules/dialect/pun_marks.h"

enum { DEEPEST_FLOW = 16, MOST_OVERLOADS = 16 };

/* The first two are of a variable's name, the last of a type's first token. */
enum { FOLLOWED = 1, LOST = 2, MARKED = 4 };

/* A pointer on its way. */
typedef struct {
    PunMarks *marks;
    Span type;      /* Where the type that it has now is spelled. */
    bool is_vector; /* ROCm's vectors are copied without a type: only their members have one. */
    int depth;
} Trail;

static bool follow(Trail trail, Span pointer);

static uint8_t *state_of(PunMarks *marks, TokenId id)
{
    if (!marks->states)
        marks->states = arena_new(marks->unit->arena, uint8_t, marks->unit->source->tokens.count);
    return &marks->states[id];
}

Span without_mark(const Source *source, Span type)
{
    if (!token_is(source, type.first, ALIASING_TYPE) || type.last < type.first + 3)
        return type;
    return (Span){type.first + 2, type.last - token_is(source, type.last, ">")};
}

void mark_as_aliasing(PunMarks *marks, Span type)
{
    Unit *unit = marks->unit;

    if (!type.first || (*state_of(marks, type.first) & MARKED) ||
        token_is(unit->source, type.first, ALIASING_TYPE) || is_ported(unit, type.first))
        return;
    *state_of(marks, type.first) |= MARKED;

    const char *name = edited_text(unit, type);
    const char *marked = format(unit->arena, ALIASING_TYPE "<%s>", name);

    /* Under --single-source, nvcc knows the mark too. */
    if (str_is(span_text(unit->source, type), name))
        respell_tokens(unit, type, marked);
    else
        replace_tokens(unit, type, marked);
    need_header(unit, type.first, "aliasing.h");
}

/* Follows each use of a variable, up to the end of the braces that hold them. */
static bool follow_variable(Trail trail, TokenId name, TokenId open)
{
    const Source *source = trail.marks->unit->source;
    uint8_t *state = state_of(trail.marks, name);
    TokenId end = open ? partner_of(source, open) : directive_of(source, name)->span.last + 1;

    if (*state & FOLLOWED)
        return !(*state & LOST);
    *state |= FOLLOWED;
    for (TokenId id = (open > name ? open : name) + 1; id < end; id++)
        if (mentions(source, id, name) && !follow(trail, (Span){id, id}))
            *state |= LOST;
    return !(*state & LOST);
}

static bool follow_into_variable(Trail trail, TokenId receiver)
{
    const Source *source = trail.marks->unit->source;
    Declared declared = declared_at(source, receiver);

    if (token_is_one_of(source, previous_token(source, receiver), ". ->"))
        return false;
    if (!declared.type.first)
        declared = declaration_of(source, receiver);

    const Scope *function = function_around(source, receiver);
    const Scope *scope = scope_of(source, declared.name);
    bool is_parameter = is_parameter_of(function, &declared);

    if (!declared.type.first)
        return false;
    if (!is_parameter && scope->kind < SCOPE_FUNCTION && !in_macro_body(source, declared.name))
        return false;
    if (!span_has(source, declared.type, "auto")) {
        if (declared.stars != 1)
            return declared.stars == 0 && basic_type_of(source, declared.type);
        trail.type = type_name_in(source, declared.type);
    }
    return trail.type.first &&
           follow_variable(trail, declared.name, is_parameter ? function->open : scope->open);
}

typedef VEC(const Scope *) Definitions;

static const Definitions *definitions_of(PunMarks *marks, Str name)
{
    Arena *arena = marks->unit->arena;
    const Source *source = marks->unit->source;

    if (!marks->functions.count)
        vec_each (scope, &source->scopes) {
            if (scope->kind != SCOPE_FUNCTION || !scope->is_device)
                continue;

            Definitions *namesakes = map_get(&marks->functions, token_text(source, scope->name));

            if (!namesakes) {
                namesakes = arena_new(arena, Definitions, 1);
                map_put(arena, &marks->functions, token_text(source, scope->name), namesakes);
            }
            vec_push(arena, namesakes, scope);
        }
    return map_get(&marks->functions, name);
}

/* The declaration of a parameter that is a pointer, or an array, which is the same. */
static Declared pointer_parameter(const Unit *unit, const Scope *function, size_t index)
{
    const Source *source = unit->source;
    TokenId open = next_token(source, function->name);

    if (!token_is(source, open, "(") || !partner_of(source, open))
        return (Declared){0};

    Spans parameters = split_at_commas(unit->arena, source, inside_of(source, open));

    if (index >= parameters.count)
        return (Declared){0};
    for (TokenId id = parameters.items[index].first; id && id <= parameters.items[index].last;
         id = next_outer_token(source, id)) {
        Declared declared = is_identifier(source, id) ? declared_at(source, id) : (Declared){0};

        if (declared.type.first && declared.stars + declared.is_array == 1)
            return declared;
    }
    return (Declared){0};
}

/* A mark would keep a template from deducing the type. */
static bool may_be_deduced(const Source *source, const Scope *function, Span type)
{
    return token_is(source, type.last, "auto") ||
           (!basic_type_of(source, type) && !element_type_of(source, type) &&
            span_has(source, (Span){function->head, function->name}, "template"));
}

/* Atomics, copies and cache hints reach memory without a type. */
static bool is_library_function(Unit *unit, TokenId name)
{
    Str text = token_text(unit->source, name);

    return str_starts_with(text, "__") || str_starts_with(text, "atomic") ||
           str_starts_with(text, "cu2hip") || cuda_name_at(unit, name) ||
           str_is_one_of(text, "memcpy memcpy_async memset printf assert free load_matrix_sync "
                               "store_matrix_sync");
}

static bool follow_into_call(Trail trail, PointerUse use)
{
    Unit *unit = trail.marks->unit;
    const Source *source = unit->source;
    const Definitions *definitions = definitions_of(trail.marks, token_text(source, use.receiver));
    Viewpoint viewpoint = viewpoint_at(unit, use.receiver);
    bool is_followed = true, is_found = false;

    if (!definitions && find_macro(&viewpoint, token_text(source, use.receiver), NULL)) {
        if (!trail.is_vector)
            mark_as_aliasing(trail.marks, trail.type);
        return true;
    }
    if (!definitions)
        return is_library_function(unit, use.receiver);
    for (size_t i = 0; i < definitions->count && i < MOST_OVERLOADS; i++) {
        const Scope *function = definitions->items[i];
        Declared parameter = pointer_parameter(unit, function, use.argument);

        trail.type = type_name_in(source, parameter.type);
        if (!trail.type.first)
            continue;
        is_found = true;
        is_followed &= !may_be_deduced(source, function, without_mark(source, trail.type)) &&
                       follow_variable(trail, parameter.name, function->open);
    }
    return is_found && is_followed && definitions->count <= MOST_OVERLOADS;
}

/* The type of the reference that an access initialises, unless that is `auto`. */
static Span type_of_reference(const Source *source, Span access)
{
    TokenId equals = previous_token(source, access.first);

    while (token_is_one_of(source, equals, "( *"))
        equals = previous_token(source, equals);

    TokenId name = previous_token(source, equals);

    if (!token_is(source, equals, "=") || !token_is(source, previous_token(source, name), "&"))
        return (Span){0};

    Span declared = declared_at(source, name).type;

    return span_has(source, declared, "auto") ? (Span){0} : type_name_in(source, declared);
}

static void mark_access(Trail trail, Span access, bool takes_member)
{
    Span reference = type_of_reference(trail.marks->unit->source, access);

    if (reference.first)
        mark_as_aliasing(trail.marks, reference);
    else if (takes_member || !trail.is_vector)
        mark_as_aliasing(trail.marks, trail.type);
}

static bool follow(Trail trail, Span pointer)
{
    PointerUse use = use_of_pointer(trail.marks->unit->source, pointer);

    if (++trail.depth > DEEPEST_FLOW)
        return false;
    if (use.kind == POINTER_ACCESSED)
        mark_access(trail, pointer, use.takes_member);
    if (use.kind == POINTER_STORED)
        return use.receiver && follow_into_variable(trail, use.receiver);
    return use.kind != POINTER_PASSED || follow_into_call(trail, use);
}

bool mark_accesses(PunMarks *marks, const Cast *cast)
{
    const Source *source = marks->unit->source;
    Trail trail = {marks, cast->type,
                   .is_vector = names_vector(marks->unit, without_mark(source, cast->type).last)};

    if (!cast->is_reference)
        return follow(trail, cast->whole);

    TokenId after = next_token(source, cast->whole.last);

    if (token_is(source, after, ")"))
        after = next_token(source, after);
    mark_access(trail, cast->whole, token_is(source, after, "."));
    return true;
}
