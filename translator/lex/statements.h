/* The extent and the parts of a statement, for rules that follow control through a function. */
#pragma once

#include "lex/source.h"

typedef enum {
    STEP_UNREADABLE,
    STEP_SIMPLE, /* Also a macro without a semicolon. */
    STEP_LABEL,  /* Up to its colon. */
    STEP_BLOCK,
    STEP_IF,
    STEP_LOOP,
    STEP_DO,
    STEP_SWITCH,
} StepKind;

typedef struct {
    StepKind kind;
    Span span;
    Span head;     /* The parentheses of a condition or a loop. */
    TokenId body;  /* The first token of the statement that it governs. */
    TokenId other; /* The same after `else`. */
} Step;

/* Statements that nest more deeply without braces are unreadable. */
enum { DEEPEST_STEP = 200 };

Step step_at(const Source *source, TokenId first);

/* The statement after `last` in the braces that end at `close`. Its span is empty at the end. */
Step step_after(const Source *source, TokenId last, TokenId close);

/* Whether a simple statement leaves the function. A call is judged by its name, as `exit` is. */
bool step_leaves(const Source *source, Step step);
