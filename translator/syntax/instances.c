/* Builds trees from a worker's records. A node that comes from a record has one word of its own in
 * the parser, so that its position lies rightly among those that are read from tokens. */
#include "syntax/instances.h"

#include "base/paths.h"
#include "syntax/clang/records.h"
#include "syntax/clang/request.h"
#include "syntax/parser.h"

/* Alternatives share their arguments, so there can be many more nodes than records. */
enum { MOST_NODES = 1000000 };

typedef struct {
    Unit *unit;
    const Record *records;
    const char *texts;
    Function **functions; /* Indexed as the records. */
    bool *is_built;
    Map files;  /* Clang's path to ProjectFile. */
    Map fields; /* The bytes of a record's value to Field. */
    size_t nodes;
} Builder;

/* One function. */
typedef struct {
    Builder *all;
    TreeSource from;
    Parser parser;
} Work;

static Node *build(Work *work, RecordId id);

const Source *source_of(Unit *unit, const ProjectFile *file)
{
    if (file == unit->file)
        return unit->source;

    Source *source = map_get(&unit->other_sources, str(file->resolved));

    if (!source) {
        source = (Source *)reread_file(unit->arena, unit->project, file).source;
        map_put(unit->arena, &unit->other_sources, str(file->resolved), source);
    }
    return source;
}

TokenId outer_token_at(const Source *source, TokenId from, TokenId inner)
{
    for (TokenId next; (next = next_outer_token(source, from)) && next <= inner;)
        from = next;
    return from;
}

TokenId start_of_use(const Source *source, TokenId from, TokenId inner)
{
    TokenId outer = outer_token_at(source, from, inner);

    return outer < inner && outer > from ? previous_token(source, outer) : outer;
}

static Str text_of(const Work *work, TextId text)
{
    return str(work->all->texts + text);
}

static TokenId token_of(const Work *work, uint32_t offset)
{
    return token_at_offset(work->from.source, offset);
}

static Node *start_node(Work *work, NodeKind kind, TokenId site)
{
    Parser *parser = &work->parser;

    add_word(parser->scratch, &parser->words, (Token){.text = str("")}, (Origin){.site = site});
    parser->at = parser->end = count_words(parser);
    return new_node(parser, kind, parser->at - 1);
}

static Node *build_list(Work *work, RecordId first)
{
    NodeList list = {0};

    for (RecordId id = first; id; id = work->all->records[id].next)
        append_node(&list, build(work, id));
    return list.first;
}

/* ---- Variables and members ---- */

static Variable *declare(Work *work, const Record *record)
{
    Parser *parser = &work->parser;
    Node *value = build(work, record->left);
    Variable *variable =
        new_variable(parser, text_of(work, record->text), token_of(work, record->offset));

    variable->identity = (uint32_t)record->value;
    variable->type = text_of(work, record->type);
    variable->is_array = record->flags & IS_ARRAY && !(record->flags & IS_PARAMETER);
    variable->is_pointer = record->flags & (IS_POINTER | IS_ARRAY) && !variable->is_array;
    variable->is_reference =
        record->flags & IS_REFERENCE || str_contains(variable->type, "atomic_ref");
    variable->is_shared = record->flags & IS_SHARED;
    variable->is_memory = record->flags & (IS_SHARED | IS_STATIC);
    if (record->flags & IS_PARAMETER)
        variable->parameter = ++parser->function->parameter_count;
    variable->fallback = build(work, record->right);
    if (value)
        record_assignment(parser, variable, value, false);
    return variable;
}

/* The tree gets the first value, for what it calls. */
static Node *build_declaration(Work *work, const Record *record)
{
    const Variable *variable = declare(work, record);

    return variable->assignments ? (Node *)variable->assignments->value
                                 : start_node(work, NODE_OTHER, variable->site);
}

