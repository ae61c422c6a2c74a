/* Parses statements. Every loop becomes one kind of node, and a switch becomes a chain of ifs. */
#include "syntax/parser.h"

enum { LONGEST_GOTO_LOOP = 400, LONGEST_JUMP = 2000 };

static Node *parse_statement(Parser *parser);
static Node *parse_in_block(Parser *parser);

void enter_condition(Parser *parser, const Node *test)
{
    Condition *condition = arena_new(parser->arena, Condition, 1);

    *condition = (Condition){test, parser->conditions};
    parser->conditions = condition;
}

void enter_region(Parser *parser, const Region *outer, bool is_loop)
{
    Region *region = arena_new(parser->arena, Region, 1);

    *region = (Region){is_loop, outer};
    parser->region = region;
}

static Node *parse_simple_statement(Parser *parser)
{
    Node *node = parse_declaration(parser);

    if (!node)
        node = parse_expression(parser);
    while (parser->at < parser->end && !accept(parser, ";"))
        parser->at = after_word(parser, parser->at);
    return node;
}

/* "a * b" and "a && b" look like declarations, so one is taken only where an '=' follows. */
static Node *parse_test(Parser *parser)
{
    bool has_equals = false;

    for (uint32_t at = parser->at; at < parser->end; at = after_word(parser, at))
        has_equals |= word_is(parser, at, "=");

    Node *test = has_equals ? parse_simple_statement(parser) : parse_expression(parser);

    return parser->at < parser->end ? parse_expression(parser) : test;
}

static Node *parse_if(Parser *parser)
{
    Node *node = new_node(parser, NODE_IF, parser->at - 1);
    const Condition *outer = parser->conditions;

    accept(parser, "constexpr");
    node->condition = read_inside(parser, parse_test);
    enter_condition(parser, node->condition);
    enter_region(parser, node->region, false);
    node->left = parse_statement(parser);
    enter_region(parser, node->region, false);
    if (accept(parser, "else"))
        node->right = parse_statement(parser);
    parser->conditions = outer;
    return node;
}

static Node *parse_loop_body(Parser *parser)
{
    bool breaks_switch = parser->breaks_switch;
    uint32_t loop_end = parser->loop_end;

    parser->breaks_switch = false;
    parser->loop_end = after_word(parser, parser->at);

    Node *body = parse_statement(parser);

    parser->breaks_switch = breaks_switch;
    parser->loop_end = loop_end;
    return body;
}

static Node *parse_while(Parser *parser)
{
    Node *loop = new_node(parser, NODE_LOOP, parser->at - 1);

    enter_region(parser, loop->region, true);
    loop->condition = read_inside(parser, parse_test);
    loop->left = parse_loop_body(parser);
    loop->end = parser->at;
    return loop;
}

static Node *parse_do(Parser *parser)
{
    Node *loop = new_node(parser, NODE_LOOP, parser->at - 1);

    enter_region(parser, loop->region, true);
    loop->left = parse_loop_body(parser);
    if (accept(parser, "while"))
        loop->condition = read_inside(parser, parse_expression);
    accept(parser, ";");
    loop->end = parser->at;

    /* The wrapper of a macro is a block, and its variables are set once. */
    if (loop->condition && loop->condition->kind == NODE_NUMBER && !loop->condition->number)
        return (Node *)loop->left;
    return loop;
}

/* Gives the first clause, with the loop after it. The step is the loop's `right`. */
static Node *parse_for_clauses(Parser *parser)
{
    uint32_t site = parser->at - 2;
    Node *start = parse_simple_statement(parser), *loop = new_node(parser, NODE_LOOP, site);

    loop->position = parser->at;
    enter_region(parser, loop->region, true);
    if (!word_is(parser, parser->at - 1, ";")) /* Over a range. */
        loop->condition = new_node(parser, NODE_OTHER, site);
    else if (!sees(parser, ";"))
        loop->condition = parse_expression(parser);
    enter_region(parser, parser->region,
                 false); /* The body's first round does not follow the step. */
    if (accept(parser, ";"))
        loop->right = parse_expression(parser);
    parser->region = parser->region->outer;
    start->next = loop;
    return start;
}

static Node *parse_for(Parser *parser)
{
    Node *block = new_node(parser, NODE_LIST, parser->at - 1);
    size_t visible = parser->visible.count;

    block->left = read_inside(parser, parse_for_clauses);

    Node *loop = (Node *)block->left->next;

    loop->left = parse_loop_body(parser);
    loop->end = parser->at;
    parser->visible.count = visible;
    return block;
}

static bool sees_label(const Parser *parser)
{
    return sees(parser, "case") || sees(parser, "default");
}

