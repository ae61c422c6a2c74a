/* The parser's tools, and its ways in: a function, or an expression alone. */
#include "syntax/parser.h"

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
    node->site = word_at(parser, word)->site;
    node->position = word;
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
    if (!parser->words.count)
        vec_push(parser->scratch, &parser->words, (Word){.text = str("")});
    parser->at = (uint32_t)parser->words.count;
    add_words(parser->scratch, from, span, &parser->words);
    parser->end = (uint32_t)parser->words.count;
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

/* Leaves the cursor at the parameters. */
static void parse_head(Parser *parser)
{
    Function *function = parser->function;

    for (; parser->at < parser->end; parser->at = after_word(parser, parser->at)) {
        uint32_t name = parser->at;
        bool has_list = is_name_at(parser, name) && word_is(parser, name + 1, "<");
        uint32_t after = has_list ? after_template_arguments(parser, name + 1) : 0;

        function->is_kernel |= sees(parser, "__global__");
        function->is_device |= sees(parser, "__device__");
        function->is_host |= sees(parser, "__host__");
        function->is_called_unnamed |= sees(parser, "operator") || sees(parser, "virtual");
        function->is_functor |= sees(parser, "operator") && word_is(parser, name + 1, "(");
        after = after ? after : name + 1;
        if (sees(parser, "operator"))
            for (after = after_word(parser, name + 1);
                 after < parser->end && !word_is(parser, after, "(");)
                after++;
        if (is_name_at(parser, name) && word_is(parser, after, "::"))
            function->owner = copy_word(parser, name);
        if (is_name_at(parser, name) && word_is(parser, after, "(") &&
            !str_is_one_of(word_at(parser, name)->text, ATTRIBUTE_WORDS)) {
            function->name = copy_word(parser, name);
            if (!word_is(parser, name - 1, "::"))
                function->owner = (Str){0};
            parser->at = after;
            return;
        }
        if (after > name + 1)
            parser->at = after - 1;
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

    parse_head(&parser);
    if (parent->kind == SCOPE_CLASS)
        function->owner = str(str_copy(from->arena, token_text(source, parent->name)));
    parse_parameters(&parser);
    function->is_called_unnamed |= str_equal(function->name, function->owner);
    while (parser.at < parser.end && word_at(&parser, parser.at)->site != scope->open) {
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
