/* Replaces asm statements of PTX with C++, and keeps each original in a comment. The assembly of
 * CPUs and of AMD GPUs stays as it is. */
#include "rules/ptx/inline_ptx.h"

#include "rules/rules.h"

#include <inttypes.h>

/* One meaning of an asm statement, on its way to a translation. */
typedef struct {
    Unit *unit;
    Span span;
    Viewpoint from;
    AsmStatement statement;
    PtxProgram program;
    const AsmOperand *unknown; /* A constant that is part of the text, and has no known value. */
} Candidate;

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

static bool expand_here(const Candidate *candidate, Pieces pieces, Pieces *expanded)
{
    return expand_macros(candidate->unit->arena, &candidate->from, pieces, expanded);
}

/* Whether nothing in the expression assigns or calls, or may turn out to. */
static bool is_repeatable(const Candidate *candidate, Pieces written)
{
    Pieces pieces;

    if (!expand_here(candidate, written, &pieces))
        return false;
    for (size_t at = 0; at < pieces.count; at++) {
        const Piece *piece = &pieces.items[at];
        bool assigns = piece->kind == TOKEN_PUNCTUATOR && str_ends_with(piece->text, "=") &&
                       !str_is_one_of(piece->text, "== != <= >=");
        bool calls = piece_is(pieces, at + 1, "(") &&
                     (piece->kind == TOKEN_IDENTIFIER || str_is_one_of(piece->text, ") ] >"));

        if (assigns || calls || str_is_one_of(piece->text, "++ -- {") ||
            (piece->origin && is_macro_parameter(candidate->unit->source, piece->origin)))
            return false;
    }
    return true;
}

static const char *translated_expression(const Candidate *candidate, Pieces expression)
{
    Span span = {expression.items->origin, vec_last(&expression)->origin};
    bool is_as_written = span.first != NO_TOKEN;

    for (size_t at = 0; at < expression.count; at++)
        is_as_written &= expression.items[at].origin == span.first + at;
    if (is_as_written)
        return edited_text(candidate->unit, span);
    return translate_snippet(candidate->unit, candidate->span.first,
                             pieces_text(candidate->unit->arena, expression));
}

/* What nvcc would write for a constant, where tokens alone tell. */
static const char *constant_text(const Candidate *candidate, const AsmOperand *operand)
{
    Arena *arena = candidate->unit->arena;
    Pieces pieces;
    int64_t value = 0;
    Str text;

    if (operand->constraint == 'C' && expand_here(candidate, operand->expression, &pieces) &&
        join_strings(arena, pieces, &text))
        return text.data;
    if (operand->constraint == 'n' &&
        constant_value(arena, &candidate->from, operand->expression, &value))
        return format(arena, "%" PRId64, value);
    return NULL;
}

static bool read_meaning(Unit *unit, Span span, const Meaning *meaning, Candidate *candidate)
{
    Arena *arena = unit->arena;
    AsmStatement *statement = &candidate->statement;
    Pieces expanded;
    Str text;

    *candidate = (Candidate){.unit = unit, .span = span, .from = meaning->from};

    bool is_read = read_asm_statement(arena, meaning->inside, statement) &&
                   join_strings(arena, statement->text, &text);

    /* A macro may name another, which takes the arguments. */
    if (!is_read && !(expand_here(candidate, meaning->inside, &expanded) &&
                      read_asm_statement(arena, expanded, statement) &&
                      join_strings(arena, statement->text, &text)))
        return false;
    vec_each (operand, &statement->operands)
        operand->value = constant_text(candidate, operand);
    candidate->program = parse_ptx(arena, asm_text(arena, statement, text, &candidate->unknown));
    return true;
}

