/* Replaces asm statements of PTX with C++, and keeps each original in a comment. The assembly of
 * CPUs and of AMD GPUs stays as it is. */
#include "rules/ptx/inline_ptx.h"

#include "rules/rules.h"

#include <inttypes.h>

/* One asm statement on its way to a translation. */
typedef struct {
    Unit *unit;
    Span span;
    AsmStatement statement;
    Str text;
    Pieces expanded; /* What had to be expanded to read it. */
} Reading;

static void rewrite_span(Unit *unit, Span span);

const char *original_in_comment(const Unit *unit, Span span)
{
    Str text = span_text(unit->source, span);
    Buffer comment = {.arena = unit->arena};

    buffer_add_text(&comment, "/* ");
    for (size_t at = 0; at < text.length; at++) {
        Str pair = str_slice(text, at, at + 1 < text.length ? at + 2 : at + 1);

        /* The writer puts back the backslashes that a directive needs. */
        if (str_is(pair, "\\\n") || str_is(pair, "\\\r")) {
            while (comment.data[comment.length - 1] == ' ' && comment.length > 3)
                comment.length--;
        } else {
            buffer_add_byte(&comment, text.data[at] ? text.data[at] : ' ');
        }
        if (str_is_one_of(pair, "*/ /*"))
            buffer_add_byte(&comment, ' ');
    }
    buffer_add_text(&comment, " */");
    return buffer_text(&comment).data;
}

static Report device_report(DiagnosticId id)
{
    return (Report){.id = id, .is_device_only = true};
}

/* ---- Reading ---- */

static bool expand_here(const Reading *reading, Pieces pieces, Pieces *expanded)
{
    Viewpoint from = viewpoint_at(reading->unit, reading->span.first);

    return expand_macros(reading->unit->arena, &from, pieces, expanded);
}

/* Macros are expanded only as far as the statement cannot be read without. */
static bool read_statement(Reading *reading, Pieces inside)
{
    Arena *arena = reading->unit->arena;
    AsmStatement *statement = &reading->statement;
    Pieces expanded;

    if (!read_asm_statement(arena, inside, statement)) {
        reading->expanded = inside;
        return expand_here(reading, inside, &expanded) &&
               read_asm_statement(arena, expanded, statement) &&
               join_strings(arena, statement->text, &reading->text);
    }
    if (join_strings(arena, statement->text, &reading->text))
        return true;
    reading->expanded = statement->text;
    return expand_here(reading, statement->text, &expanded) &&
           join_strings(arena, expanded, &reading->text);
}

/* Whether nothing in the expression assigns or calls, or may turn out to. */
static bool is_repeatable(const Reading *reading, Pieces written)
{
    Pieces pieces;

    if (!expand_here(reading, written, &pieces))
        return false;
    for (size_t at = 0; at < pieces.count; at++) {
        const Piece *piece = &pieces.items[at];
        bool assigns = piece->kind == TOKEN_PUNCTUATOR && str_ends_with(piece->text, "=") &&
                       !str_is_one_of(piece->text, "== != <= >=");
        bool calls = piece_is(pieces, at + 1, "(") &&
                     (piece->kind == TOKEN_IDENTIFIER || str_is_one_of(piece->text, ") ] >"));

        if (assigns || calls || str_is_one_of(piece->text, "++ -- {") ||
            (piece->origin && is_macro_parameter(reading->unit->source, piece->origin)))
            return false;
    }
    return true;
}

static const char *translated_expression(const Reading *reading, Pieces expression)
{
    Span span = {expression.items->origin, vec_last(&expression)->origin};
    bool is_as_written = span.first != NO_TOKEN;

    for (size_t at = 0; at < expression.count; at++)
        is_as_written &= expression.items[at].origin == span.first + at;
    if (is_as_written)
        return edited_text(reading->unit, span);
    return translate_snippet(reading->unit, reading->span.first,
                             pieces_text(reading->unit->arena, expression));
}

