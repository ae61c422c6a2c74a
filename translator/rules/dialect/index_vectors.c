/* threadIdx and its kin where they are used whole. See templates/cu2hip/index3.h. */
#include "lex/declared.h"
#include "rules/rules.h"

#define WRAPPER "cu2hip_index3"

/* Host code names its own variables blockDim and gridDim, and launches with them in macros. */
static bool is_in_device_code(const Source *source, TokenId name)
{
    const Directive *line = directive_of(source, name);

    if (in_macro_body(source, name))
        return !is_macro_parameter(source, name) &&
               (span_has(source, line->span, "threadIdx") ||
                span_has(source, line->span, "blockIdx") ||
                (line->body == name && name == line->span.last));
    return !token_at(source, name)->directive && scope_of(source, name)->is_device &&
           scope_of(source, name)->kind >= SCOPE_FUNCTION;
}

/* With a `::` that names the global namespace. */
static TokenId start_of_name(const Source *source, TokenId name)
{
    TokenId colons = previous_token(source, name), before = previous_token(source, colons);
    bool is_qualifier = (is_identifier(source, before) && !token_is(source, before, "return")) ||
                        token_is(source, before, ">");

    return token_is(source, colons, "::") && !is_qualifier ? colons : name;
}

static bool is_used_whole(const Source *source, TokenId name)
{
    TokenId before = previous_token(source, start_of_name(source, name));

    return !token_is_one_of(source, next_token(source, name), ". ( { = ##") &&
           !token_is_one_of(source, before, ". -> :: & # ##") &&
           !token_is(source, previous_token(source, before), WRAPPER) &&
           is_in_device_code(source, name) && !declared_at(source, name).type.first &&
           !declaration_of(source, name).type.first;
}

void convert_index_vectors(Unit *unit)
{
    const Source *source = unit->source;

    if (!file_has_text(unit, str("Idx")) && !file_has_text(unit, str("Dim")))
        return;
    for (TokenId id = 1; id < source->tokens.count; id++) {
        if (!token_is_one_of(source, id, "threadIdx blockIdx blockDim gridDim") ||
            !is_used_whole(source, id))
            continue;
        insert_before(unit, start_of_name(source, id), WRAPPER "(");
        insert_after(unit, id, ")");
        need_header(unit, id, "index3.h");
    }
}
