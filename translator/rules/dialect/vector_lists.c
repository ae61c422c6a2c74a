/* CUDA's vector types are plain structs, so their lists may be short, name their members, or go
 * without inner braces. HIP's are classes that want a value for each member; ROCm 6 even takes a
 * lone value for all of them. So each list is written out in full. */
#include "lex/declared.h"
#include "rules/rules.h"
#include "survey/aliases.h"
#include "survey/classes.h"
#include "survey/vectors.h"

static const char members[] = "xyzw";

/* What a list initialises. */
typedef struct {
    TokenId type; /* Its last word. */
    int length;   /* Of the vector; 0 for another type. */
    int dimensions;
} Target;

static int length_of(const Unit *unit, TokenId type)
{
    Str name = token_text(unit->source, type);

    if (!names_vector(unit, type))
        name =
            vector_behind_alias(unit->project, unit->file, name, viewpoint_at(unit, type).offset);
    return length_of_vector(name);
}

static Target target_of_type(const Unit *unit, TokenId type, int dimensions)
{
    bool is_qualified = token_is(unit->source, previous_token(unit->source, type), "::");

    return (Target){type, is_qualified ? 0 : length_of(unit, type), dimensions};
}

/* For the token before the list or its `=`: a type, a declarator or a variable. */
static Target target_ending_at(const Unit *unit, TokenId last, bool has_equals)
{
    const Source *source = unit->source;
    int subscripts = 0;

    for (; token_is(source, last, "]"); subscripts++)
        last = previous_token(source, partner_of(source, last));
    if (!is_identifier(source, last) ||
        token_is_one_of(source, previous_token(source, last), ". ->"))
        return (Target){0};

    Declared declared = declared_at(source, last);

    if (declared.type.first)
        return declared.stars ? (Target){0} : target_of_type(unit, declared.type.last, subscripts);

    bool starts_member = token_is_one_of(source, previous_token(source, last), ": ,") &&
                         scope_of(source, last)->kind <= SCOPE_CLASS;

    if (!has_equals && (!starts_member || length_of(unit, last)))
        return target_of_type(unit, last, subscripts);

    /* Where a list is assigned, no array is left over. */
    declared = declaration_of(source, last);
    subscripts += token_is(source, previous_token(source, last), "*");
    if (!declared.type.first || subscripts < declared.stars + declared.is_array)
        return (Target){0};
    return target_of_type(unit, declared.type.last, 0);
}

static Target target_of_list(const Unit *unit, TokenId open)
{
    const Source *source = unit->source;
    TokenId before = previous_token(source, open);
    const Scope *function = function_around(source, open);

    if (token_is(source, before, "return"))
        return function ? target_of_type(unit, previous_token(source, function->name), 0)
                        : (Target){0};
    if (token_is(source, before, "="))
        return target_ending_at(unit, previous_token(source, before), true);
    if (!token_is(source, before, ")"))
        return target_ending_at(unit, before, false);

    /* A compound literal. */
    Span type = inside_of(source, partner_of(source, before));
    TokenId outer = previous_token(source, partner_of(source, before));

    return type.first && type.first == type.last && token_is_one_of(source, outer, "= ( , return")
               ? target_of_type(unit, type.first, 0)
               : (Target){0};
}

/* The identifier is a number, a type or array of numbers, or part of `vector.x`. */
static bool is_number_name(const Source *source, TokenId name)
{
    if (token_is_one_of(source, previous_token(source, name), ". ->"))
        return token_is_one_of(source, name, "x y z w");

    Span declared = declaration_of(source, name).type;

    if (token_is_one_of(source, next_token(source, name), ". ->"))
        return element_type_of(source, declared);
    return basic_type_of(source, declared.first ? declared : (Span){name, name}) > TYPE_POINTER;
}

static bool is_surely_number(Unit *unit, Span value)
{
    const Source *source = unit->source;

    for (TokenId id = value.first; id && id <= value.last; id = next_token(source, id)) {
        if (token_is(source, id, "{") || (is_identifier(source, id) && !is_number_name(source, id)))
            return false;
        if (token_is(source, id, "["))
            id = partner_of(source, id);
    }
    return true;
}

static bool is_surely_vector(const Unit *unit, Span value)
{
    const Source *source = unit->source;
    Str first = token_text(source, value.first);
    bool is_alone = value.first == value.last || partner_of(source, value.last) == value.first + 1;
    Span declared = is_alone ? declaration_of(source, value.first).type : (Span){0};

    return str_is(first, "{") || str_starts_with(first, "make_") ||
           str_starts_with(first, "cu2hip_whole") || length_of(unit, value.first) ||
           length_of(unit, declared.last);
}

static const char *zeros(Arena *arena, int count)
{
    return format(arena, "%.*s", 3 * count, ", 0, 0, 0");
}

