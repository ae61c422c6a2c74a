/* Notes, for each class and alias, whether it has work of its own and which types it is made of. */
#include "survey/classes.h"

#include "lex/declared.h"

enum { DEEPEST_NESTING = 6, MOST_PARTS = 64 };

static void add_part(ProjectFile *file, ClassFacts *facts, Str name)
{
    if (facts->parts.count < MOST_PARTS &&
        !str_is_one_of(name, "int float unsigned const char double bool"))
        vec_push(&file->arena, &facts->parts, str_copy(&file->arena, name));
}

static void put_class(ProjectFile *file, Str name, const ClassFacts *facts)
{
    ClassFacts *known = map_get(&file->classes, name);

    if (!name.length || (known && known->has_work) || (!facts->has_work && !facts->parts.count))
        return;
    known = arena_new(&file->arena, ClassFacts, 1);
    *known = *facts;
    file->has_constructed_class |= facts->has_work;
    map_put(&file->arena, &file->classes, str(str_copy(&file->arena, name)), known);
}

/* Whether a constructor or destructor can be called without arguments, and does something. One
 * that is defined elsewhere is taken to. */
static bool does_work(const Source *source, TokenId open)
{
    TokenId first = next_token(source, open), after = next_outer_token(source, open);
    bool has_default = token_is_one_of(source, first, ") void");

    for (TokenId id = first; id && !token_is_one_of(source, id, ", )");
         id = next_outer_token(source, id))
        has_default |= token_is(source, id, "=");
    if (token_is(source, after, "noexcept"))
        after = next_token(source, after);
    return has_default && !token_is(source, after, "=") &&
           !(token_is(source, after, "{") && !inside_of(source, after).first);
}

/* Unless a word before its name, which may be a macro, could say otherwise. */
static bool is_for_host(const Source *source, TokenId first, TokenId name)
{
    for (TokenId id = first; id && id < name; id = next_outer_token(source, id))
        if (is_identifier(source, id) && token_text(source, id).data[0] <= '_' &&
            !token_is(source, next_token(source, id), "("))
            return false;
    return true;
}

static void note_member(ProjectFile *file, const Source *source, const Scope *class, Span member,
                        ClassFacts *facts)
{
    Declared declared = first_declared(source, member.first);

    if (declared.open) {
        facts->has_work |=
            str_equal(token_text(source, declared.name), token_text(source, class->name)) &&
            !is_for_host(source, member.first, declared.name) && does_work(source, declared.open);
        return;
    }
    if (!declared.type.first || declared.is_typedef || span_has(source, declared.type, "static"))
        return;
    for (TokenId id = declared.name; id && id <= member.last; id = next_outer_token(source, id))
        facts->has_work |= token_is_one_of(source, id, "= {");
    if (!declared.stars && !declared.is_reference)
        add_part(file, facts, token_text(source, declared.type_name));
}

static void note_class(ProjectFile *file, const Source *source, const Scope *class)
{
    ClassFacts facts = {0};
    TokenId close = partner_of(source, class->open), alias = next_token(source, close);

    for (TokenId id = next_token(source, class->name); id && id < class->open;
         id = next_token(source, id))
        if (is_identifier(source, id))
            add_part(file, &facts, token_text(source, id));
    for (TokenId id = next_token(source, class->open); id && id < close;) {
        bool is_label = token_is(source, next_token(source, id), ":");
        Span member = {id, is_label ? next_token(source, id) : statement_end(source, id)};

        note_member(file, source, class, member, &facts);
        id = next_token(source, member.last);
    }
    put_class(file, token_text(source, class->name), &facts);
    if (token_is(source, class->head, "typedef") && is_identifier(source, alias))
        put_class(file, token_text(source, alias), &facts);
}

/* `using Name = Type;` or `typedef Type Name;`, unless it is a pointer or a function. */
static void note_alias(ProjectFile *file, const Source *source, TokenId keyword)
{
    ClassFacts facts = {0};
    TokenId id = keyword, name = next_token(source, keyword);

    for (; id && !token_is(source, id, ";"); id = next_outer_token(source, id)) {
        if (token_is_one_of(source, id, "* ( { namespace"))
            return;
        if (token_is(source, keyword, "typedef") && is_identifier(source, id))
            name = id;
    }
    for (TokenId part = next_token(source, keyword); part && part < id;
         part = next_outer_token(source, part))
        if (part != name && is_identifier(source, part))
            add_part(file, &facts, token_text(source, part));
    put_class(file, token_text(source, name), &facts);
}

void note_classes(ProjectFile *file, const Source *source)
{
    vec_each (scope, &source->scopes) {
        Scope class = *scope;
        bool is_local = scope->kind == SCOPE_BLOCK &&
                        token_is_one_of(source, scope->head, "struct class") &&
                        next_token(source, next_token(source, scope->head)) == scope->open;

        class.name = is_local ? next_token(source, scope->head) : scope->name;
        if ((scope->kind == SCOPE_CLASS || is_local) && partner_of(source, scope->open))
            note_class(file, source, &class);
    }
    for (TokenId id = 1; id < source->tokens.count; id++)
        if (token_is(source, id, "typedef") || token_is(source, id, "using"))
            note_alias(file, source, id);
}

/* `budget` bounds the search, since classes may be made of each other's names. */
static bool is_constructed(const ProjectFile *from, Str name, int depth, int *budget)
{
    uint32_t hash = str_hash(name);

    if (depth > DEEPEST_NESTING || --*budget < 0)
        return false;
    if (depth && str_is(name, "dim3"))
        return true;
    each_file_in (file, &from->reaches) {
        const ClassFacts *facts = map_get_hashed(&(*file)->classes, name, hash);

        if (!facts)
            continue;
        if (facts->has_work)
            return true;
        vec_each (part, &facts->parts)
            if (is_constructed(from, str(*part), depth + 1, budget))
                return true;
    }
    return false;
}

bool is_constructed_class(const ProjectFile *from, Str name)
{
    int budget = MOST_PARTS * DEEPEST_NESTING;

    return is_constructed(from, name, 0, &budget);
}
