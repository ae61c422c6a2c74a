/* Functions as trees, for the rules that follow what threads do.
 *
 * A tree from libclang (see instances.h) is of one instance, and knows its callees and constants.
 * A tree from tokens is read after the project's macros are expanded. It knows no types, so it
 * needs no headers and loses nothing to an unknown name. What it cannot read is NODE_OTHER. */
#pragma once

#include "survey/macros.h"
#include "syntax/node_kinds.h"

typedef struct Node Node;
typedef struct Function Function;

/* What Variable.parameter is for `*this`, which only libclang's trees have. */
enum { THIS_OBJECT = -1 };

/* A member of a class, in libclang's trees. */
typedef struct {
    bool is_changed; /* Anywhere, after it has got its first value. */
} Field;

/* The conditions of the ifs around a place, from the innermost. */
typedef struct Condition {
    const Node *test;
    const struct Condition *outer;
} Condition;

/* An arm or a loop around a place, from the innermost. NULL stands for the whole function. */
typedef struct Region {
    bool is_loop;
    const struct Region *outer;
} Region;

typedef struct Assignment {
    const Node *value; /* NULL where only the fact of a change is known. */
    bool is_update;    /* As with +=, the old value counts. */
    bool is_addition;
    bool is_scaling;   /* An update that multiplies, divides or shifts. */
    uint32_t position; /* As Node.position. */
    const Region *region;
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
    uint32_t
        identity;   /* Libclang's. It tells apart the parameters of a pack, which share a name. */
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
    TokenId start;     /* Of a statement in a block: its first token, or one of its macro's use. */
    bool is_block : 1; /* A NODE_LIST whose braces stand in the file, at `site`. */
    bool is_cast_again : 1; /* `cast` is only the last of its casts. */

    /* What libclang knows. */
    bool is_resolved : 1; /* A name, or a call, that is not to be looked up by its text. */
    bool is_aggregate : 1, is_pointer : 1, is_volatile : 1, is_shared : 1, is_floating : 1;
    bool is_unsigned : 1;  /* A comparison of 32-bit unsigned numbers. */
    bool is_unbounded : 1; /* An array without a size, as dynamic shared memory is. */
    bool is_in_union : 1;
    uint16_t cast_size;        /* With `cast`: the bytes of an element. */
    const char *library_class; /* The type of its value, or NULL if that is of another kind. */

    Str text; /* Of a NODE_LIST that initialises a variable: the name of its type. */
    const Region *region;
    const Node *condition, *left, *right;
    const Node *next; /* In a list of statements or arguments. */
    union {
        int64_t number;           /* NODE_NUMBER */
        Variable *variable;       /* NODE_NAME: NULL unless the function declares it. */
        const Function *function; /* NODE_LAMBDA; a resolved NODE_CALL or NODE_LAUNCH */
        Field *field;             /* NODE_MEMBER, NODE_FIELD */
        bool is_initialiser;      /* NODE_LIST */
        uint32_t end;             /* NODE_LOOP: the position after it. */
    };
};

struct Function {
    Str name;
    Str owner; /* The class of a method. */
    const ProjectFile *file;
    const Function *enclosing; /* Of a lambda from libclang. */
    bool is_kernel, is_device, is_host, is_macro, is_lambda, is_functor;
    bool is_called_unnamed; /* A constructor, a destructor, an operator or a virtual method. */
    bool is_variadic;
    bool is_made_by_macro, has_local_methods; /* Calls of either are not followed by their names. */
    bool is_exported;                         /* Other units can call this very definition. */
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
    bool as_written;     /* Macros stay unexpanded, so that each node has a token of its own. */
    bool with_dead_arms; /* Also those of an #if that the device pass does not see. */
} TreeSource;

Function *read_function(const TreeSource *from, const Scope *scope);

/* A #define, as a function whose body is a list of statements. Its parameters have no sites. */
Function *read_macro(const TreeSource *from, const Directive *line);

typedef VEC(const Function *) Functions;

/* Every function and macro of a file. */
Functions read_all_code(const TreeSource *from);

const Node *read_expression(const TreeSource *from, Span span);

/* NULL unless all of the span could be read. */
const Node *read_whole_expression(const TreeSource *from, Span span);

/* The last token of the statement that starts at `first`. NO_TOKEN if that is not found. */
TokenId end_of_statement_at(const TreeSource *from, TokenId first);

static inline bool is_dead_on_device(const ProjectFile *file, const Token *token)
{
    return token->branch && file->branches.items[token->branch].reach.in_pass[PASS_DEVICE] == DEAD;
}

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

/* Outside its lambdas. */
int count_returns(const Node *statement);

/* The operand of the `return` that ends a function, or NULL. */
const Node *last_result(const Function *function);

/* Whether an assignment is to a whole variable of the thread itself. */
bool changes_own_variable(const Node *assignment);

/* The one assignment of a local variable that is never changed, or NULL. */
const Node *only_value(const Variable *variable);

/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define each_in_list(item, first) for (const Node *item = (first); (item); (item) = (item)->next)
