/* What the parts of the parser share. It never fails: it passes over what it cannot read. */
#pragma once

#include "syntax/tree.h"

/* Where a word, which is a token after expansion, comes from. */
typedef struct {
    TokenId site;
    bool is_written;   /* It is the token at `site`. */
    bool within_macro; /* A macro gave it, and gave something before it. */
} Origin;

/* The first is empty, and stands for any that is out of reach. */
typedef struct {
    Source source; /* Only tokens, with their partners. */
    VEC(Origin) origins;
} Words;

void add_word(Arena *scratch, Words *words, Token word, Origin origin);

/* Adds the tokens that the device pass may see, with macros expanded. */
void add_words(Arena *scratch, const TreeSource *from, Span span, Words *words);

typedef struct {
    Arena *arena, *scratch;
    Words words;
    uint32_t at, end; /* It reads words[at], and stops before words[end]. */
    int depth;
    bool is_too_deep;
    bool has_left_out;  /* Something within brackets could not be read. */
    bool breaks_switch; /* A `break` here leaves a switch, not a loop. */
    Str loop_label;     /* A `goto` to it is a `continue`. */
    uint32_t loop_end;  /* Of the innermost loop's braces; else of its body's first word. */
    const Region *region;
    Function *function;
    VEC(Variable *) visible;
    struct VisibleIndex *visible_index;
    const Condition *conditions;
} Parser;

static inline const Token *word_at(const Parser *parser, uint32_t index)
{
    return token_at(&parser->words.source, index < parser->end ? index : 0);
}

static inline const Origin *origin_of(const Parser *parser, uint32_t index)
{
    return &parser->words.origins.items[index < parser->end ? index : 0];
}

static inline uint32_t count_words(const Parser *parser)
{
    return (uint32_t)parser->words.origins.count;
}

static inline bool word_is(const Parser *parser, uint32_t index, const char *text)
{
    return str_is(word_at(parser, index)->text, text);
}

static inline bool is_name_at(const Parser *parser, uint32_t index)
{
    return word_at(parser, index)->kind == TOKEN_IDENTIFIER;
}

static inline bool sees(const Parser *parser, const char *text)
{
    return word_is(parser, parser->at, text);
}

static inline bool accept(Parser *parser, const char *text)
{
    bool is_there = sees(parser, text);

    parser->at += is_there;
    return is_there;
}

/* The index after a word, or after the whole bracket that it opens. */
static inline uint32_t after_word(const Parser *parser, uint32_t index)
{
    uint32_t partner = word_at(parser, index)->partner;

    return (partner > index ? partner : index) + 1;
}

/* Given the '<' after a name, the index after its '>', or 0 if it cannot open a template's list. */
uint32_t after_template_arguments(const Parser *parser, uint32_t open);

/* Runs `read` on the inside of the bracket at the cursor, and moves past the bracket. */
Node *read_inside(Parser *parser, Node *(*read)(Parser *));

/* Counts a level of the tree. Gives false, and stops the parser, where there are too many. */
bool descend(Parser *parser);

Node *new_node(Parser *parser, NodeKind kind, uint32_t word);
Node *new_pair(Parser *parser, NodeKind kind, const char *text, Node *left, Node *right);

/* Builds a list of nodes. */
typedef struct {
    Node *first, *last;
} NodeList;
void append_node(NodeList *list, Node *node);

Node *parse_expression(Parser *parser);
Node *parse_operand(Parser *parser); /* Stops at a comma. */
Node *parse_operands(Parser *parser);
Node *parse_statements(Parser *parser);
Node *parse_assembly(Parser *parser);

/* NULL, with the cursor unmoved, if no declaration starts here. */
Node *parse_declaration(Parser *parser);
void parse_parameters(Parser *parser);

/* Has the parser read the span next. */
void feed_parser(Parser *parser, const TreeSource *from, Span span);

/* Adds the statements up to the parser's end, and leaves what they declare visible. */
void append_statements(Parser *parser, NodeList *statements);

void skip_statement(Parser *parser);
void enter_condition(Parser *parser, const Node *test);

/* Starts a new one within `outer`. */
void enter_region(Parser *parser, const Region *outer, bool is_loop);

/* The variables of a name in sight, the innermost first. `*place` starts at 0. */
Variable *next_visible(const Parser *parser, Str name, size_t *place);

/* Makes it visible, and one of the function's. */
Variable *new_variable(Parser *parser, Str name, TokenId site);
Assignment *record_assignment(Parser *parser, Variable *variable, const Node *value,
                              bool is_update);

/* Tells the variable that holds `target`, if any, that it may change out of sight. */
void lend_variable(Parser *parser, const Node *target);

/* Gives the node, and tells the variable that it changes. */
Node *new_assignment(Parser *parser, const char *operator_text, Node *target, Node *value);
