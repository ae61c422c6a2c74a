/* Reads an asm statement as the call of CUDA's that does the same, where threads can tell. */
#include "syntax/parser.h"

/* The first row whose text the PTX holds counts. */
static const struct {
    const char *ptx, *function;
} likenesses[] = {
    {"%laneid", "%laneid"},
    {"%warpid", "%warpid"},
    {".cas.", "atomicCAS"},
    {".exch.", "atomicExch"},
    {"atom.", "atomicAdd"},
    {"red.", "atomicAdd"},
    {"bar.sync 0;", "__syncthreads"},
    {"barrier.sync 0;", "__syncthreads"},
    {"ld.", "__ldcv"},
    {"st.", "__stwt"},
    {"nanosleep", "__nanosleep"},
    {"membar", "__threadfence"},
    {"fence.", "__threadfence"},
};

static bool holds_instruction(Str ptx, const char *text)
{
    for (const char *at = ptx.data; (at = strstr(at, text)); at++)
        if (at == ptx.data || !(at[-1] >= 'a' && at[-1] <= 'z') || text[0] == '.')
            return true;
    return false;
}

static Node *parse_instructions(Parser *parser)
{
    Node *name = new_node(parser, NODE_NAME, parser->at);
    Buffer ptx = {.arena = parser->scratch};

    for (; word_at(parser, parser->at)->kind == TOKEN_STRING; parser->at++)
        add_string_literal_value(&ptx, word_at(parser, parser->at)->text);
    name->text = str("asm");
    for (size_t index = COUNT_OF(likenesses); index--;)
        if (holds_instruction(buffer_text(&ptx), likenesses[index].ptx))
            name->text = str(likenesses[index].function);
    return name;
}

static Node *parse_operand_lists(Parser *parser)
{
    Node *name = parse_instructions(parser);
    Node *block = new_node(parser, NODE_LIST, name->position);
    VEC(Node *) outputs = {0};
    NodeList inputs = {0}, statements = {0};
    int colons = 0;

    while (parser->at < parser->end) {
        colons += sees(parser, ":") + 2 * sees(parser, "::");
        if (!sees(parser, "(")) {
            parser->at++;
            continue;
        }

        Node *operand = read_inside(parser, parse_expression);

        if (colons == 1)
            vec_push(parser->scratch, &outputs, operand);
        else
            append_node(&inputs, operand);
    }
    vec_each (output, &outputs)
        append_node(&statements,
                    new_assignment(parser, "=", *output,
                                   new_pair(parser, NODE_CALL, "", name, inputs.first)));
    block->left =
        statements.first ? statements.first : new_pair(parser, NODE_CALL, "", name, inputs.first);
    return block;
}

Node *parse_assembly(Parser *parser)
{
    while (is_name_at(parser, parser->at))
        parser->at++;

    Node *node = read_inside(parser, parse_operand_lists);

    accept(parser, ";");
    return node;
}