/* One that was read from tokens has no identity. */
static Variable *find_variable(const Work *work, const Record *name)
{
    const Parser *parser = &work->parser;
    Variable *namesake = NULL;
    size_t place = 0;

    for (Variable *variable;
         (variable = next_visible(parser, text_of(work, name->text), &place));) {
        if (variable->identity == (uint32_t)name->value)
            return variable;
        namesake = namesake ? namesake : variable;
    }
    return namesake;
}

static Field *field_of(Builder *all, const Record *member)
{
    Str key = {(const char *)&member->value, sizeof member->value};
    Field *field = map_get(&all->fields, key);

    if (!field) {
        field = arena_new(all->unit->arena, Field, 1);
        map_put(all->unit->arena, &all->fields, key, field);
    }
    return field;
}

static bool is_constructor(const Function *function)
{
    return function->owner.length && str_equal(function->name, function->owner);
}

static void note_change(const Node *target)
{
    if (target->kind == NODE_MEMBER && target->field)
        target->field->is_changed = true;
}

/* What a constructor assigns to a member of its own, under no test, is that one's first value. */
static Node *build_assignment(Work *work, const Record *record)
{
    Parser *parser = &work->parser;
    Node *target = build(work, record->left), *value = build(work, record->right);
    const char *sign = text_of(work, record->text).data;

    if (is_constructor(parser->function) && !parser->region && sign[0] == '=' &&
        target->kind == NODE_MEMBER && str_is(target->left->text, "this")) {
        Node *first = new_pair(parser, NODE_FIELD, target->text.data, value, NULL);

        first->field = target->field;
        return first;
    }
    note_change(target);
    return new_assignment(parser, sign, target, value);
}

/* ---- Blocks ---- */

/* An `else` without its `if` is the arm that `if constexpr` has dropped. */
static void read_tokens(Work *work, NodeList *statements, Span span)
{
    Parser *parser = &work->parser;

    if (!span.first || span.first > span.last)
        return;
    feed_parser(parser, &work->from, span);
    if (sees(parser, "else"))
        skip_statement(parser);
    while (accept(parser, ";"))
        continue;
    append_statements(parser, statements);
}

/* The tokens of a statement, or of the macros' uses that give it. `from` lies in its block. */
static Span extent_of(const Work *work, const Record *statement, TokenId from)
{
    const Source *source = work->from.source;
    TokenId first = start_of_use(source, from, token_of(work, statement->start));
    TokenId last = outer_token_at(source, first, token_of(work, statement->end - 1));

    return (Span){first, partner_of(source, last) > last ? partner_of(source, last) : last};
}

/* One macro may give several statements, of which tokens can read only all or none. */
static bool is_read_by_clang(const Work *work, RecordId id, Span extent, TokenId *unread_until)
{
    const Record *records = work->all->records;
    uint32_t end = token_at(work->from.source, extent.last)->end;

    for (RecordId other = id; other && (other == id || records[other].start < end);
         other = records[other].next)
        if (records[other].form == FORM_UNREAD)
            *unread_until = extent.last;
    return extent.first > *unread_until;
}

/* What lies between the statements that clang has kept is read from tokens. */
static Node *build_statements(Work *work, RecordId first, TokenId open)
{
    const Source *source = work->from.source;
    TokenId next = next_token(source, open), from = next, unread_until = NO_TOKEN;
    NodeList statements = {0};

    for (RecordId id = first; id; id = work->all->records[id].next) {
        Span extent = extent_of(work, &work->all->records[id], from);

        from = extent.first;
        if (!is_read_by_clang(work, id, extent, &unread_until))
            continue;
        read_tokens(work, &statements, (Span){next, extent.first - 1});
        append_node(&statements, build(work, id));
        statements.last->start = extent.first;
        next = next_token(source, extent.last);
    }
    read_tokens(work, &statements, (Span){next, partner_of(source, open) - 1});
    return statements.first;
}

static void fill_list(Work *work, Node *list, const Record *record)
{
    const Source *source = work->from.source;
    size_t visible = work->parser.visible.count;

    list->is_initialiser = record->flags & IS_INITIALISER;
    list->is_block = record->flags & IS_BLOCK && token_is(source, list->site, "{") &&
                     partner_of(source, list->site);
    list->left = list->is_block ? build_statements(work, record->left, list->site)
                                : build_list(work, record->left);
    list->right = build_list(work, record->right);
    if (record->flags & (IS_BLOCK | IS_LOCAL))
        work->parser.visible.count = visible;
}

