/* Enumerators that are used as numbers, of the enums that HIP numbers differently. One of cuBLAS's
 * options gets its old number where that is used on the spot. A number that is kept may meet an
 * enumerator again, so that is reported, as the other enums are. host_api.c has the casts
 * that go the other way. */
#include "lex/declared.h"
#include "rules/rules.h"

#define CONVERTER "cu2hip_blas_number"
#define BLAS_TYPES "cublasOperation_t cublasFillMode_t cublasDiagType_t cublasSideMode_t"
#define BLAS_ENUMERATORS                                                                           \
    "CUBLAS_OP_N CUBLAS_OP_T CUBLAS_OP_C CUBLAS_FILL_MODE_LOWER CUBLAS_FILL_MODE_UPPER "           \
    "CUBLAS_FILL_MODE_FULL CUBLAS_DIAG_NON_UNIT CUBLAS_DIAG_UNIT CUBLAS_SIDE_LEFT "                \
    "CUBLAS_SIDE_RIGHT"
#define ARITHMETIC_SIGNS "+ - * / % ^ | >>"
#define COMPARISONS "== != < > <= >="

/* The row of each name that the file declares with such an enum, or as an alias of one. */
typedef struct {
    Unit *unit;
    Map types, values;
} Enums;

static const NameRow *enum_named(const Enums *enums, TokenId id)
{
    Str text = token_text(enums->unit->source, id);
    const NameRow *row = str_starts_with(text, "cu") || str_starts_with(text, "CU")
                             ? cuda_name_at(enums->unit, id)
                             : NULL;

    if (row && row->advice && row->advice->diagnostic == DIAG_RENUMBERED_ENUM)
        return row;
    return map_get(&enums->types, text);
}

static void note_names(Enums *enums, TokenId type, const NameRow *row)
{
    const Source *source = enums->unit->source;
    Arena *arena = enums->unit->arena;

    if (token_is(source, type - 1, "typedef") && token_is(source, type + 2, ";"))
        map_put(arena, &enums->types, token_text(source, type + 1), (void *)row);
    if (token_is(source, type - 1, "=") && type > 3 && token_is(source, type - 3, "using"))
        map_put(arena, &enums->types, token_text(source, type - 2), (void *)row);
    for (TokenId id = type + 1;
         id && id < source->tokens.count && !token_is_one_of(source, id, "; ) { >");
         id = next_outer_token(source, id)) {
        Declared declared = is_identifier(source, id) ? declared_at(source, id) : (Declared){0};
        bool is_of_type =
            declared.type.first && declared.type.first <= type && type <= declared.type.last;

        if (is_of_type && !declared.stars && !declared.is_array)
            map_put(arena, &enums->values, token_text(source, id), (void *)row);
    }
}

/* A variable's nearest declaration decides. A member is known by its name alone. */
static const NameRow *enum_of_value(const Enums *enums, TokenId id)
{
    const Source *source = enums->unit->source;
    const NameRow *row = map_get(&enums->values, token_text(source, id));

    if (!row || declared_at(source, id).type.first || token_is(source, id + 1, "("))
        return NULL;

    Declared declared =
        token_is_one_of(source, id - 1, ". ->") ? (Declared){0} : declaration_of(source, id);

    for (TokenId word = declared.type.first; word && word <= declared.type.last; word++)
        if (enum_named(enums, word))
            return declared.stars || declared.is_array ? NULL : row;
    return declared.type.first ? NULL : row;
}

/* With the objects that it is a member of. */
static Span whole_value(const Source *source, TokenId name)
{
    Span value = {name, name};

    while (token_is_one_of(source, value.first - 1, ". ->")) {
        value.first -= 2;
        while (token_is_one_of(source, value.first, "] )") && partner_of(source, value.first))
            value.first = partner_of(source, value.first) - 1;
    }
    return value;
}

/* In any of the three spellings. */
static BasicType type_cast_to(const Source *source, Span value)
{
    TokenId before = value.first - 1;

    if (token_is(source, before, ")") && partner_of(source, before))
        return basic_type_of(source, inside_of(source, partner_of(source, before)));
    if (!token_is(source, before, "(") || !token_is(source, value.last + 1, ")"))
        return TYPE_UNKNOWN;
    if (!token_is(source, before - 1, ">"))
        return basic_type_of(source, (Span){before - 1, before - 1});

    TokenId angle = template_start(source, before - 1);

    return angle && token_is(source, angle - 1, "static_cast")
               ? basic_type_of(source, (Span){angle + 1, before - 2})
               : TYPE_UNKNOWN;
}

