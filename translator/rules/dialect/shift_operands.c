#include "rules/dialect/shift_operands.h"

#include "lex/declared.h"

#define ASSIGNMENTS "= += -= *= /= %= &= |= ^= <<= >>="
#define LOOSER_SIGNS ", ; ? : | ^ && || == != < <= >= " ASSIGNMENTS
#define SHIFT_SIGNS "<< >> CU2HIP_SHL CU2HIP_SHR"

enum { LONGEST_OPERAND = 400 };

/* Whether a '<' may open a template's arguments. */
static bool may_open_list(const Source *source, TokenId open)
{
    TokenId name = previous_token(source, open);

    if (token_is(source, name, "]"))
        return token_is_one_of(source, previous_token(source, name), "[ = &");
    if (token_is_one_of(source, previous_token(source, name), ". ->"))
        return !token_is_one_of(source, name, "x y z w");
    return is_identifier(source, name) && !is_local_variable(source, name);
}

static bool closes_template_lists(const Source *source, TokenId sign)
{
    int unclosed = 2, steps = 0;

    for (TokenId id = previous_token(source, sign); id && !token_is_one_of(source, id, "; ( [ {");
         id = previous_outer_token(source, id)) {
        if (token_is(source, id, "<") && may_open_list(source, id))
            unclosed--;
        else if (token_is(source, id, ">") && template_start(source, id))
            unclosed++;
        if (unclosed <= 0 || ++steps > LONGEST_OPERAND)
            return true;
    }
    return false;
}

static bool may_start_operand(const Source *source, TokenId id)
{
    return id && (token_at(source, id)->kind != TOKEN_PUNCTUATOR ||
                  token_is_one_of(source, id, "( * - + ~ ! ++ -- ::"));
}

/* Whether the operand, or one near it in a chain of `<<`, is no number. */
static bool writes_to_stream(const Source *source, TokenId sign)
{
    enum { LONGEST_CHAIN = 32 };
    TokenId (*const steps[])(const Source *, TokenId) = {previous_outer_token, next_outer_token};

    for (size_t way = 0; way < COUNT_OF(steps); way++) {
        TokenId id = steps[way](source, sign);

        for (int count = 0; id && count < LONGEST_CHAIN; count++, id = steps[way](source, id)) {
            if (token_at(source, id)->kind == TOKEN_STRING ||
                token_is_one_of(source, id, "cout cerr endl"))
                return true;
            if (token_is_one_of(source, id,
                                way ? LOOSER_SIGNS " ) ] } {" : LOOSER_SIGNS " ( [ { }"))
                break;
        }
    }
    return false;
}

/* `out << a << b;` would do nothing to integers. */
static bool is_result_unused(const Source *source, TokenId sign)
{
    TokenId first = statement_start(source, sign), id = first;

    if (!token_is(source, sign, "<<") || in_macro_body(source, sign) ||
        !token_is_one_of(source, previous_token(source, first), "; { }") ||
        !token_is(source, next_token(source, first), "<<"))
        return false;
    for (int steps = 0; id && steps < LONGEST_OPERAND; steps++) {
        if (token_is_one_of(source, id, LOOSER_SIGNS " ) ] }"))
            break;
        id = next_outer_token(source, id);
    }
    return token_is(source, id, ";");
}

bool is_shift(const Source *source, TokenId sign)
{
    TokenId before = previous_token(source, sign), after = next_token(source, sign);

    if (!before || token_is_one_of(source, before, "operator ... ## ( ,") ||
        !may_start_operand(source, after) || writes_to_stream(source, sign) ||
        is_result_unused(source, sign))
        return false;
    return token_text(source, sign).data[0] == '<' || !closes_template_lists(source, sign);
}

bool is_assigning_shift(const Source *source, TokenId sign)
{
    return token_text(source, sign).length == 3;
}

Span count_of_shift(const Source *source, TokenId sign)
{
    Span count = {next_token(source, sign), NO_TOKEN};
    const char *ends =
        is_assigning_shift(source, sign) ? ", ; ) ] }" : LOOSER_SIGNS " & > >>> ) ] } " SHIFT_SIGNS;

    for (TokenId id = count.first; id && !token_is_one_of(source, id, ends);
         id = next_outer_token(source, id))
        count.last = partner_of(source, id) > id ? partner_of(source, id) : id;
    return count;
}

