/* Parses expressions, by precedence climbing. A cast leaves no node: only its operand matters. */
#include "lex/operators.h"
#include "syntax/parser.h"

static const char *const prefix_operators[] = {"-", "+", "!", "~", "*"};

static const char type_words[] =
    "int unsigned float double char long short bool void signed const volatile uint";

static Node *parse_unary(Parser *parser);

static const Operator *operator_here(const Parser *parser)
{
    Str text = word_at(parser, parser->at)->text;

    return str_is(text, ";") || str_is(text, ",") ? NULL : find_operator(text);
}

static Variable *find_variable(const Parser *parser, Str name)
{
    return next_visible(parser, name, &(size_t){0});
}

static Node *new_named(Parser *parser, NodeKind kind)
{
    Node *node = new_node(parser, kind, parser->at);
    Str name = word_at(parser, parser->at++)->text;

    node->variable = kind == NODE_NAME ? find_variable(parser, name) : NULL;
    node->text = node->variable ? node->variable->name : str(str_copy(parser->arena, name));
    return node;
}

/* What follows the '>' tells a template's arguments from two comparisons. */
static void parse_template_arguments(Parser *parser, Node *name)
{
    uint32_t end = parser->end;
    uint32_t after =
        sees(parser, "<") && !name->variable ? after_template_arguments(parser, parser->at) : 0;

    if (!after || (after < end && !str_is_one_of(word_at(parser, after)->text, "( :: { <<< ; , ?")))
        return;
    parser->at++;
    parser->end = after - 1;
    if (name->kind == NODE_NAME)
        name->right = parse_operand(parser);
    parser->end = end;
    parser->at = after;
}

static Node *parse_name(Parser *parser)
{
    Node *name = new_named(parser, NODE_NAME);

    parse_template_arguments(parser, name);
    while (accept(parser, "::")) {
        accept(parser, "template");
        name = new_named(parser, NODE_NAME);
        name->variable = NULL;
        parse_template_arguments(parser, name);
    }
    return name;
}

static Node *new_number(Parser *parser, bool is_integer, uint64_t value)
{
    Node *node = new_node(parser, is_integer ? NODE_NUMBER : NODE_OTHER, parser->at++);

    node->number = (int64_t)value;
    return node;
}

static Node *parse_sizeof(Parser *parser)
{
    Node *node = new_node(parser, NODE_SIZEOF, parser->at++);
    uint32_t after = after_word(parser, parser->at);

    if (!sees(parser, "(")) {
        parse_unary(parser);
        return node;
    }
    if (after == parser->at + 3)
        node->text = str(str_copy(parser->arena, word_at(parser, parser->at + 1)->text));
    parser->at = after;
    return node;
}

static Node *parse_lambda(Parser *parser)
{
    Node *node = new_node(parser, NODE_LAMBDA, parser->at);
    Function *outer = parser->function, *lambda = arena_new(parser->arena, Function, 1);
    size_t visible = parser->visible.count;

    lambda->name = str("lambda");
    lambda->file = outer->file;
    lambda->is_lambda = true;
    node->function = parser->function = lambda;
    for (parser->at = after_word(parser, parser->at);
         parser->at < parser->end && !sees(parser, "{") && !sees(parser, ";");) {
        lambda->is_device |= sees(parser, "__device__");
        if (sees(parser, "(") && !lambda->variables)
            parse_parameters(parser);
        else
            parser->at = after_word(parser, parser->at);
    }
    if (sees(parser, "{"))
        lambda->body = read_inside(parser, parse_statements);
    parser->function = outer;
    parser->visible.count = visible;
    return node;
}

static Node *parse_braces(Parser *parser)
{
    Node *list = new_node(parser, NODE_LIST, parser->at);

    list->is_initialiser = true;
    list->left = read_inside(parser, parse_operands);
    return list;
}

static Node *cast_to(TokenId type, Node *operand)
{
    operand->is_cast_again = operand->cast != NO_TOKEN;
    operand->cast = type;
    return operand;
}

static Node *parse_word(Parser *parser)
{
    if (sees(parser, "true") || sees(parser, "false"))
        return new_number(parser, true, sees(parser, "true") ? 1 : 0);
    if (sees(parser, "sizeof"))
        return parse_sizeof(parser);

    Node *name = parse_name(parser);
    bool is_cast = !name->variable && sees(parser, "(") &&
                   (str_ends_with(name->text, "_cast") || str_is(name->text, "int") ||
                    str_is(name->text, "unsigned") || str_ends_with(name->text, "_t"));

    if (!is_cast)
        return name;
    return cast_to(name->right ? name->right->site : name->site,
                   read_inside(parser, parse_expression));
}

static Node *parse_primary(Parser *parser)
{
    const Token *word = word_at(parser, parser->at += sees(parser, "::"));
    uint64_t value = 0;

    if (word->kind == TOKEN_IDENTIFIER)
        return parse_word(parser);
    if (word->kind == TOKEN_NUMBER) {
        bool is_integer = integer_literal_value(word->text, &value);

        return new_number(parser, is_integer, value);
    }
    if (sees(parser, "("))
        return read_inside(parser, word_is(parser, parser->at + 1, "{") ? parse_statements
                                                                        : parse_expression);
    if (sees(parser, "["))
        return parse_lambda(parser);
    if (sees(parser, "{"))
        return parse_braces(parser);

    Node *other = new_node(parser, NODE_OTHER, parser->at);

    parser->at += parser->at < parser->end && !sees(parser, ";") && !sees(parser, ",");
    return other;
}

static Node *parse_member(Parser *parser, Node *object)
{
    bool is_arrow = sees(parser, "->");

    parser->at++;
    accept(parser, "template");

    Node *member = new_named(parser, NODE_MEMBER);

    member->left = is_arrow ? new_pair(parser, NODE_UNARY, "*", object, NULL) : object;
    parse_template_arguments(parser, member);
    return member;
}