/* nvcc takes the additions too, so --single-source guards them only beside another rule's edit. */
static void surround(Unit *unit, TokenId token, const char *before, const char *after)
{
    Span span = {token, token};
    const char *text = edited_text(unit, span);

    if (token_is(unit->source, token, text) && !is_claimed(unit, token)) {
        respell_tokens(unit, span, format(unit->arena, "%s%s%s", before, text, after));
        return;
    }
    if (*before)
        insert_before(unit, token, before);
    if (*after)
        insert_after(unit, token, after);
}

static Spans values_of(const Unit *unit, TokenId open)
{
    Spans values = split_at_commas(unit->arena, unit->source, inside_of(unit->source, open));

    if (values.count && !vec_last(&values)->first)
        values.count--;
    return values;
}

/* The place of the member in `.y = value`, or -1. */
static int designated_member(const Source *source, Span value)
{
    TokenId name = value.first + 1;

    if (!token_is(source, value.first, ".") || !token_is_one_of(source, name, "x y z w") ||
        !token_is(source, name + 1, "="))
        return -1;
    return (int)(strchr(members, token_text(source, name).data[0]) - members);
}

static void drop_designators(Unit *unit, Spans values, int length)
{
    const char *texts[] = {"0", "0", "0", "0"};
    Buffer list = {.arena = unit->arena};

    vec_each (value, &values) {
        int member = designated_member(unit->source, *value);

        if (member < 0 || member >= length)
            return;
        texts[member] = edited_text(unit, (Span){value->first + 3, value->last});
    }
    for (int member = 0; member < length; member++)
        buffer_format(&list, "%s%s", member ? ", " : "", texts[member]);
    replace_tokens(unit, (Span){values.items[0].first, vec_last(&values)->last},
                   buffer_text(&list).data);
}

static const char *type_text(const Unit *unit, Target target)
{
    return edited_text(unit, (Span){target.type, target.type});
}

/* For a value of which only the compiler knows whether it is the whole or the first member. */
static void leave_to_compiler(Unit *unit, Target target, Span value)
{
    insert_before(unit, value.first,
                  format(unit->arena, "cu2hip_whole<%s>(", type_text(unit, target)));
    insert_after(unit, value.last, ")");
    need_header(unit, value.first, "vector_lists.h");
}

/* A macro or a template's arguments may hold commas that tokens cannot count. */
static bool hides_commas(const Unit *unit, Span span)
{
    for (TokenId id = span.first; id <= span.last; id++) {
        const Token *token = token_at(unit->source, id);
        const Macro *macro = is_identifier(unit->source, id)
                                 ? map_get_hashed(&unit->project->macros, token->text, token->hash)
                                 : NULL;

        if (token->branch != token_at(unit->source, span.first)->branch ||
            str_is_one_of(token->text, "... __VA_ARGS__") || is_ported(unit, id) ||
            (macro && macro->body.data && str_contains(macro->body, ",")))
            return true;
    }
    return false;
}

static void complete_vector(Unit *unit, Target target, TokenId open)
{
    Spans values = values_of(unit, open);
    int missing = target.length - (int)values.count;

    if (values.count && token_is(unit->source, values.items[0].first, "."))
        drop_designators(unit, values, target.length);
    else if (!values.count || missing <= 0 || hides_commas(unit, inside_of(unit->source, open)))
        return;
    else if (values.count > 1 || is_surely_number(unit, values.items[0]))
        surround(unit, vec_last(&values)->last, "", zeros(unit->arena, missing));
    else if (!is_surely_vector(unit, values.items[0]))
        leave_to_compiler(unit, target, values.items[0]);
}

/* Without the type, the braces could be taken for a row or a struct. */
static void group_numbers(Unit *unit, const char *type, int length, const Span *numbers, int count)
{
    const char *opening = format(unit->arena, "%s{", type);
    const char *closing = format(unit->arena, "%s}", zeros(unit->arena, length - count));
    TokenId first = numbers[0].first, last = numbers[count - 1].last;

    surround(unit, first, opening, first == last ? closing : "");
    if (first != last)
        surround(unit, last, "", closing);
}

static void complete_list(Unit *unit, Target target, TokenId open)
{
    if (target.dimensions == 0) {
        complete_vector(unit, target, open);
        return;
    }

    Spans values = values_of(unit, open);
    Target inner = {target.type, target.length, target.dimensions - 1};

    for (size_t at = 0; at < values.count; at++) {
        const Span *value = &values.items[at];
        int left = (int)(values.count - at), count = left < target.length ? left : target.length;

        if (token_is(unit->source, value->first, "{")) {
            complete_list(unit, inner, value->first);
        } else if (is_surely_number(unit, *value) &&
                   !hides_commas(unit, (Span){value->first, value[count - 1].last})) {
            group_numbers(unit, target.dimensions > 1 ? type_text(unit, target) : "", target.length,
                          value, count);
            at += (size_t)count - 1;
        }
    }
}

