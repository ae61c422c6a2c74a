#include "text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool remove_part(char *name, const char *part)
{
    char *found = strstr(name, part);
    if (found)
        memmove(found, found + strlen(part), strlen(found + strlen(part)) + 1);
    return found;
}

bool is_among(const char *name, const char *words)
{
    size_t length = strlen(name);
    for (const char *at = words; length && (at = strstr(at, name)); at++)
        if ((at == words || at[-1] == ' ') && (at[length] == '\0' || at[length] == ' '))
            return true;
    return false;
}

static bool skip(const char **at, const char *prefix)
{
    bool found = starts_with(*at, prefix);
    if (found)
        *at += strlen(prefix);
    return found;
}

static bool parse_name(const char *word, Argument *argument)
{
    static const struct {
        const char *name;
        Operand operand;
    } names[] = {
#define REGISTER(number, registers) {.kind = SCALAR, .reg = (number), .count = (registers)}
#define VALUE(bits)                                                                                \
    {                                                                                              \
        .kind = CONSTANT, .reg = ZERO, .value = (bits)                                             \
    }
        {"vcc", REGISTER(VCC, 2)},
        {"vcc_lo", REGISTER(VCC, 1)},
        {"vcc_hi", REGISTER(VCC + 1, 1)},
        {"exec", REGISTER(EXEC, 2)},
        {"exec_lo", REGISTER(EXEC, 1)},
        {"exec_hi", REGISTER(EXEC + 1, 1)},
        {"flat_scratch", REGISTER(FLAT_SCRATCH, 2)},
        {"flat_scratch_lo", REGISTER(FLAT_SCRATCH, 1)},
        {"flat_scratch_hi", REGISTER(FLAT_SCRATCH + 1, 1)},
        {"m0", REGISTER(M0, 1)},
        {"src_scc", REGISTER(SCC, 1)},
        {"null", VALUE(0)},
        {"off", {.kind = ABSENT, .reg = ZERO}},
        {"src_shared_base", VALUE((uint64_t)SHARED_APERTURE << 32)},
        {"src_shared_limit", VALUE((uint64_t)SHARED_APERTURE << 32 | UINT32_MAX)},
        {"src_private_base", VALUE((uint64_t)PRIVATE_APERTURE << 32)},
        {"src_private_limit", VALUE((uint64_t)PRIVATE_APERTURE << 32 | UINT32_MAX)},
    };
    size_t length = strcspn(word, "|)");
    for (size_t n = 0; n < COUNT(names); n++) {
        if (strlen(names[n].name) == length && starts_with(word, names[n].name)) {
            argument->operand = names[n].operand;
            argument->is_null = strcmp(names[n].name, "null") == 0;
            return true;
        }
    }
    return false;
}

static bool parse_number(const char *word, Argument *argument)
{
    const char *digits = word + (*word == '-');
    if (!isdigit((unsigned char)*digits))
        return false;
    argument->operand = (Operand){.kind = CONSTANT, .reg = ZERO, .value = strtoull(word, NULL, 0)};
    argument->spelling = digits[1] == 'x' ? LITERAL : INLINE_INTEGER;
    if (digits[1] == '.') {
        /* Not strtod, which heeds the program's locale. The one long constant is 1/(2 pi). */
        double size = digits[2] == '1' ? as_double(0x3fc45f306dc9c882)
                                       : (digits[0] - '0') + (digits[2] - '0') / 10.0;
        argument->spelling = INLINE_REAL;
        argument->real = digits == word ? size : -size;
    }
    return true;
}

static bool parse_register(const char *word, Operand *operand)
{
    *operand = (Operand){.kind = SCALAR};
    if (skip(&word, "ttmp")) {
        operand->reg = TTMP;
    } else if (*word == 'v' || *word == 'a') {
        operand->kind = VECTOR;
        operand->reg = *word++ == 'a' ? FIRST_AGPR : 0;
    } else if (!skip(&word, "s")) {
        return false;
    }
    skip(&word, "[");
    if (!isdigit((unsigned char)*word))
        return false;
    char *end;
    long first = strtol(word, &end, 10), last = *end == ':' ? strtol(end + 1, &end, 10) : first;
    operand->reg += first;
    operand->count = last - first + 1;
    if (*end == '.') {
        operand->width = 16;
        operand->shift = end[1] == 'h' ? 16 : 0;
    }
    return true;
}

