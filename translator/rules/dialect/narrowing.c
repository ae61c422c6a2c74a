/* nvcc only warns where a value in braces is narrowed, as in `dim3 grid{blocks}` with an int.
 * Clang refuses. A cast would take every member's type to be known, in templates and macros too,
 * so a file that may narrow gets a pragma instead, which both clang and gcc understand. */
#include "lex/declared.h"

#include "unit/edits.h"
#include "rules/rules.h"
#include "tables/templates.h"

#define PRAGMA "#pragma GCC diagnostic ignored \"-Wnarrowing\""

static const char builtin_vectors[] = "threadIdx blockIdx blockDim gridDim";

/* Whether every value of one type is one of the other. */
static bool fits(BasicType from, BasicType to)
{
    bool from_signed = (from - TYPE_INT8) % 2 == 0, to_signed = (to - TYPE_INT8) % 2 == 0;

    if (from == TYPE_UNKNOWN || to == TYPE_UNKNOWN)
        return false;
    if (from >= TYPE_FLOAT || to >= TYPE_FLOAT)
        return from >= TYPE_FLOAT && to >= from;
    return from == to || from == TYPE_BOOL || (to > from && (to_signed || !from_signed));
}

/* Members of unknown type are taken to suit the small literals that they are given. */
static bool literal_fits(Str literal, bool is_negative, BasicType to)
{
    static const uint64_t largest[] = {
        [TYPE_UNKNOWN] = INT32_MAX, [TYPE_BOOL] = 1,
        [TYPE_INT8] = INT8_MAX,     [TYPE_UINT8] = UINT8_MAX,
        [TYPE_INT16] = INT16_MAX,   [TYPE_UINT16] = UINT16_MAX,
        [TYPE_INT32] = INT32_MAX,   [TYPE_UINT32] = UINT32_MAX,
        [TYPE_INT64] = INT64_MAX,   [TYPE_UINT64] = UINT64_MAX,
        [TYPE_FLOAT] = 1 << 24,     [TYPE_DOUBLE] = 1ull << 53,
    };
    bool is_unsigned = to > TYPE_INT8 && to < TYPE_FLOAT && (to - TYPE_INT8) % 2;
    uint64_t value;

    if (!integer_literal_value(literal, &value))
        return to == TYPE_UNKNOWN || to >= TYPE_FLOAT;
    return !(is_negative && is_unsigned) && value <= largest[to] + is_negative;
}

static bool is_small_constant(Unit *unit, Span span, BasicType to)
{
    Viewpoint from = viewpoint_at(unit, span.first);
    int64_t value;

    return constant_value(unit->arena, &from, pieces_of_span(unit->arena, unit->source, span),
                          &value) &&
           value != INT64_MIN &&
           literal_fits(str(format(unit->arena, "%lld", llabs(value))), value < 0, to);
}

/* Of a variable with any subscripts and `.x`, which start at `*id`. Moves to their last token. */
static BasicType type_of_variable(const Source *source, TokenId *id)
{
    bool is_builtin = token_is_one_of(source, *id, builtin_vectors);
    Declared declared = declaration_of(source, *id);
    int levels = declared.stars + declared.is_array;

    for (; token_is(source, next_token(source, *id), "[") &&
           partner_of(source, next_token(source, *id));
         levels--)
        *id = partner_of(source, next_token(source, *id));
    if (token_is(source, next_token(source, *id), ".")) {
        *id = next_token(source, next_token(source, *id));
        return is_builtin ? TYPE_UINT32 : element_type_of(source, declared.type);
    }
    if (token_is_one_of(source, next_token(source, *id), "( -> :: <"))
        return TYPE_UNKNOWN;
    return levels > 0 ? TYPE_POINTER : basic_type_of(source, declared.type);
}

