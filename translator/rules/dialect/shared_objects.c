/* Declarations of __shared__ variables that nvcc accepts and clang does not. */
#include "syntax/clang/ask.h"
#include "lex/declared.h"
#include "rules/rules.h"
#include "survey/classes.h"

/* One declaration, without its ';'. */
typedef struct {
    Declared first;
    Spans declarators; /* Each from its name. */
} SharedDeclaration;

/* The first identifier after the keyword that a declaration declares. */
static TokenId first_name(const Source *source, TokenId id)
{
    for (; id && !token_is_one_of(source, id, "; { }"); id = next_outer_token(source, id)) {
        TokenId next = next_token(source, id);

        if (token_is(source, next, "<") && template_end(source, next))
            id = template_end(source, next);
        else if (is_identifier(source, id) && token_is_one_of(source, next, "; , ["))
            return id;
    }
    return NO_TOKEN;
}

static bool read_declaration(Unit *unit, TokenId keyword, SharedDeclaration *declaration)
{
    const Source *source = unit->source;
    TokenId name = first_name(source, next_token(source, keyword)), end = name;

    while (end && !token_is_one_of(source, end, "; }"))
        end = next_outer_token(source, end);
    if (!token_is(source, end, ";"))
        return false;
    declaration->first = declared_at(source, name);
    declaration->declarators =
        split_at_commas(unit->arena, source, (Span){name, previous_token(source, end)});
    return declaration->first.type.first != NO_TOKEN;
}

static TokenId find_word(const Source *source, Span span, const char *word)
{
    for (TokenId id = span.first; id && id <= span.last; id = next_token(source, id))
        if (token_is(source, id, word))
            return id;
    return NO_TOKEN;
}

/* ---- Objects with constructors ---- */

static bool is_specifier(const Source *source, TokenId id)
{
    return token_is_one_of(source, id,
                           "__shared__ __device__ static __align__ alignas __attribute__");
}

/* The tokens of a declaration's type that are, or are not, specifiers, with a space after each. */
static const char *words_of(Unit *unit, Span type, bool of_specifiers)
{
    const Source *source = unit->source;
    Buffer words = {.arena = unit->arena};
    const char *alignment = "";

    for (TokenId id = type.first; id && id <= type.last; id = next_token(source, id)) {
        Span run = {id, id};

        if (is_specifier(source, id) && token_is(source, next_token(source, id), "("))
            run.last = partner_of(source, next_token(source, id));
        while (!is_specifier(source, id) && run.last < type.last &&
               !is_specifier(source, next_token(source, run.last)))
            run.last = next_token(source, run.last);
        if (of_specifiers && token_is(source, id, "alignas")) /* Clang 19 wants it first. */
            alignment = format(unit->arena, "%s ", edited_text(unit, run));
        else if (is_specifier(source, id) == of_specifiers)
            buffer_format(&words, "%s ", edited_text(unit, run));
        id = run.last;
    }
    return format(unit->arena, "%s%s", alignment, buffer_text(&words).data);
}

/* nvcc runs no constructor either. A constant reference keeps the name, the type and the size, and
 * a lambda need not capture it. */
static void leave_unconstructed(Unit *unit, const SharedDeclaration *declaration)
{
    Span type = declaration->first.type;
    const char *specifiers = words_of(unit, type, true), *words = words_of(unit, type, false);
    Buffer text = {.arena = unit->arena};

    vec_each (declarator, &declaration->declarators) {
        Str name = token_text(unit->source, declarator->first);
        Span bounds = {next_token(unit->source, declarator->first), declarator->last};

        buffer_format(&text,
                      "%s%scu2hip::Unconstructed<%.*s%s> %.*s_storage; "
                      "static constexpr auto &%.*s = %.*s_storage.value",
                      text.length ? "; " : "", specifiers, (int)strlen(words) - 1, words,
                      bounds.first <= bounds.last ? edited_text(unit, bounds) : "", STR_ARG(name),
                      STR_ARG(name), STR_ARG(name));
    }
    replace_tokens(unit, (Span){type.first, vec_last(&declaration->declarators)->last},
                   buffer_text(&text).data);
    need_header(unit, type.first, "unconstructed.h");
}

