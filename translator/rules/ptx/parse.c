/* Groups PTX's tokens into statements. Each function is headed by the rule that it reads. */
#include "rules/ptx/syntax.h"

typedef struct {
    Arena *arena;
    const PtxToken *next;
} Parser;

static bool accept(Parser *parser, const char *symbol)
{
    bool is_there = is_ptx_symbol(parser->next, symbol);

    parser->next += is_there;
    return is_there;
}

static bool at_statement_end(const Parser *parser)
{
    return parser->next->kind == PTX_END || is_ptx_symbol(parser->next, ";");
}

/* value = any tokens up to a separator. After a register, '|' is a separator too. */
static bool parse_value(Parser *parser, PtxOperand *operand, bool may_be_pair)
{
    PtxValue value = {parser->next, 0};

    for (; !at_statement_end(parser); parser->next++, value.count++) {
        const PtxToken *token = parser->next;

        if (token->kind == PTX_SYMBOL && str_is_one_of(token->text, ", { } [ ]"))
            break;
        if (may_be_pair && value.count == 1 && value.tokens->kind != PTX_NUMBER &&
            is_ptx_symbol(token, "|"))
            break;
    }
    vec_push(parser->arena, &operand->values, value);
    return value.count > 0;
}

/* list = value ("," value)* close */
static bool parse_list(Parser *parser, PtxOperand *operand, const char *close)
{
    do {
        if (!parse_value(parser, operand, false))
            return false;
    } while (accept(parser, ","));
    return accept(parser, close);
}

/* operand = "{" list | "[" list | value ("|" value)?    Only the first may be a pair. */
static bool parse_operand(Parser *parser, PtxOperand *operand, bool is_first)
{
    if (accept(parser, "{")) {
        operand->kind = PTX_VECTOR;
        return parse_list(parser, operand, "}");
    }
    if (accept(parser, "[")) {
        operand->kind = PTX_ADDRESS;
        return parse_list(parser, operand, "]");
    }
    if (!parse_value(parser, operand, is_first))
        return false;
    if (!accept(parser, "|"))
        return true;
    operand->kind = PTX_PAIR;
    return parse_value(parser, operand, false);
}

/* operands = (operand ("," operand)*)? */
static bool parse_operands(Parser *parser, PtxStatement *statement)
{
    if (at_statement_end(parser))
        return true;
    do {
        PtxOperand operand = {0};

        if (!parse_operand(parser, &operand, statement->operands.count == 0))
            return false;
        vec_push(parser->arena, &statement->operands, operand);
    } while (accept(parser, ","));
    return at_statement_end(parser);
}

/* guard = "@" "!"? register */
static PtxValue parse_guard(Parser *parser)
{
    if (!accept(parser, "@"))
        return (PtxValue){0};

    const PtxToken *first = parser->next;

    accept(parser, "!");
    parser->next += !at_statement_end(parser);
    return (PtxValue){first, (size_t)(parser->next - first)};
}

/* instruction = guard? (name | directive) modifier* operands ";" */
static PtxStatement parse_instruction(Parser *parser)
{
    PtxStatement statement = {.guard = parse_guard(parser)};
    const PtxToken *head = parser->next;

    statement.kind = head->kind == PTX_DOT_WORD ? PTX_DIRECTIVE : PTX_INSTRUCTION;
    statement.is_malformed = head->kind != PTX_NAME && head->kind != PTX_DOT_WORD;
    statement.name = statement.is_malformed ? str("") : head->text;
    if (!statement.is_malformed) {
        for (parser->next++; parser->next->kind == PTX_DOT_WORD; parser->next++)
            vec_push(parser->arena, &statement.modifiers, parser->next->text);
        statement.is_malformed = !parse_operands(parser, &statement);
    }
    while (!at_statement_end(parser))
        parser->next++;
    return statement;
}

/* statement = "{" | "}" | name ":" | instruction */
static PtxStatement parse_statement(Parser *parser)
{
    const PtxToken *first = parser->next;

    if (accept(parser, "{"))
        return (PtxStatement){.kind = PTX_OPEN, .name = first->text};
    if (accept(parser, "}"))
        return (PtxStatement){.kind = PTX_CLOSE, .name = first->text};
    if (first->kind != PTX_NAME || !is_ptx_symbol(first + 1, ":"))
        return parse_instruction(parser);
    parser->next += 2;
    return (PtxStatement){.kind = PTX_LABEL, .name = first->text};
}

PtxProgram parse_ptx(Arena *arena, Str text)
{
    Parser parser = {arena, lex_ptx(arena, text).items};
    PtxProgram program = {0};

    while (parser.next->kind != PTX_END) {
        if (accept(&parser, ";"))
            program.has_semicolon = true;
        else
            vec_push(arena, &program.statements, parse_statement(&parser));
    }
    return program;
}

const char *ptx_spelling(Arena *arena, const PtxStatement *statement)
{
    Buffer spelling = {.arena = arena};

    buffer_format(&spelling, "%s%.*s", statement->kind == PTX_DIRECTIVE ? "." : "",
                  STR_ARG(statement->name));
    vec_each (modifier, &statement->modifiers)
        buffer_format(&spelling, ".%.*s", STR_ARG(*modifier));
    return buffer_text(&spelling).data;
}
