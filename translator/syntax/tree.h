/* Functions as trees, for the rules that follow what threads do.
 *
 * The trees come from tokens, after the project's macros are expanded. They know no types, so
 * they need no headers and lose nothing to an unknown name. What they cannot read is NODE_OTHER. */
#pragma once

#include "survey/macros.h"

typedef struct Node Node;
typedef struct Function Function;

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
    NODE_LOOP,   /* while (condition) left */
    NODE_LIST,   /* left... in braces, as statements or as an initialiser */
    NODE_LAMBDA,
    NODE_RETURN, /* return left */
    NODE_BREAK,  /* Of a loop. */
    NODE_CONTINUE,
} NodeKind;

/* The conditions of the ifs around a place, from the innermost. */
typedef struct Condition {
    const Node *test;
    const struct Condition *outer;
} Condition;

typedef struct Assignment {
    const Node *value; /* NULL where only the fact of a change is known. */
    bool is_update;    /* As with +=, the old value counts. */
    uint32_t position; /* As Node.position. */
    const Condition *conditions;
    const struct Assignment *earlier;
} Assignment;

typedef struct Variable {
    Str name;
    Str type; /* Its words, with spaces between. */
    TokenId site;
    const Function *owner;
    int parameter;        /* Counts from 1; 0 for a local. */
    const Node *bounds;   /* Of an array: one for each dimension. */
    const Node *fallback; /* Of a parameter: its default. */
    bool is_array, is_pointer, is_reference;
    bool is_shared;
    bool is_memory; /* Shared or static: all threads see the same one. */
    const Assignment *assignments;
    const Condition *conditions; /* Around its declaration. */
    struct Variable *next;       /* In its owner. */
} Variable;

struct Node {
    NodeKind kind;
    TokenId site;      /* Its token, or the use of the macro whose body has it. */
    uint32_t position; /* Grows through a function. */
    TokenId first;     /* Of a whole argument or initialiser: where it starts. */
    TokenId cast;      /* The first token of the type that it is cast to. */
    Str text;
    const Node *condition, *left, *right;
    const Node *next; /* In a list of statements or arguments. */
    union {
        int64_t number;           /* NODE_NUMBER */
        Variable *variable;       /* NODE_NAME: NULL unless the function declares it. */
        const Function *function; /* NODE_LAMBDA */
        bool is_initialiser;      /* NODE_LIST */
        uint32_t end;             /* NODE_LOOP: the position after it. */
    };
};

struct Function {
    Str name;
    Str owner; /* The class of a method. */
    const ProjectFile *file;
    bool is_kernel, is_device, is_host, is_macro;
    int parameter_count, required_count;
    Variable *variables;
    const Node *body; /* NULL where it nests too deeply to follow. */
    struct Function *same_name;
};

/* What a tree is read from. The trees go into `arena`, and keep no pointer into the source. */
typedef struct {
    Arena *arena;
    Project *project;
    const ProjectFile *file;
    const Source *source;
    bool as_written; /* Macros stay unexpanded, so that each node has a token of its own. */
} TreeSource;

Function *read_function(const TreeSource *from, const Scope *scope);

/* A #define, as a function whose body is a list of statements. Its parameters have no sites. */
Function *read_macro(const TreeSource *from, const Directive *line);

typedef VEC(const Function *) Functions;

/* Every function and macro of a file. */
Functions read_all_code(const TreeSource *from);

const Node *read_expression(const TreeSource *from, Span span);

/* Calls `visit` for a node and, unless that gives false, for all below it. */
typedef bool (*Visit)(void *context, const Node *node);
void visit_tree(const Node *node, Visit visit, void *context);

/* Counts from 0. NULL beyond the last. */
const Node *argument_of(const Node *call, int index);
int count_arguments(const Node *call);

/* The name of the function or method that is called. */
static inline Str callee_name(const Node *call)
{
    return call->left->text;
}

/* Whether a statement, or the last of a block, is of that kind. */
bool ends_with(const Node *statement, NodeKind kind);

/* Whether an assignment is to a whole variable of the thread itself. */
bool changes_own_variable(const Node *assignment);

/* The one assignment of a local variable that is never changed, or NULL. */
const Node *only_value(const Variable *variable);

/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define each_in_list(item, first) for (const Node *item = (first); (item); (item) = (item)->next)
