/* Declares the carriers of masks, and sorts them into classes. */
#include "rules/warps/mask_terms.h"
#include "syntax/outline.h"
#include "lex/declared.h"
#include "survey/signatures.h"

/* ---- Carriers ---- */

static Carrier *find_carrier(const MaskSearch *search, const char *key)
{
    return map_get(&search->from->project->mask_carriers, str(key));
}

static const char *key_of_slot(const MaskSearch *search, Str function, int index)
{
    return format(search->from->arena, "%.*s(%d)", STR_ARG(function), index);
}

static const char *key_of_variable(const MaskSearch *search, const Variable *variable)
{
    if (variable->parameter && !str_is(variable->owner->name, "lambda"))
        return key_of_slot(search, variable->owner->name, variable->parameter);
    return format(search->from->arena, "%u:%u", search->from->file->index, variable->site);
}

Carrier *carrier_of_name(const MaskSearch *search, Str name)
{
    return map_get(&search->from->project->mask_carriers, name);
}

Carrier *carrier_of_slot(const MaskSearch *search, Str function, int index)
{
    return find_carrier(search, key_of_slot(search, function, index));
}

Carrier *carrier_of_variable(const MaskSearch *search, const Variable *variable)
{
    return find_carrier(search, key_of_variable(search, variable));
}

/* Leaves the paths as they are while several threads read them. */
static Carrier *root_of(const MaskSearch *search, Carrier *carrier)
{
    for (; carrier->parent; carrier = carrier->parent)
        if (search->stage == STAGE_JOIN && carrier->parent->parent)
            carrier->parent = carrier->parent->parent;
    return carrier;
}

void meet(const MaskSearch *search, Terms terms)
{
    Carrier *root = NULL;
    bool holds_masks = false;

    vec_each (term, &terms) {
        Carrier *other = term->carrier ? root_of(search, term->carrier) : NULL;

        holds_masks |= term->kind == TERM_MASK || (other && other->holds_masks);
        root = root ? root : other;
        if (search->stage == STAGE_JOIN && other && other != root)
            other->parent = root;
    }
    if (search->stage == STAGE_JOIN && root)
        root->holds_masks = holds_masks;
    if (search->stage == STAGE_TELL && holds_masks)
        search->listener->on_terms(search->listener->context, terms);
}

/* ---- Declarations ---- */

/* An integer of 32 bits or more, or a name that suggests one. Without a type, it is a macro's or
 * an enumerator. */
static bool can_carry(const Source *source, Span type)
{
    BasicType basic = basic_type_of(source, type);
    Str last = token_text(source, type.last);

    if (basic)
        return basic >= TYPE_INT32 && basic <= TYPE_UINT64;
    return !type.first || span_has(source, type, "auto") || str_is(last, "u32") ||
           ((str_ends_with(last, "ask") || str_ends_with(last, "ask_t")) &&
            !span_has(source, type, "<"));
}

/* Of several declarations with one key, one that can carry makes it a carrier. */
static Carrier *declare(const MaskSearch *search, const char *key, Declared declared, TokenId name)
{
    Project *project = search->from->project;
    Carrier *carrier = find_carrier(search, key);
    bool carries = !declared.stars && can_carry(search->from->source, declared.type);

    if (search->stage == STAGE_DECLARE && !carrier) {
        carrier = arena_new(&project->arena, Carrier, 1);
        carrier->is_opaque = true;
        map_put(&project->arena, &project->mask_carriers, str(str_copy(&project->arena, str(key))),
                carrier);
    }
    if (search->stage == STAGE_DECLARE)
        carrier->is_opaque &= !carries;
    if (search->stage == STAGE_TELL && carrier && carries && declared.type.first &&
        root_of(search, carrier)->holds_masks)
        search->listener->on_declaration(search->listener->context, declared.type, name);
    return carries ? carrier : NULL;
}

static void meet_initialiser(const MaskSearch *search, Carrier *carrier, TokenId name)
{
    const Source *source = search->from->source;
    TokenId next = next_token(source, name);
    Span value = token_is(source, next, "=") ? value_after(source, next) : (Span){0};

    if (token_is(source, next, "{"))
        value = inside_of(source, next);
    if (carrier && value.last && search->stage != STAGE_DECLARE)
        meet_value(search, carrier, read_expression(search->from, value));
}

static void declare_parameter(const MaskSearch *search, const char *key, Span parameter)
{
    const Source *source = search->from->source;
    TokenId name = parameter.first;

    while (name < parameter.last && !token_is_one_of(source, next_token(source, name), "= ["))
        name = next_token(source, name);

    Declared declared = declared_at(source, name);

    if (!declared.type.first || basic_type_of(source, (Span){name, name})) {
        declare(search, key, (Declared){.type = parameter}, NO_TOKEN);
        return;
    }
    declared.stars += declared.is_array;
    meet_initialiser(search, declare(search, key, declared, NO_TOKEN), name);
}

static const Variable *find_parameter(const Function *function, Str name)
{
    const Variable *each = function->variables;

    while (each && !(each->parameter && str_equal(each->name, name)))
        each = each->next;
    return each;
}

