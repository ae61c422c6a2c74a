/* Records expressions. Constants are folded, and a cast leaves no record. */
#include "syntax/clang/recorder.h"

static bool is_reference(CXType type)
{
    return type.kind == CXType_LValueReference || type.kind == CXType_RValueReference;
}

static bool is_array(CXType type)
{
    return type.kind == CXType_ConstantArray || type.kind == CXType_IncompleteArray;
}

void describe_type(Recorder *recorder, RecordId id, CXType type)
{
    Record *record = record_at(recorder, id);

    record->flags |= (type.kind == CXType_Pointer ? IS_POINTER : 0) |
                     (is_reference(type) ? IS_REFERENCE : 0) | (is_array(type) ? IS_ARRAY : 0) |
                     (type.kind == CXType_IncompleteArray ? IS_UNBOUNDED : 0) |
                     (clang.isVolatileQualifiedType(type) ? IS_VOLATILE : 0);
    if (is_reference(type) || type.kind == CXType_Pointer)
        type = clang.getPointeeType(type);
    if (type.kind == CXType_Record &&
        !is_of_project(recorder->catalogue, clang.getTypeDeclaration(type)))
        record->type = new_text(recorder, take_text(recorder->arena, clang.getTypeSpelling(type)));
}

RecordId record_expressions(Recorder *recorder, Cursors expressions)
{
    RecordList list = {0};

    vec_each (expression, &expressions)
        append_record(recorder, &list, record_expression(recorder, *expression));
    return list.first;
}

static RecordId new_unary(Recorder *recorder, CXCursor place, const char *text, RecordId operand)
{
    return new_operation(recorder, NODE_UNARY, place, str(text), operand, 0);
}

/* For what has no kind of its own: its value hangs on its operands. */
static RecordId record_mixture(Recorder *recorder, CXCursor expression, Cursors operands)
{
    RecordList list = {0};

    vec_each (operand, &operands)
        append_record(recorder, &list, record_expression(recorder, *operand));
    append_record(recorder, &list, new_record(recorder, NODE_OTHER, expression));

    RecordId id = new_operation(recorder, NODE_LIST, expression, str(""), list.first, 0);

    record_at(recorder, id)->flags |= IS_INITIALISER;
    return id;
}

/* ---- Names and members ---- */

RecordId record_local_name(Recorder *recorder, CXCursor place, RecordId variable)
{
    RecordId id = new_record(recorder, NODE_NAME, place);
    Record *name = record_at(recorder, id);

    name->flags = IS_LOCAL;
    name->text = record_at(recorder, variable)->text;
    name->value = record_at(recorder, variable)->value;
    return id;
}

static RecordId record_this_object(Recorder *recorder, CXCursor place)
{
    RecordId id = new_operation(recorder, NODE_NAME, place, str("this"), 0, 0);

    record_at(recorder, id)->flags = IS_LOCAL;
    return id;
}

/* A function's address is the number of its record. */
static RecordId record_name(Recorder *recorder, CXCursor name)
{
    CXCursor declaration = clang.getCursorReferenced(name);

    recorder->is_broken |= clang.isInvalidDeclaration(declaration);

    RecordId id =
        new_operation(recorder, NODE_NAME, name, name_of(recorder->arena, declaration), 0, 0);
    Record *record = record_at(recorder, id);

    if (is_function(declaration) && is_of_project(recorder->catalogue, declaration)) {
        record->kind = NODE_NUMBER;
        record->value = want_function(recorder, declaration);
        return id;
    }
    record->value = clang.hashCursor(declaration);
    if (is_function(clang.getCursorLexicalParent(declaration)))
        record->flags |= IS_LOCAL;
    if (has_child(declaration, CXCursor_CUDASharedAttr))
        record->flags |= IS_SHARED;
    return id;
}

static RecordId record_pointee(Recorder *recorder, CXCursor place, RecordId pointer)
{
    const Record *record = record_at(recorder, pointer);
    bool is_address = record->kind == NODE_UNARY && !(record->flags & IS_CAST) &&
                      record->text == new_text(recorder, str("&"));

    return is_address ? record->left : new_unary(recorder, place, "*", pointer);
}

RecordId record_object(Recorder *recorder, CXCursor member)
{
    Cursors operands = operands_of(recorder->arena, member);

    if (!operands.count)
        return record_this_object(recorder, member);

    RecordId object = record_expression(recorder, operands.items[0]);

    return type_of(operands.items[0]).kind == CXType_Pointer
               ? record_pointee(recorder, member, object)
               : object;
}

/* A member that is a reference counts as a pointer. */
RecordId record_member(Recorder *recorder, CXCursor place, RecordId object, CXCursor member)
{
    RecordId id =
        new_operation(recorder, NODE_MEMBER, place, name_of(recorder->arena, member), object, 0);

    record_at(recorder, id)->value = clang.hashCursor(member);
    if (clang.getCursorSemanticParent(member).kind == CXCursor_UnionDecl)
        record_at(recorder, id)->flags |= IS_IN_UNION;
    if (!is_reference(type_of(member)))
        return id;
    record_at(recorder, id)->flags |= IS_POINTER;
    return new_unary(recorder, place, "*", id);
}