/* Gives how many of the values are the member's, or 0 if that is in doubt. */
static int complete_member(Unit *unit, const char *type, const Span *value, int left)
{
    int length = length_of_vector(str(type)), count = left < length ? left : length;

    if (length <= 1)
        return 1;
    if (!token_is(unit->source, value->first, "{")) {
        if (is_surely_vector(unit, *value))
            return 1;
        if (!is_surely_number(unit, *value))
            return 0;
        group_numbers(unit, type, length, value, count);
        return count;
    }

    Spans numbers = values_of(unit, value->first);

    if (numbers.count && (int)numbers.count < length && is_surely_number(unit, numbers.items[0]))
        surround(unit, vec_last(&numbers)->last, "",
                 zeros(unit->arena, length - (int)numbers.count));
    return 1;
}

/* For a struct of numbers and vectors, or an array of them. */
static void complete_struct_list(Unit *unit, Strings types, int dimensions, TokenId open)
{
    Spans values = values_of(unit, open);
    size_t member = 0;

    for (size_t at = 0, taken = 1; at < values.count && taken; at += taken) {
        const Span *value = &values.items[at];

        if (token_is(unit->source, value->first, "."))
            return;
        if (dimensions && member == 0 && token_is(unit->source, value->first, "{")) {
            complete_struct_list(unit, types, dimensions - 1, value->first);
            taken = 1;
        } else if (member == 0 && !is_surely_number(unit, *value) &&
                   (dimensions || values.count == 1) &&
                   !token_is(unit->source, value->first, "{")) {
            return; /* It may be a whole struct. */
        } else {
            taken = complete_member(unit, types.items[member], value, (int)(values.count - at));
            member = (member + 1) % types.count;
        }
    }
}

/* The 0 of `{0}` or `{{0}}`. */
static TokenId lone_zero(const Source *source, TokenId open)
{
    Span inside = inside_of(source, open);

    if (token_is(source, inside.first, "{") && partner_of(source, inside.first) == inside.last)
        return lone_zero(source, inside.first);
    return inside.first == inside.last && token_is_one_of(source, inside.first, "0 0.0 0.f 0.0f")
               ? inside.first
               : NO_TOKEN;
}

/* A template's parameter or a local alias, in a file where it may well stand for a vector. */
static bool may_be_vector(const Unit *unit, TokenId type)
{
    enum { FURTHEST_HEAD = 4000 };
    const Source *source = unit->source;

    if (token_is(source, type - 1, "::") || !file_names_vector(unit))
        return false;
    for (TokenId id = type - 1; id > 1 && id + FURTHEST_HEAD > type; id--)
        if (str_equal(token_text(source, id), token_text(source, type)) &&
            token_is_one_of(source, id - 1, "typename class using") &&
            token_is_one_of(source, id + 1, ", > ="))
            return true;
    return false;
}

/* `{0}` clears any plain struct, but does not reach into a vector that is a class. */
static void complete_holder(Unit *unit, Target target, TokenId open)
{
    const Source *source = unit->source;
    TokenId zero = lone_zero(source, open);

    if (basic_type_of(source, (Span){target.type, target.type}))
        return;
    if (!zero) {
        Strings types = members_of_plain_struct(unit->file, token_text(source, target.type));

        if (types.count && !token_is(source, target.type - 1, "::") &&
            !hides_commas(unit, inside_of(source, open)))
            complete_struct_list(unit, types, target.dimensions, open);
        return;
    }
    if (is_struct_led_by_vector(unit->file, token_text(source, target.type))) {
        respell_tokens(unit, inside_of(source, open), target.dimensions ? "{}" : "");
    } else if (zero == open + 1 && scope_of(source, open)->is_device &&
               may_be_vector(unit, target.type)) {
        replace_tokens(unit, (Span){zero, zero},
                       format(unit->arena, "cu2hip_zero<%s>()", type_text(unit, target)));
        need_header(unit, zero, "vector_lists.h");
    }
}

void complete_vector_lists(Unit *unit)
{
    const Source *source = unit->source;

    /* In C they are plain structs on AMD too. */
    if (str_ends_with(str(unit->file->path), ".c"))
        return;
    vec_each (scope, &source->scopes) {
        TokenId close = partner_of(source, scope->open);

        if (scope->kind != SCOPE_BLOCK || close <= scope->open + 1 ||
            token_is(source, previous_token(source, close), ";") || is_claimed(unit, scope->open))
            continue;

        Target target = target_of_list(unit, scope->open);

        if (target.length > 1)
            complete_list(unit, target, scope->open);
        else if (target.type)
            complete_holder(unit, target, scope->open);
    }
}
