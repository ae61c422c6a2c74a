/* Writes PTX's registers, constants and addresses as C++ expressions. */
#include "rules/ptx/emitter.h"

#include <ctype.h>
#include <math.h>

static const char *malformed(Emitter *emitter, const PtxToken *token)
{
    return fail(emitter, DIAG_PTX_UNREADABLE, "cannot read the PTX operand at '%.*s'",
                STR_ARG(token->text));
}

/* ---- Constants ---- */

static const char *real_code(Arena *arena, double value, int digits, const char *suffix)
{
    const char *text = format(arena, "%.*g", digits, value);

    return format(arena, "%s%s%s", text, strpbrk(text, ".e") ? "" : ".0", suffix);
}

/* 0f3F800000 and 0d3FF0000000000000 give the bits of a float and of a double. */
static const char *exact_real_code(Emitter *emitter, const PtxToken *token, bool is_double)
{
    Str digits = str_slice(token->text, 2, token->text.length);
    const char *hexadecimal = format(emitter->arena, "0x%.*s", STR_ARG(digits));
    union {
        uint64_t bits;
        double value;
    } wide = {0};

    if (digits.length != (is_double ? 16U : 8U) ||
        !integer_literal_value(str(hexadecimal), &wide.bits))
        return malformed(emitter, token);

    union {
        uint32_t bits;
        float value;
    } narrow = {(uint32_t)wide.bits};
    bool is_ordinary =
        wide.bits == 0 || (is_double ? isnormal(wide.value) : isnormal(narrow.value));

    if (!is_ordinary)
        return format(emitter->arena, "cu2hip::from_bits<%s>(%s%s)", is_double ? "double" : "float",
                      hexadecimal, is_double ? "ull" : "u");
    return is_double ? real_code(emitter->arena, wide.value, 17, "")
                     : real_code(emitter->arena, narrow.value, 9, "f");
}

static bool is_decimal_real(const char *text)
{
    char *end = NULL;

    return isfinite(strtod(text, &end)) && !*end && strpbrk(text, ".eE") && !strpbrk(text, "xX");
}

/* PTX's integers have 64 bits, which shows once they are computed with. */
static const char *number_code(Emitter *emitter, const PtxToken *token, bool is_computed_with)
{
    char *text = str_copy(emitter->arena, token->text);
    int marker = text[0] == '0' ? tolower((unsigned char)text[1]) : 0;
    uint64_t value = 0;

    if (marker == 'f' || marker == 'd')
        return exact_real_code(emitter, token, marker == 'd');
    if (is_decimal_real(text))
        return text;
    if (!integer_literal_value(token->text, &value))
        return malformed(emitter, token);

    bool is_unsigned = strpbrk(text, "uU") || value > INT64_MAX;

    text[strcspn(text, "uUlLzZ")] = 0;
    if (!is_computed_with && value <= INT32_MAX)
        return text;
    return format(emitter->arena, "%s%s", text, is_unsigned ? "ull" : "ll");
}

/* nvcc writes an "n" operand as a signed number, whatever its type. */
static const char *constant_code(Emitter *emitter, const AsmOperand *operand, bool is_computed_with)
{
    uint64_t value = 0;

    if (!is_computed_with && operand->expression.count == 1 &&
        integer_literal_value(operand->expression.items->text, &value) && value <= INT32_MAX)
        return operand->code;
    return format(emitter->arena, "cu2hip::ptx_n(%s)", operand->code);
}

/* ---- Registers ---- */

const char *enclosed(Arena *arena, const char *code, Pieces expression)
{
    for (size_t at = 0; at < expression.count; at++) {
        if (piece_is(expression, at, "("))
            at = closing_piece(expression, at);
        else if (str_is_one_of(expression.items[at].text, ", ? ="))
            return format(arena, "(%s)", code);
    }
    return code;
}

const char *operand_register(const Emitter *emitter, const AsmOperand *operand)
{
    size_t number = (size_t)(operand - emitter->statement->operands.items);

    return format(emitter->arena, "ptx_%zu", operand->constraint ? number : operand->tied_to);
}

static const char *asm_operand_code(Emitter *emitter, const PtxToken *token, bool is_computed_with)
{
    const AsmOperand *operand = find_asm_operand(emitter->statement, token->text);

    if (!operand)
        return fail(emitter, DIAG_PTX_UNREADABLE, "the asm statement has no operand %%%.*s",
                    STR_ARG(token->text));
    if (is_constant_operand(operand))
        return constant_code(emitter, operand, is_computed_with);
    if (emitter->is_direct)
        return enclosed(emitter->arena, operand->code, operand->expression);
    return operand_register(emitter, operand);
}