/* What nvcc would write for a constant, where tokens alone tell. */
static const char *constant_text(const Reading *reading, const AsmOperand *operand)
{
    Arena *arena = reading->unit->arena;
    Viewpoint from = viewpoint_at(reading->unit, reading->span.first);
    Pieces pieces;
    int64_t value = 0;
    Str text;

    if (operand->constraint == 'C' && expand_here(reading, operand->expression, &pieces) &&
        join_strings(arena, pieces, &text))
        return text.data;
    if (operand->constraint == 'n' && constant_value(arena, &from, operand->expression, &value))
        return format(arena, "%" PRId64, value);
    return NULL;
}

static PtxProgram read_program(Reading *reading, const AsmOperand **unknown)
{
    Arena *arena = reading->unit->arena;

    vec_each (operand, &reading->statement.operands)
        operand->value = constant_text(reading, operand);
    return parse_ptx(arena, asm_text(arena, &reading->statement, reading->text, unknown));
}

static PtxTranslation translate_reading(Reading *reading, const PtxProgram *program,
                                        const PtxPlace *place)
{
    vec_each (operand, &reading->statement.operands) {
        operand->code = translated_expression(reading, operand->expression);
        operand->is_repeatable = is_repeatable(reading, operand->expression);
    }
    return translate_ptx(reading->unit->arena, &reading->statement, program, place);
}

/* ---- Writing ---- */

static void replace_statement(Unit *unit, Span span, const char *new_line, const char *code)
{
    replace_tokens(unit, span,
                   format(unit->arena, "%s%s%s", original_in_comment(unit, span),
                          new_line ? new_line : " ",
                          hidden_from_host_compilers(unit, span.first, code)));
}

/* The host pass may still read the statement, and would not take its constraints. */
static void replace_untranslated(Unit *unit, Span span, const char *new_line, const char *culprit)
{
    if (liveness_of(reach_at(unit, span.first)) == DEAD)
        return;
    need_header(unit, span.first, "ptx.h");
    replace_statement(unit, span, new_line,
                      format(unit->arena, "CU2HIP_UNTRANSLATED_PTX(\"%s\")", culprit));
}

static void report_remarks(Unit *unit, TokenId token, const PtxTranslation *translation)
{
    vec_each (remark, &translation->remarks) {
        Report what = device_report(remark->id);

        what.cure = remark->cure;
        report(unit, token, what, "%s", remark->message);
    }
    if (unit->settings->native_warp && translation->is_across_warp)
        report(unit, token, device_report(DIAG_PTX_WARP_32),
               "this PTX works on 32 lanes, while the code around it counts the wavefront's");
}

static void apply_translation(Unit *unit, Span span, const PtxPlace *place,
                              const PtxTranslation *translation)
{
    report_remarks(unit, span.first, translation);
    if (!translation->code) {
        replace_untranslated(unit, span, place->new_line, translation->culprit);
        return;
    }
    vec_each (header, &translation->headers)
        need_header(unit, span.first, *header);
    note_lasting_registers(unit, span.first, translation->lasting);
    replace_statement(unit, span, place->new_line, translation->code);
}

/* ---- Statements ---- */

/* For a statement that cannot be read: whether its strings or its place show it to be PTX. */
static bool seems_ptx(Unit *unit, TokenId keyword, Pieces pieces)
{
    Buffer text = {.arena = unit->arena};

    vec_each (piece, &pieces)
        if (piece->kind == TOKEN_STRING)
            add_string_literal_value(&text, piece->text);

    PtxProgram program = parse_ptx(unit->arena, buffer_text(&text));

    return looks_like_ptx(unit->arena, &program) ||
           (code_kind_at(unit, keyword) == IN_DEVICE_CODE && !looks_like_amd_assembly(&program));
}

static void give_up(Unit *unit, Span span, const char *why)
{
    report(unit, span.first, device_report(DIAG_PTX_UNREADABLE), "%s", why);
    if (!is_outside_functions(unit, span.first))
        replace_untranslated(unit, span, NULL, "asm");
}

/* The code of a variant by itself, or NULL. It leaves no register behind. */
static const char *trial_code(Unit *unit, Span span, Pieces inside)
{
    Reading reading = {.unit = unit, .span = span};
    PtxRegisters registers = {.arena = unit->arena};
    const AsmOperand *unknown = NULL;

    if (!read_statement(&reading, inside))
        return NULL;

    PtxProgram program = read_program(&reading, &unknown);

    return translate_reading(&reading, &program, &(PtxPlace){.registers = &registers}).code;
}

