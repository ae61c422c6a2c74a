/* Records calls, with the function that each one runs. */
#include "syntax/clang/recorder.h"

enum { MOST_TARGETS = 32 };

static Cursors without_first(Cursors cursors)
{
    return cursors.count ? (Cursors){.items = cursors.items + 1, .count = cursors.count - 1}
                         : cursors;
}

/* Whether its body is the project's. That of a host function is of no interest. */
static bool is_followed(const Recorder *recorder, CXCursor callee)
{
    return is_of_project(recorder->catalogue, callee) && !clang.CXXMethod_isDefaulted(callee) &&
           (!(record_at(recorder, recorder->function)->flags & IS_ON_HOST) ||
            has_child(callee, CXCursor_CUDADeviceAttr));
}

/* A default argument has no place and no parts. A number's value is known all the same. */
static bool is_default_address(CXCursor argument)
{
    return !file_of(argument) && type_of(argument).kind == CXType_Pointer;
}

/* A library's function has no type to speak of, and gets an invalid one. */
static RecordId record_arguments(Recorder *recorder, CXType function, Cursors arguments)
{
    RecordList list = {0};

    for (unsigned index = 0; index < arguments.count && !is_default_address(arguments.items[index]);
         index++) {
        RecordId id = record_expression(recorder, arguments.items[index]);
        CXType type = clang.getArgType(function, index);

        if (type.kind == CXType_LValueReference &&
            !clang.isConstQualifiedType(clang.getPointeeType(type)))
            record_at(recorder, id)->flags |= IS_LENT;
        append_record(recorder, &list, id);
    }
    return list.first;
}

static CXType signature_of(const Recorder *recorder, CXCursor callee)
{
    return is_of_project(recorder->catalogue, callee) ? type_of(callee) : (CXType){0};
}

RecordId new_call(Recorder *recorder, CXCursor place, CXCursor callee, RecordId object,
                  RecordId arguments)
{
    RecordId name = new_operation(recorder, object ? NODE_MEMBER : NODE_NAME, place,
                                  name_of(recorder->arena, callee), object, 0);
    RecordId id = new_operation(recorder, NODE_CALL, place, str(""), name, arguments);

    if (is_followed(recorder, callee))
        record_at(recorder, id)->value = want_function(recorder, callee);
    return id;
}

/* A call that may run any of several functions is a chain of ifs on `chooser`. */
static RecordId record_alternatives(Recorder *recorder, CXCursor call, Cursors targets,
                                    RecordId chooser, RecordId object, RecordId arguments)
{
    RecordId name = new_operation(recorder, NODE_NAME, call, str(""), 0, 0);
    RecordId chain = new_operation(recorder, NODE_CALL, call, str(""), name, arguments);

    for (size_t index = 0; index < targets.count && index < MOST_TARGETS; index++) {
        CXCursor target = targets.items[index];
        RecordId address = new_number(recorder, call, want_function(recorder, target));

        chain = new_operation(recorder, NODE_IF, call, str(""),
                              new_call(recorder, call, target, object, arguments), chain);
        record_at(recorder, chain)->condition =
            new_operation(recorder, NODE_BINARY, call, str("=="), chooser, address);
    }
    return chain;
}

/* Through a pointer to a method, the operands of `.*` are the object and the pointer. */
static RecordId record_pointer_call(Recorder *recorder, CXCursor call, CXCursor pointer)
{
    CXCursor inner = without_implicit_casts(recorder->arena, pointer);
    Cursors pair = operands_of(recorder->arena, inner);
    enum CXBinaryOperatorKind kind = clang.getCursorBinaryOperatorKind(inner);
    RecordId object = 0;

    if ((kind == CXBinaryOperator_PtrMemD || kind == CXBinaryOperator_PtrMemI) && pair.count == 2) {
        object = record_object(recorder, inner);
        pointer = pair.items[1];
    }

    CXType type = type_of(pointer);
    CXType function = type.kind == CXType_FunctionProto ? type : clang.getPointeeType(type);
    RecordId chooser = record_expression(recorder, pointer);

    return record_alternatives(
        recorder, call, targets_of_type(recorder->catalogue, function), chooser, object,
        record_arguments(recorder, function, arguments_of(recorder->arena, call)));
}

/* The second operand is the call that configures it. */
static RecordId record_launch(Recorder *recorder, CXCursor call, CXCursor kernel, Cursors operands)
{
    Arena *arena = recorder->arena;
    RecordId name = new_operation(recorder, NODE_NAME, call, name_of(arena, kernel), 0, 0);
    Cursors sizes = operands.count > 1 ? arguments_of(arena, operands.items[1]) : (Cursors){0};
    RecordId launch = new_operation(recorder, NODE_LAUNCH, call, str(""), name,
                                    record_expressions(recorder, sizes));
    CXCursor definition = clang.getCursorDefinition(kernel);

    if (is_in_subject(recorder->catalogue, clang.Cursor_isNull(definition) ? kernel : definition))
        record_at(recorder, launch)->value = want_function(recorder, kernel);
    return new_operation(recorder, NODE_CALL, call, str(""), launch,
                         record_expressions(recorder, arguments_of(arena, call)));
}

