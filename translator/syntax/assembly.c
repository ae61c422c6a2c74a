/* Reads an asm statement as the call of CUDA's that does the same, where threads can tell. */
#include "syntax/parser.h"

/* The first row that an instruction of the statement fits counts. `operands` are those of the
 * instruction that the function takes, in its order; 'w' is the width that a shuffle's fourth
 * encodes. */
typedef struct {
    const char *opcode, *modifier, *function, *operands;
} Likeness;

static const Likeness likenesses[] = {
    {"atom.", ".cas.", "atomicCAS", "123"},
    {"atom.", ".exch.", "atomicExch", "12"},
    {"atom.", ".or.", "atomicOr", "12"},
    {"atom.", ".and.", "atomicAnd", "12"},
    {"atom.", "", "atomicAdd", "12"},
    {"red.", "", "atomicAdd", "01"},
    {"bar.warp.sync", "", "__syncwarp", "0"},
    {"bar", ".sync", "__syncthreads", ""},
    {"bar", ".red.", "__syncthreads_or", "2"},
    {"shfl.sync.", ".idx.", "__shfl_sync", "412w"},
    {"shfl.sync.", ".up.", "__shfl_up_sync", "412w"},
    {"shfl.sync.", ".down.", "__shfl_down_sync", "412w"},
    {"shfl.sync.", ".bfly.", "__shfl_xor_sync", "412w"},
    {"vote.sync.", ".ballot.", "__ballot_sync", "21"},
    {"vote.sync.", ".any.", "__any_sync", "21"},
    {"vote.sync.", ".all.", "__all_sync", "21"},
    {"mbarrier.", "_wait", "__mbarrier_test_wait", "1"},
    {"mbarrier.arrive", "", "__mbarrier_arrive", "1"},
    {"ld.", "", "__ldcv", "1"},
    {"st.", "", "__stwt", "01"},
    {"nanosleep", "", "__nanosleep", "0"},
    {"membar", "", "__threadfence", ""},
    {"fence.", "", "__threadfence", ""},
};

static const char *const thread_registers[] = {"%laneid", "%warpid", "%tid.x", "%tid.y", "%tid.z"};

typedef struct {
    Parser *parser;
    uint32_t word;
    Str ptx;
    VEC(Node *) operands;
    size_t output_count;
} Assembly;

/* Gives what follows its opcode, up to the semicolon; NULL data if there is no such instruction. */
static Str find_instruction(Str ptx, const char *opcode, const char *modifier)
{
    for (const char *at = ptx.data; (at = strstr(at, opcode)); at++) {
        Str whole = {at, strcspn(at, " \t\n;")};
        const char *rest = at + whole.length;

        if ((at == ptx.data || strchr(" \t\n;{}:", at[-1])) &&
            (!modifier[0] || str_contains(whole, modifier)))
            return (Str){rest, strcspn(rest, ";")};
    }
    return (Str){0};
}

static Node *new_integer(const Assembly *assembly, int64_t value)
{
    Node *node = new_node(assembly->parser, NODE_NUMBER, assembly->word);

    node->number = value;
    return node;
}

/* A register of the statement's own is taken to come from its first input. */
static Node *read_operand(const Assembly *assembly, Str operands, int index)
{
    Str text = str("");

    for (; index >= 0; index--)
        if (!str_split(&operands, ',', &text))
            return new_node(assembly->parser, NODE_OTHER, assembly->word);

    const char *start = text.data + strspn(text.data, " \t\n[");
    const char *digits = start + (*start == '%');
    char *end;
    int64_t number = strtoll(digits, &end, 0);

    if (end > digits && digits == start)
        return new_integer(assembly, number);

    size_t place = end > digits ? (size_t)number : assembly->output_count;
    Node *copy = new_node(assembly->parser, NODE_OTHER, assembly->word);

    if (place < assembly->operands.count)
        *copy = *assembly->operands.items[place];
    return copy;
}

static Node *read_width(const Assembly *assembly, Str operands)
{
    Node *left_out = new_pair(assembly->parser, NODE_BINARY, ">>",
                              read_operand(assembly, operands, 3), new_integer(assembly, 8));

    return new_pair(assembly->parser, NODE_BINARY, "-", new_integer(assembly, 32), left_out);
}

static Node *new_name(const Assembly *assembly, const char *text)
{
    Node *name = new_node(assembly->parser, NODE_NAME, assembly->word);

    name->text = str(text);
    return name;
}