RecordId record_field(Recorder *recorder, CXCursor field, CXCursor value)
{
    RecordId first = record_first_value(recorder, value);
    RecordId id = new_operation(
        recorder, NODE_FIELD, value, name_of(recorder->arena, field),
        is_reference(type_of(field)) ? new_unary(recorder, value, "&", first) : first, 0);

    record_at(recorder, id)->value = clang.hashCursor(field);
    return id;
}

/* The values are matched with the members as long as no braces are left out. */
static RecordId record_braces(Recorder *recorder, CXCursor braces, Cursors values)
{
    RecordId id = new_record(recorder, NODE_LIST, braces);
    Record *record = record_at(recorder, id);
    Cursors fields = fields_of(recorder->arena, type_of(braces));
    bool is_in_step = values.count <= fields.count;
    RecordList list = {0};

    record->flags = IS_INITIALISER | (fields.count ? IS_AGGREGATE : 0);
    for (size_t index = 0; index < values.count; index++) {
        CXCursor value = values.items[index];

        is_in_step = is_in_step && !is_array(type_of(fields.items[index])) &&
                     type_of(value).kind != CXType_Void &&
                     (type_of(fields.items[index]).kind != CXType_Record ||
                      type_of(value).kind == CXType_Record);
        append_record(recorder, &list,
                      is_in_step ? record_field(recorder, fields.items[index], value)
                                 : record_first_value(recorder, value));
    }
    record->left = list.first;
    return id;
}

/* ---- Operators ---- */

static RecordId record_unary(Recorder *recorder, CXCursor unary, CXCursor operand)
{
    Str text =
        take_text(recorder->arena,
                  clang.getUnaryOperatorKindSpelling(clang.getCursorUnaryOperatorKind(unary)));
    RecordId inner = record_expression(recorder, operand);

    if (str_is_one_of(text, "++ --"))
        return new_operation(recorder, NODE_ASSIGN, unary, str("+="), inner, 0);
    if (str_is(text, "*"))
        return record_pointee(recorder, unary, inner);
    if (type_of(operand).kind == CXType_FunctionProto || text.length > 1)
        return inner;
    return new_operation(recorder, NODE_UNARY, unary, text, inner, 0);
}

static RecordId record_binary(Recorder *recorder, CXCursor binary, Cursors operands)
{
    enum CXBinaryOperatorKind kind = clang.getCursorBinaryOperatorKind(binary);
    enum CXTypeKind type = type_of(binary).kind;
    bool assigns = kind >= CXBinaryOperator_Assign && kind <= CXBinaryOperator_OrAssign;

    RecordId left = record_expression(recorder, operands.items[0]);
    RecordId id =
        new_operation(recorder, assigns ? NODE_ASSIGN : NODE_BINARY, binary,
                      take_text(recorder->arena, clang.getBinaryOperatorKindSpelling(kind)), left,
                      record_expression(recorder, operands.items[1]));

    if (type == CXType_Float || type == CXType_Double)
        record_at(recorder, id)->flags |= IS_FLOATING;
    if (type == CXType_Bool && type_of(operands.items[0]).kind == CXType_UInt)
        record_at(recorder, id)->flags |= IS_UNSIGNED;
    return id;
}

static RecordId record_choice(Recorder *recorder, CXCursor choice, Cursors operands)
{
    RecordId id = new_record(recorder, NODE_IF, choice);
    Record *record = record_at(recorder, id);

    record->condition = record_expression(recorder, operands.items[0]);
    record->left = record_expression(recorder, operands.items[1]);
    record->right = record_expression(recorder, operands.items[2]);
    return id;
}

static long long size_of_pointee(CXCursor pointer)
{
    CXType type = type_of(pointer);

    return clang.Type_getSizeOf(is_array(type) ? clang.getElementType(type)
                                               : clang.getPointeeType(type));
}

static RecordId record_cast(Recorder *recorder, CXCursor cast, CXCursor operand)
{
    RecordId id = record_first_value(recorder, operand);

    if (type_of(cast).kind == CXType_Pointer && size_of_pointee(cast) != size_of_pointee(operand)) {
        record_at(recorder, id)->flags |= IS_CAST;
        record_at(recorder, id)->cast_size = (uint16_t)size_of_pointee(cast);
    }
    return id;
}

/* A call that clang has read leads to an instance of its own. This one is for any other. */
static RecordId record_lambda(Recorder *recorder, CXCursor lambda)
{
    RecordId id = new_record(recorder, NODE_LAMBDA, lambda);
    RecordId function = want_function(recorder, lambda);

    record_at(recorder, id)->value = function;
    record_at(recorder, function)->condition = recorder->function;
    return id;
}