static const PtxVariable *use_register(Emitter *emitter, Str name)
{
    PtxVariable *variable = find_register(emitter->place->registers, name, &emitter->taken_names);

    if (!variable)
        return NULL;

    PtxVariables *users = variable->is_lasting ? &emitter->result.lasting : &emitter->locals;

    vec_each (known, users)
        if (*known == variable)
            return variable;
    vec_push(emitter->arena, users, variable);
    return variable;
}

static const char *element_code(Emitter *emitter, const PtxVariable *vector, const PtxToken *part)
{
    static const char *const names[] = {"x r", "y g", "z b", "w a"};

    for (size_t index = 0; index < vector->length; index++)
        if (str_is_one_of(part->text, names[index]))
            return format(emitter->arena, "%s[%zu]", vector->name, index);
    return malformed(emitter, part);
}

static const char *undeclared(Emitter *emitter, const char *name)
{
    emitter->result.needs_place = true;
    return fail(emitter, DIAG_PTX_OUTSIDE_NAME,
                "PTX uses '%s', which no asm statement of this function declares as a register",
                name);
}

static const char *special_register_code(Emitter *emitter, const char *name)
{
    const PtxSpecialRegister *special = find_special_register(str(name));

    if (!special)
        return undeclared(emitter, name);
    follow_row(emitter, name, special->header, special->advice);
    return special->code ? special->code : name;
}

/* A name, and perhaps its part: v.x or %tid.x. */
static const char *name_code(Emitter *emitter, const PtxToken *name, const PtxToken *part)
{
    const PtxVariable *variable = use_register(emitter, name->text);

    if (variable && part)
        return element_code(emitter, variable, part);
    if (variable)
        return variable->length ? malformed(emitter, name) : variable->name;
    if (!part)
        return special_register_code(emitter, str_copy(emitter->arena, name->text));
    return special_register_code(
        emitter, format(emitter->arena, "%.*s.%.*s", STR_ARG(name->text), STR_ARG(part->text)));
}

/* ---- Values ---- */

/* NULL unless the value is a single register or constant. */
static const char *plain_code(Emitter *emitter, PtxValue value, bool is_computed_with)
{
    const PtxToken *first = value.tokens;

    if (value.count == 2 && first->kind == PTX_NAME && first[1].kind == PTX_DOT_WORD)
        return name_code(emitter, first, first + 1);
    if (value.count != 1)
        return NULL;
    if (first->kind == PTX_NUMBER)
        return number_code(emitter, first, is_computed_with);
    if (first->kind == PTX_ASM_OPERAND)
        return asm_operand_code(emitter, first, is_computed_with);
    return first->kind == PTX_NAME ? name_code(emitter, first, NULL) : NULL;
}

static const char *term_code(Emitter *emitter, const PtxToken *token)
{
    const char *code = plain_code(emitter, (PtxValue){token, 1}, true);

    if (!code)
        return malformed(emitter, token);
    if (token->kind == PTX_NUMBER || str_starts_with(str(code), "cu2hip::ptx_n("))
        return code;
    return format(emitter->arena, "cu2hip::ptx_n(%s)", code);
}

/* PTX's constant expressions have C's operators, so they are only checked and copied. But
 * the result of ~ has no sign. */
static const char *expression_code(Emitter *emitter, PtxValue value)
{
    Buffer code = {.arena = emitter->arena};
    bool wants_term = true;
    size_t depth = 0;

    for (const PtxToken *token = value.tokens; token < value.tokens + value.count; token++) {
        Str symbol = token->kind == PTX_SYMBOL ? token->text : str("none");

        if (wants_term ? str_is_one_of(symbol, "( - + ~ !") : depth && str_is(symbol, ")")) {
            depth = depth + str_is(symbol, "(") - str_is(symbol, ")");
            bool is_after_sign =
                str_ends_with(buffer_text(&code), "-") || str_ends_with(buffer_text(&code), "+");

            buffer_format(&code, "%s%.*s", is_after_sign ? " " : "", STR_ARG(symbol));
            if (str_is(symbol, "~"))
                buffer_add_text(&code, "(unsigned long long)");
        } else if (wants_term) {
            buffer_add_text(&code, term_code(emitter, token));
            wants_term = false;
        } else if (str_is_one_of(symbol, "+ - * / % << >> & | ^ < > <= >= == != && || ? :")) {
            buffer_format(&code, " %.*s ", STR_ARG(symbol));
            wants_term = true;
        } else {
            return malformed(emitter, token);
        }
    }
    return wants_term || depth ? malformed(emitter, value.tokens) : buffer_text(&code).data;
}

