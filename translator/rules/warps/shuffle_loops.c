/* Gives the counter of a loop that is surely a warp's scan, or a reduction for its first lane, a
 * type of warp_loops.h, which keeps its shuffles in DPP. Any other loop keeps its plain shuffles,
 * which are slower and always right. */
#include "lex/declared.h"
#include "rules/rules.h"
#include "rules/warps/locals.h"

/* Each candidate is checked against its whole function, which bounds the length worth trying. */
enum { LONGEST_FUNCTION = 4000 };

typedef struct {
    Unit *unit;
    const Source *source;
    const Scope *function;
    TokenId keyword, counter; /* The loop's `for`, and what it declares. */
    Span body;                /* Without braces. */
    Span call;                /* Of the shuffle. */
    TokenId value;            /* Where the shuffle names it. */
    Declared declared_value;
    TokenId addend; /* The variable that holds the shuffle's result. */
} Loop;

/* ---- Operands ---- */

static bool is_number(const Loop *loop, Span span, int64_t wanted)
{
    Viewpoint from = viewpoint_at(loop->unit, span.first);
    Pieces pieces = pieces_of_span(loop->unit->arena, loop->source, span);
    int64_t value;

    vec_each (piece, &pieces) {
        const Macro *macro = map_get(&loop->unit->project->macros, piece->text);

        if (macro && (macro->same_name || !macro_state(&from, piece->text).is_sure))
            return false;
        if (str_is(piece->text, "warpSize") && cuda_name_at(loop->unit, piece->origin))
            *piece = lex_pieces(loop->unit->arena, str("32")).items[0];
    }
    return constant_value(loop->unit->arena, &from, pieces, &value) && value == wanted;
}

static bool is_plain_local(const Loop *loop, Declared variable)
{
    const Source *source = loop->source;

    return variable.name > loop->function->head && !variable.stars && !variable.is_array &&
           !token_is_one_of(source, variable.name - 1, "& &&") &&
           !span_has(source, variable.type, "static") &&
           !span_has(source, variable.type, "volatile") &&
           !span_has(source, variable.type, "__shared__");
}

static bool is_hidden_from_tokens(const Loop *loop, TokenId name)
{
    TokenId open = loop->function->open;
    Map names = {0};

    map_put(loop->unit->arena, &names, token_text(loop->source, name), &names);
    return may_hide_names(loop->unit, inside_of(loop->source, open), &names);
}

/* Declarations in two arms of an #if count as a change. */
static bool is_ever_changed(const Loop *loop, TokenId declaration)
{
    const Source *source = loop->source;
    bool is_const = span_has(source, declared_at(source, declaration).type, "const");

    for (TokenId id = loop->function->open; id < partner_of(source, loop->function->open); id++)
        if (id != declaration && mentions(source, id, declaration) &&
            (is_const ? token_is_one_of(source, id + 1, "= ( {") : !only_reads(source, id)))
            return true;
    return is_hidden_from_tokens(loop, declaration);
}

static TokenId match(const Loop *loop, TokenId first, const char *pattern);

/* The token after `threadIdx.x % 32`, or after a variable that stays so; else NO_TOKEN. */
static TokenId after_lane(const Loop *loop, TokenId first)
{
    const Source *source = loop->source;
    TokenId end = match(loop, first, "threadIdx . x % #32");

    end = end ? end : match(loop, first, "( threadIdx . x % #32 )");
    end = end ? end : match(loop, first, "( threadIdx . x & #31 )");
    if (end || !is_identifier(source, first))
        return end;

    Declared lane = declaration_of(source, first);
    TokenId value = lane.name + 2;

    if (!is_plain_local(loop, lane) || lane.name < loop->function->open ||
        !token_is(source, lane.name + 1, "=") || basic_type_of(source, lane.type) < TYPE_INT8)
        return NO_TOKEN;
    end = match(loop, value, "threadIdx . x % #32");
    end = end ? end : match(loop, value, "threadIdx . x & #31");
    return token_is_one_of(source, end, "; ,") && !is_ever_changed(loop, lane.name) ? first + 1
                                                                                    : NO_TOKEN;
}

/* ---- Patterns ----
 * Words stand for themselves, but for these: COUNTER, VALUE and ADDEND are the loop's variables,
 * SHUFFLE is its call, LANE is the thread's lane, #8 is a token that comes to 8, and ##8 is all up
 * to the next ';', if it does. */

static TokenId after_number(const Loop *loop, TokenId first, Str word)
{
    bool is_long = str_starts_with(word, "##");
    TokenId last = first;
    uint64_t wanted;

    while (is_long && last < loop->body.first && !token_is(loop->source, last + 1, ";"))
        last++;
    integer_literal_value(str_slice(word, is_long ? 2 : 1, word.length), &wanted);
    return is_number(loop, (Span){first, last}, (int64_t)wanted) ? last + 1 : NO_TOKEN;
}