static bool is_plain_object(const Source *source, const SharedDeclaration *declaration)
{
    Span type = declaration->first.type;

    vec_each (declarator, &declaration->declarators)
        if (!is_identifier(source, declarator->first) ||
            is_macro_parameter(source, declarator->first))
            return false;
    return !declaration->first.stars && !span_has(source, type, "extern") &&
           !span_has(source, type, "Unconstructed");
}

static bool is_constructed_by_library(const Source *source, Span type)
{
    for (TokenId id = type.first; id && id <= type.last; id = next_token(source, id))
        if (token_is(source, id, "dim3") ||
            (token_is_one_of(source, id, "pair tuple complex optional") &&
             token_is(source, next_token(source, id), "<")))
            return true;
    return false;
}

/* Whether the type is, or has among its template arguments, a class with work to do. */
static bool names_constructed_class(Unit *unit, Span tokens)
{
    for (TokenId id = tokens.first; id && id <= tokens.last; id = next_token(unit->source, id))
        if (is_identifier(unit->source, id) &&
            is_constructed_class(unit->file, token_text(unit->source, id)))
            return true;
    return false;
}

static bool shares_unit_with_constructed_class(const Unit *unit)
{
    each_file_in (includer, &unit->file->reached_by)
        each_file_in (file, &(*includer)->reaches)
            if ((*file)->has_constructed_class)
                return true;
    return false;
}

/* The survey's classes settle most. What a template's parameter, a member type or an alias template
 * becomes, only libclang knows. */
static bool needs_construction(Unit *unit, const SharedDeclaration *declaration)
{
    const Source *source = unit->source;
    Span type = declaration->first.type;

    if (is_constructed_by_library(source, type))
        return true;
    if (basic_type_of(source, type) || element_type_of(source, type))
        return false;
    if (names_constructed_class(unit, type))
        return true;
    return !cuda_name_at(unit, type.last) && shares_unit_with_constructed_class(unit) &&
           ask_has_fault(unit, declaration->declarators.items[0].first, FAULT_SHARED_INITIALISED);
}

/* ---- Specifiers ---- */

static bool hides_unsized_array(Unit *unit, const SharedDeclaration *declaration)
{
    Span type = declaration->first.type;

    if (basic_type_of(unit->source, type) || declaration->first.stars ||
        declaration->first.is_array)
        return false;

    return ask_dynamic_alignments(unit, type.first).count;
}

/* nvcc takes an `extern` one that has a size for a definition. */
static void remove_needless_words(Unit *unit, const SharedDeclaration *declaration)
{
    const Source *source = unit->source;
    Span type = declaration->first.type;
    TokenId after_name = next_token(source, declaration->declarators.items[0].first);
    bool has_size = !token_is(source, after_name, "[") || inside_of(source, after_name).first;
    TokenId device = find_word(source, type, "__device__"),
            outside = find_word(source, type, "extern");

    if (device && scope_of(source, device)->kind >= SCOPE_FUNCTION)
        remove_tokens(unit, (Span){device, device});
    if (outside && has_size && !hides_unsized_array(unit, declaration))
        remove_tokens(unit, (Span){outside, outside});
}

/* Clang 19 wants alignas before the other specifiers. */
static void move_alignment_first(Unit *unit, Span type)
{
    const Source *source = unit->source;
    TokenId keyword = find_word(source, type, "alignas");
    TokenId close = partner_of(source, next_token(source, keyword));

    if (keyword && keyword != type.first && close)
        replace_tokens(
            unit, (Span){type.first, close},
            format(unit->arena, "%s %s", edited_text(unit, (Span){keyword, close}),
                   edited_text(unit, (Span){type.first, previous_token(source, keyword)})));
}

void rewrite_shared_variables(Unit *unit)
{
    const Source *source = unit->source;

    for (TokenId id = 1; id < source->tokens.count; id++) {
        SharedDeclaration declaration;

        if (!token_is(source, id, "__shared__") || is_ported(unit, id) ||
            !read_declaration(unit, id, &declaration))
            continue;
        remove_needless_words(unit, &declaration);
        if (is_plain_object(source, &declaration) && needs_construction(unit, &declaration))
            leave_unconstructed(unit, &declaration);
        else
            move_alignment_first(unit, declaration.first.type);
    }
}
