/* Ways through a tree. */
#include "syntax/tree.h"

void visit_tree(const Node *node, Visit visit, void *context)
{
    if (!node || !visit(context, node))
        return;
    if (node->kind == NODE_LAMBDA)
        visit_tree(node->function->body, visit, context);
    visit_tree(node->condition, visit, context);
    each_in_list (child, node->left)
        visit_tree(child, visit, context);
    each_in_list (child, node->right)
        visit_tree(child, visit, context);
}

const Node *argument_of(const Node *call, int index)
{
    const Node *argument = call->right;

    for (; argument && index > 0; index--)
        argument = argument->next;
    return argument;
}

int count_arguments(const Node *call)
{
    int count = 0;

    each_in_list (argument, call->right)
        count++;
    return count;
}

const Node *only_value(const Variable *variable)
{
    const Assignment *only = variable->assignments;

    if (!only || only->earlier || only->is_update || only->conditions != variable->conditions)
        return NULL;
    return variable->parameter || variable->is_memory ? NULL : only->value;
}

static const Node *last_statement(const Node *statement)
{
    while (statement && statement->kind == NODE_LIST) {
        statement = statement->left;
        while (statement && statement->next)
            statement = statement->next;
    }
    return statement;
}

bool ends_with(const Node *statement, NodeKind kind)
{
    return last_statement(statement) && last_statement(statement)->kind == kind;
}

static bool count_return(void *context, const Node *node)
{
    *(int *)context += node->kind == NODE_RETURN;
    return node->kind == NODE_LIST || node->kind == NODE_IF || node->kind == NODE_LOOP;
}

int count_returns(const Node *statement)
{
    int count = 0;

    visit_tree(statement, count_return, &count);
    return count;
}

const Node *last_result(const Function *function)
{
    return ends_with(function->body, NODE_RETURN) ? last_statement(function->body)->left : NULL;
}

bool changes_own_variable(const Node *assignment)
{
    const Variable *variable =
        assignment->left->kind == NODE_NAME ? assignment->left->variable : NULL;

    return variable && !variable->is_reference && !variable->is_memory;
}