static Node *parse_launch(Parser *parser, Node *kernel)
{
    uint32_t end = parser->end, close = ++parser->at;

    while (close < end && !word_is(parser, close, ">>>") && !word_is(parser, close, ";"))
        close = after_word(parser, close);
    parser->end = close < end ? close : end;

    Node *launch = new_pair(parser, NODE_LAUNCH, "", kernel, parse_operands(parser));

    parser->at = parser->end;
    parser->end = end;
    accept(parser, ">>>");
    return launch;
}

/* NULL where nothing more is attached to the operand. */
static Node *parse_suffix(Parser *parser, Node *operand)
{
    if (word_at(parser, parser->at)->kind != TOKEN_PUNCTUATOR)
        return NULL;
    if (sees(parser, "(") || (sees(parser, "{") && operand->kind == NODE_NAME))
        return new_pair(parser, NODE_CALL, "", operand, read_inside(parser, parse_operands));
    if (sees(parser, "["))
        return new_pair(parser, NODE_INDEX, "", operand, read_inside(parser, parse_expression));
    if (sees(parser, ".") || sees(parser, "->"))
        return parse_member(parser, operand);
    if (sees(parser, "<<<"))
        return parse_launch(parser, operand);
    if (accept(parser, "++") || accept(parser, "--"))
        return new_assignment(parser, "+=", operand, NULL);
    return NULL;
}

/* "(a) - b" is a difference, unless a word shows that `a` is a type. */
static bool sees_cast(const Parser *parser)
{
    uint32_t close = sees(parser, "(") ? word_at(parser, parser->at)->partner : 0;
    const Token *first = word_at(parser, parser->at + 1), *after = word_at(parser, close + 1);

    if (close <= parser->at + 1 || after->kind == TOKEN_END || first->kind != TOKEN_IDENTIFIER ||
        find_variable(parser, first->text))
        return false;
    if (after->kind != TOKEN_PUNCTUATOR)
        return !find_operator(after->text);
    if (str_is_one_of(after->text, "~ !"))
        return true;
    if (str_is(after->text, "(") && close == parser->at + 2)
        return true;
    return word_is(parser, close - 1, "*") || word_is(parser, close - 1, "&") ||
           ((str_is_one_of(first->text, type_words) || str_ends_with(first->text, "_t")) &&
            !word_is(parser, parser->at + 2, "("));
}

static Node *parse_prefixed(Parser *parser)
{
    if (accept(parser, "not"))
        return new_pair(parser, NODE_UNARY, "!", parse_unary(parser), NULL);
    if (word_at(parser, parser->at)->kind != TOKEN_PUNCTUATOR)
        return NULL;
    if (accept(parser, "++") || accept(parser, "--"))
        return new_assignment(parser, "+=", parse_unary(parser), NULL);
    if (accept(parser, "&")) {
        Node *target = parse_unary(parser);

        lend_variable(parser, target);
        return new_pair(parser, NODE_UNARY, "&", target, NULL);
    }
    for (size_t index = 0; index < COUNT_OF(prefix_operators); index++)
        if (accept(parser, prefix_operators[index]))
            return new_pair(parser, NODE_UNARY, prefix_operators[index], parse_unary(parser), NULL);
    if (!sees_cast(parser))
        return NULL;

    TokenId type = origin_of(parser, parser->at + 1)->site;

    parser->at = after_word(parser, parser->at);
    return cast_to(type, parse_unary(parser));
}

static Node *parse_unary(Parser *parser)
{
    int depth = parser->depth;
    Node *node = descend(parser) ? parse_prefixed(parser) : NULL;

    if (!node) {
        node = parse_primary(parser);
        for (Node *longer; (longer = parse_suffix(parser, node)) && descend(parser);)
            node = longer;
    }
    parser->depth = depth;
    return node;
}

static Node *parse_choice(Parser *parser, Node *condition)
{
    Node *choice = new_node(parser, NODE_IF, condition->position);

    choice->condition = condition;
    choice->left = parse_expression(parser);
    accept(parser, ":");
    choice->right = parse_operand(parser);
    return choice;
}

static Node *parse_binary(Parser *parser, int least_precedence)
{
    int depth = parser->depth;
    Node *left = parse_unary(parser);

    for (const Operator *found; (found = operator_here(parser)) &&
                                found->precedence >= least_precedence && descend(parser);) {
        parser->at++;
        if (found->precedence == CHOOSING)
            left = parse_choice(parser, left);
        else if (found->precedence == ASSIGNING)
            left = new_assignment(parser, found->sign, left, parse_operand(parser));
        else
            left = new_pair(parser, NODE_BINARY, found->sign, left,
                            parse_binary(parser, found->precedence + 1));
    }
    parser->depth = depth;
    return left;
}

Node *parse_operand(Parser *parser)
{
    const Origin *first = origin_of(parser, parser->at);
    Node *operand = parse_binary(parser, ASSIGNING);

    operand->first = first->within_macro ? NO_TOKEN : first->site;
    return operand;
}

Node *parse_expression(Parser *parser)
{
    int depth = parser->depth;
    Node *left = parse_binary(parser, ASSIGNING);

    while (accept(parser, ",") && descend(parser))
        left = new_pair(parser, NODE_BINARY, ",", left, parse_binary(parser, ASSIGNING));
    parser->depth = depth;
    return left;
}

Node *parse_operands(Parser *parser)
{
    NodeList operands = {0};

    while (parser->at < parser->end) {
        append_node(&operands, parse_operand(parser));
        while (parser->at < parser->end && !accept(parser, ","))
            parser->at = after_word(parser, parser->at);
    }
    return operands.first;
}