static TokenId after_word(const Loop *loop, TokenId id, Str word)
{
    TokenId variable = str_is(word, "COUNTER")  ? loop->counter
                       : str_is(word, "VALUE")  ? loop->value
                       : str_is(word, "ADDEND") ? loop->addend
                                                : NO_TOKEN;

    if (str_is(word, "SHUFFLE"))
        return id == loop->call.first ? loop->call.last + 1 : NO_TOKEN;
    if (str_is(word, "LANE"))
        return after_lane(loop, id);
    if (str_starts_with(word, "#"))
        return after_number(loop, id, word);
    return str_equal(token_text(loop->source, id),
                     variable ? token_text(loop->source, variable) : word)
               ? id + 1
               : NO_TOKEN;
}

/* Gives the token after the match, or NO_TOKEN. */
static TokenId match(const Loop *loop, TokenId first, const char *pattern)
{
    Str rest = str(pattern), word;
    TokenId id = first;

    while (id && str_split(&rest, ' ', &word))
        id = id < partner_of(loop->source, loop->function->open) ? after_word(loop, id, word)
                                                                 : NO_TOKEN;
    return id;
}

/* `patterns` ends with NULL. */
static TokenId match_any(const Loop *loop, TokenId first, const char *const *patterns)
{
    TokenId end = NO_TOKEN;

    for (; *patterns && !end; patterns++)
        end = match(loop, first, *patterns);
    return end;
}

#define MATCH_ANY(loop, first, ...) match_any(loop, first, (const char *[]){__VA_ARGS__, NULL})

/* ---- Scans ---- */

static bool doubles_up_to_16(const Loop *loop)
{
    TokenId id = match(loop, loop->counter, "COUNTER = ##1 ;");

    id = MATCH_ANY(loop, id, "COUNTER < ##32 ;", "COUNTER <= ##16 ;");
    return MATCH_ANY(loop, id, "COUNTER *= #2 )", "COUNTER <<= #1 )");
}

/* Whether the declaration that starts the body cannot narrow what is shuffled. */
static bool is_addend_of_values_type(const Loop *loop)
{
    const Source *source = loop->source;
    Span type = declared_at(source, loop->addend).type;

    if (type.first != loop->body.first || type.last + 1 != loop->addend)
        return false;
    type.first += token_is(source, type.first, "const");
    return str_is(span_text(source, type), "auto") ||
           str_equal(span_text(source, type), span_text(source, loop->declared_value.type));
}

static bool is_scan(Loop *loop)
{
    loop->addend = loop->call.first - 2;

    TokenId id = match(loop, loop->addend, "ADDEND = SHUFFLE ;");

    id = MATCH_ANY(loop, id, "if ( LANE >= COUNTER ) VALUE += ADDEND ;",
                   "if ( LANE >= COUNTER ) { VALUE += ADDEND ; }",
                   "if ( LANE >= COUNTER ) VALUE = VALUE + ADDEND ;",
                   "VALUE += LANE >= COUNTER ? ADDEND : #0 ;",
                   "VALUE += ( LANE >= COUNTER ) ? ADDEND : #0 ;");
    return id == loop->body.last + 1 && doubles_up_to_16(loop) && is_addend_of_values_type(loop);
}

/* ---- Reductions ---- */

static bool halves_from_16(const Loop *loop)
{
    TokenId id = match(loop, loop->counter, "COUNTER = ##16 ;");

    id = MATCH_ANY(loop, id, "COUNTER > ##0 ;", "COUNTER >= ##1 ;", "COUNTER ;");
    return MATCH_ANY(loop, id, "COUNTER /= #2 )", "COUNTER >>= #1 )");
}

static bool only_combines(const Loop *loop)
{
    TokenId end = MATCH_ANY(loop, loop->body.first, "VALUE += SHUFFLE ;", "VALUE |= SHUFFLE ;",
                            "VALUE &= SHUFFLE ;", "VALUE ^= SHUFFLE ;", "VALUE *= SHUFFLE ;",
                            "VALUE = VALUE + SHUFFLE ;");
    TokenId function = match(loop, loop->body.first, "VALUE =");

    if (!end && token_is_one_of(loop->source, function, PURE_WORDS))
        end = MATCH_ANY(loop, function + 1, "( VALUE , SHUFFLE ) ;", "( SHUFFLE , VALUE ) ;");
    return end == loop->body.last + 1;
}

/* The last token of what `if (lane == 0)` guards; NO_TOKEN for any other statement. */
static TokenId end_of_first_lanes_arm(const Loop *loop, TokenId keyword)
{
    const Source *source = loop->source;
    TokenId id = MATCH_ANY(loop, keyword, "if ( LANE == #0 )", "if ( threadIdx . x == #0 )");

    if (!id || token_is(source, id, "{"))
        return partner_of(source, id);
    while (id && !token_is_one_of(source, id, "; { }"))
        id = next_outer_token(source, id);
    return token_is(source, id, ";") ? id : NO_TOKEN;
}

