#include "survey/vectors.h"

#include "survey/declarations.h"

#define QUALIFIERS "const volatile &"

bool is_vector_name(Str name)
{
    if (str_ends_with(name, "4_16a") || str_ends_with(name, "4_32a"))
        name.length -= strlen("_16a");
    if (name.length < 4 || name.data[name.length - 1] < '1' || name.data[name.length - 1] > '4')
        return false;
    name.length--;
    return str_is_one_of(name, "char uchar short ushort int uint long ulong longlong ulonglong "
                               "float double");
}

Str vector_type_named(Str name)
{
    if (is_vector_name(name))
        return name;
    if (!str_ends_with(name, "Complex"))
        return str("");
    if (str_is_one_of(name, "cuComplex cuFloatComplex cufftComplex"))
        return str("float2");
    return str(str_is_one_of(name, "cuDoubleComplex cufftDoubleComplex") ? "double2" : "");
}

int length_of_vector(Str name)
{
    Str vector = vector_type_named(name);

    return vector.length && !str_ends_with(vector, "a") ? vector.data[vector.length - 1] - '0' : 0;
}

static Span without_name(const Source *source, Span parameter)
{
    TokenId before = parameter.last - 1;
    bool is_named = parameter.last > parameter.first && is_identifier(source, parameter.last) &&
                    !token_is_one_of(source, parameter.last, "int long short char double const") &&
                    !token_is_one_of(source, before, ":: ##") &&
                    !(token_is(source, before, "const") && before == parameter.first);

    return (Span){parameter.first, is_named ? before : parameter.last};
}

static bool follows_template_head(const Source *source, TokenId id)
{
    for (; id && !token_is_one_of(source, id, "; { }"); id = previous_token(source, id))
        if (token_is(source, id, "template"))
            return true;
    return false;
}

bool read_operator(Arena *arena, const Source *source, TokenId keyword, Operator *declared)
{
    TokenId open = next_token(source, keyword);

    /* In a macro, the sign may be a parameter, or pasted. */
    *declared = (Operator){.sign.first = open};
    for (; open && open <= keyword + 3 && !token_is(source, open, "(");
         open = next_token(source, open))
        declared->sign.last = open;
    declared->close = partner_of(source, open);
    if (!declared->sign.last || !token_is(source, open, "(") || !declared->close ||
        token_is_one_of(source, declared->sign.first, "[ = -> new delete") ||
        (is_identifier(source, declared->sign.first) &&
         !is_macro_parameter(source, declared->sign.first)))
        return false;

    TokenId end = next_token(source, declared->close);

    while (end && !token_is_one_of(source, end, "; { } )"))
        end = next_outer_token(source, end);
    declared->end = token_is(source, end, "{") ? partner_of(source, end) : end;
    declared->is_template = follows_template_head(source, keyword);
    declared->types = split_at_commas(arena, source, inside_of(source, open));
    vec_each (type, &declared->types)
        *type = without_name(source, *type);
    return !token_is(source, end, ")") && scope_of(source, keyword)->kind <= SCOPE_CLASS;
}

TokenId plain_type_name(const Source *source, Span type)
{
    TokenId name = NO_TOKEN;

    for (TokenId id = type.first; id && id <= type.last; id++) {
        if (token_is(source, id, "::"))
            name = NO_TOKEN;
        if (token_is_one_of(source, id, QUALIFIERS " :: struct typename"))
            continue;
        if (!is_identifier(source, id) && !token_is(source, id, "##") &&
            !token_is(source, id - 1, "##"))
            return NO_TOKEN;
        name = name ? name : id;
    }
    return name;
}

Str operator_signature(Arena *arena, const Source *source, const Operator *declared)
{
    Buffer signature = {.arena = arena};

    buffer_add(&signature, span_text(source, declared->sign));
    vec_each (type, &declared->types) {
        buffer_add_byte(&signature, ',');
        for (TokenId id = type->first; id && id <= type->last; id++)
            if (!token_is_one_of(source, id, QUALIFIERS))
                buffer_add(&signature, token_text(source, id));
    }
    return buffer_text(&signature);
}

static bool is_explicit(const Source *source, TokenId id)
{
    for (; is_identifier(source, id); id = previous_token(source, id))
        if (token_is(source, id, "explicit"))
            return true;
    return false;
}

/* `Class(float3 v)`, within the class. */
static bool is_converting_constructor(Arena *arena, const Source *source, TokenId vector)
{
    TokenId open = vector - 1 - token_is(source, vector - 1, "const");
    const Scope *scope = scope_of(source, vector);

    if (scope->kind != SCOPE_CLASS || !scope->name || !token_is(source, open, "(") ||
        !str_equal(token_text(source, open - 1), token_text(source, scope->name)) ||
        is_explicit(source, open - 1))
        return false;

    Spans parameters = split_at_commas(arena, source, inside_of(source, open));

    return parameters.count == 1 && plain_type_name(source, parameters.items[0]);
}

/* The name that `typedef`, `using` or #define gives to the vector type. */
static TokenId other_name_of(const Source *source, TokenId vector)
{
    const Directive *line = directive_of(source, vector);

    if (token_is(source, vector - 1, "typedef") && token_is(source, vector + 2, ";"))
        return vector + 1;
    if (vector > 3 && token_is(source, vector - 3, "using") && token_is(source, vector + 1, ";"))
        return vector - 2;
    return line->body == vector && line->span.last == vector ? line->span.first + 2 : NO_TOKEN;
}

/* An alias in a class or function holds only there. */
static void note_scope(const Source *source, TokenId name, Declaration *alias)
{
    const Scope *scope = scope_of(source, name);
    TokenId close = partner_of(source, scope->open);

    if (scope->kind < SCOPE_CLASS || token_at(source, name)->directive || !close)
        return;
    alias->scope_kind = scope->kind;
    alias->scope_start = token_at(source, scope->open)->start;
    alias->scope_end = token_at(source, close)->end;
}

bool alias_holds_at(const Declaration *alias, const ProjectFile *file, uint32_t offset)
{
    if (alias->kind != DECLARES_VECTOR || !files_share_unit(alias->file, file))
        return false;
    return alias->scope_kind < SCOPE_CLASS ||
           (alias->file == file && alias->scope_start <= offset && offset < alias->scope_end);
}

void note_vector_declarations(Arena *arena, ProjectFile *file, const Source *source)
{
    for (TokenId id = 1; id < source->tokens.count; id++) {
        Str text = token_text(source, id);
        Operator declared;

        if (!is_identifier(source, id))
            continue;

        Declaration declaration = {.detail = vector_type_named(text)};

        if (declaration.detail.length && other_name_of(source, id)) {
            declaration.kind = DECLARES_VECTOR;
            declaration.name = token_text(source, other_name_of(source, id));
            note_scope(source, id, &declaration);
        } else if (declaration.detail.length && is_converting_constructor(arena, source, id)) {
            declaration.kind = DECLARES_CONVERSION;
            declaration.name = token_text(source, scope_of(source, id)->name);
        } else if (str_is(text, "operator") && read_operator(arena, source, id, &declared) &&
                   token_is(source, declared.end, ";") &&
                   scope_of(source, id)->kind != SCOPE_CLASS) {
            declaration.kind = DECLARES_OPERATOR;
            declaration.name = operator_signature(arena, source, &declared);
        } else {
            continue;
        }
        add_declaration(file, source, id, declaration);
    }
}
