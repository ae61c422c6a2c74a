/* Macros may give one asm statement several texts: its file is included under other definitions, or
 * a build's flags choose. Each is translated, and the compiler takes the one that its macros spell.
 */
#include "rules/ptx/inline_ptx.h"

#include <inttypes.h>

/* A use of a macro outside the operands' expressions, or a constant that becomes text. */
typedef struct {
    Pieces written;
    bool is_operand;
} Part;
typedef VEC(Part) Parts;

static void add_pieces(Arena *arena, Pieces *to, Pieces more)
{
    vec_each (piece, &more)
        vec_push(arena, to, *piece);
}

static bool takes_arguments(const Project *project, Str name)
{
    for (const Macro *macro = map_get(&project->macros, name); macro; macro = macro->same_name)
        if (macro->is_function)
            return true;
    return false;
}

static Parts macro_uses_in(const Unit *unit, Pieces pieces)
{
    Parts parts = {0};

    for (size_t at = 0; at < pieces.count; at++) {
        size_t start = at;
        bool is_macro = map_get(&unit->project->macros, pieces.items[at].text);

        if (is_macro && piece_is(pieces, at + 1, "(") &&
            takes_arguments(unit->project, pieces.items[at].text))
            at++;
        if (piece_is(pieces, at, "("))
            at = closing_piece(pieces, at);
        if (is_macro && at < pieces.count)
            vec_push(unit->arena, &parts, (Part){.written = pieces_between(pieces, start, at + 1)});
    }
    return parts;
}

/* The other macros stay: they read better, and mean what they do wherever the statement is read. */
static Pieces with_parts_expanded(Arena *arena, const Viewpoint *from, Pieces inside, Parts parts)
{
    Pieces result = {0}, expansion;
    size_t copied = 0;

    vec_each (part, &parts) {
        if (part->is_operand || !expand_macros(arena, from, part->written, &expansion))
            continue;

        size_t start = (size_t)(part->written.items - inside.items);

        add_pieces(arena, &result, pieces_between(inside, copied, start));
        add_pieces(arena, &result, expansion);
        copied = start + part->written.count;
    }
    add_pieces(arena, &result, pieces_between(inside, copied, inside.count));
    return result;
}

static Readings readings_of_parts(Unit *unit, TokenId keyword, Parts parts)
{
    Pieces all = {0};

    vec_each (part, &parts) {
        add_pieces(unit->arena, &all, part->written);
        vec_push(unit->arena, &all, (Piece){.kind = TOKEN_PUNCTUATOR, .text = str(";")});
    }
    return readings_at(unit, keyword, NULL, all);
}

/* Adds the constants if the text takes one in, as "x%1" does. */
static void add_pasted_constants(Arena *arena, Pieces inside, Parts *parts)
{
    AsmStatement statement;
    const AsmOperand *pasted = NULL;
    Str text;

    if (!read_asm_statement(arena, inside, &statement) ||
        !join_strings(arena, statement.text, &text))
        return;
    asm_text(arena, &statement, text, &pasted);
    vec_each (operand, &statement.operands)
        if (pasted && is_constant_operand(operand))
            vec_push(arena, parts, (Part){operand->expression, .is_operand = true});
}

static Str expansion_text(Arena *arena, const Viewpoint *from, Pieces written)
{
    Pieces expansion;

    return pieces_text(arena,
                       expand_macros(arena, from, written, &expansion) ? expansion : written);
}

static bool differs(Arena *arena, const Readings *readings, Pieces written)
{
    Str first = expansion_text(arena, readings->each.items, written);

    vec_each (from, &readings->each)
        if (!str_equal(first, expansion_text(arena, from, written)))
            return true;
    return false;
}

/* A condition that holds where the part has the value of this reading, or NULL. */
static const char *test_of_part(Arena *arena, const Viewpoint *from, const Part *part)
{
    Str written = pieces_text(arena, part->written), text;
    Pieces expansion;
    int64_t number = 0;

    if (!expand_macros(arena, from, part->written, &expansion))
        return NULL;
    if (expansion.count == 0 || join_strings(arena, expansion, &text))
        return format(arena, "CU2HIP_PTX_IS(%.*s, %s)", STR_ARG(written),
                      expansion.count ? pieces_text(arena, expansion).data : "\"\"");
    if (part->is_operand && constant_value(arena, from, part->written, &number))
        return format(arena, "(%.*s) == %" PRId64, STR_ARG(written), number);
    return NULL;
}

static const char *test_of_reading(Arena *arena, const Viewpoint *from, Parts differing)
{
    Buffer all = {.arena = arena};

    vec_each (part, &differing) {
        const char *test = test_of_part(arena, from, part);

        if (!test)
            return NULL;
        buffer_format(&all, "%s%s", all.length ? " && " : "", test);
    }
    return buffer_text(&all).data;
}

Meanings meanings_of(Unit *unit, TokenId keyword, Pieces inside)
{
    Arena *arena = unit->arena;
    AsmStatement statement;
    bool is_readable = read_asm_statement(arena, inside, &statement);
    Parts parts = macro_uses_in(unit, is_readable ? statement.text : inside), differing = {0};
    Meanings meanings = {.readings = readings_of_parts(unit, keyword, parts)};
    size_t macro_count = parts.count;

    add_pasted_constants(
        arena, with_parts_expanded(arena, meanings.readings.each.items, inside, parts), &parts);
    if (parts.count > macro_count)
        meanings.readings = readings_of_parts(unit, keyword, parts);
    vec_each (part, &parts)
        if (meanings.readings.may_lack_some || differs(arena, &meanings.readings, part->written))
            vec_push(arena, &differing, *part);
    vec_each (from, &meanings.readings.each)
        vec_push(arena, &meanings.each,
                 (Meaning){.from = *from,
                           .inside = with_parts_expanded(arena, from, inside, parts),
                           .test = test_of_reading(arena, from, differing)});
    return meanings;
}

Readings readings_at(Unit *unit, TokenId token, const Map *only, Pieces text)
{
    Arena *arena = unit->arena;
    Viewpoint from = viewpoint_at(unit, token);

    from.only = only;
    for (; unit->outer; unit = unit->outer)
        token = unit->outer_token;
    return readings_of(arena, &from, token_at(unit->source, token)->branch, text);
}

void report_lost_readings(Unit *unit, TokenId token, const Readings *readings)
{
    Report what = {.id = DIAG_PTX_OPEN_MACRO, .is_device_only = true};

    if (readings->differ_by_route) {
        what.id = DIAG_PTX_UNREADABLE;
        what.cure = "Let the macros that differ stand for string literals, and write the rest of "
                    "the asm statement in this file.";
        report(unit, token, what,
               "this PTX has another form for each #include of its file, by the macro '%s'",
               readings->deciding);
    } else if (readings->each.count > 1) {
        report(unit, token, what,
               "this PTX is translated with one definition of '%s', which depends on %s",
               readings->deciding ? readings->deciding : "a macro",
               readings->flag ? readings->flag : "the build");
    }
}

void report_unseen_readings(Unit *unit, TokenId token, const Readings *readings)
{
    if (readings->overridden)
        report(unit, token, (Report){.id = DIAG_PTX_OPEN_MACRO, .is_device_only = true},
               "this PTX is translated with the project's definition of '%s', and a build may give "
               "another",
               readings->overridden);
}