/* The loop stands in the block that declares the value, so no outer loop brings it round again. */
static bool is_for_first_lane(const Loop *loop)
{
    const Source *source = loop->source;
    TokenId declaration = loop->declared_value.name, open = scope_of(source, loop->keyword)->open;

    if (open != (declaration < loop->function->open ? loop->function->open
                                                    : scope_of(source, declaration)->open) ||
        !token_is_one_of(source, previous_token(source, loop->keyword), "; { }"))
        return false;
    for (TokenId id = declaration + 1; id < partner_of(source, open); id++) {
        TokenId arm_end = id > loop->body.last ? end_of_first_lanes_arm(loop, id) : NO_TOKEN;
        bool is_used = mentions(source, id, declaration);

        if (token_is(source, id, "goto") || (is_used && id > loop->body.last) ||
            (token_is(source, id, "[") && token_is(source, id + 1, "&")))
            return false;
        if (is_used && !only_reads(source, id) &&
            !token_is_one_of(source, id + 1, "= += -= *= |= &= ^="))
            return false;
        if (arm_end && token_at(source, arm_end)->branch == token_at(source, id)->branch)
            id = arm_end;
    }
    return !is_hidden_from_tokens(loop, declaration);
}

/* ---- The loop ---- */

static bool read_call(Loop *loop, TokenId name)
{
    const Source *source = loop->source;
    Spans arguments = split_at_commas(loop->unit->arena, source, inside_of(source, name + 1));

    if (arguments.count < 3 || (arguments.count > 3 && !is_number(loop, arguments.items[3], 32)))
        return false;
    loop->call = (Span){name, partner_of(source, name + 1)};
    loop->value = arguments.items[1].first;
    loop->declared_value = declaration_of(source, loop->value);
    return arguments.items[1].last == loop->value &&
           arguments.items[2].last == arguments.items[2].first &&
           mentions(source, arguments.items[2].first, loop->counter) &&
           is_plain_local(loop, loop->declared_value) && loop->declared_value.name < loop->keyword;
}

/* The loop whose first statement has the call. */
static bool read_loop(Loop *loop, TokenId call)
{
    const Source *source = loop->source;
    TokenId close = call;

    while (close > loop->function->open && !token_is_one_of(source, close, "; ) }"))
        close--;
    if (!token_is(source, close, ")") ||
        !token_is(source, previous_token(source, partner_of(source, close)), "for"))
        return false;
    loop->keyword = partner_of(source, close) - 1;
    loop->counter = loop->keyword + 2;
    while (token_is_one_of(source, loop->counter, "int unsigned uint uint32_t int32_t size_t auto"))
        loop->counter++;
    loop->body = (Span){close + 1, call};
    if (token_is(source, close + 1, "{"))
        loop->body = inside_of(source, close + 1);
    else
        while (loop->body.last && !token_is(source, loop->body.last, ";"))
            loop->body.last = next_token(source, loop->body.last);
    return loop->counter > loop->keyword + 2 && read_call(loop, call);
}

/* Only in a block of one row is threadIdx.x % 32 surely the lane. */
static bool may_run_in_rows(const Unit *unit)
{
    vec_each (file, &unit->project->files)
        if ((*file)->counts_rows_of_threads && files_share_unit(*file, unit->file))
            return true;
    return false;
}

static void retype_counter(const Loop *loop, const char *type)
{
    need_header(loop->unit, loop->keyword, "warp_loops.h");
    replace_tokens(loop->unit, (Span){loop->keyword + 2, loop->counter - 1}, type);
}

static void consider_shuffle(Unit *unit, TokenId call)
{
    const Source *source = unit->source;
    Loop loop = {.unit = unit, .source = source, .function = function_around(source, call)};

    if (!loop.function || loop.function->is_host || token_at(source, call)->directive ||
        !cuda_name_at(unit, call) ||
        partner_of(source, loop.function->open) - loop.function->open > LONGEST_FUNCTION ||
        !token_is(source, call + 1, "(") || !read_loop(&loop, call))
        return;
    if (token_is(source, call, "__shfl_up_sync")) {
        if (is_scan(&loop))
            retype_counter(&loop, "cu2hip::scan_step");
    } else if (halves_from_16(&loop) && only_combines(&loop) && is_for_first_lane(&loop)) {
        retype_counter(&loop, "cu2hip::first_lane_step");
    }
}

void mark_shuffle_loops(Unit *unit)
{
    const Source *source = unit->source;

    if (unit->settings->single_source || unit->settings->native_warp || unit->outer ||
        !file_has_text(unit, str("__shfl_")) || may_run_in_rows(unit))
        return;
    for (TokenId id = 1; id < source->tokens.count; id++)
        if (token_is_one_of(source, id, "__shfl_up_sync __shfl_down_sync"))
            consider_shuffle(unit, id);
}