/* ---- Any expression ---- */

static bool is_cast(CXCursor cursor, size_t operands)
{
    if (cursor.kind == CXCursor_UnexposedExpr)
        return operands == 1;
    return operands && (cursor.kind == CXCursor_ParenExpr || is_explicit_cast(cursor));
}

/* An operator is not folded, since clang would drop what its operands do. */
static bool is_foldable(CXCursor cursor, size_t operands)
{
    enum CXTypeKind type = type_of(cursor).kind;

    return ((type >= CXType_Bool && type <= CXType_LongLong) || type == CXType_Enum) &&
           (!operands || cursor.kind == CXCursor_DeclRefExpr || cursor.kind == CXCursor_CallExpr ||
            cursor.kind == CXCursor_MemberRefExpr || cursor.kind == CXCursor_UnaryExpr);
}

static RecordId record_by_kind(Recorder *recorder, CXCursor cursor)
{
    Cursors operands = operands_of(recorder->arena, cursor);
    int64_t value;

    if (is_foldable(cursor, operands.count) && evaluate_integer(cursor, &value))
        return new_number(recorder, cursor, value);
    if (is_cast(cursor, operands.count))
        return record_cast(recorder, cursor, *vec_last(&operands));
    switch (cursor.kind) {
    case CXCursor_DeclRefExpr:
        return record_name(recorder, cursor);
    case CXCursor_CXXThisExpr:
        return new_unary(recorder, cursor, "&", record_this_object(recorder, cursor));
    case CXCursor_MemberRefExpr:
        return record_member(recorder, cursor, record_object(recorder, cursor),
                             clang.getCursorReferenced(cursor));
    case CXCursor_CallExpr:
        return record_call(recorder, cursor);
    case CXCursor_InitListExpr:
        return record_braces(recorder, cursor, operands);
    case CXCursor_CXXNullPtrLiteralExpr:
        return new_number(recorder, cursor, 0);
    case CXCursor_LambdaExpr:
        return record_lambda(recorder, cursor);
    case CXCursor_StmtExpr:
        return record_statement(recorder, children_of(recorder->arena, cursor).items[0]);
    default:
        break;
    }
    if (cursor.kind == CXCursor_UnaryOperator && operands.count == 1)
        return record_unary(recorder, cursor, operands.items[0]);
    if (cursor.kind == CXCursor_ConditionalOperator && operands.count == 3)
        return record_choice(recorder, cursor, operands);
    if (cursor.kind == CXCursor_ArraySubscriptExpr && operands.count == 2) {
        RecordId array = record_expression(recorder, operands.items[0]);

        return new_operation(recorder, NODE_INDEX, cursor, str(""), array,
                             record_expression(recorder, operands.items[1]));
    }
    if ((cursor.kind == CXCursor_BinaryOperator ||
         cursor.kind == CXCursor_CompoundAssignOperator) &&
        operands.count == 2)
        return record_binary(recorder, cursor, operands);
    return record_mixture(recorder, cursor, operands);
}

RecordId record_first_value(Recorder *recorder, CXCursor expression)
{
    int depth = recorder->depth;
    CXType type = type_of(expression);

    /* That is the type of what clang has put in the place of a fault. */
    recorder->is_broken |= type.kind == CXType_Dependent;

    RecordId id = record_deeper(recorder) && !recorder->is_broken
                      ? record_by_kind(recorder, expression)
                      : new_record(recorder, NODE_OTHER, expression);

    if (expression.kind != CXCursor_UnexposedExpr)
        describe_type(recorder, id, type);
    recorder->depth = depth;
    return id;
}

CXType type_made_by(Arena *arena, CXCursor expression)
{
    Cursors operands = operands_of(arena, expression);

    if (is_cast(expression, operands.count))
        return type_made_by(arena, *vec_last(&operands));

    CXCursor callee = clang.getCursorReferenced(expression);

    if (expression.kind != CXCursor_CallExpr || !is_function(callee) ||
        is_reference(clang.getCanonicalType(clang.getCursorResultType(callee))))
        return (CXType){0};
    return type_of(expression);
}

/* A temporary with a destructor becomes a variable without a name. */
RecordId record_expression(Recorder *recorder, CXCursor expression)
{
    RecordId value = record_first_value(recorder, expression);
    RecordId last = recorder->temporaries.last;

    if (record_at(recorder, value)->kind != NODE_CALL || !recorder->catalogue->destructors.count)
        return value;

    RecordId variable = new_operation(recorder, NODE_OTHER, expression, str(""), value, 0);

    record_at(recorder, variable)->form = FORM_VARIABLE;
    record_at(recorder, variable)->value = variable;
    record_destruction(recorder, &recorder->temporaries, expression,
                       type_made_by(recorder->arena, expression),
                       record_local_name(recorder, expression, variable));
    return recorder->temporaries.last == last ? value : variable;
}
