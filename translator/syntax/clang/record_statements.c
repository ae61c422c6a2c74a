/* Records statements in the shapes that the parser of tokens gives them. */
#include "syntax/clang/recorder.h"

static RecordId new_list(Recorder *recorder, CXCursor place, RecordId first)
{
    return new_operation(recorder, NODE_LIST, place, str(""), first, 0);
}

static bool is_test(CXCursor cursor)
{
    return clang.isExpression(cursor.kind) && type_of(cursor).kind == CXType_Bool;
}

/* ---- Declarations ---- */

RecordId record_variable(Recorder *recorder, CXCursor variable)
{
    RecordId id =
        new_operation(recorder, NODE_OTHER, variable, name_of(recorder->arena, variable), 0, 0);
    Record *record = record_at(recorder, id);
    CXType type = type_of(variable);
    CXCursor value = clang.Cursor_getVarDeclInitializer(variable);

    record->form = FORM_VARIABLE;
    record->value = clang.hashCursor(variable);
    describe_type(recorder, id, type);
    if (variable.kind == CXCursor_ParmDecl) {
        record->flags |= IS_PARAMETER;
        if (type.kind == CXType_Pointer && !clang.Cursor_isNull(value))
            record->right = record_first_value(recorder, value);
        return id;
    }
    recorder->is_broken |= clang.isInvalidDeclaration(variable);
    if (has_child(variable, CXCursor_CUDASharedAttr))
        record->flags |= IS_SHARED;
    else if (clang.Cursor_getStorageClass(variable) == CX_SC_Static &&
             !clang.isConstQualifiedType(type))
        record->flags |= IS_STATIC;
    if (record->flags & (IS_SHARED | IS_STATIC))
        return id;
    if (!clang.Cursor_isNull(value))
        record->left = record_first_value(recorder, value);
    if (record->flags & IS_REFERENCE && record->left) /* A temporary lives as long as it does. */
        type = type_made_by(recorder->arena, value);
    record_destruction(recorder, &recorder->destructors, variable, type,
                       record_local_name(recorder, variable, id));
    return id;
}

/* The names of a structured binding are unexposed, and are left to the tokens. */
static RecordId record_declaration(Recorder *recorder, CXCursor statement)
{
    Cursors children = children_of(recorder->arena, statement);
    RecordList variables = {0};

    vec_each (child, &children) {
        recorder->is_broken |= child->kind == CXCursor_UnexposedDecl;
        if (child->kind == CXCursor_VarDecl)
            append_record(recorder, &variables, record_variable(recorder, *child));
    }
    return new_list(recorder, statement, variables.first);
}

/* ---- Blocks ---- */

static bool is_written_in_file(CXCursor statement)
{
    CXSourceLocation start = clang.getRangeStart(clang.getCursorExtent(statement));
    unsigned spelled;

    clang.getSpellingLocation(start, NULL, NULL, NULL, &spelled);
    return spelled == offset_of(start);
}

/* A statement with a fault becomes FORM_UNREAD. */
static RecordId record_in_block(Recorder *recorder, CXCursor statement)
{
    CXSourceRange extent = clang.getCursorExtent(statement);
    RecordList destructors = recorder->destructors;
    RecordId id;

    recorder->is_broken = false;
    id = record_statement(recorder, statement);

    uint32_t start = offset_of(clang.getRangeStart(extent));
    uint32_t end = offset_of(clang.getRangeEnd(extent));

    if (take_blame(recorder, start, end) || recorder->is_broken) {
        id = new_record(recorder, NODE_OTHER, statement);
        record_at(recorder, id)->form = FORM_UNREAD;
        recorder->destructors = destructors;
        if (destructors.last)
            record_at(recorder, destructors.last)->next = 0;
    } else if (record_at(recorder, id)->flags & IS_BLOCK) {
        id = new_list(recorder, statement, id); /* A block needs its own extent. */
    }
    record_at(recorder, id)->start = start;
    record_at(recorder, id)->end = end;
    return id;
}

/* A block with a label is left to the tokens, which find the loops that `goto` makes. */
static RecordId record_block(Recorder *recorder, CXCursor block)
{
    RecordId id = new_record(recorder, NODE_LIST, block);
    Record *record = record_at(recorder, id);
    Cursors children = children_of(recorder->arena, block);
    RecordList statements = {0}, outer_destructors = recorder->destructors;
    bool is_written = is_written_in_file(block), was_broken = recorder->is_broken;

    recorder->destructors = (RecordList){0};
    if (has_child(block, CXCursor_LabelStmt)) {
        recorder->is_broken = true;
        children.count = 0;
    }
    vec_each (child, &children)
        append_record(recorder, &statements,
                      is_written ? record_in_block(recorder, *child)
                                 : record_statement(recorder, *child));
    record->left = statements.first;
    record->right = recorder->destructors.first;
    recorder->destructors = outer_destructors;
    if (is_written) {
        record->flags |= IS_BLOCK;
        take_blame(recorder, record->offset,
                   offset_of(clang.getRangeEnd(clang.getCursorExtent(block))) - 1);
        recorder->is_broken = was_broken;
    }
    return id;
}