static Node *new_call(const Assembly *assembly, const char *function, NodeList arguments)
{
    return new_pair(assembly->parser, NODE_CALL, "", new_name(assembly, function), arguments.first);
}

/* A branch back over an attempt makes a loop. One that expects a register's value is a retry. */
static bool spins(const Assembly *assembly, const Likeness *row, Str operands)
{
    const char *label = strchr(assembly->ptx.data, ':');

    if (!label || label > operands.data || !find_instruction(str(operands.data), "bra", "").data)
        return false;
    if (strcmp(row->function, "atomicCAS") == 0)
        return read_operand(assembly, operands, 2)->kind == NODE_NUMBER;
    return str_is_one_of(str(row->function), "atomicExch atomicOr __mbarrier_test_wait") ||
           find_instruction(assembly->ptx, "ld.volatile", "").data ||
           find_instruction(assembly->ptx, "ld.acquire", "").data;
}

static Node *read_likeness(const Assembly *assembly, const Likeness *row, Str operands)
{
    NodeList arguments = {0};

    for (const char *each = row->operands; *each; each++)
        append_node(&arguments, *each == 'w' ? read_width(assembly, operands)
                                             : read_operand(assembly, operands, *each - '0'));

    Node *call = new_call(assembly, row->function, arguments);

    if (!spins(assembly, row, operands))
        return call;

    Node *loop = new_node(assembly->parser, NODE_LOOP, assembly->word);

    loop->condition = call;
    loop->left = new_node(assembly->parser, NODE_LIST, assembly->word);
    return loop;
}

static Node *read_thread_register(const Assembly *assembly, const char *name)
{
    const char *axis = strchr(name, '.');

    return axis ? new_pair(assembly->parser, NODE_MEMBER, axis + 1, new_name(assembly, "threadIdx"),
                           NULL)
                : new_call(assembly, name, (NodeList){0});
}

/* A barrier with a count of threads is none of the block. */
static Node *read_meaning(const Assembly *assembly)
{
    NodeList inputs = {0};

    for (const Likeness *row = likenesses; row < likenesses + COUNT_OF(likenesses); row++) {
        Str operands = find_instruction(assembly->ptx, row->opcode, row->modifier);

        if (operands.data &&
            (strcmp(row->function, "__syncthreads") != 0 || !str_contains(operands, ",")))
            return read_likeness(assembly, row, operands);
    }
    for (size_t index = 0; index < COUNT_OF(thread_registers); index++)
        if (str_contains(assembly->ptx, thread_registers[index]))
            return read_thread_register(assembly, thread_registers[index]);
    for (size_t index = assembly->output_count; index < assembly->operands.count; index++)
        append_node(&inputs, assembly->operands.items[index]);
    return new_call(assembly, "asm", inputs);
}

static void parse_operands_of(Parser *parser, Assembly *assembly)
{
    for (int colons = 0; parser->at < parser->end;) {
        colons += sees(parser, ":") + 2 * sees(parser, "::");
        if (!sees(parser, "(")) {
            parser->at++;
            continue;
        }
        vec_push(parser->scratch, &assembly->operands, read_inside(parser, parse_expression));
        assembly->output_count += colons == 1;
    }
}

static Node *parse_inside(Parser *parser)
{
    Assembly assembly = {parser, parser->at, .output_count = 0};
    Node *block = new_node(parser, NODE_LIST, parser->at);
    Buffer ptx = {.arena = parser->scratch};
    NodeList statements = {0};

    for (; word_at(parser, parser->at)->kind == TOKEN_STRING; parser->at++)
        add_string_literal_value(&ptx, word_at(parser, parser->at)->text);
    assembly.ptx = buffer_text(&ptx);
    parse_operands_of(parser, &assembly);

    Node *meaning = read_meaning(&assembly);

    for (size_t index = 0; meaning->kind != NODE_LOOP && index < assembly.output_count; index++)
        append_node(&statements,
                    new_assignment(parser, "=", assembly.operands.items[index], meaning));
    block->left = statements.first ? statements.first : meaning;
    return block;
}

Node *parse_assembly(Parser *parser)
{
    while (is_name_at(parser, parser->at))
        parser->at++;

    Node *node = read_inside(parser, parse_inside);

    accept(parser, ";");
    return node;
}
