/* Parses the declarations of variables and parameters, and records what is assigned to them. */
#include "syntax/parser.h"

static const char attribute_words[] = "__align__ alignas __attribute__ decltype";
static const char expression_words[] = "delete new throw sizeof not";

static bool is_qualifier(Str word)
{
    return str_is(word, "const") || str_is(word, "volatile") || str_starts_with(word, "__restrict");
}

/* The index of the name that the words from `at` declare, or 0. Two names in a row, with nothing
 * but the marks of a type between, cannot start an expression. */
static uint32_t find_declared_name(const Parser *parser, uint32_t at)
{
    uint32_t last_name = 0;
    int names = 0;

    for (; at < parser->end; at++) {
        Str text = word_at(parser, at)->text;

        if (is_name_at(parser, at) && word_is(parser, at + 1, "(") &&
            str_is_one_of(text, attribute_words)) {
            at = after_word(parser, at + 1) - 1;
            names++;
        } else if (is_name_at(parser, at)) {
            names += !word_is(parser, at - 1, "::");
            last_name = names > 1 && !word_is(parser, at - 1, "::") ? at : 0;
        } else if (str_is(text, "<") && after_template_arguments(parser, at)) {
            at = after_template_arguments(parser, at) - 1;
            last_name = 0;
        } else if (str_is(text, "::") || (names && (text.data[0] == '*' || text.data[0] == '&') &&
                                          text.data[text.length - 1] != '=')) {
            last_name = 0;
        } else {
            break;
        }
    }
    return at >= parser->end || str_is_one_of(word_at(parser, at)->text, "= ; , [ ( { :")
               ? last_name
               : 0;
}

Variable *new_variable(Parser *parser, Str name, TokenId site)
{
    Variable *variable = arena_new(parser->arena, Variable, 1);

    *variable = (Variable){.name = str(str_copy(parser->arena, name)),
                           .type = str(""),
                           .site = site,
                           .owner = parser->function,
                           .conditions = parser->conditions,
                           .next = parser->function->variables};
    parser->function->variables = variable;
    vec_push(parser->scratch, &parser->visible, variable);
    return variable;
}

static Variable *declare(Parser *parser, uint32_t name)
{
    Variable *variable =
        new_variable(parser, word_at(parser, name)->text, word_at(parser, name)->site);

    for (uint32_t at = name - 1;
         at && (!is_name_at(parser, at) || is_qualifier(word_at(parser, at)->text)); at--) {
        variable->is_pointer |= word_is(parser, at, "*");
        variable->is_reference |= word_is(parser, at, "&") || word_is(parser, at, "&&");
        if (!is_name_at(parser, at) && !strchr("*&", word_at(parser, at)->text.data[0]))
            break;
    }
    return variable;
}

static Str type_before(Parser *parser, uint32_t name)
{
    size_t length = 0;

    for (uint32_t at = parser->at; at < name; at++)
        length += word_at(parser, at)->text.length + 1;

    char *text = arena_alloc(parser->arena, length + 1), *end = text;

    for (uint32_t at = parser->at; at < name; at++) {
        end = mempcpy(end, word_at(parser, at)->text.data, word_at(parser, at)->text.length);
        *end++ = ' ';
    }
    return (Str){text, length - (length > 0)};
}

/* The variable that changes when `target` does. An element of a local array is a part of it; what
 * a pointer points to is not. */
static Variable *variable_holding(const Node *target)
{
    if (target->kind == NODE_NAME)
        return target->variable;
    if (target->kind != NODE_INDEX && target->kind != NODE_MEMBER)
        return NULL;

    Variable *whole = variable_holding(target->left);

    if (!whole || whole->is_reference || (target->kind == NODE_INDEX && !whole->is_array))
        return NULL;
    return whole;
}

Assignment *record_assignment(Parser *parser, Variable *variable, const Node *value, bool is_update)
{
    Assignment *assignment = arena_new(parser->arena, Assignment, 1);

    *assignment = (Assignment){.value = value,
                               .is_update = is_update,
                               .position = parser->at - 1,
                               .conditions = parser->conditions,
                               .earlier = variable->assignments};
    variable->assignments = assignment;
    return assignment;
}

void lend_variable(Parser *parser, const Node *target)
{
    Variable *variable = variable_holding(target);

    if (variable && !variable->is_reference && !variable->is_memory)
        record_assignment(parser, variable, NULL, false);
}

Node *new_assignment(Parser *parser, const char *operator_text, Node *target, Node *value)
{
    Variable *variable = variable_holding(target);

    if (variable && !variable->is_reference && !variable->is_memory) {
        Assignment *assignment = record_assignment(
            parser, variable, value, operator_text[0] != '=' || target->kind != NODE_NAME);

        assignment->is_scaling = strchr("*/<>", operator_text[0]) != NULL;
    }
    return new_pair(parser, NODE_ASSIGN, operator_text, target, value);
}