static PtxTranslation translate_candidate(Candidate *candidate, const PtxPlace *place)
{
    vec_each (operand, &candidate->statement.operands) {
        operand->code = translated_expression(candidate, operand->expression);
        operand->is_repeatable = is_repeatable(candidate, operand->expression);
    }
    return translate_ptx(candidate->unit->arena, &candidate->statement, &candidate->program, place);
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
static const char *stand_in(Unit *unit, TokenId token, const char *culprit)
{
    need_header(unit, token, "ptx.h");
    return format(unit->arena, "CU2HIP_UNTRANSLATED_PTX(\"%s\")", culprit);
}

static bool is_dead(const Unit *unit, TokenId token)
{
    return liveness_of(reach_at(unit, token)) == DEAD;
}

static void report_remarks(Unit *unit, TokenId token, const PtxTranslation *translation)
{
    vec_each (remark, &translation->remarks) {
        Report what = device_report(remark->id);

        what.cure = remark->cure;
        what.has_stand_in =
            !translation->code && diagnostic_rows[remark->id].severity == SEVERITY_ERROR;
        report(unit, token, what, "%s", remark->message);
    }
    if (unit->settings->native_warp && translation->is_across_warp)
        report(unit, token, device_report(DIAG_PTX_WARP_32),
               "this PTX works on 32 lanes, while the code around it counts the wavefront's");
}

/* Reports what there is to say, and gives the code. */
static const char *adopt(Unit *unit, TokenId token, const PtxTranslation *translation)
{
    report_remarks(unit, token, translation);
    if (!translation->code)
        return stand_in(unit, token, translation->culprit);
    vec_each (header, &translation->headers)
        need_header(unit, token, *header);
    note_lasting_registers(unit, token, translation->lasting);
    return translation->code;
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
    if (!is_outside_functions(unit, span.first) && !is_dead(unit, span.first))
        replace_statement(unit, span, NULL, stand_in(unit, span.first, "asm"));
}

/* The code of a meaning by itself, or NULL. It leaves no register behind. */
static const char *trial_code(Unit *unit, Span span, const Meaning *meaning)
{
    PtxRegisters registers = {.arena = unit->arena};
    Candidate candidate;

    if (!read_meaning(unit, span, meaning, &candidate))
        return NULL;
    return translate_candidate(&candidate, &(PtxPlace){.registers = &registers}).code;
}

static bool give_same_code(Unit *unit, Span span, const Meaning *one, const Meaning *other)
{
    const char *first = trial_code(unit, span, one), *second = trial_code(unit, span, other);

    return first && second && strcmp(first, second) == 0;
}

static bool are_alike(Unit *unit, Span span, const Meanings *meanings)
{
    for (size_t index = 1; index < meanings->each.count; index++)
        if (!give_same_code(unit, span, meanings->each.items, &meanings->each.items[index]))
            return false;
    return true;
}

/* The code of a further meaning, or NULL. One that no build without flags has need not translate.
 */
static const char *further_code(Unit *unit, Span span, const PtxPlace *place,
                                const Meaning *meaning)
{
    Candidate candidate;

    if (!meaning->test || !read_meaning(unit, span, meaning, &candidate) || candidate.unknown)
        return NULL;

    PtxTranslation translation = translate_candidate(&candidate, place);

    if (!translation.code && meaning->from.reading->chosen.count)
        return NULL;
    return adopt(unit, span.first, &translation);
}

/* A chain of ifs, of which the compiler keeps one. Text that no reading has stops the build. */
static const char *choice_of_codes(Unit *unit, Span span, const PtxPlace *place,
                                   const Meanings *meanings, const char *first_code)
{
    const char *gap = place->new_line ? place->new_line : " ";
    Buffer choice = {.arena = unit->arena};

    buffer_add_text(&choice, "do { ");
    vec_each (meaning, &meanings->each) {
        const char *code =
            meaning == meanings->each.items ? first_code : further_code(unit, span, place, meaning);

        if (code)
            buffer_format(&choice, "if (%s) { %s; }%selse ", meaning->test, code, gap);
        else
            report_lost_readings(unit, span.first, &meanings->readings);
    }
    buffer_format(&choice, "%s; } while (0)", stand_in(unit, span.first, "asm"));
    return buffer_text(&choice).data;
}

static void rewrite_meanings(Candidate *first, const Meanings *meanings)
{
    Unit *unit = first->unit;
    TokenId keyword = first->span.first;
    PtxPlace place = ptx_place_at(unit, keyword);
    PtxRegisters before = *place.registers;
    PtxTranslation translation = translate_candidate(first, &place);

    if (!translation.code && is_dead(unit, keyword))
        return;

    const char *code = adopt(unit, keyword, &translation);
    /* The statements after it can follow only one declaration of a register. */
    bool can_choose = meanings->each.items->test && place.registers->depth == before.depth &&
                      place.registers->declarations.count == before.declarations.count;

    if (meanings->readings.may_lack_some || !are_alike(unit, first->span, meanings)) {
        if (can_choose)
            code = choice_of_codes(unit, first->span, &place, meanings, code);
        else
            report_lost_readings(unit, keyword, &meanings->readings);
    }
    report_unseen_readings(unit, keyword, &meanings->readings);
    replace_statement(unit, first->span, place.new_line, code);
}

/* The first that has other code, or NULL. An #if that only chooses a hint changes nothing. */
static const Variant *other_variant(Unit *unit, Span span, const Meaning *chosen, Variants variants)
{
    for (const Variant *other = variants.items + 1; other <= vec_last(&variants); other++)
        if (!give_same_code(unit, span, chosen,
                            meanings_of(unit, span.first, other->pieces).each.items))
            return other;
    return NULL;
}

static bool translates_alone(Unit *unit, Span span, Pieces inside)
{
    Meanings meanings = meanings_of(unit, span.first, inside);

    return meanings.each.count == 1 && !meanings.readings.may_lack_some &&
           !meanings.readings.overridden &&
           stands_alone(unit->arena, meanings.each.items->inside) &&
           trial_code(unit, span, meanings.each.items);
}

/* The #if stays, and each of its arms gets the whole statement's code. False where it cannot. */
static bool rewrite_in_each_arm(Unit *unit, Span span, Span parentheses)
{
    const Source *source = unit->source;
    StatementArms arms = arms_of_statement(unit, parentheses);
    PtxPlace place = ptx_place_at(unit, span.first);

    vec_each (arm, &arms)
        if (!translates_alone(unit, span, arm->inside))
            return false;
    if (!arms.count || unit->settings->single_source)
        return false;

    Span before = {span.first, previous_token(source, arms.items->span.first)};
    Span after = {next_token(source, vec_last(&arms)->span.last), span.last};

    replace_tokens(unit, before, original_in_comment(unit, before));
    replace_tokens(unit, after, original_in_comment(unit, after));
    vec_each (arm, &arms) {
        Candidate candidate;

        read_meaning(unit, span, meanings_of(unit, span.first, arm->inside).each.items, &candidate);

        PtxTranslation translation = translate_candidate(&candidate, &place);

        replace_statement(unit, arm->span, place.new_line, adopt(unit, span.first, &translation));
    }
    return true;
}

static void rewrite_statement(Unit *unit, TokenId keyword, TokenId open)
{
    Span span = {keyword, partner_of(unit->source, open)};
    Variants variants = variants_of(unit, (Span){open, span.last});

    vec_each (variant, &variants)
        variant->pieces = pieces_between(variant->pieces, 1, variant->pieces.count - 1);

    Pieces inside = variants.items->pieces;

    if (in_macro_body(unit->source, keyword) && !stands_alone(unit->arena, inside))
        return;

    Meanings meanings = meanings_of(unit, keyword, inside);
    Candidate first;

    if (!read_meaning(unit, span, meanings.each.items, &first)) {
        if (seems_ptx(unit, keyword, inside))
            give_up(unit, span, "cannot read this asm statement; is one of its macros missing?");
        return;
    }
    if (!is_for_nvidia(unit->arena, &first.statement, &first.program, code_kind_at(unit, keyword)))
        return;
    if (is_outside_functions(unit, keyword)) {
        give_up(unit, span, "PTX outside a function cannot be translated");
    } else if (first.unknown) {
        give_up(unit, span, "a part of this PTX's text is a constant that only the compiler knows");
    } else {
        const Variant *other = other_variant(unit, span, meanings.each.items, variants);

        if (other && rewrite_in_each_arm(unit, span, (Span){open, span.last}))
            return;
        if (other)
            report(unit, span.first, device_report(DIAG_PTX_OPEN_MACRO),
                   "this PTX is translated with one arm of an #if that depends on %s",
                   other->open_macro);
        rewrite_meanings(&first, &meanings);
    }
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
