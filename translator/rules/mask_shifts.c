/* A shift by the width of its type gives 0 on NVIDIA GPUs, and leaves the value as it is on AMD's.
 * C++ promises neither, but masks such as `~0u >> (32 - lane)` and `(1 << (lane + 1)) - 1` count on
 * NVIDIA's way. Their constant is wrapped in a type that shifts so. */
#include "rules/rules.h"

#include <strings.h>

#define AFTER_A_COUNT ", ; ) ] } ? : & | ^ && || == != < > <= >= << >> ="
#define BEFORE_AN_OPERAND "( [ { , ; ? : & | ^ = &= |= ^= == != && || return"

/* The operand that follows a shift's sign. */
static Span count_of(const Source *source, TokenId sign)
{
    Span count = {next_token(source, sign), NO_TOKEN};

    for (TokenId id = count.first; id && !token_is_one_of(source, id, AFTER_A_COUNT);
         id = next_outer_token(source, id))
        count.last = partner_of(source, id) > id ? partner_of(source, id) : id;
    return count;
}

static bool names_a_lane(Str name)
{
    for (size_t at = 0; at + strlen("lane") <= name.length; at++)
        if (strncasecmp(name.data + at, "lane", strlen("lane")) == 0)
            return true;
    return str_is_one_of(name, "threadIdx warpSize WARP_SIZE");
}

/* A lane's number stays below 32, until something is added to it or it is taken from something. */
static bool may_reach_32(const Source *source, Span count)
{
    bool has_lane = false, has_sum = false;

    for (TokenId id = count.first; id <= count.last; id++) {
        has_lane |= names_a_lane(token_text(source, id)) || token_is(source, id, "32");
        has_sum |= token_is_one_of(source, id, "+ -");
    }
    return has_lane && has_sum;
}

static bool is_all_ones(int64_t value)
{
    return value == -1 || value == UINT32_MAX;
}

static bool value_of(Unit *unit, Span span, int64_t *value)
{
    Viewpoint from = viewpoint_at(unit, span.first);

    if (span.first == span.last &&
        token_is_one_of(unit->source, span.first, "UINT_MAX UINT32_MAX")) {
        *value = UINT32_MAX;
        return true;
    }
    return constant_value(unit->arena, &from, pieces_of_span(unit->arena, unit->source, span),
                          value);
}

/* `(1 << n) - 1` */
static bool makes_low_bits(const Source *source, Span shift)
{
    TokenId close = next_token(source, shift.last), minus = next_token(source, close);

    return partner_of(source, close) == previous_token(source, shift.first) &&
           token_is(source, minus, "-") &&
           token_is_one_of(source, next_token(source, minus), "1 1u 1U");
}

static void check_shift(Unit *unit, TokenId sign)
{
    const Source *source = unit->source;
    TokenId last = previous_token(source, sign);
    Span mask = {token_is(source, last, ")") ? partner_of(source, last) : last, last};
    int64_t value, ignored;

    if (token_is_one_of(source, previous_token(source, mask.first), "~ -"))
        mask.first = previous_token(source, mask.first);
    if (!mask.first ||
        !token_is_one_of(source, previous_token(source, mask.first), BEFORE_AN_OPERAND))
        return;

    Span count = count_of(source, sign);

    if (!count.last || !value_of(unit, mask, &value) || value_of(unit, count, &ignored))
        return;
    if (is_all_ones(value) || ((value == 1 || value == 2) && may_reach_32(source, count) &&
                               makes_low_bits(source, (Span){mask.first, count.last}))) {
        insert_before(unit, mask.first, "cu2hip_shifted(");
        insert_after(unit, mask.last, ")");
        need_header(unit, sign, "shifted.h");
    }
}

void rewrite_mask_shifts(Unit *unit)
{
    const Source *source = unit->source;

    /* There a mask has 64 bits, and native_warps.c sees to it. */
    if (unit->settings->native_warp)
        return;
    for (TokenId id = 1; id < source->tokens.count; id++) {
        const Token *token = token_at(source, id);

        if (token->text.length == 2 && str_is_one_of(token->text, "<< >>") && !token->directive &&
            (scope_of(source, id)->is_device || scope_of(source, id)->is_kernel))
            check_shift(unit, id);
    }
}
