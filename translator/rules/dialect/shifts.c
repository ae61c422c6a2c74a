/* A shift by the width of its type, or more, shifts every bit out on NVIDIA's GPUs. AMD's take the
 * count modulo the width, and clang may do anything. So a shift whose count may be that large gets
 * a mark from shifted.h. The mark acts on integers alone; no rule has to know the operand's type.
 */
#include "lex/declared.h"
#include "rules/dialect/census.h"
#include "rules/dialect/rotations.h"
#include "rules/dialect/shift_operands.h"
#include "rules/rules.h"
#include "unit/edits.h"
#include "unit/macro_arguments.h"

#define MARKS "cu2hip_shifted cu2hip_shifted_in_place"

/* The type of a variable, or of what a cast or a literal makes. */
static BasicType type_of(const Source *source, Span operand)
{
    Str literal = token_text(source, operand.first);

    if (token_is(source, operand.first, "(") && partner_of(source, operand.first) < operand.last &&
        is_identifier(source, operand.first + 1))
        return basic_type_of(source, inside_of(source, operand.first));
    if (operand.first == operand.last && token_at(source, operand.first)->kind == TOKEN_NUMBER)
        return memchr(literal.data, 'l', literal.length) ||
                       memchr(literal.data, 'L', literal.length)
                   ? TYPE_INT64
                   : TYPE_INT32;
    if (operand.first != operand.last)
        return TYPE_UNKNOWN;
    return basic_type_of(source, declaration_of(source, operand.first).type);
}

/* Whether a variable's type is a template's parameter. */
static bool has_open_type(const Source *source, Span operand)
{
    Span type = declaration_of(source, operand.first).type;

    return operand.first == operand.last &&
           is_template_type_parameter(source, type.last, operand.first);
}

static bool is_in_range(RangeFinder *finder, Span operand, Span count)
{
    const Source *source = finder->unit->source;
    Range range = range_of(finder, count);

    if (range.low >= 0 && range.high < 32)
        return true;

    BasicType type = type_of(source, operand);

    /* `x >> 32` and `x >> (n & 63)` are meant for 64 bits. */
    if (type == TYPE_UNKNOWN && is_masked_to_width(source, count))
        return true;
    if (range.low < 0 || range.high >= 64)
        return false;
    if (type == TYPE_UNKNOWN && range.low == range.high)
        return !has_open_type(source, operand);
    return type == TYPE_INT64 || type == TYPE_UINT64;
}

/* ---- Edits ---- */

static bool is_unedited(const Unit *unit, TokenId id)
{
    return str_is(token_text(unit->source, id), edited_text(unit, (Span){id, id}));
}

/* For nvcc, cuda_to_hip.h defines the marks away. */
static void mark_operand(Unit *unit, Span operand, const char *mark)
{
    const Source *source = unit->source;
    bool has_parentheses =
        partner_of(source, operand.first) == operand.last && token_is(source, operand.first, "(");
    const char *opening = format(unit->arena, has_parentheses ? "%s" : "%s(", mark);
    TokenId before = operand.first - 1;

    if (is_word(source, before) &&
        token_at(source, before)->end == token_at(source, before + 1)->start)
        opening = format(unit->arena, " %s", opening);
    if (!unit->settings->single_source || !is_unedited(unit, operand.first) ||
        !is_unedited(unit, operand.last)) {
        insert_before(unit, operand.first, opening);
        if (!has_parentheses)
            insert_after(unit, operand.last, ")");
        return;
    }

    Span first = {operand.first, operand.first}, last = {operand.last, operand.last};

    respell_tokens(unit, first, format(unit->arena, "%s%s", opening, edited_text(unit, first)));
    if (!has_parentheses)
        respell_tokens(unit, last, format(unit->arena, "%s)", edited_text(unit, last)));
}

static void mark_sign(Unit *unit, TokenId sign)
{
    const Token *token = token_at(unit->source, sign);

    respell_tokens(unit, (Span){sign, sign},
                   format(unit->arena, "%sCU2HIP_SH%c%s", token[-1].end == token->start ? " " : "",
                          token->text.data[0] == '<' ? 'L' : 'R',
                          token[1].start == token->end ? " " : ""));
}

/* No reference binds to a bit-field, so the assignment is written out. */
static void mark_bit_field(Unit *unit, Span field, TokenId sign, Span count)
{
    const Source *source = unit->source;

    for (TokenId id = field.first; id <= field.last; id++)
        if (token_is_one_of(source, id, "++ -- (") || !count.last)
            return;
    replace_tokens(unit, (Span){sign, count.last},
                   format(unit->arena, "= cu2hip_shifted(%s) %.2s (%s)", edited_text(unit, field),
                          token_text(source, sign).data, edited_text(unit, count)));
}

/* What is assigned to is one operand, whatever macros make of it. */
static Span target_of(const Source *source, Span operand, TokenId sign)
{
    TokenId before = previous_token(source, operand.first ? operand.first : sign);

    if (is_macro_parameter(source, before) && !is_word(source, operand.first) &&
        (!previous_token(source, before) ||
         token_is_one_of(source, previous_token(source, before), "; { } ( , ) else")))
        return (Span){before, operand.last};
    return !before || token_is(source, before, "}") ? operand : (Span){0};
}

