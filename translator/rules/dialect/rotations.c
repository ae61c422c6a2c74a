#include "rules/dialect/rotations.h"

#include "lex/declared.h"
#include "rules/dialect/shift_operands.h"

enum { LONGEST_ROTATION = 48 };

/* Without parentheses, and with a space before each token. */
static Str bare_text(Arena *arena, const Source *source, TokenId first, TokenId last)
{
    Buffer text = {.arena = arena};

    for (TokenId id = first; id && id <= last; id++)
        if (!token_is_one_of(source, id, "( )"))
            buffer_format(&text, " %.*s", STR_ARG(token_text(source, id)));
    return buffer_text(&text);
}

/* The width in a count that reads `width - other`, or an empty span. */
static Span width_in(Arena *arena, const Source *source, Span count, Span other)
{
    Span inside = inside_of(source, count.first);
    Str wanted = bare_text(arena, source, other.first, other.last);

    if (partner_of(source, count.first) != count.last)
        return (Span){0};
    for (TokenId id = inside.first; id && id < inside.last; id = next_outer_token(source, id)) {
        if (!token_is(source, id, "-"))
            continue;

        Span width = {inside.first, id - 1};
        bool is_width = str_is_one_of(span_text(source, width), "32 64 32u 64u 32U 64U") ||
                        span_has(source, width, "sizeof");

        return is_width && str_equal(bare_text(arena, source, id + 1, inside.last), wanted)
                   ? width
                   : (Span){0};
    }
    return (Span){0};
}

/* For the first of a rotation's two signs: the width, and the second sign. */
static Span find_rotation(Arena *arena, const Source *source, TokenId sign, TokenId *second)
{
    Span count = count_of_shift(source, sign);
    TokenId bar = next_token(source, count.last);

    while (token_is(source, bar, ")"))
        bar = next_token(source, bar);
    if (is_assigning_shift(source, sign) || !token_is(source, bar, "|"))
        return (Span){0};
    *second = bar;
    while (*second && *second < bar + LONGEST_ROTATION &&
           !token_is_one_of(source, *second, "<< >>"))
        *second = next_token(source, *second);
    if (!token_is(source, *second, token_is(source, sign, "<<") ? ">>" : "<<"))
        return (Span){0};

    TokenId start = sign > LONGEST_ROTATION ? sign - LONGEST_ROTATION : 1;
    Span other = count_of_shift(source, *second), width = width_in(arena, source, other, count);

    if (!str_ends_with(bare_text(arena, source, start, sign - 1),
                       bare_text(arena, source, bar + 1, *second - 1).data))
        return (Span){0};
    return width.first ? width : width_in(arena, source, count, other);
}

static bool is_below(RangeFinder *finder, TokenId sign, uint64_t bits)
{
    Range range = range_of(finder, count_of_shift(finder->unit->source, sign));

    return range.low >= 0 && range.high < (int64_t)bits;
}

static void mask_count(Unit *unit, TokenId sign, const char *mask)
{
    Span count = count_of_shift(unit->source, sign);

    insert_before(unit, count.first, "(");
    insert_after(unit, count.last, format(unit->arena, " & %s)", mask));
}

bool mask_rotation(RangeFinder *finder, TokenId sign)
{
    Unit *unit = finder->unit;
    TokenId second;
    Span width = find_rotation(finder->arena, unit->source, sign, &second);
    uint64_t bits = 8;

    if (!width.first)
        return false;
    claim_token(unit, second);

    bool is_literal = width.first == width.last &&
                      integer_literal_value(token_text(unit->source, width.first), &bits);
    const char *mask = is_literal ? format(unit->arena, "%d", (int)bits - 1)
                                  : format(unit->arena, "(%s - 1)", edited_text(unit, width));

    if (!is_below(finder, sign, bits) || !is_below(finder, second, bits)) {
        mask_count(unit, sign, mask);
        mask_count(unit, second, mask);
    }
    return true;
}

bool is_masked_to_width(const Source *source, Span count)
{
    if (!count.last || partner_of(source, count.first) != count.last)
        return false;

    Span mask = {partner_of(source, count.last - 1), count.last - 1};

    if (token_is(source, mask.last, "63"))
        return token_is(source, mask.last - 1, "&");
    return mask.first && token_is(source, mask.first - 1, "&") && span_has(source, mask, "sizeof");
}
