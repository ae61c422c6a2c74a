/* Macros that hold asm statements. Most are translated where they are defined. One whose PTX hangs
 * on its arguments or on the code around it stays as it is, and each use is expanded instead. */
#include "rules/ptx/inline_ptx.h"

enum { DEEPEST_MACRO = 16 };

#define ASM_QUALIFIERS "volatile __volatile __volatile__ inline __inline __inline__"

static bool spells_asm(Str body)
{
    const char *cursor = body.data, *limit = cursor + body.length;
    bool has_keyword = false;

    while (cursor < limit) {
        const char *start = cursor;
        TokenKind kind = lex_token(&cursor, limit);
        Str word = {start, (size_t)(cursor - start)};

        if (kind < TOKEN_SPACE && !str_is_one_of(word, has_keyword ? ASM_QUALIFIERS : ASM_KEYWORDS))
            return false;
        has_keyword |= kind < TOKEN_SPACE;
    }
    return has_keyword;
}

bool is_asm_keyword(const Project *project, Str word)
{
    if (str_is_one_of(word, ASM_KEYWORDS))
        return true;
    if (!map_get(&project->asm_macros, word))
        return false;
    for (const Macro *macro = map_get(&project->macros, word); macro; macro = macro->same_name)
        if (macro->body.data && !macro->is_function && spells_asm(macro->body))
            return true;
    return false;
}

/* Moves to the next asm statement's closing parenthesis, and gives what it encloses. */
static bool next_statement(const Project *project, Pieces pieces, size_t *at, Pieces *inside)
{
    for (; *at < pieces.count; ++*at) {
        if (!is_asm_keyword(project, pieces.items[*at].text))
            continue;
        while (*at < pieces.count && pieces.items[*at].kind == TOKEN_IDENTIFIER)
            ++*at;
        if (piece_is(pieces, *at, "(")) {
            size_t open = *at;

            *at = closing_piece(pieces, open);
            *inside = pieces_between(pieces, open + 1, *at);
            return true;
        }
    }
    return false;
}

bool stands_alone(Arena *arena, Pieces inside)
{
    AsmStatement statement;
    const AsmOperand *unknown = NULL;
    Str text;

    if (!read_asm_statement(arena, inside, &statement) ||
        !join_strings(arena, statement.text, &text))
        return false;

    PtxProgram program = parse_ptx(arena, asm_text(arena, &statement, text, &unknown));
    PtxRegisters registers = {.arena = arena};

    if (unknown || !looks_like_ptx(arena, &program))
        return program.statements.count + statement.operands.count == 0;
    vec_each (operand, &statement.operands)
        operand->code = "";
    return !translate_ptx(arena, &statement, &program, &(PtxPlace){.registers = &registers})
                .needs_place;
}

/* Judges every macro that the name reaches, so that placed_macros has all that it needs. */
static bool must_be_placed(Unit *unit, Str name, int depth)
{
    PtxState *state = ptx_state(unit);
    const Macro *first = map_get(&unit->project->macros, name);
    bool must = false;

    if (map_get(&state->judged_macros, name) || !map_get(&unit->project->asm_macros, name) ||
        depth > DEEPEST_MACRO)
        return map_get(&state->placed_macros, name);
    map_put(unit->arena, &state->judged_macros, name, state);
    for (const Macro *macro = first; macro; macro = macro->same_name) {
        if (!macro->body.data || (macro->file && !files_share_unit(macro->file, unit->file)))
            continue;

        Pieces body = lex_pieces(unit->arena, macro->body), inside;

        for (size_t at = 0; next_statement(unit->project, body, &at, &inside);)
            must |= !stands_alone(unit->arena, inside);
        vec_each (piece, &body)
            must |= must_be_placed(unit, piece->text, depth + 1);
    }
    if (must)
        map_put(unit->arena, &state->placed_macros, name, state);
    return must;
}

/* An expansion may define functions, whose marks then count. */
static bool holds_ptx(Unit *unit, Pieces pieces, CodeKind kind)
{
    Arena *arena = unit->arena;
    Pieces inside;

    vec_each (piece, &pieces)
        if (kind == IN_UNKNOWN_CODE && str_is_one_of(piece->text, "__device__ __global__"))
            kind = IN_HOST_DEVICE_CODE;
    for (size_t at = 0; next_statement(unit->project, pieces, &at, &inside);) {
        AsmStatement statement;
        const AsmOperand *unknown = NULL;
        Str text;

        if (!read_asm_statement(arena, inside, &statement) ||
            !join_strings(arena, statement.text, &text)) {
            if (kind == IN_DEVICE_CODE)
                return true;
            continue;
        }

        PtxProgram program = parse_ptx(arena, asm_text(arena, &statement, text, &unknown));

        if (is_for_nvidia(arena, &statement, &program, kind))
            return true;
    }
    return false;
}

