/* The parser's tools, and its ways in: a function, or an expression alone. */
#include "syntax/parser.h"

#include "lex/declarations.h"

enum { LONGEST_TEMPLATE_LIST = 120 };

uint32_t after_template_arguments(const Parser *parser, uint32_t open)
{
    int depth = 0;

    for (uint32_t at = open; at < parser->end && at < open + LONGEST_TEMPLATE_LIST;
         at = after_word(parser, at)) {
        Str text = word_at(parser, at)->text;

        if (word_at(parser, at)->kind != TOKEN_PUNCTUATOR)
            continue;
        if (str_is(text, "<"))
            depth++;
        else if (text.data[0] == '>' && text.data[text.length - 1] == '>')
            depth -= (int)text.length;
        else if (strchr(";?{})]", text.data[0]) || str_is(text, "&&") || str_is(text, "||"))
            return 0;
        if (depth <= 0)
            return depth == 0 ? at + 1 : 0;
    }
    return 0;
}

Node *read_inside(Parser *parser, Node *(*read)(Parser *))
{
    uint32_t end = parser->end, close = word_at(parser, parser->at)->partner;

    if (close > parser->at && close < end)
        parser->end = close;
    parser->at++;

    Node *node = read(parser);

    parser->has_left_out |= parser->at < parser->end;
    parser->at = parser->end < end ? parser->end + 1 : end;
    parser->end = end;
    return node;
}

bool descend(Parser *parser)
{
    parser->is_too_deep |= ++parser->depth > DEEPEST_TREE;
    if (parser->is_too_deep)
        parser->at = parser->end;
    return !parser->is_too_deep;
}

Node *new_node(Parser *parser, NodeKind kind, uint32_t word)
{
    Node *node = arena_new(parser->arena, Node, 1);

    node->kind = kind;
    node->site = origin_of(parser, word)->site;
    node->position = word;
    node->region = parser->region;
    node->text = str("");
    return node;
}

Node *new_pair(Parser *parser, NodeKind kind, const char *text, Node *left, Node *right)
{
    Node *node = new_node(parser, kind, left->position);

    node->site = left->site;
    node->text = str(text);
    node->left = left;
    node->right = right;
    return node;
}

void append_node(NodeList *list, Node *node)
{
    if (list->last)
        list->last->next = node;
    else
        list->first = node;
    list->last = node;
}

void feed_parser(Parser *parser, const TreeSource *from, Span span)
{
    if (!count_words(parser))
        add_word(parser->scratch, &parser->words, (Token){.text = str("")}, (Origin){0});
    parser->at = count_words(parser);
    add_words(parser->scratch, from, span, &parser->words);
    parser->end = count_words(parser);
}

static Parser start_parser(Arena *scratch, const TreeSource *from, Span span)
{
    Parser parser = {.arena = from->arena, .scratch = scratch};

    feed_parser(&parser, from, span);
    parser.function = arena_new(from->arena, Function, 1);
    parser.function->file = from->file;
    return parser;
}

static Str copy_word(Parser *parser, uint32_t index)
{
    return str(str_copy(parser->arena, word_at(parser, index)->text));
}

/* A macro without a semicolon before the head is in its span, and may hold whole declarations. */
static Declared find_head(Parser *parser, const Scope *scope)
{
    Declared head = {0};

    for (uint32_t at = parser->at; at < parser->end && origin_of(parser, at)->site != scope->open;
         at = after_word(parser, at)) {
        uint32_t after = after_word(parser, at);

        if (word_is(parser, at, ";") || (word_is(parser, at, "{") && is_name_at(parser, after))) {
            parser->at = after;
            head = (Declared){0};
        } else if (!head.open || origin_of(parser, head.name)->site != scope->name) {
            Declared found = first_declared(&parser->words.source, at);

            if (found.open && (!head.open || origin_of(parser, found.name)->site == scope->name))
                head = found;
        }
    }
    return head;
}