/* The type that a cast at the start gives, if the cast covers all the rest. */
static BasicType type_of_cast(const Source *source, Span element)
{
    TokenId first = element.first, second = next_token(source, first);

    if (str_ends_with(token_text(source, first), "_cast") && template_end(source, second)) {
        TokenId close = template_end(source, second);

        return partner_of(source, next_token(source, close)) == element.last
                   ? basic_type_of(source, (Span){second + 1, close - 1})
                   : TYPE_UNKNOWN;
    }
    if (is_identifier(source, first))
        return partner_of(source, second) == element.last
                   ? basic_type_of(source, (Span){first, first})
                   : TYPE_UNKNOWN;
    for (TokenId id = first; id && id <= element.last; id = next_outer_token(source, id))
        if (id != next_outer_token(source, first) && token_is_one_of(source, id, "+ - * / % ? | &"))
            return TYPE_UNKNOWN;
    return token_is(source, first, "(") && partner_of(source, first) < element.last
               ? basic_type_of(source, inside_of(source, first))
               : TYPE_UNKNOWN;
}

/* Arithmetic on operands that all fit stays within a type as wide as int or wider. */
static bool operands_fit(Unit *unit, Span element, BasicType to)
{
    const Source *source = unit->source;

    for (TokenId id = element.first; id && id <= element.last; id = next_token(source, id)) {
        Str text = token_text(source, id);

        if (token_at(source, id)->kind == TOKEN_NUMBER) {
            bool is_double = str_contains(text, ".") && !str_ends_with(text, "f");

            if (!literal_fits(text, false, to) || (is_double && to != TYPE_DOUBLE))
                return false;
        } else if (is_identifier(source, id)) {
            if (!is_small_constant(unit, (Span){id, id}, to) &&
                !fits(type_of_variable(source, &id), to))
                return false;
        } else if (to < TYPE_INT32 || !str_is_one_of(text, "+ - * / % ( ) & | >> <<")) {
            return false;
        }
    }
    return true;
}

/* An object of CUDA's, a pointer, or what looks like a library's constant. */
static bool names_no_variable_number(const Source *source, TokenId name)
{
    Str text = token_text(source, name);

    if (find_name_row(text))
        return true;

    Declared declared = declaration_of(source, name);

    if (declared.type.first)
        return declared.stars || declared.is_array || element_type_of(source, declared.type) ||
               token_is(source, declared.type.last, "cudaStream_t");
    return !is_macro_parameter(source, name) && text.data[0] <= 'Z' &&
           text.data[text.length - 1] <= 'Z' && str_contains(text, "_");
}

static bool is_no_number(const Source *source, Span element)
{
    TokenId last = element.first;

    if (token_at(source, element.first)->kind == TOKEN_STRING ||
        token_at(source, element.first)->kind == TOKEN_CHARACTER ||
        token_is_one_of(source, element.first, "& [ NULL nullptr true false new this") ||
        str_starts_with(token_text(source, element.first), "make_"))
        return true;
    if (element.first == element.last && is_identifier(source, last))
        return names_no_variable_number(source, last);
    return is_identifier(source, last) && type_of_variable(source, &last) == TYPE_POINTER &&
           last == element.last;
}

static bool element_may_narrow(Unit *unit, Span element, BasicType to)
{
    const Source *source = unit->source;
    bool is_negative = token_is(source, element.first, "-");

    if (!element.first || token_is(source, element.last, "}"))
        return false;
    if (element.first + is_negative == element.last &&
        token_at(source, element.last)->kind == TOKEN_NUMBER)
        return !literal_fits(token_text(source, element.last), is_negative, to);
    if (is_no_number(source, element) || is_small_constant(unit, element, to))
        return false;

    BasicType cast = type_of_cast(source, element);

    /* Whoever casts an element has seen to its type. */
    if (cast)
        return to && cast != TYPE_POINTER && !fits(cast, to);
    return !operands_fit(unit, element, to);
}