static bool is_atomic_object(const Recorder *recorder, RecordId object)
{
    return strstr(recorder->texts.data + record_at(recorder, object)->type, "atomic") != NULL;
}

/* A library's operator is taken to do what the built-in one does. */
static RecordId record_as_built_in(Recorder *recorder, CXCursor call, Str sign, Cursors operands)
{
    RecordId left = record_expression(recorder, operands.items[0]);
    bool steps = str_is_one_of(sign, "++ --");
    RecordId right =
        operands.count > 1 && !steps ? record_expression(recorder, operands.items[1]) : 0;

    if ((steps || str_is_one_of(sign, "+= -=")) && is_atomic_object(recorder, left)) {
        RecordId method = new_operation(recorder, NODE_MEMBER, call, str("fetch_add"), left, 0);

        return new_operation(recorder, NODE_CALL, call, str(""), method,
                             steps ? new_number(recorder, call, 1) : right);
    }
    if (steps)
        return new_operation(recorder, NODE_ASSIGN, call, str("+="), left, 0);
    if (str_ends_with(sign, "=") && !str_is_one_of(sign, "== != <= >="))
        return new_operation(recorder, NODE_ASSIGN, call, sign, left, right);
    if (str_is(sign, "[]"))
        return new_operation(recorder, NODE_INDEX, call, str(""), left, right);
    if (str_is(sign, "->"))
        return left;
    return new_operation(recorder, right ? NODE_BINARY : NODE_UNARY, call, sign, left, right);
}

/* A copy stands for its original, and a library's object for what it is made from. */
static RecordId record_plain_construction(Recorder *recorder, CXCursor call, CXCursor constructor,
                                          Cursors arguments)
{
    if (arguments.count && (clang.CXXConstructor_isCopyConstructor(constructor) ||
                            clang.CXXConstructor_isMoveConstructor(constructor)))
        return record_expression(recorder, arguments.items[0]);

    RecordList parts = {0};

    if (!arguments.count)
        record_construction(recorder, &parts, call, type_of(call));

    RecordId id =
        new_operation(recorder, NODE_LIST, call, str(""),
                      arguments.count ? record_expressions(recorder, arguments) : parts.first, 0);

    record_at(recorder, id)->flags |= IS_INITIALISER;
    return id;
}

/* The object of an operator is its first argument. */
static RecordId record_method_call(Recorder *recorder, CXCursor call, CXCursor method,
                                   Cursors operands, Cursors arguments)
{
    bool is_operator = (int)arguments.count > clang.Cursor_getNumArguments(method);
    RecordId object =
        is_operator
            ? record_expression(recorder, arguments.items[0])
            : record_object(recorder, without_implicit_casts(recorder->arena, operands.items[0]));

    if (method.kind == CXCursor_ConversionFunction && !is_followed(recorder, method))
        return object;

    RecordId given = record_arguments(recorder, signature_of(recorder, method),
                                      is_operator ? without_first(arguments) : arguments);

    if (clang.Cursor_isDynamicCall(call) && is_followed(recorder, method))
        return record_alternatives(recorder, call, overriders_of(recorder->catalogue, method),
                                   object, object, given);
    return new_call(recorder, call, method, object, given);
}

RecordId record_call(Recorder *recorder, CXCursor call)
{
    CXCursor callee = original_constructor(recorder->catalogue, clang.getCursorReferenced(call));
    Cursors operands = operands_of(recorder->arena, call);
    Cursors arguments = arguments_of(recorder->arena, call);

    if (!is_function(callee) && operands.count > arguments.count)
        return record_pointer_call(recorder, call, operands.items[0]);
    if (!is_function(callee) ||
        (callee.kind == CXCursor_Constructor && !is_followed(recorder, callee)))
        return record_plain_construction(recorder, call, callee, arguments);
    if (has_child(callee, CXCursor_CUDAGlobalAttr))
        return record_launch(recorder, call, callee, operands);

    Str name = name_of(recorder->arena, callee);
    Str sign = str_starts_with(name, "operator") ? str_slice(name, strlen("operator"), name.length)
                                                 : str("");
    bool is_method = callee.kind != CXCursor_FunctionDecl && callee.kind != CXCursor_Constructor &&
                     !clang.CXXMethod_isStatic(callee);

    if (sign.length && strchr("+-*/%^&|~!=<>[", sign.data[0]) && !is_followed(recorder, callee) &&
        (int)arguments.count == clang.Cursor_getNumArguments(callee) + is_method)
        return record_as_built_in(recorder, call, sign, arguments);
    if (is_method && operands.count)
        return record_method_call(recorder, call, callee, operands, arguments);
    return new_call(recorder, call, callee, 0,
                    record_arguments(recorder, signature_of(recorder, callee), arguments));
}
