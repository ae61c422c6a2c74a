/* Follows one function through the helpers that it calls, and tells what a name stands for. */
#pragma once

#include "rules/flow/builtins.h"
#include "syntax/outline.h"

enum { WARP_THREADS = 32, WAVE_THREADS = 64, MOST_THREADS = 1024 };

/* Beyond these, the rest is unknown. */
enum { MOST_STEPS = 400000 };

/* Of a block. All 0 where the launch is not known. */
typedef struct {
    int x, y, z;
} Shape;

/* How far libclang is asked for the constants that the trees leave open. */
typedef enum {
    ASK_NOTHING,
    ASK_WHERE_IT_MATTERS, /* Where a constant is needed, or meets a thread's number. */
    ASK_EVERYTHING,       /* Within such a constant. */
} Asking;

/* The value that a loop's counter is taken to have. */
typedef enum { ANY_ROUND, FIRST_ROUND, SECOND_ROUND } Round;

/* One analysis. Make it with a unit and an arena; the rest may stay 0. */
typedef struct {
    Unit *unit;
    Arena *arena;
    Map *traits; /* What traits_of() has found; it lasts as long as the unit. */
    Shape shape;
    int64_t block; /* The blockIdx.x that stands for all. */
    bool is_wary;  /* What tokens leave open is taken at its worst, to find what to ask about. */
    const Function
        *stand_in;        /* Of a wary flow: what a call that it cannot follow is taken to run. */
    bool knows_arguments; /* The values that a launch passes count. */
    Round sampled_round;
    Asking asking;
    bool may_confirm;   /* A hazard that rests on an open constant is put to libclang. */
    bool wants_largest; /* Of several values that libclang gives; else the least round one. */
    int depth, helper_depth;
    size_t steps, comparisons; /* Counted, to bound the work on any input. */
} Flow;

typedef struct {
    const Node *node;
    struct Frame *frame;
} Expression;

/* One call of a function. The root has no caller. */
typedef struct Frame {
    const Function *function;
    const Node *call;
    struct Frame *caller;
    struct Frame *definer; /* Of a lambda: the frame whose variables it sees. */
    Expression launch;     /* Of a kernel: the call that gives its arguments, if that is known. */
    bool is_on_host;
    int depth;
    VEC(struct Frame *) callees;
    VEC(struct KnownVariable) known;
    const struct Writes *writes; /* Of a root, once they are needed. */
} Frame;

Frame *root_frame(Flow *flow, const Function *function);

/* The call of a function or lambda of the project, or NULL for any other. */
Frame *enter_call(Flow *flow, Expression call);

/* ROLE_NONE where the project has a function for the call. */
Role role_of_call(Flow *flow, Expression call);

/* The frame that holds a variable which `frame` sees. */
Frame *frame_holding(Frame *frame, const Variable *variable);

/* What the caller gave for a parameter. Its node is NULL if that is not known. */
Expression argument_for(Frame *frame, const Variable *parameter);

/* Looks through variables that are set once, parameters, constants and one-line helpers. */
Expression resolve(Flow *flow, Expression expression);

/* Whether the declared type of a variable, or of one that it is bound to, holds the text. */
bool type_mentions(Flow *flow, Expression expression, const char *text);

/* What a constructor or braces gave a member that nothing changes later. The node is NULL if that
 * is not known. */
Expression definition_of_member(Flow *flow, Expression member);

/* Whether two expressions, in whichever frames, surely have one value or name one object. */
bool are_same(Flow *flow, Expression a, Expression b);

/* The functions of that name in the unit's file, and in its headers. Where these only declare it,
 * those of the project's other files. */
Functions find_functions(Flow *flow, Str name);

/* The first function of that name among the unit's headers and itself. */
const Function *find_function(Unit *unit, Str name);

/* Whether a NODE_NAME is that of a __shared__ variable. */
bool names_shared_memory(Flow *flow, const Node *name);

/* Whether two trees read alike, and so have the same value in the same frame. */
bool are_alike(const Node *a, const Node *b);

static inline Expression part(Expression whole, const Node *node)
{
    return (Expression){node, whole.frame};
}

static inline bool is_operation(const Node *node, NodeKind kind, const char *text)
{
    return node->kind == kind && str_is(node->text, text);
}
