/* Writes an instruction as a call of its row's function:
 *
 *     destination = cu2hip::function<types, how many destinations, flags>(sources) */
#include "rules/ptx/emitter.h"

/* The other types have a tag of their own name in the support headers. */
static const struct {
    const char *ptx_types, *type;
} plain_types[] = {
    {"b8 u8", "unsigned char"},
    {"b16 u16", "unsigned short"},
    {"b32 u32", "unsigned"},
    {"b64 u64", "unsigned long long"},
    {"s8", "signed char"},
    {"s16", "short"},
    {"s32", "int"},
    {"s64", "long long"},
    {"f32", "float"},
    {"f64", "double"},
    {"pred", "bool"},
};

typedef struct {
    const char *destination;
    size_t destination_count; /* Of a vector. */
    const char *destination_part;
    Strings arguments;
} Call;

static const char *joined(Arena *arena, Strings parts, const char *separator)
{
    Buffer text = {.arena = arena};

    vec_each (part, &parts)
        buffer_format(&text, "%s%s", part == parts.items ? "" : separator, *part);
    return buffer_text(&text).data;
}

static const char *type_code(Arena *arena, Str type)
{
    for (size_t index = 0; index < COUNT_OF(plain_types); index++)
        if (str_is_one_of(type, plain_types[index].ptx_types))
            return plain_types[index].type;
    return format(arena, "cu2hip::ptx_%.*s", STR_ARG(type));
}

/* Without clusters, shared::cta is all of shared. */
static const char *flag_code(Arena *arena, Str modifier)
{
    Str word = modifier;

    str_split(&modifier, ':', &word);
    return format(arena, "cu2hip::dot_%.*s", STR_ARG(word));
}

static const char *state_space(const PtxStatement *instruction)
{
    vec_each (modifier, &instruction->modifiers) {
        if (str_starts_with(*modifier, "shared"))
            return "shared";
        if (str_is_one_of(*modifier, "global const"))
            return "global";
        if (str_is(*modifier, "local"))
            return "local";
    }
    return "generic";
}

static void add_destination(Emitter *emitter, Call *call, const PtxOperand *operand, char letter)
{
    PtxValue value = operand->values.items[0];

    if (letter == 'W')
        call->destination_part = take_selector(emitter->arena, &value);
    if (letter == 'd' || letter == 'W') {
        call->destination = destination_code(emitter, value);
        return;
    }

    Strings elements = element_codes(emitter, operand, true);

    call->destination =
        format(emitter->arena, "cu2hip::ptx_tie(%s)", joined(emitter->arena, elements, ", "));
    call->destination_count = letter == 'D' ? elements.count : 0;
}

static const char *video_source_code(Emitter *emitter, PtxValue value)
{
    const char *selector = take_selector(emitter->arena, &value);
    const char *code = source_code(emitter, value);

    return *selector ? format(emitter->arena, "{%s, \"%s\"}", code, selector) : code;
}

static const char *argument_code(Emitter *emitter, const PtxOperand *operand, char letter)
{
    PtxValue value = operand->values.items[0];

    switch (letter) {
    case 'v':
        return format(emitter->arena, "{%s}",
                      joined(emitter->arena, element_codes(emitter, operand, false), ", "));
    case 'w':
        return video_source_code(emitter, value);
    case 'm':
        return address_code(emitter, value, state_space(emitter->current));
    case 's':
        return address_code(emitter, value, "shared");
    case 'g':
        return address_code(emitter, value, "global");
    default:
        return source_code(emitter, value);
    }
}

static Call read_call(Emitter *emitter, const PtxRow *row)
{
    const char *letter = row->operands;
    Call call = {0};

    vec_each (operand, &emitter->current->operands) {
        if (!letter)
            break;
        if (strchr("dDpW", *letter))
            add_destination(emitter, &call, operand, *letter);
        else if (!strchr("x3", *letter))
            vec_push(emitter->arena, &call.arguments, argument_code(emitter, operand, *letter));
        letter++;
    }
    if (call.destination_part && *call.destination_part)
        vec_push(emitter->arena, &call.arguments,
                 format(emitter->arena, "\"%s\"", call.destination_part));
    return call;
}

static Strings template_arguments(Arena *arena, const PtxMatch *match, size_t destination_count)
{
    Strings arguments = {0}, flags = {0};

    vec_each (type, &match->types)
        vec_push(arena, &arguments, type_code(arena, *type));
    if (destination_count)
        vec_push(arena, &arguments, format(arena, "%zu", destination_count));
    vec_each (flag, &match->flags)
        vec_push(arena, &flags, flag_code(arena, *flag));
    if (flags.count)
        vec_push(arena, &arguments, joined(arena, flags, " | "));
    return arguments;
}

const char *call_code(Emitter *emitter, const PtxMatch *match)
{
    Arena *arena = emitter->arena;
    Call call = read_call(emitter, match->row);
    Strings parameters = template_arguments(arena, match, call.destination_count);
    const char *code =
        format(arena, "cu2hip::%s%s(%s)", match->row->function,
               parameters.count ? format(arena, "<%s>", joined(arena, parameters, ", ")) : "",
               joined(arena, call.arguments, ", "));

    if (parameters.count > 1 && emitter->place->is_in_macro_argument)
        code = format(arena, "(%s)", code);
    return call.destination ? format(arena, "%s = %s", call.destination, code) : code;
}