/* ---- Any node ---- */

static void fill_operands(Work *work, Node *node, const Record *record)
{
    Parser *parser = &work->parser;
    const Condition *outer = parser->conditions;

    if (node->kind == NODE_LOOP)
        enter_region(parser, node->region, true);
    node->condition = build(work, record->condition);
    if (node->kind == NODE_IF && node->condition) {
        enter_condition(parser, node->condition);
        enter_region(parser, node->region, false);
    }
    node->left = build(work, record->left);
    if (node->kind == NODE_IF)
        enter_region(parser, node->region, false);
    node->right = build_list(work, record->right);
    parser->conditions = outer;
    parser->region = node->region;
}

static Node *build_node(Work *work, const Record *record)
{
    Node *node = start_node(work, record->kind, token_of(work, record->offset));

    node->text = text_of(work, record->text);
    if (node->kind == NODE_LIST)
        fill_list(work, node, record);
    else
        fill_operands(work, node, record);
    if (node->kind == NODE_NUMBER)
        node->number = record->value;
    else if (node->kind == NODE_LOOP)
        node->end = work->parser.at;
    else if (node->kind == NODE_NAME && record->flags & IS_LOCAL)
        node->variable = find_variable(work, record);
    else if (node->kind == NODE_CALL || node->kind == NODE_LAUNCH || node->kind == NODE_LAMBDA)
        node->function = work->all->functions[record->value];
    else if ((node->kind == NODE_MEMBER || node->kind == NODE_FIELD) && record->value)
        node->field = field_of(work->all, record);
    else if (node->kind == NODE_UNARY && str_is(node->text, "&"))
        lend_variable(&work->parser, node->left);
    return node;
}

static Node *build(Work *work, RecordId id)
{
    const Record *record = &work->all->records[id];

    if (!id)
        return NULL;
    if (++work->all->nodes > MOST_NODES || record->form == FORM_UNREAD)
        return start_node(work, NODE_OTHER, token_of(work, record->offset));
    if (record->form == FORM_VARIABLE)
        return build_declaration(work, record);

    Node *node =
        record->kind == NODE_ASSIGN ? build_assignment(work, record) : build_node(work, record);

    node->is_resolved = true;
    node->is_aggregate = record->flags & IS_AGGREGATE;
    node->is_pointer = record->flags & IS_POINTER;
    node->is_volatile = record->flags & IS_VOLATILE;
    node->is_shared = record->flags & IS_SHARED;
    node->is_unbounded = record->flags & IS_UNBOUNDED;
    node->is_in_union = record->flags & IS_IN_UNION;
    node->cast_size = record->cast_size;
    node->is_floating = record->flags & IS_FLOATING;
    node->is_unsigned = record->flags & IS_UNSIGNED;
    node->library_class = record->type ? text_of(work, record->type).data : NULL;
    node->cast = record->flags & IS_CAST ? node->site : NO_TOKEN;
    if (record->flags & IS_LENT && !node->library_class) {
        lend_variable(&work->parser, node);
        note_change(node);
    }
    return node;
}

/* ---- Functions ---- */

static void see_variables_of(Parser *parser, const Function *outer)
{
    if (!outer)
        return;
    see_variables_of(parser, outer->enclosing);
    for (Variable *variable = outer->variables; variable; variable = variable->next)
        vec_push(parser->scratch, &parser->visible, variable);
}

/* The brace of the definition whose head holds the token. */
static TokenId brace_after(const Source *source, TokenId name)
{
    vec_each (scope, &source->scopes)
        if (scope->kind == SCOPE_FUNCTION && scope->head <= name && name < scope->open &&
            partner_of(source, scope->open))
            return scope->open;
    return NO_TOKEN;
}

