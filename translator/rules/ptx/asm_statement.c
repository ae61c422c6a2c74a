/* Reads asm statements from tokens, whether a file or a macro's expansion holds them. */
#include "rules/ptx/asm_statement.h"

#include "rules/ptx/syntax.h"

#include <ctype.h>

/* Macros of NVIDIA's headers, which programs copy along with the statements that use them. */
#define POINTER_CONSTRAINTS "_CG_ASM_PTR_CONSTRAINT __LDG_PTR _CUB_ASM_PTR_"

enum { SECTION_OUTPUTS = 1, SECTION_INPUTS, SECTION_CLOBBERS };

size_t closing_piece(Pieces pieces, size_t open)
{
    size_t depth = 0;

    for (size_t at = open; at < pieces.count; at++) {
        depth += piece_is(pieces, at, "(");
        if (piece_is(pieces, at, ")") && --depth == 0)
            return at;
    }
    return pieces.count;
}

bool join_strings(Arena *arena, Pieces pieces, Str *text)
{
    Buffer joined = {.arena = arena};

    vec_each (piece, &pieces) {
        if (piece->kind != TOKEN_STRING)
            return false;
        add_string_literal_value(&joined, piece->text);
    }
    *text = buffer_text(&joined);
    return pieces.count > 0;
}

/* "::" is one token, but two separators. */
static size_t colons_at(Pieces pieces, size_t at)
{
    return piece_is(pieces, at, "::") ? 2 : piece_is(pieces, at, ":");
}

static Str take_strings(Arena *arena, Pieces pieces, size_t *at)
{
    size_t start = *at;
    Str text = str("");

    while (*at < pieces.count && pieces.items[*at].kind == TOKEN_STRING)
        ++*at;
    join_strings(arena, pieces_between(pieces, start, *at), &text);
    return text;
}

static void read_constraint(AsmOperand *operand, Str constraint)
{
    operand->is_input = !operand->is_output || str_contains(constraint, "+");
    for (size_t index = 0; index < constraint.length; index++) {
        char letter = constraint.data[index];

        if (isdigit((unsigned char)letter))
            operand->tied_to = 10 * operand->tied_to + (size_t)(letter - '0');
        else if (isalpha((unsigned char)letter))
            operand->constraint = operand->constraint ? '?' : letter; /* PTX has no choices. */
    }
    if (operand->constraint == 'i')
        operand->constraint = 'n';
}

/* operand = ("[" name "]")? string+ "(" expression ")" */
static bool read_operand(Arena *arena, Pieces pieces, size_t *at, AsmOperand *operand)
{
    if (piece_is(pieces, *at, "[") && piece_is(pieces, *at + 2, "]")) {
        operand->name = pieces.items[*at + 1].text;
        *at += 3;
    }

    Str constraint = take_strings(arena, pieces, at);

    if (!constraint.length && *at < pieces.count &&
        str_is_one_of(pieces.items[*at].text, POINTER_CONSTRAINTS)) {
        constraint = str("l");
        ++*at;
    }
    if (constraint.length == 0 || !piece_is(pieces, *at, "("))
        return false;

    size_t close = closing_piece(pieces, *at);

    read_constraint(operand, constraint);
    operand->expression = pieces_between(pieces, *at + 1, close);
    *at = close + 1;
    return close < pieces.count && operand->expression.count > 0;
}

static bool read_item(Arena *arena, Pieces pieces, size_t *at, size_t section,
                      AsmStatement *statement)
{
    AsmOperand operand = {.is_output = section == SECTION_OUTPUTS};

    if (section >= SECTION_CLOBBERS) {
        /* A macro here is taken for the worst that it could be. */
        const Piece *clobber = &pieces.items[(*at)++];

        statement->clobbers_memory |=
            clobber->kind != TOKEN_STRING || str_contains(clobber->text, "memory");
        return true;
    }
    if (!read_operand(arena, pieces, at, &operand))
        return false;
    vec_push(arena, &statement->operands, operand);
    return true;
}

bool read_asm_statement(Arena *arena, Pieces inside, AsmStatement *statement)
{
    size_t at = 0, section = 0;

    while (at < inside.count && !colons_at(inside, at))
        at = piece_is(inside, at, "(") ? closing_piece(inside, at) : at + 1;
    *statement = (AsmStatement){.text = pieces_between(inside, 0, at)};
    while (at < inside.count) {
        section += colons_at(inside, at);
        /* nvcc does not insist on the commas. */
        if (colons_at(inside, at) || piece_is(inside, at, ","))
            at++;
        else if (!read_item(arena, inside, &at, section, statement))
            return false;
    }
    return true;
}

const AsmOperand *find_asm_operand(const AsmStatement *statement, Str reference)
{
    uint64_t number = 0;

    if (reference.length < 9 && integer_literal_value(reference, &number))
        return number < statement->operands.count ? &statement->operands.items[number] : NULL;
    vec_each (operand, &statement->operands)
        if (reference.length && str_equal(operand->name, reference))
            return operand;
    return NULL;
}

/* The constant whose reference starts at the '%', if it is a piece of text rather than a value. */
static const AsmOperand *pasted_constant(const AsmStatement *statement, Str text, size_t at,
                                         size_t *end)
{
    *end = at + 1;
    while (*end < text.length && isdigit((unsigned char)text.data[*end]))
        ++*end;

    const AsmOperand *operand = find_asm_operand(statement, str_slice(text, at + 1, *end));
    bool is_in_word = (at > 0 && is_ptx_word_byte(text.data[at - 1])) ||
                      (*end < text.length && is_ptx_word_byte(text.data[*end]));

    if (!operand || !is_constant_operand(operand))
        return NULL;
    return is_in_word || operand->constraint == 'C' ? operand : NULL;
}

Str asm_text(Arena *arena, const AsmStatement *statement, Str text, const AsmOperand **unknown)
{
    Buffer plain = {.arena = arena};

    for (size_t at = 0, end = 0; at < text.length; at = end) {
        Str pair = str_slice(text, at, at + 1 < text.length ? at + 2 : at + 1);
        const AsmOperand *constant =
            text.data[at] == '%' ? pasted_constant(statement, text, at, &end) : NULL;

        if (constant && constant->value) {
            buffer_add_text(&plain, constant->value);
        } else if (str_is_one_of(pair, "%% %{ %} %| %=")) {
            /* %= makes a label unique, which ours are anyway. */
            buffer_add_byte(&plain, pair.data[1] == '=' ? '_' : pair.data[1]);
            end = at + 2;
        } else {
            *unknown = constant ? constant : *unknown;
            buffer_add_byte(&plain, text.data[at]);
            end = at + 1;
        }
    }
    return buffer_text(&plain);
}