/* By an earlier run, which under --single-source may have kept the original beside its edit. */
static bool is_marked(const Source *source, Span operand, Span count)
{
    if (token_is(source, count.first, EITHER_MACRO) && span_has(source, count, "&"))
        return true;
    if (!operand.first || partner_of(source, next_token(source, operand.first)) != operand.last)
        return false;
    return token_is_one_of(source, operand.first, MARKS) ||
           (token_is(source, operand.first, EITHER_MACRO) &&
            str_contains(span_text(source, operand), "cu2hip_shifted"));
}

static void check_shift(RangeFinder *finder, TokenId sign)
{
    Unit *unit = finder->unit;
    const Source *source = unit->source;
    bool is_whole;
    Span operand = operand_of_shift(unit, sign, &is_whole), count = count_of_shift(source, sign);

    if (is_marked(source, operand, count))
        return;
    if (mask_rotation(finder, sign) || is_in_range(finder, is_whole ? operand : (Span){0}, count))
        return;
    if (is_assigning_shift(source, sign) && !is_whole)
        operand = target_of(source, operand, sign);

    if (!is_assigning_shift(source, sign) && !is_whole)
        mark_sign(unit, sign);
    else if (!is_assigning_shift(source, sign))
        mark_operand(unit, operand, "cu2hip_shifted");
    else if (!operand.first)
        return;
    else if (is_identifier(source, operand.last) && !is_local_variable(source, operand.last) &&
             is_name_of_bit_field(unit, token_text(source, operand.last)))
        mark_bit_field(unit, operand, sign, count);
    else
        mark_operand(unit, operand, "cu2hip_shifted_in_place");
    need_header(unit, sign, "shifted.h");
}

/* Whether an expansion has the sign only between operands, and not as text or in a name. */
static bool only_shifts_with(Pieces expansion, const Source *source, TokenId sign)
{
    const char *text = token_text(source, sign).data[0] == '<' ? "<<" : ">>";

    vec_each (piece, &expansion) {
        bool is_inside = piece > expansion.items && piece != vec_last(&expansion);

        if ((piece->pasted_in || piece->kind == TOKEN_STRING) && str_contains(piece->text, text))
            return false;
        if (piece->origin == sign && (!is_inside || str_is_one_of(piece[-1].text, "operator ...") ||
                                      str_is(piece[1].text, "...")))
            return false;
    }
    return true;
}

static bool has_device_function(Pieces expansion)
{
    vec_each (piece, &expansion)
        if (spaces_of_word(piece->text) & ON_DEVICE)
            return true;
    return false;
}

/* For `DEFINE_OPERATOR(<<)`, where no mark can stand in for the sign. */
static void write_out_call(Unit *unit, Span call)
{
    Arena *arena = unit->arena;
    Str name = token_text(unit->source, call.first);
    Viewpoint from = viewpoint_at(unit, call.first);
    Map only = {0};
    Pieces expansion;

    map_put(arena, &only, name, unit);
    from.only = &only;
    if (unit->outer || token_at(unit->source, call.first)->directive ||
        candidate_macros(arena, &from, name).count != 1 ||
        !expand_macros(arena, &from, pieces_of_span(arena, unit->source, call), &expansion))
        return;

    const char *translated = translate_snippet(unit, call.first, pieces_text(arena, expansion));

    if (strstr(translated, "cu2hip_shifted") || strstr(translated, "CU2HIP_SH"))
        replace_tokens(unit, call, translated);
}

/* The sign is a macro's argument, as in `DEFINE_FUNCTION(shift_left, <<)`. */
static void check_sign_as_argument(Unit *unit, Span call, TokenId sign)
{
    Pieces expansion;

    if (!expand_call(unit, unit->arena, call, &expansion, NULL) ||
        !(has_device_function(expansion) || runs_on_device(unit, sign)))
        return;
    if (is_assigning_shift(unit->source, sign) ||
        !only_shifts_with(expansion, unit->source, sign)) {
        write_out_call(unit, call);
        return;
    }
    mark_sign(unit, sign);
    need_header(unit, sign, "shifted.h");
}

/* Most counts are one small literal, which settles it before anything else is asked. */
static bool has_small_literal_count(const Source *source, TokenId sign)
{
    Span count = count_of_shift(source, sign);
    uint64_t value;

    return count.first == count.last && token_at(source, count.first)->kind == TOKEN_NUMBER &&
           integer_literal_value(token_text(source, count.first), &value) && value < 32;
}

void rewrite_shifts(Unit *unit)
{
    const Source *source = unit->source;
    Arena scratch = {0};
    RangeFinder finder = {.unit = unit, .arena = &scratch};

    for (TokenId id = 1; id < source->tokens.count; id++) {
        const Token *token = token_at(source, id);

        if (token->kind != TOKEN_PUNCTUATOR || token->text.length < 2 ||
            token->text.data[0] != token->text.data[1] ||
            !str_is_one_of(token->text, "<< >> <<= >>=") || is_claimed(unit, id))
            continue;

        Span call = call_with_argument(source, id);

        if (call.first)
            check_sign_as_argument(unit, call, id);
        else if (!has_small_literal_count(source, id) && is_shift(source, id) &&
                 runs_on_device(unit, id))
            check_shift(&finder, id);
    }
    arena_free(&scratch);
}