/* An instance with a fault has lost its body, and still has its parameters and constants. */
static Node *build_body(Work *work, const Record *function)
{
    const Record *records = work->all->records;
    RecordId block = function->left;

    while (records[block].next)
        block = records[block].next;
    if (records[block].kind != NODE_LIST) {
        TokenId brace = brace_after(work->from.source, token_of(work, function->offset));
        Node *body = brace ? start_node(work, NODE_LIST, brace) : NULL;

        if (body)
            fill_list(work, body, &(Record){.flags = IS_BLOCK});
        return body;
    }
    if (block == function->left)
        return build(work, block);

    Node *whole = start_node(work, NODE_LIST, token_of(work, records[block].offset));

    whole->left = build_list(work, function->left);
    return whole;
}

static void build_function(Builder *all, RecordId id)
{
    const Record *record = &all->records[id];
    Function *function = all->functions[id];
    Arena scratch = {0};

    if (all->is_built[id] || !function->file)
        return;
    all->is_built[id] = true;
    if (record->condition)
        build_function(all, record->condition);

    Work work = {all, tree_source_of(all->unit),
                 (Parser){.arena = all->unit->arena, .scratch = &scratch, .function = function}};

    work.from.file = function->file;
    work.from.source = source_of(all->unit, function->file);
    feed_parser(&work.parser, &work.from, (Span){0});
    see_variables_of(&work.parser, function->enclosing);
    if (record->flags & IS_METHOD) {
        Variable *object = new_variable(&work.parser, str("this"), NO_TOKEN);

        object->parameter = THIS_OBJECT;
        object->is_reference = true;
    }
    for (RecordId variable = record->right; variable; variable = all->records[variable].next)
        declare(&work, &all->records[variable]);
    function->body = build_body(&work, record);
    if (work.parser.is_too_deep)
        function->body = NULL;
    arena_free(&scratch);
}

static const ProjectFile *file_named(Builder *all, const char *path)
{
    Unit *unit = all->unit;
    ProjectFile *file = map_get(&all->files, str(path));

    if (!file) {
        file = map_get(&unit->project->by_path, str(path_resolve(unit->arena, path)));
        if (file)
            map_put(unit->arena, &all->files, str(path), file);
    }
    return file && file->has_tokens ? file : NULL;
}

static Function *start_function(Builder *all, const Record *record)
{
    Function *function = arena_new(all->unit->arena, Function, 1);

    *function = (Function){.name = str(all->texts + record->text),
                           .owner = str(all->texts + record->value),
                           .file = file_named(all, all->texts + record->type),
                           .is_kernel = record->flags & IS_KERNEL,
                           .is_device = !(record->flags & IS_ON_HOST),
                           .is_lambda = record->kind == NODE_LAMBDA};
    return function;
}

Functions read_instances(Unit *unit, const ProjectFile *main_file, TokenId question)
{
    Functions functions = {0};
    Reply reply;

    if (!request_parse(unit, question, main_file, WANTS_INSTANCES, &reply) || !reply.items.length)
        return functions;

    size_t count = reply.items.length / sizeof(Record);
    Builder all = {.unit = unit,
                   .records = (const Record *)reply.items.data,
                   .texts = reply.texts.data,
                   .functions = arena_new(unit->arena, Function *, count),
                   .is_built = arena_new(unit->arena, bool, count)};

    map_put(unit->arena, &all.files, str(path_for_clang(unit->arena, unit->file)), unit->file);
    for (RecordId id = all.records[0].next; id; id = all.records[id].next)
        all.functions[id] = start_function(&all, &all.records[id]);
    for (RecordId id = all.records[0].next; id; id = all.records[id].next)
        all.functions[id]->enclosing = all.functions[all.records[id].condition];
    for (RecordId id = all.records[0].next; id; id = all.records[id].next) {
        build_function(&all, id);
        if (all.functions[id]->body)
            vec_push(unit->arena, &functions, all.functions[id]);
    }
    return all.nodes > MOST_NODES ? (Functions){0} : functions;
}