static void parse_bounds(Parser *parser, Variable *variable)
{
    NodeList bounds = {0};

    while (sees(parser, "["))
        append_node(&bounds, read_inside(parser, parse_operand));
    variable->bounds = bounds.first;
    variable->is_array = bounds.first != NULL;
    while (word_is(parser, parser->at + 1, "(") && is_name_at(parser, parser->at))
        parser->at = after_word(parser, parser->at + 1);
}

/* NULL where there is none. */
static Node *parse_initialiser(Parser *parser)
{
    if (accept(parser, "="))
        return parse_operand(parser);
    if (!sees(parser, "(") && !sees(parser, "{"))
        return NULL;

    Node *list = new_node(parser, NODE_LIST, parser->at);

    list->is_initialiser = true;
    list->left = read_inside(parser, parse_operands);
    return list;
}

/* A list may be the arguments of a constructor, and so may the lack of one. */
static Node *with_constructor(Parser *parser, Node *value, Str class)
{
    if (!value)
        value = new_node(parser, NODE_LIST, parser->at - 1);
    if (value->kind == NODE_LIST)
        value->text = class;
    return value;
}

/* The name after a comma in "int a, *b". */
static uint32_t find_further_name(Parser *parser)
{
    if (!accept(parser, ","))
        return 0;
    while (sees(parser, "*") || sees(parser, "&") ||
           is_qualifier(word_at(parser, parser->at)->text))
        parser->at++;
    return is_name_at(parser, parser->at) ? parser->at : 0;
}

/* The last name of a type, outside its template's arguments. */
static Str class_before(Parser *parser, uint32_t name)
{
    uint32_t last = parser->at;

    for (uint32_t at = parser->at; at < name;) {
        uint32_t after = word_is(parser, at, "<") ? after_template_arguments(parser, at) : 0;

        if (is_name_at(parser, at) && !is_qualifier(word_at(parser, at)->text))
            last = at;
        at = after ? after : at + 1;
    }
    return str(str_copy(parser->arena, word_at(parser, last)->text));
}

/* The tree gets the initialisers, for what they call. */
Node *parse_declaration(Parser *parser)
{
    uint32_t name = is_name_at(parser, parser->at) ? find_declared_name(parser, parser->at) : 0;

    if (!name || str_is_one_of(word_at(parser, parser->at)->text, expression_words))
        return NULL;

    Node *declaration = new_node(parser, NODE_LIST, parser->at);
    NodeList initialisers = {0};
    Str type = type_before(parser, name), class = class_before(parser, name);

    for (; name; name = find_further_name(parser)) {
        Variable *variable = declare(parser, name);

        variable->type = type;
        variable->is_shared = str_contains(type, "__shared__");
        variable->is_memory =
            variable->is_shared || (str_contains(type, "static ") && !str_contains(type, "const"));
        parser->at = name + 1;
        parse_bounds(parser, variable);

        Node *value = parse_initialiser(parser);

        if (value)
            record_assignment(parser, variable, value, false);
        if (!variable->is_memory && !variable->is_pointer && !variable->is_reference)
            value = with_constructor(parser, value, class);
        if (value)
            append_node(&initialisers, value);
    }
    declaration->left = initialisers.first;
    return declaration;
}

static void parse_parameter(Parser *parser)
{
    Function *function = parser->function;
    uint32_t name = find_declared_name(parser, parser->at);
    bool has_default = false;

    function->parameter_count++;
    if (name) {
        Variable *parameter = declare(parser, name);

        parameter->type = type_before(parser, name);
        parameter->parameter = function->parameter_count;
        parameter->is_pointer |= word_is(parser, name + 1, "[");
        parser->at = name + 1;
        has_default = accept(parser, "=");
        if (has_default)
            parameter->fallback = parse_operand(parser);
    }
    while (parser->at < parser->end && !accept(parser, ",")) {
        uint32_t after = sees(parser, "<") ? after_template_arguments(parser, parser->at) : 0;

        has_default |= sees(parser, "=");
        parser->at = after ? after : after_word(parser, parser->at);
    }
    function->required_count += !has_default;
}

static Node *parse_parameter_list(Parser *parser)
{
    if (sees(parser, "void") && parser->at + 1 == parser->end)
        return NULL;
    while (parser->at < parser->end)
        parse_parameter(parser);
    return NULL;
}

void parse_parameters(Parser *parser)
{
    if (sees(parser, "("))
        read_inside(parser, parse_parameter_list);
}