/* In `Group(unsigned lanes) : members(lanes)`, the member meets the parameter. */
static void meet_member_initialisers(const MaskSearch *search, const Scope *scope,
                                     const Function *function)
{
    const Source *source = search->from->source;

    for (TokenId id = scope->name; id && id < scope->open; id = next_outer_token(source, id)) {
        Span value = inside_of(source, next_token(source, id));

        if (!token_is_one_of(source, previous_token(source, id), ": ,") || !value.first)
            continue;

        Node *given = (Node *)read_expression(search->from, value);

        if (given->kind == NODE_NAME)
            given->variable = (Variable *)find_parameter(function, given->text);
        meet_value(search, carrier_of_name(search, token_text(source, id)), given);
    }
}

static void declare_function(const MaskSearch *search, const FunctionHead *head)
{
    const Source *source = search->from->source;
    Str name = token_text(source, head->name);
    TokenId open = head->name;
    Span result = specifiers_of(source, head);

    while (open && !token_is(source, open, "("))
        open = next_token(source, open);

    Spans parameters = split_at_commas(search->from->arena, source, inside_of(source, open));

    if (result.first)
        declare(search, key_of_slot(search, name, 0), (Declared){.type = result}, NO_TOKEN);
    for (size_t index = 0; index < parameters.count; index++)
        if (parameters.items[index].first)
            declare_parameter(search, key_of_slot(search, name, (int)index + 1),
                              parameters.items[index]);
}

/* Members, enumerators and variables outside functions. */
static void declare_names(const MaskSearch *search)
{
    const Source *source = search->from->source;

    for (TokenId id = first_code_token(source); id && id < source->tokens.count;
         id = token_is(source, id, "(") ? next_outer_token(source, id) : next_token(source, id)) {
        ScopeKind kind = scope_of(source, id)->kind;

        if (kind > SCOPE_ENUM || !is_identifier(source, id) ||
            !token_is_one_of(source, next_token(source, id), "= ; , {"))
            continue;

        Declared declared = kind == SCOPE_ENUM ? (Declared){0} : declared_at(source, id);

        if (declared.type.first || (kind == SCOPE_ENUM && token_is_one_of(source, id - 1, "{ ,")))
            meet_initialiser(search,
                             declare(search, str_copy(search->from->arena, token_text(source, id)),
                                     declared, id),
                             id);
    }
}

static void declare_macro(const MaskSearch *search, const Function *macro)
{
    const Node *only = macro->body->left;
    Carrier *result = declare(search, key_of_slot(search, macro->name, 0), (Declared){0}, NO_TOKEN);

    if (!macro->parameter_count) {
        Carrier *as_name = declare(search, macro->name.data, (Declared){0}, NO_TOKEN);

        if (only && !only->next)
            meet_value(search, as_name, only);
    }
    for (int index = 1; index <= macro->parameter_count; index++)
        declare(search, key_of_slot(search, macro->name, index), (Declared){0}, NO_TOKEN);
    if (only && !only->next)
        meet_value(search, result, only);
}

/* A named function's parameters are declared from its heads. */
static void declare_local(const MaskSearch *search, const Variable *variable)
{
    Declared declared = declared_at(search->from->source, variable->site);
    const Assignment *first = variable->assignments;

    if (!declared.type.first || (variable->parameter && !str_is(variable->owner->name, "lambda")))
        return;
    declared.stars += span_has(search->from->source, declared.type, "extern");

    Carrier *carrier = declare(search, key_of_variable(search, variable), declared,
                               variable->parameter ? NO_TOKEN : variable->site);

    while (first && first->earlier)
        first = first->earlier;
    if (first && !first->is_update)
        meet_value(search, carrier, first->value);
}

void search_function(const MaskSearch *outer, const Function *function)
{
    MaskSearch search = *outer;

    if (!function->body)
        return;
    search.function = function;
    if (function->is_macro)
        declare_macro(&search, function);
    for (const Variable *variable = function->variables; variable; variable = variable->next)
        declare_local(&search, variable);
    visit_tree(function->body, find_meetings, &search);
}

static void search_file(const MaskSearch *search)
{
    FunctionHeads heads = find_function_heads(search->from->arena, search->from->source);
    Functions functions = read_all_code(search->from);

    vec_each (head, &heads)
        declare_function(search, head);
    declare_names(search);
    vec_each (function, &functions)
        search_function(search, *function);
    vec_each (scope, &search->from->source->scopes)
        if (scope->kind == SCOPE_FUNCTION && partner_of(search->from->source, scope->open) &&
            str_contains(span_text(search->from->source, (Span){scope->name, scope->open}), ":"))
            meet_member_initialisers(search, scope, read_function(search->from, scope));
}

void find_mask_carriers(Project *project)
{
    for (Stage stage = STAGE_DECLARE; stage <= STAGE_JOIN; stage++) {
        vec_each (file, &project->files) {
            Arena scratch = {0};
            TreeSource from = reread_file(&scratch, project, *file);

            from.arena = &scratch;
            from.as_written = true;
            search_file(&(MaskSearch){.from = &from, .stage = stage});
            arena_free(&scratch);
        }
    }
}

void visit_masks(const TreeSource *from, const MaskListener *listener)
{
    search_file(&(MaskSearch){.from = from, .stage = STAGE_TELL, .listener = listener});
}