/* Leaves the cursor at the parameters. */
static void parse_head(Parser *parser, const Scope *scope)
{
    Function *function = parser->function;
    Declared head = find_head(parser, scope);

    function->is_exported = true;
    for (; parser->at < (head.open ? head.open : parser->end); parser->at++) {
        function->is_kernel |= sees(parser, "__global__");
        function->is_device |= sees(parser, "__device__");
        function->is_host |= sees(parser, "__host__");
        function->is_exported &= !str_is_one_of(
            word_at(parser, parser->at)->text, "static inline __forceinline__ __inline__ template");
        function->is_called_unnamed |= sees(parser, "operator") || sees(parser, "virtual");
    }
    function->is_functor =
        word_is(parser, head.name, "operator") && word_is(parser, head.name + 1, "(");
    function->name = copy_word(parser, head.name);
    function->owner = copy_word(parser, head.owner);
    if (head.name && word_is(parser, head.name - 1, "~")) {
        function->name = str(format(parser->arena, "~%s", function->name.data));
        function->is_called_unnamed = true;
    }
}

Function *read_function(const TreeSource *from, const Scope *scope)
{
    const Source *source = from->source;
    const Scope *parent = &source->scopes.items[scope->parent];
    Arena scratch = {0};
    Parser parser =
        start_parser(&scratch, from, (Span){scope->head, partner_of(source, scope->open)});
    Function *function = parser.function;

    parse_head(&parser, scope);
    function->is_made_by_macro = in_macro_body(source, scope->open);
    if (parent->kind == SCOPE_CLASS)
        function->owner = str(str_copy(from->arena, token_text(source, parent->name)));
    function->is_exported &=
        parent->kind != SCOPE_CLASS && (parent->kind != SCOPE_NAMESPACE || parent->name);
    parse_parameters(&parser);
    function->is_called_unnamed |= str_equal(function->name, function->owner);
    while (parser.at < parser.end && origin_of(&parser, parser.at)->site != scope->open) {
        function->is_called_unnamed |= sees(&parser, "override");
        parser.at++;
    }
    function->body = read_inside(&parser, parse_statements);
    if (parser.is_too_deep)
        function->body = NULL;
    arena_free(&scratch);
    return function;
}

Function *read_macro(const TreeSource *from, const Directive *line)
{
    const Source *source = from->source;
    Arena scratch = {0};
    Parser parser = start_parser(&scratch, from, (Span){line->body, line->span.last});
    Function *macro = parser.function;

    macro->name = str(str_copy(from->arena, token_text(source, line->span.first + 2)));
    macro->is_macro = true;
    for (TokenId id = line->span.first + 4; id < line->body; id += 2) {
        Variable *parameter = arena_new(from->arena, Variable, 1);

        *parameter = (Variable){.name = str(str_copy(from->arena, token_text(source, id))),
                                .type = str(""),
                                .owner = macro,
                                .parameter = ++macro->parameter_count};
        vec_push(&scratch, &parser.visible, parameter);
    }
    macro->body = parse_statements(&parser);
    if (parser.is_too_deep)
        macro->body = NULL;
    arena_free(&scratch);
    return macro;
}

Functions read_all_code(const TreeSource *from)
{
    Functions all = {0};

    vec_each (scope, &from->source->scopes)
        if (scope->kind == SCOPE_FUNCTION && partner_of(from->source, scope->open))
            vec_push(from->arena, &all, read_function(from, scope));
    vec_each (line, &from->source->directives)
        if (line->kind == DIRECTIVE_DEFINE && line->body)
            vec_push(from->arena, &all, read_macro(from, line));
    return all;
}

const Node *read_expression(const TreeSource *from, Span span)
{
    Arena scratch = {0};
    Parser parser = start_parser(&scratch, from, span);
    const Node *node = parse_operand(&parser);

    if (parser.is_too_deep)
        node = new_node(&parser, NODE_OTHER, 0);
    arena_free(&scratch);
    return node;
}

const Node *read_whole_expression(const TreeSource *from, Span span)
{
    Arena scratch = {0};
    Parser parser = start_parser(&scratch, from, span);
    const Node *node = parse_operand(&parser);

    arena_free(&scratch);
    return parser.is_too_deep || parser.has_left_out || parser.at < parser.end ? NULL : node;
}

TokenId end_of_statement_at(const TreeSource *from, TokenId first)
{
    if (token_is(from->source, first, "{"))
        return partner_of(from->source, first);

    Arena scratch = {0};
    TokenId close = partner_of(from->source, scope_of(from->source, first)->open);
    Span span = {first,
                 close > first && close < first + LONGEST_HEAD ? close : first + LONGEST_HEAD};
    Parser parser = start_parser(&scratch, from, span);

    skip_statement(&parser);

    TokenId next = origin_of(&parser, parser.at)->site;

    arena_free(&scratch);
    return next > first ? previous_token(from->source, next) : NO_TOKEN;
}