/* The test that a run of labels stands for, or NULL if `default` is among them. */
static Node *parse_labels(Parser *parser, Node *subject)
{
    Node *test = NULL;
    bool is_default = false;

    while (sees_label(parser) && descend(parser)) {
        if (accept(parser, "case")) {
            Node *match = new_pair(parser, NODE_BINARY, "==", subject, parse_operand(parser));

            test = test ? new_pair(parser, NODE_BINARY, "||", test, match) : match;
        } else {
            is_default = accept(parser, "default");
        }
        accept(parser, ":");
    }
    return is_default ? NULL : test;
}

/* The subject is the innermost condition. A case that falls through is taken to end. */
static Node *parse_cases(Parser *parser)
{
    Node *subject = (Node *)parser->conditions->test, *chain = NULL, *last = NULL, *others = NULL;

    while (parser->at < parser->end) {
        Node *test = parse_labels(parser, subject), *arm = new_node(parser, NODE_LIST, parser->at);
        NodeList statements = {0};

        enter_region(parser, arm->region, false);
        while (parser->at < parser->end && !sees_label(parser))
            append_node(&statements, parse_statement(parser));
        parser->region = arm->region;
        arm->left = statements.first;
        if (!test) {
            others = arm;
            continue;
        }

        Node *choice = new_pair(parser, NODE_IF, "", arm, NULL);

        choice->condition = test;
        if (last)
            last->right = choice;
        chain = chain ? chain : choice;
        last = choice;
    }
    if (last)
        last->right = others;
    return chain ? chain : new_node(parser, NODE_OTHER, parser->at);
}

static Node *parse_switch(Parser *parser)
{
    const Condition *outer = parser->conditions;
    bool breaks_switch = parser->breaks_switch;
    size_t visible = parser->visible.count;

    enter_condition(parser, read_inside(parser, parse_test));
    parser->breaks_switch = true;

    Node *chain = sees(parser, "{") ? read_inside(parser, parse_cases) : parse_statement(parser);

    parser->breaks_switch = breaks_switch;
    parser->conditions = outer;
    parser->visible.count = visible;
    return chain;
}

static Node *parse_jump(Parser *parser, NodeKind kind)
{
    Node *jump = new_node(parser, kind, parser->at - 1);

    if (!accept(parser, ";"))
        jump->left = parse_expression(parser);
    if (jump->left)
        accept(parser, ";");
    return jump;
}

static bool sees_type_definition(const Parser *parser)
{
    return (word_is(parser, parser->at + 1, "{") || word_is(parser, parser->at + 2, "{")) &&
           str_is_one_of(word_at(parser, parser->at)->text, "struct union class enum");
}

static Node *skip_type_definition(Parser *parser)
{
    Node *node = new_node(parser, NODE_OTHER, parser->at);

    while (parser->at < parser->end && !accept(parser, ";"))
        parser->at = after_word(parser, parser->at);
    for (uint32_t at = node->position; at < parser->at; at++)
        parser->function->has_local_methods |=
            word_is(parser, at, ")") && word_is(parser, at + 1, "{");
    return node;
}

/* The index of the label that a `goto` leads forward to, before `end`; or 0. */
static uint32_t label_ahead(const Parser *parser, uint32_t jump, uint32_t end)
{
    const Source *words = &parser->words.source;

    for (uint32_t at = jump + 2; at + 1 < end && at < jump + LONGEST_JUMP; at++)
        if (str_equal(token_text(words, at), word_at(parser, jump + 1)->text) &&
            token_is(words, at + 1, ":"))
            return at;
    return 0;
}

/* NULL unless it goes on with a loop, or leaves one. */
static Node *parse_goto(Parser *parser)
{
    bool goes_on = str_equal(word_at(parser, parser->at + 1)->text, parser->loop_label);

    if (!goes_on && (!parser->loop_end ||
                     label_ahead(parser, parser->at, count_words(parser)) < parser->loop_end))
        return NULL;
    parser->at += 2;
    return parse_jump(parser, goes_on ? NODE_CONTINUE : NODE_BREAK);
}

/* NULL if the statement starts with no keyword. */
static Node *parse_keyword_statement(Parser *parser)
{
    if (accept(parser, "if"))
        return parse_if(parser);
    if (accept(parser, "for"))
        return parse_for(parser);
    if (accept(parser, "while"))
        return parse_while(parser);
    if (accept(parser, "do"))
        return parse_do(parser);
    if (accept(parser, "switch"))
        return parse_switch(parser);
    if (accept(parser, "return"))
        return parse_jump(parser, NODE_RETURN);
    if (accept(parser, "break"))
        return parse_jump(parser, parser->breaks_switch ? NODE_OTHER : NODE_BREAK);
    if (accept(parser, "continue"))
        return parse_jump(parser, NODE_CONTINUE);
    if (sees(parser, "goto"))
        return parse_goto(parser);
    if (sees(parser, "asm") || sees(parser, "__asm__") || sees(parser, "__asm"))
        return parse_assembly(parser);
    return NULL;
}

