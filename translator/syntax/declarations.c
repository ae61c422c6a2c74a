/* Makes variables of declarations and parameters, and records what is assigned to them. */
#include "lex/declarations.h"
#include "syntax/parser.h"

/* `name` is 0 unless one with a type starts at the cursor. */
static Declared declared_here(const Parser *parser)
{
    Declared declared = first_declared(&parser->words.source, parser->at);

    return declared.type.first && !declared.owner && declared.name < parser->end &&
                   !word_is(parser, declared.name + 1, ">")
               ? declared
               : (Declared){0};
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

static Variable *declare_word(Parser *parser, uint32_t name)
{
    return new_variable(parser, word_at(parser, name)->text, origin_of(parser, name)->site);
}

static Variable *declare(Parser *parser, const Declared *declared, Str type)
{
    Variable *variable = declare_word(parser, declared->name);

    variable->type = type;
    variable->is_pointer = declared->stars > 0;
    variable->is_reference = declared->is_reference;
    parser->at = declared->name + 1;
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
                               .region = parser->region,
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

        assignment->is_addition = value && operator_text[0] == '+';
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

static Declared declared_after_comma(Parser *parser, const Declared *first)
{
    return accept(parser, ",") ? further_declared(&parser->words.source, first, parser->at - 1)
                               : (Declared){0};
}

/* `a & b` as the whole body of a macro, and `is_first && report()`. */
static bool is_rather_expression(const Parser *parser, const Declared *declared)
{
    return declared->could_be_expression &&
           (declared->name + 1 == parser->end || (declared->is_reference && declared->open));
}

/* `auto [first, second] = whole;` gives each name a NODE_INDEX with the text BOUND_PART. */
static Node *parse_binding(Parser *parser)
{
    uint32_t open = parser->at;

    while (str_is_one_of(word_at(parser, open)->text, "const auto & &&"))
        open++;

    uint32_t after = after_word(parser, open);

    if (open == parser->at || !word_is(parser, open, "[") || !word_is(parser, after, "="))
        return NULL;
    parser->at = after + 1;

    Node *whole = parse_operand(parser);

    for (uint32_t name = open + 1; name < after - 1; name += 2) {
        Node *index = new_node(parser, NODE_NUMBER, name);

        index->number = (name - open) / 2;
        record_assignment(parser, declare_word(parser, name),
                          new_pair(parser, NODE_INDEX, BOUND_PART, whole, index), false);
    }
    return whole;
}

/* The tree gets the initialisers, for what they call. */
Node *parse_declaration(Parser *parser)
{
    Node *bound = parse_binding(parser);

    if (bound)
        return bound;

    Declared first = is_name_at(parser, parser->at) ? declared_here(parser) : (Declared){0};

    if (!first.name || is_rather_expression(parser, &first))
        return NULL;

    Node *declaration = new_node(parser, NODE_LIST, parser->at);
    NodeList initialisers = {0};
    Str type = type_before(parser, first.name);
    Str class = str(str_copy(parser->arena, word_at(parser, first.type_name)->text));

    for (Declared next = first; next.name; next = declared_after_comma(parser, &first)) {
        Variable *variable = declare(parser, &next, type);

        variable->is_shared = str_contains(type, "__shared__");
        variable->is_memory =
            variable->is_shared || (str_contains(type, "static ") && !str_contains(type, "const"));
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
    Declared declared = declared_here(parser);
    bool has_default = false;

    function->parameter_count++;
    if (declared.name) {
        Variable *parameter = declare(parser, &declared, type_before(parser, declared.name));

        parameter->parameter = function->parameter_count;
        parameter->is_pointer |= declared.is_array;
        has_default = accept(parser, "=");
        if (has_default)
            parameter->fallback = parse_operand(parser);
    }
    while (parser->at < parser->end && !accept(parser, ",")) {
        uint32_t after = sees(parser, "<") ? after_template_arguments(parser, parser->at) : 0;

        has_default |= sees(parser, "=");
        parser->at = after ? after : after_word(parser, parser->at);
    }
    function->is_variadic |= declared.is_pack;
    function->required_count += !has_default && !declared.is_pack;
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
