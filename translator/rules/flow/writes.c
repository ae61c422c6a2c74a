#include "rules/flow/writes.h"

enum { MOST_NODES = 20000, MOST_WRITES = 400 };

typedef struct {
    Flow *flow;
    Frame *frame;
    bool is_conditional;
    Writes *writes;
    int *nodes;
} Gatherer;

static bool note_write(void *context, const Node *node)
{
    Gatherer inner = *(const Gatherer *)context;
    Expression at = {node, inner.frame};

    inner.writes->is_partial |=
        ++*inner.nodes > MOST_NODES || inner.writes->all.count == MOST_WRITES;
    if (inner.writes->is_partial || node->kind == NODE_LAMBDA)
        return false;
    if ((node->kind == NODE_IF || node->kind == NODE_LOOP) && !inner.is_conditional) {
        inner.is_conditional = true;
        visit_tree(node, note_write, &inner);
        return false;
    }
    if (node->kind == NODE_ASSIGN && !changes_own_variable(node))
        vec_push(inner.flow->arena, &inner.writes->all,
                 (Write){at, place_of(inner.flow, part(at, node->left)),
                         .is_conditional = inner.is_conditional});
    inner.frame = node->kind == NODE_CALL ? enter_call(inner.flow, at) : NULL;
    if (inner.frame)
        visit_tree(inner.frame->function->body, note_write, &inner);
    return true;
}

const Writes *gather_writes(Flow *flow, Expression code)
{
    Writes *writes = arena_new(flow->arena, Writes, 1);

    visit_tree(code.node, note_write, &(Gatherer){flow, code.frame, false, writes, &(int){0}});
    return writes;
}

const Writes *writes_of_root(Flow *flow, Frame *frame)
{
    while (frame->caller)
        frame = frame->caller;
    if (!frame->writes)
        frame->writes = gather_writes(flow, (Expression){frame->function->body, frame});
    return frame->writes;
}

bool may_write_to(const Write *write, Place read)
{
    Place written = write->place;

    return read.name.length && str_equal(written.name, read.name) &&
           (!written.variable || !read.variable ||
            (written.variable == read.variable && written.is_pointee == read.is_pointee));
}

bool is_made_in_loop(Expression loop, const Frame *frame, const Assignment *assignment)
{
    if (frame != loop.frame)
        return frame->depth > loop.frame->depth;
    return assignment->position >= loop.node->position && assignment->position < loop.node->end;
}