/* Labels, pragmas and attributes, and an `else` that an #if has parted from its `if`. */
static void skip_prefixes(Parser *parser)
{
    for (;;) {
        if (is_name_at(parser, parser->at) && word_is(parser, parser->at + 1, ":") &&
            !sees_label(parser))
            parser->at += 2;
        else if (accept(parser, "_Pragma") || accept(parser, "catch") ||
                 (sees(parser, "[") && word_is(parser, parser->at + 1, "[")))
            parser->at = after_word(parser, parser->at);
        else if (!accept(parser, "else") && !accept(parser, "try"))
            return;
    }
}

static Node *parse_statement(Parser *parser)
{
    int depth = parser->depth;
    const Region *region = parser->region;
    Node *node = NULL;

    descend(parser);
    skip_prefixes(parser);
    if (sees(parser, "{")) {
        node = read_inside(parser, parse_statements);
    } else if (sees_type_definition(parser)) {
        node = skip_type_definition(parser);
    } else if (is_name_at(parser, parser->at)) {
        node = parse_keyword_statement(parser);
    }
    if (!node)
        node = parse_simple_statement(parser);
    parser->region = region;
    parser->depth = depth;
    return node;
}

/* Without the variables in sight, it changes none. */
void skip_statement(Parser *parser)
{
    Parser aside = *parser;

    memset(&aside.visible, 0, sizeof aside.visible);
    aside.visible_index = NULL;
    parse_statement(&aside);
    parser->at = aside.at;
}

/* The index of the last `goto` in this block to a label at the cursor, or 0. */
static uint32_t last_jump_back(const Parser *parser)
{
    uint32_t last = 0;

    if (!is_name_at(parser, parser->at) || !word_is(parser, parser->at + 1, ":"))
        return 0;
    for (uint32_t at = parser->at; at < parser->end && at < parser->at + LONGEST_GOTO_LOOP; at++)
        if (word_is(parser, at, "goto") &&
            str_equal(word_at(parser, at + 1)->text, word_at(parser, parser->at)->text))
            last = at;
    return last;
}

/* `again: ... goto again;` is read as a loop that goes on only by `continue`. */
static Node *parse_goto_loop(Parser *parser, uint32_t last_jump)
{
    Node *loop = new_node(parser, NODE_LOOP, parser->at),
         *body = new_node(parser, NODE_LIST, parser->at);
    Str outer_label = parser->loop_label;
    NodeList statements = {0};

    enter_region(parser, loop->region, true);
    parser->loop_label = word_at(parser, parser->at)->text;
    while (parser->at <= last_jump)
        append_node(&statements, parse_statement(parser));
    parser->loop_label = outer_label;
    parser->region = loop->region;
    body->left = statements.first;
    loop->left = body;
    loop->end = parser->at;
    return loop;
}

/* After `if (test) goto label;`, what lies before the label in the same block is the other arm. */
static void parse_skipped_part(Parser *parser, Node *choice)
{
    uint32_t jump = parser->at - (word_is(parser, parser->at - 1, "}") ? 4 : 3);
    uint32_t label = word_is(parser, jump, "goto") ? label_ahead(parser, jump, parser->end) : 0;
    const Condition *outer = parser->conditions;
    int depth = parser->depth;

    if (!label || ends_with(choice->left, NODE_BREAK) || depth > DEEPEST_TREE / 4)
        return;

    Node *arm = new_node(parser, NODE_LIST, parser->at);
    NodeList statements = {0};

    descend(parser);
    enter_condition(parser, choice->condition);
    enter_region(parser, arm->region, false);
    while (parser->at < label)
        append_node(&statements, parse_in_block(parser));
    parser->conditions = outer;
    parser->region = arm->region;
    parser->depth = depth;
    arm->left = statements.first;
    choice->right = arm;
}

static Node *parse_in_block(Parser *parser)
{
    uint32_t last_jump = last_jump_back(parser);
    TokenId start = origin_of(parser, parser->at)->site;
    Node *statement = last_jump ? parse_goto_loop(parser, last_jump) : parse_statement(parser);

    if (statement->kind == NODE_IF && !statement->right)
        parse_skipped_part(parser, statement);
    statement->start = start;
    return statement;
}

void append_statements(Parser *parser, NodeList *statements)
{
    while (parser->at < parser->end)
        append_node(statements, parse_in_block(parser));
}

Node *parse_statements(Parser *parser)
{
    Node *block = new_node(parser, NODE_LIST, parser->at - 1);
    NodeList statements = {0};
    size_t visible = parser->visible.count;

    block->is_block =
        word_is(parser, parser->at - 1, "{") && origin_of(parser, parser->at - 1)->is_written;
    append_statements(parser, &statements);
    block->left = statements.first;
    parser->visible.count = visible;
    return block;
}