/* The type of the elements that the braces at `open` initialise. */
static BasicType type_to_initialise(const Source *source, TokenId open)
{
    TokenId id = previous_token(source, open);

    while (token_is_one_of(source, id, "{ ,") && scope_of(source, open)->kind == SCOPE_BLOCK) {
        open = scope_of(source, open)->open;
        id = previous_token(source, open);
    }
    if (token_is(source, id, "="))
        id = previous_token(source, id);
    while (token_is(source, id, "]"))
        id = previous_token(source, partner_of(source, id));
    if (!is_identifier(source, id))
        return TYPE_UNKNOWN;

    Declared declared = declared_at(source, id);
    Span type = declared.type.first ? declared.type : (Span){id, id};

    if (declared.stars)
        return TYPE_POINTER;
    return basic_type_of(source, type) ? basic_type_of(source, type)
                                       : element_type_of(source, type);
}

static bool is_initialiser(const Source *source, const Scope *scope)
{
    TokenId before = previous_token(source, scope->open), close = partner_of(source, scope->open);

    if (scope->kind != SCOPE_BLOCK || !close || close == next_token(source, scope->open) ||
        token_is_one_of(source, previous_token(source, close), "; }"))
        return false;
    if (token_is(source, before, ")")) /* A compound literal has no keyword before its type. */
        return token_is_one_of(source, previous_token(source, partner_of(source, before)),
                               "= ( , return");
    return !token_is_one_of(source, before, "else do try ; } : enum") &&
           !token_is(source, previous_token(source, before), "enum");
}

/* A short cut for tables of data: up to two digits fit any number but a bool. */
static bool are_small_numbers(const Source *source, TokenId open, BasicType to)
{
    for (TokenId id = open + 1; id < partner_of(source, open); id++) {
        const Token *token = token_at(source, id);
        bool is_integer =
            token->text.length == 1 ||
            (token->text.length == 2 && token->text.data[1] >= '0' && token->text.data[1] <= '9');

        if (token->kind == TOKEN_NUMBER ? !is_integer : !strchr(",{}", token->text.data[0]))
            return false;
    }
    return to != TYPE_BOOL;
}

static bool may_narrow(Unit *unit, const Scope *braces)
{
    const Source *source = unit->source;

    if (!is_initialiser(source, braces) || liveness_of(reach_at(unit, braces->open)) == DEAD ||
        is_ported(unit, braces->open))
        return false;

    BasicType to = type_to_initialise(source, braces->open);

    if (are_small_numbers(source, braces->open, to))
        return false;

    Spans elements = split_at_commas(unit->arena, source, inside_of(source, braces->open));

    /* An operand of ptx_video.h, from an earlier run. */
    if (elements.count == 2 && token_at(source, elements.items[1].first)->kind == TOKEN_STRING &&
        file_has_text(unit, str("ptx_video.h")))
        return false;
    vec_each (element, &elements)
        if (to != TYPE_POINTER && element_may_narrow(unit, *element, to))
            return true;
    return false;
}

/* The first token, or the one after an include guard. */
static TokenId place_for_pragma(const Source *source)
{
    const Directive *first = directive_of(source, 1);
    const Directive *second = directive_of(source, first->span.last + 1);

    if (first->kind == DIRECTIVE_PRAGMA && token_is(source, 3, "once"))
        return first->span.last + 1;
    if (token_is(source, 2, "ifndef") && second->kind == DIRECTIVE_DEFINE && !second->body)
        return second->span.last + 1;
    return 1;
}

/* Where line numbers must stay, the caller runs the compiler and passes the flag itself. */
void allow_narrowing(Unit *unit)
{
    if (unit->outer || unit->settings->keep_line_numbers || unit->file->is_fragment ||
        !is_read_by_nvcc(unit) || str_contains(unit->source->bytes, PRAGMA))
        return;
    vec_each (scope, &unit->source->scopes) {
        if (!may_narrow(unit, scope))
            continue;
        if (unit->settings->single_source) /* That header has the pragma. */
            need_header(unit, scope->open, ALIAS_HEADER);
        else
            insert_lines(unit, offset_before_line(unit->source, place_for_pragma(unit->source)),
                         PRAGMA "\n");
        return;
    }
}