/* An #if that only chooses a hint changes nothing. */
static void check_variants(Unit *unit, Span span, Variants variants)
{
    const char *chosen = variants.count > 1 ? trial_code(unit, span, variants.items->pieces) : NULL;

    for (size_t index = 1; index < variants.count; index++) {
        const char *other = trial_code(unit, span, variants.items[index].pieces);

        if (!chosen || !other || strcmp(chosen, other) != 0)
            report(unit, span.first, device_report(DIAG_PTX_OPEN_MACRO),
                   "this PTX is translated with one arm of an #if that depends on %s",
                   variants.items[index].open_macro);
    }
}

static void rewrite_readable(Reading *reading, Variants variants)
{
    Unit *unit = reading->unit;
    TokenId keyword = reading->span.first;
    const AsmOperand *unknown = NULL;
    PtxProgram program = read_program(reading, &unknown);

    if (!is_for_nvidia(unit->arena, &reading->statement, &program, code_kind_at(unit, keyword)))
        return;
    if (is_outside_functions(unit, keyword)) {
        give_up(unit, reading->span, "PTX outside a function cannot be translated");
    } else if (unknown) {
        give_up(unit, reading->span,
                "a part of this PTX's text is a constant that only the compiler knows");
    } else {
        PtxPlace place = ptx_place_at(unit, keyword);
        PtxTranslation translation = translate_reading(reading, &program, &place);

        check_macros_are_settled(unit, keyword, reading->expanded, NULL);
        check_variants(unit, reading->span, variants);
        apply_translation(unit, reading->span, &place, &translation);
    }
}

static void rewrite_statement(Unit *unit, TokenId keyword, TokenId open)
{
    Reading reading = {.unit = unit, .span = {keyword, partner_of(unit->source, open)}};
    Variants variants = variants_of(unit, (Span){open, reading.span.last});

    vec_each (variant, &variants)
        variant->pieces = pieces_between(variant->pieces, 1, variant->pieces.count - 1);

    Pieces inside = variants.items->pieces;

    if (in_macro_body(unit->source, keyword) && !stands_alone(unit->arena, inside))
        return;
    if (read_statement(&reading, inside))
        rewrite_readable(&reading, variants);
    else if (seems_ptx(unit, keyword, inside))
        give_up(unit, reading.span,
                "cannot read this asm statement; is one of its macros missing?");
}

/* Gives the last token that it has dealt with. */
static TokenId rewrite_at_keyword(Unit *unit, TokenId keyword)
{
    const Source *source = unit->source;
    TokenId open = keyword;

    while (is_identifier(source, open))
        open = next_token(source, open);
    if (!token_is(source, open, "("))
        return keyword;

    TokenId close = partner_of(source, open);

    if (close && token_at(source, keyword)->branch == token_at(source, close)->branch) {
        rewrite_span(unit, (Span){open, close});
        rewrite_statement(unit, keyword, open);
        return close;
    }
    if (seems_ptx(unit, keyword, pieces_of_span(unit->arena, source, (Span){open, open + 1})))
        report(unit, keyword, device_report(DIAG_PTX_UNREADABLE),
               "this asm statement does not end in the branch in which it begins");
    return open;
}

static void rewrite_span(Unit *unit, Span span)
{
    const Source *source = unit->source;
    const Map *asm_macros = &unit->project->asm_macros;

    for (TokenId id = span.first; id <= span.last; id++) {
        const Token *token = token_at(source, id);

        if (token->kind != TOKEN_IDENTIFIER ||
            !map_get_hashed(asm_macros, token->text, token->hash) || is_claimed(unit, id) ||
            (token->directive && !in_macro_body(source, id)) || is_ported(unit, id))
            continue;
        if (is_asm_keyword(unit->project, token->text))
            id = rewrite_at_keyword(unit, id);
        else if (!token->directive)
            id = expand_ptx_macro(unit, id);
    }
}

void rewrite_inline_ptx(Unit *unit)
{
    rewrite_span(unit, (Span){1, (TokenId)unit->source->tokens.count - 1});
    if (unit->ptx)
        declare_lasting_registers(unit);
}