const char *source_code(Emitter *emitter, PtxValue value)
{
    const char *code = plain_code(emitter, value, false);
    const PtxToken *first = value.tokens;

    if (code)
        return code;
    if (value.count == 2 && is_ptx_symbol(first, "!") && first[1].kind == PTX_NAME)
        return format(emitter->arena, "!%s", name_code(emitter, first + 1, NULL));
    if (value.count == 2 && is_ptx_symbol(first, "-") && first[1].kind == PTX_NUMBER)
        return format(emitter->arena, "-%s", number_code(emitter, first + 1, false));
    return expression_code(emitter, value);
}

const char *destination_code(Emitter *emitter, PtxValue value)
{
    const PtxToken *first = value.tokens;
    const AsmOperand *operand =
        first->kind == PTX_ASM_OPERAND ? find_asm_operand(emitter->statement, first->text) : NULL;

    if (value.count == 1 && str_is(first->text, "_"))
        return "cu2hip::ptx_sink()";
    if (first->kind == PTX_NUMBER || (operand && is_constant_operand(operand)))
        return malformed(emitter, first);

    const char *code = plain_code(emitter, value, false);

    return code ? code : malformed(emitter, first);
}

Strings element_codes(Emitter *emitter, const PtxOperand *operand, bool is_destination)
{
    PtxValue first = operand->values.items[0];
    bool is_one_name =
        operand->kind == PTX_SCALAR && first.count == 1 && first.tokens->kind == PTX_NAME;
    const PtxVariable *vector = is_one_name ? use_register(emitter, first.tokens->text) : NULL;
    Strings codes = {0};

    for (size_t index = 0; vector && index < vector->length; index++)
        vec_push(emitter->arena, &codes, format(emitter->arena, "%s[%zu]", vector->name, index));
    if (codes.count)
        return codes;
    vec_each (value, &operand->values)
        vec_push(emitter->arena, &codes,
                 is_destination ? destination_code(emitter, *value) : source_code(emitter, *value));
    return codes;
}

/* address = (register | variable) (("+" | "-") constant)? | constant */
const char *address_code(Emitter *emitter, PtxValue address, const char *space)
{
    const PtxToken *first = address.tokens;
    bool has_offset = address.count > 2 && first->kind != PTX_SYMBOL &&
                      (is_ptx_symbol(first + 1, "+") || is_ptx_symbol(first + 1, "-"));
    size_t skipped = has_offset && is_ptx_symbol(first + 1, "+") ? 2 : 1;
    const char *base = NULL;

    if (first->kind == PTX_NAME && !str_starts_with(first->text, "%") &&
        (has_offset || address.count == 1) && !use_register(emitter, first->text)) {
        /* A variable of the program, or a register that a macro's body cannot see. */
        emitter->result.needs_place = true;
        base = format(emitter->arena, "&%.*s", STR_ARG(first->text));
        space = "generic";
    } else {
        base = source_code(emitter, has_offset ? (PtxValue){first, 1} : address);
    }
    if (!has_offset)
        return format(emitter->arena, "cu2hip::ptx_%s(%s)", space, base);
    return format(emitter->arena, "cu2hip::ptx_%s(%s, %s)", space, base,
                  source_code(emitter, (PtxValue){first + skipped, address.count - skipped}));
}

const char *take_selector(Arena *arena, PtxValue *value)
{
    bool is_negated = value->count > 1 && is_ptx_symbol(value->tokens, "-") &&
                      value->tokens[1].kind != PTX_NUMBER;
    Str part = str("");

    value->tokens += is_negated;
    value->count -= is_negated;
    if (value->count > 1) {
        const PtxToken *last = &value->tokens[value->count - 1];

        if (last->kind == PTX_DOT_WORD && last->text.length > 1)
            part = value->tokens[--value->count].text;
    }
    return format(arena, "%s%.*s", is_negated ? "-" : "", STR_ARG(part));
}