/* ---- Choices ---- */

/* Records what is declared or done before the test, and gives the test. */
static const CXCursor *record_before_test(Recorder *recorder, Cursors children, RecordList *before)
{
    vec_each (child, &children) {
        if (is_test(*child))
            return child;
        append_record(recorder, before, record_statement(recorder, *child));
    }
    return NULL;
}

/* An arm with a fault may have become an empty statement without a word of complaint. */
static RecordId record_arm(Recorder *recorder, CXCursor arm)
{
    size_t size;
    const char *bytes = clang.getFileContents(recorder->parse, recorder->file, &size);
    uint32_t offset = offset_of(clang.getCursorLocation(arm));

    if (arm.kind == CXCursor_NullStmt && bytes && offset < size && is_written_in_file(arm))
        recorder->is_broken |= bytes[offset] != ';';
    return record_statement(recorder, arm);
}

/* Of an `if` whose test is a constant, only one arm counts. */
static RecordId record_if(Recorder *recorder, CXCursor statement, RecordList *before)
{
    Cursors children = children_of(recorder->arena, statement);
    const CXCursor *test = record_before_test(recorder, children, before);
    size_t arms = test ? (size_t)(vec_last(&children) - test) : 0;
    RecordId id = new_record(recorder, NODE_IF, statement);
    Record *record = record_at(recorder, id);
    int64_t holds;

    if (!arms) {
        recorder->is_broken = true;
        return id;
    }
    record->condition = record_expression(recorder, *test);
    if (evaluate_integer(*test, &holds)) {
        append_record(recorder, before, record->condition);
        return holds      ? record_arm(recorder, test[1])
               : arms > 1 ? record_arm(recorder, test[2])
                          : new_record(recorder, NODE_OTHER, statement);
    }
    record->left = record_arm(recorder, test[1]);
    if (arms > 1)
        record->right = record_arm(recorder, test[2]);
    return id;
}

/* Gives the test that a run of labels stands for, or 0 if `default` is among them. Leaves
 * `statement` at what follows them. */
static RecordId record_labels(Recorder *recorder, CXCursor *statement, RecordId subject)
{
    RecordId test = 0;
    bool is_default = false;

    while (statement->kind == CXCursor_CaseStmt || statement->kind == CXCursor_DefaultStmt) {
        Cursors parts = children_of(recorder->arena, *statement);

        if (!record_deeper(recorder) || !parts.count)
            break;
        is_default |= statement->kind == CXCursor_DefaultStmt;
        if (!is_default) {
            RecordId match = new_operation(recorder, NODE_BINARY, *statement, str("=="), subject,
                                           record_expression(recorder, parts.items[0]));

            test = test ? new_operation(recorder, NODE_BINARY, *statement, str("||"), test, match)
                        : match;
        }
        *statement = *vec_last(&parts);
    }
    return is_default ? 0 : test;
}

/* A case that falls through is taken to end. */
static RecordId record_cases(Recorder *recorder, CXCursor body, RecordId subject)
{
    Cursors children = children_of(recorder->arena, body);
    RecordId chain = 0, others = 0, arm = 0, *end = &chain;
    RecordList statements = {0};

    vec_each (child, &children) {
        if (child->kind == CXCursor_CaseStmt || child->kind == CXCursor_DefaultStmt) {
            RecordId test = record_labels(recorder, child, subject);

            arm = new_list(recorder, *child, 0);
            statements = (RecordList){0};
            if (test) {
                *end = new_operation(recorder, NODE_IF, *child, str(""), arm, 0);
                record_at(recorder, *end)->condition = test;
                end = &record_at(recorder, *end)->right;
            } else {
                others = arm;
            }
        }
        append_record(recorder, &statements, record_statement(recorder, *child));
        if (arm)
            record_at(recorder, arm)->left = statements.first;
    }
    *end = others;
    return chain ? chain : new_record(recorder, NODE_OTHER, body);
}

static RecordId record_switch(Recorder *recorder, CXCursor statement)
{
    Cursors children = children_of(recorder->arena, statement);
    bool breaks_switch = recorder->breaks_switch;

    if (children.count != 2 || children.items[1].kind != CXCursor_CompoundStmt) {
        recorder->is_broken = true;
        return new_record(recorder, NODE_OTHER, statement);
    }
    recorder->breaks_switch = true;

    RecordId chain =
        record_cases(recorder, children.items[1], record_expression(recorder, children.items[0]));

    recorder->breaks_switch = breaks_switch;
    return chain;
}

/* ---- Loops ---- */

