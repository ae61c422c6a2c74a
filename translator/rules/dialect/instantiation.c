/* What clang checks in a template's instance and nvcc does not. Tokens cannot tell where that
 * matters, so these edits are made only after the compiler has failed. */
#include "rules/dialect/dialect.h"

/* nvcc's host pass instantiates nothing for a kernel's body, which may therefore count on overloads
 * and constants that only __CUDA_ARCH__ brings. A discarded statement is read in the same way. */
void discard_kernel_on_host(Unit *unit, TokenId open)
{
    if (!unit->settings->discards_kernels_on_host)
        return;

    const Source *source = unit->source;
    const Scope *body = scope_of(source, next_token(source, open));
    TokenId close = partner_of(source, open);

    if (body->open != open || body->kind != SCOPE_FUNCTION || !body->is_kernel || !close ||
        token_at(source, open)->branch != token_at(source, close)->branch)
        return;
    insert_after(unit, open, " if constexpr (CU2HIP_IS_DEVICE_PASS) {");
    insert_before(unit, close, "} ");
}

/* The first token of `Outer<T>::Inner`, given the `::` after it. */
static TokenId start_of_qualifier(const Source *source, TokenId colons)
{
    TokenId last = colons - 1;
    TokenId name = token_is_one_of(source, last, "> >>") ? template_start(source, last) : last;

    if (name && token_is(source, name, "<"))
        name--;
    if (!name || !is_identifier(source, name) || token_is(source, name, "return"))
        return colons;

    TokenId before = name - 1 - token_is(source, name - 1, "template");

    return token_is(source, before, "::") ? start_of_qualifier(source, before) : name;
}

/* nvcc waits for the instance to tell whether `T::name(x)` or `sizeof(T::name)` names a type. */
void add_missing_typename(Unit *unit, TokenId colons)
{
    const Source *source = unit->source;
    const Strings *types = &unit->settings->member_types;
    TokenId name = colons + 1;

    if (types->count == 0 || !token_is_one_of(source, name + 1, "( )") ||
        !strings_contain(types, str_copy(unit->arena, token_text(source, name))))
        return;

    TokenId first = start_of_qualifier(source, colons);
    bool is_expression = function_around(source, colons) || in_macro_body(source, colons) ||
                         token_is_one_of(source, first - 1, "= ( ,");

    if (first != colons && is_expression && !token_is_one_of(source, first - 1, "typename . -> ##"))
        insert_before(unit, first, "typename ");
}
