/* The kinds of a tree's nodes, whether they come from libclang or from tokens. */
#pragma once

typedef enum {
    NODE_OTHER,
    NODE_NUMBER, /* An integer. */
    NODE_NAME,   /* The last identifier of a name; `right` is its first template argument. */
    NODE_MEMBER, /* left.text or left->text */
    NODE_INDEX,  /* left[right] */
    NODE_CALL,   /* left(right...) */
    NODE_LAUNCH, /* left<<<right...>>> */
    NODE_SIZEOF, /* `text` is the type, if it is one word. */
    NODE_UNARY,  /* text left */
    NODE_BINARY, /* left text right */
    NODE_ASSIGN, /* left text right, also for ++ and -- */
    NODE_IF,     /* if (condition) left else right; also ?: and switch */
    NODE_LOOP,   /* while (condition) left; `right` is the step of a `for`. */
    NODE_LIST,  /* left... as statements or as an initialiser; `right` has a block's destructors. */
    NODE_FIELD, /* The member `text` starts as `left`. */
    NODE_LAMBDA,
    NODE_RETURN, /* return left */
    NODE_BREAK,  /* Of a loop. */
    NODE_CONTINUE,
} NodeKind;

/* The text of a NODE_INDEX that is a name of a structured binding. */
#define BOUND_PART "bound"

/* Trees are walked by recursion. */
enum { DEEPEST_TREE = 300 };