/* As a list has, which is included for several purposes. */
static bool has_ptx_in_later_reading(Unit *unit, TokenId use, Pieces written,
                                     const Readings *readings)
{
    Pieces whole;

    for (size_t index = 1; readings->differ_by_route && index < readings->each.count; index++)
        if (expand_macros(unit->arena, &readings->each.items[index], written, &whole) &&
            holds_ptx(unit, whole, code_kind_at(unit, use)))
            return true;
    return false;
}

static bool are_equal(Pieces one, Pieces other)
{
    for (size_t at = 0; at < one.count && at < other.count; at++)
        if (!str_equal(one.items[at].text, other.items[at].text))
            return false;
    return one.count == other.count;
}

/* Other macros stay, where that changes nothing: they read better, and a build or an includer may
 * give them another meaning. */
static Pieces least_expansion(Unit *unit, TokenId use, Pieces written, const Readings *of_whole)
{
    Readings narrow = readings_at(unit, use, &ptx_state(unit)->placed_macros, written);
    const Viewpoint *from = of_whole->each.items;
    Pieces whole, partial, completed;

    expand_macros(unit->arena, from, written, &whole);

    bool is_enough = expand_macros(unit->arena, narrow.each.items, written, &partial) &&
                     expand_macros(unit->arena, from, partial, &completed) &&
                     are_equal(whole, completed);

    report_lost_readings(unit, use, is_enough ? &narrow : of_whole);
    report_unseen_readings(unit, use, is_enough ? &narrow : of_whole);
    return is_enough ? partial : whole;
}

static Span use_at(const Source *source, TokenId name)
{
    TokenId open = next_token(source, name);
    TokenId close = token_is(source, open, "(") ? partner_of(source, open) : NO_TOKEN;

    return (Span){name, close ? close : name};
}

/* A macro that is passed by name to another, as in FOR_EACH(DEFINE), is called by that one. */
static Span use_around(Unit *unit, TokenId name)
{
    Span use = use_at(unit->source, name);
    Viewpoint from = viewpoint_at(unit, name);
    const Macro *macro = find_macro(&from, token_text(unit->source, name), NULL);

    if (macro && !macro->is_function && !map_get(&unit->project->asm_macros, macro->body))
        return (Span){name, name};
    if (use.last != name)
        return use;

    TokenId caller = call_around(unit->source, name);

    if (caller)
        map_put(unit->arena, &ptx_state(unit)->placed_macros, token_text(unit->source, caller),
                unit);
    return use_at(unit->source, caller ? caller : name);
}

static bool is_within_expansion(const Unit *unit)
{
    for (; unit; unit = unit->outer)
        if (unit->ptx && unit->ptx->is_expanding)
            return true;
    return false;
}

TokenId expand_ptx_macro(Unit *unit, TokenId token)
{
    if (is_within_expansion(unit) || !must_be_placed(unit, token_text(unit->source, token), 0))
        return token;

    Span use = use_around(unit, token);
    Pieces written = pieces_of_span(unit->arena, unit->source, use), whole;
    Readings readings = readings_at(unit, token, NULL, written);

    if (!expand_macros(unit->arena, readings.each.items, written, &whole)) {
        report(unit, token, (Report){.id = DIAG_PTX_UNREADABLE, .is_device_only = true},
               "cannot expand this macro, which makes an asm statement");
        return token;
    }
    if (!holds_ptx(unit, whole, code_kind_at(unit, token))) {
        if (has_ptx_in_later_reading(unit, token, written, &readings))
            report_lost_readings(unit, token, &readings);
        return token;
    }
    vec_each (piece, &written)
        must_be_placed(unit, piece->text, 0);

    Str expansion = pieces_text(unit->arena, least_expansion(unit, use.first, written, &readings));

    unit->ptx->is_expanding = true;
    replace_tokens(unit, use,
                   format(unit->arena, "%s %s", original_in_comment(unit, use),
                          translate_snippet(unit, use.first, expansion)));
    unit->ptx->is_expanding = false;
    return use.last > token ? use.last : token;
}