/* ---- The left operand ---- */

typedef enum { IS_PART, IS_BEFORE, IS_UNCLEAR } Standing;

/* Its text may hold signs that bind less than a shift, which parentheses would regroup. */
static bool is_loose_macro(const Unit *unit, TokenId name)
{
    const Source *source = unit->source;

    if (!is_identifier(source, name))
        return false;
    if (is_macro_parameter(source, name))
        return !token_is_one_of(source, previous_token(source, name), ". ->");

    Viewpoint from = viewpoint_at(unit, name);
    const Macro *macro = macro_state(&from, token_text(source, name)).possible;
    int depth = 0;

    for (size_t at = 0; macro && at < macro->body.length; at++) {
        depth += (macro->body.data[at] == '(') - (macro->body.data[at] == ')');
        if (depth == 0 && strchr("|^&?<>=,;", macro->body.data[at]))
            return true;
    }
    return false;
}

static Standing standing_of_bracket(const Source *source, TokenId close)
{
    TokenId before = previous_token(source, partner_of(source, close));

    if (!partner_of(source, close))
        return IS_UNCLEAR;
    if (token_is(source, close, ")"))
        return token_is_one_of(source, before, "if while for switch constexpr _Pragma") ? IS_BEFORE
                                                                                        : IS_PART;
    if (token_is(source, close, "]"))
        return IS_PART;
    if (is_identifier(source, before) && !token_is_one_of(source, before, "else do mutable"))
        return IS_PART;
    return is_word(source, next_token(source, close)) ? IS_BEFORE : IS_UNCLEAR;
}

/* Whether a token belongs to the operand that follows it. */
static Standing standing_of(const Unit *unit, TokenId id)
{
    const Source *source = unit->source;
    TokenId before = previous_token(source, id), after = next_token(source, id);

    if (token_is_one_of(source, id, LOOSER_SIGNS " ( [ { return case else do throw"))
        return IS_BEFORE;
    if (token_is_one_of(source, id, ") ] }"))
        return standing_of_bracket(source, id);
    if (token_is(source, id, "&")) /* `(size_t)&x << n` */
        return is_word(source, before) || token_is(source, before, "]") ||
                       token_at(source, after)->kind == TOKEN_NUMBER || token_is(source, after, "(")
                   ? IS_BEFORE
                   : IS_UNCLEAR;
    if (token_is(source, id, ">"))
        return is_word(source, after) ? IS_BEFORE : IS_UNCLEAR;
    if (is_word(source, id) && is_word(source, after) && !token_is(source, id, "sizeof"))
        return IS_UNCLEAR;
    return !id || token_is_one_of(source, id, SHIFT_SIGNS " >>> <<< ...") ||
                   is_loose_macro(unit, id)
               ? IS_UNCLEAR
               : IS_PART;
}

/* The name before the template arguments that a '>' closes, if it is surely a template's. */
static TokenId template_before(const Source *source, TokenId close)
{
    TokenId open = token_is(source, close, ">") ? template_start(source, close) : NO_TOKEN;
    TokenId name = previous_token(source, open);

    return str_ends_with(token_text(source, name), "_cast") ? name : NO_TOKEN;
}

Span operand_of_shift(const Unit *unit, TokenId sign, bool *is_whole)
{
    const Source *source = unit->source;
    Span operand = {NO_TOKEN, previous_token(source, sign)};
    TokenId id = operand.last;
    Standing standing = IS_UNCLEAR;

    for (int steps = 0; steps < LONGEST_OPERAND; steps++) {
        TokenId cast = template_before(source, id);

        standing = cast ? IS_PART : standing_of(unit, id);
        if (standing != IS_PART)
            break;
        id = cast ? cast : id;
        operand.first = partner_of(source, id) ? partner_of(source, id) : id;
        id = previous_token(source, operand.first);
    }
    *is_whole = standing == IS_BEFORE && operand.first;
    for (id = operand.first; *is_whole && id < sign; id++)
        *is_whole = token_at(source, id)->directive == token_at(source, sign)->directive;
    return operand;
}