static bool parse_argument(const char *word, Argument *argument)
{
    *argument = (Argument){0};
    bool negated = skip(&word, "neg(") || (!isdigit((unsigned char)word[1]) && skip(&word, "-"));
    bool absolute = skip(&word, "|"), sign_extends = skip(&word, "sext(");
    skip(&word, "lit(");
    if (!parse_number(word, argument) && !parse_name(word, argument) &&
        !parse_register(word, &argument->operand))
        return false;
    argument->operand.negated = negated;
    argument->operand.absolute = absolute;
    argument->operand.sign_extends = sign_extends;
    return true;
}

/* Cuts off the next word. Commas and spaces within brackets belong to it. */
static char *next_word(char **rest)
{
    char *word = *rest + strspn(*rest, " ,\t"), *at = word;
    for (int depth = 0; *at && (depth || !strchr(" ,\t", *at)); at++)
        depth += (*at == '(' || *at == '[') - (*at == ')' || *at == ']');
    *rest = *at ? at + 1 : at;
    *at = '\0';
    return *word ? word : NULL;
}

bool text_parse(Text *text, const char *line, size_t length)
{
    snprintf(text->buffer, sizeof text->buffer, "%.*s", (int)length, line);
    char *rest = text->buffer, *word = next_word(&rest);
    if (!word)
        return false;
    snprintf(text->name, sizeof text->name, "%s", word);
    use_common_name(text->name, sizeof text->name);
    while ((word = next_word(&rest))) {
        Argument argument;
        if (parse_argument(word, &argument)) {
            if (text->arguments == MAX_OPERANDS)
                return false;
            text->argument[text->arguments++] = argument;
            continue;
        }
        if (text->modifiers == MAX_MODIFIERS)
            return false;
        char *colon = strchr(word, ':');
        if (colon)
            *colon = '\0';
        text->modifier[text->modifiers++] = (Modifier){word, colon ? colon + 1 : "", false};
    }
    return true;
}

const char *take_word(Text *text, const char *name)
{
    for (Modifier *at = text->modifier; at < text->modifier + text->modifiers; at++) {
        if (strcmp(at->name, name) == 0) {
            at->taken = true;
            return at->value;
        }
    }
    return NULL;
}

bool take_flag(Text *text, const char *name)
{
    return take_word(text, name);
}

int take_number(Text *text, const char *name, int otherwise)
{
    const char *value = take_word(text, name);
    return value ? (int)strtol(value, NULL, 0) : otherwise;
}

uint32_t take_list(Text *text, const char *name, unsigned bits, uint32_t otherwise)
{
    const char *value = take_word(text, name);
    if (!value)
        return otherwise;
    uint32_t list = 0;
    for (unsigned shift = 0; *value && shift < 32; value++) {
        if (isdigit((unsigned char)*value)) {
            list |= (uint32_t)(*value - '0') << shift;
            shift += bits;
        }
    }
    return list;
}

static uint64_t real_as(double real, Type type)
{
    if (type == F16 || type == F16X2)
        return to_half((float)real);
    if (type == BF16 || type == BF16X2)
        return float_bits((float)real) >> 16;
    return type_bits(type) == 64 ? double_bits(real) : float_bits((float)real);
}

Operand as_source(const Argument *argument, Type type)
{
    Operand operand = argument->operand;
    operand.type = type;
    if (operand.kind != CONSTANT)
        return operand;
    operand.count = type_rows(type);
    if (argument->spelling == INLINE_REAL)
        operand.value = real_as(argument->real, type);
    /* A literal has 32 bits: the high ones of a double, the low ones of an integer. */
    if (argument->spelling == LITERAL && type == F64 && operand.value <= UINT32_MAX)
        operand.value <<= 32;
    if (argument->spelling == LITERAL && type == I64)
        operand.value = sign_extend(operand.value, 32);
    return operand;
}

Operand as_result(const Argument *argument, Type type)
{
    Operand operand =
        argument->is_null ? (Operand){.kind = SCALAR, .reg = SINK, .count = 1} : argument->operand;
    operand.type = type;
    return operand;
}