static bool is_truth(const Source *source, Span value)
{
    TokenId before = value.first - 1, after = value.last + 1;

    if (token_is(source, before, "(") && token_is(source, after, ")") &&
        token_is_one_of(source, before - 1, "if while"))
        return true;
    if (token_is(source, before, "=") && token_is_one_of(source, after, "; ,"))
        return basic_type_of(source, declaration_of(source, before - 1).type) == TYPE_BOOL ||
               basic_type_of(source, declared_at(source, before - 1).type) == TYPE_BOOL;
    return token_is_one_of(source, before, "! && ||") ||
           token_is_one_of(source, after, "? && ||") || type_cast_to(source, value) == TYPE_BOOL;
}

/* Not of a map, whose key may be the enum. */
static bool is_index(const Source *source, Span value)
{
    TokenId base = value.first - 2;

    if (!token_is(source, value.first - 1, "[") || !token_is(source, value.last + 1, "]"))
        return false;
    while (token_is(source, base, "]") && partner_of(source, base))
        base = partner_of(source, base) - 1;

    Declared declared = declaration_of(source, base);

    return token_at(source, base)->kind == TOKEN_STRING || declared.is_array || declared.stars;
}

typedef enum { AS_ENUM, AS_NUMBER_HERE, AS_KEPT_NUMBER } Use;

static Use use_of(Unit *unit, Span value)
{
    const Source *source = unit->source;
    TokenId before = value.first - 1, after = value.last + 1;
    static const char signs[] = COMPARISONS " " ARITHMETIC_SIGNS;
    TokenId sign = token_is_one_of(source, after, signs) ? after : before;
    TokenId other = sign == after ? after + 1 : before - 1;

    if (token_is_one_of(source, sign, COMPARISONS))
        return token_at(source, other)->kind == TOKEN_NUMBER ? AS_NUMBER_HERE : AS_ENUM;
    if (token_is_one_of(source, sign, ARITHMETIC_SIGNS))
        return cuda_name_at(unit, other) ? AS_ENUM : AS_KEPT_NUMBER;
    if (is_truth(source, value) || is_index(source, value))
        return AS_NUMBER_HERE;
    return type_cast_to(source, value) > TYPE_BOOL ? AS_KEPT_NUMBER : AS_ENUM;
}

static void check_value(const Enums *enums, TokenId id)
{
    Unit *unit = enums->unit;
    const Source *source = unit->source;
    const NameRow *row = enum_of_value(enums, id);

    if ((!row && !token_is_one_of(source, id, BLAS_ENUMERATORS)) ||
        (token_at(source, id)->directive && !in_macro_body(source, id)))
        return;

    Span value = whole_value(source, id);
    Use use = is_identifier(source, value.first) ? use_of(unit, value) : AS_ENUM;

    if (use == AS_NUMBER_HERE && (!row || str_is_one_of(str(row->cuda), BLAS_TYPES))) {
        insert_before(unit, value.first, CONVERTER "(");
        insert_after(unit, value.last, ")");
        need_header(unit, id, "api/blas_numbers.h");
    } else if (use != AS_ENUM && row) {
        report(unit, id,
               (Report){.id = DIAG_RENUMBERED_ENUM,
                        .cure = "Compare it with the enumerators by name."},
               "'%.*s' is used as a number, and the enumerators of '%s' have other numbers in HIP",
               STR_ARG(token_text(source, id)), row->cuda);
    }
}

void check_enum_numbers(Unit *unit)
{
    const Source *source = unit->source;
    Enums enums = {.unit = unit};

    for (TokenId id = 1; id < source->tokens.count; id++) {
        const NameRow *row = is_identifier(source, id) ? enum_named(&enums, id) : NULL;

        if (row)
            note_names(&enums, id, row);
    }
    if (!enums.values.count && !file_has_text(unit, str("CUBLAS_")))
        return;
    for (TokenId id = 1; id < source->tokens.count; id++)
        if (is_identifier(source, id))
            check_value(&enums, id);
}