/* The absent clauses of a `for` leave no trace, but its test alone is a bool. */
static void record_clauses(Recorder *recorder, Record *loop, Cursors clauses, RecordList *before)
{
    vec_each (clause, &clauses) {
        bool is_last = clause == vec_last(&clauses);

        if (is_test(*clause) && (!loop->condition || !is_last))
            loop->condition = record_expression(recorder, *clause);
        else if (is_last && clang.isExpression(clause->kind))
            loop->right = record_expression(recorder, *clause);
        else
            append_record(recorder, before, record_statement(recorder, *clause));
    }
}

/* The wrapper of a macro, `do { } while (0)`, is a block. */
static RecordId record_loop(Recorder *recorder, CXCursor statement, RecordList *before)
{
    Cursors clauses = children_of(recorder->arena, statement);
    RecordId id = new_record(recorder, NODE_LOOP, statement);
    Record *loop = record_at(recorder, id);
    bool breaks_switch = recorder->breaks_switch, is_do = statement.kind == CXCursor_DoStmt;
    int64_t goes_on = 1;

    if (!clauses.count)
        return id;

    CXCursor body = is_do ? *clauses.items++ : *vec_last(&clauses);

    clauses.count--;
    if (statement.kind == CXCursor_CXXForRangeStmt) {
        vec_each (clause, &clauses)
            append_record(recorder, before, record_statement(recorder, *clause));
        loop->condition = new_record(recorder, NODE_OTHER, statement);
    } else {
        record_clauses(recorder, loop, clauses, before);
    }
    recorder->breaks_switch = false;
    loop->left = record_arm(recorder, body);
    recorder->breaks_switch = breaks_switch;
    if (is_do && clauses.count)
        evaluate_integer(clauses.items[0], &goes_on);
    return goes_on ? id : loop->left;
}

/* What the head of an `if` or a loop declares lives in a list around it. */
static RecordId record_headed(Recorder *recorder, CXCursor statement)
{
    RecordList parts = {0}, outer_destructors = recorder->destructors;

    recorder->destructors = (RecordList){0};

    RecordId id = statement.kind == CXCursor_IfStmt ? record_if(recorder, statement, &parts)
                                                    : record_loop(recorder, statement, &parts);

    if (parts.first) {
        append_record(recorder, &parts, id);
        id = new_list(recorder, statement, parts.first);
        record_at(recorder, id)->right = recorder->destructors.first;
        record_at(recorder, id)->flags |= IS_LOCAL;
    }
    recorder->destructors = outer_destructors;
    return id;
}

/* ---- Any statement ---- */

static RecordId record_by_kind(Recorder *recorder, CXCursor statement)
{
    Cursors children;

    switch (statement.kind) {
    case CXCursor_CompoundStmt:
        return record_block(recorder, statement);
    case CXCursor_DeclStmt:
        return record_declaration(recorder, statement);
    case CXCursor_VarDecl:
        return new_list(recorder, statement, record_variable(recorder, statement));
    case CXCursor_IfStmt:
    case CXCursor_WhileStmt:
    case CXCursor_DoStmt:
    case CXCursor_ForStmt:
    case CXCursor_CXXForRangeStmt:
        return record_headed(recorder, statement);
    case CXCursor_SwitchStmt:
        return record_switch(recorder, statement);
    case CXCursor_ReturnStmt:
        children = operands_of(recorder->arena, statement);
        return new_operation(recorder, NODE_RETURN, statement, str(""),
                             children.count ? record_first_value(recorder, children.items[0]) : 0,
                             0);
    case CXCursor_BreakStmt:
        return new_record(recorder, recorder->breaks_switch ? NODE_OTHER : NODE_BREAK, statement);
    case CXCursor_ContinueStmt:
        return new_record(recorder, NODE_CONTINUE, statement);
    case CXCursor_NullStmt:
    case CXCursor_GotoStmt:
        return new_record(recorder, NODE_OTHER, statement);
    case CXCursor_UnexposedStmt: /* With an attribute, such as #pragma unroll. */
        children = children_of(recorder->arena, statement);
        if (children.count)
            return record_statement(recorder, *vec_last(&children));
        break;
    default:
        if (clang.isExpression(statement.kind))
            return record_expression(recorder, statement);
    }
    recorder->is_broken = true; /* Such as asm, whose text libclang 19 does not give. */
    return new_record(recorder, NODE_OTHER, statement);
}

RecordId record_statement(Recorder *recorder, CXCursor statement)
{
    RecordList outer_temporaries = recorder->temporaries;
    int depth = recorder->depth;

    recorder->temporaries = (RecordList){0};

    RecordId id = record_deeper(recorder) ? record_by_kind(recorder, statement)
                                          : new_record(recorder, NODE_OTHER, statement);

    if (recorder->temporaries.first) {
        id = new_list(recorder, statement, id);
        record_at(recorder, id)->right = recorder->temporaries.first;
    }
    recorder->temporaries = outer_temporaries;
    recorder->depth = depth;
    return id;
}
