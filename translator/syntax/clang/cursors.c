#include "syntax/clang/cursors.h"

typedef struct {
    Arena *arena;
    Cursors found;
    bool takes_only_expressions;
} Collector;

static enum CXChildVisitResult collect(CXCursor child, CXCursor parent, CXClientData data)
{
    Collector *collector = data;

    (void)parent;
    if (!collector->takes_only_expressions || clang.isExpression(child.kind))
        vec_push(collector->arena, &collector->found, child);
    return CXChildVisit_Continue;
}

Cursors children_of(Arena *arena, CXCursor parent)
{
    Collector collector = {.arena = arena};

    clang.visitChildren(parent, collect, &collector);
    return collector.found;
}

Cursors operands_of(Arena *arena, CXCursor parent)
{
    Collector collector = {.arena = arena, .takes_only_expressions = true};

    clang.visitChildren(parent, collect, &collector);
    return collector.found;
}

Cursors arguments_of(Arena *arena, CXCursor call)
{
    Cursors arguments = {0};

    for (int index = 0; index < clang.Cursor_getNumArguments(call); index++)
        vec_push(arena, &arguments, clang.Cursor_getArgument(call, (unsigned)index));
    return arguments;
}

static enum CXVisitorResult collect_field(CXCursor field, CXClientData data)
{
    collect(field, field, data);
    return CXVisit_Continue;
}

Cursors fields_of(Arena *arena, CXType type)
{
    Collector collector = {.arena = arena};

    clang.Type_visitFields(type, collect_field, &collector);
    return collector.found;
}

static enum CXChildVisitResult stop_at_kind(CXCursor child, CXCursor parent, CXClientData kind)
{
    (void)parent;
    return child.kind == *(enum CXCursorKind *)kind ? CXChildVisit_Break : CXChildVisit_Continue;
}

bool has_child(CXCursor parent, enum CXCursorKind kind)
{
    return clang.visitChildren(parent, stop_at_kind, &kind) != 0;
}

bool is_function(CXCursor cursor)
{
    return cursor.kind == CXCursor_FunctionDecl || cursor.kind == CXCursor_CXXMethod ||
           cursor.kind == CXCursor_Constructor || cursor.kind == CXCursor_Destructor ||
           cursor.kind == CXCursor_ConversionFunction;
}

bool is_explicit_cast(CXCursor cursor)
{
    return cursor.kind == CXCursor_CStyleCastExpr ||
           (cursor.kind >= CXCursor_CXXStaticCastExpr &&
            cursor.kind <= CXCursor_CXXFunctionalCastExpr);
}

CXCursor without_implicit_casts(Arena *arena, CXCursor expression)
{
    Cursors operands = operands_of(arena, expression);
    bool is_wrapper =
        expression.kind == CXCursor_UnexposedExpr || expression.kind == CXCursor_ParenExpr;

    return is_wrapper && operands.count == 1 ? without_implicit_casts(arena, operands.items[0])
                                             : expression;
}

bool is_same_declaration(CXCursor a, CXCursor b)
{
    return clang.equalCursors(clang.getCanonicalCursor(a), clang.getCanonicalCursor(b));
}

Str take_text(Arena *arena, CXString text)
{
    const char *bytes = clang.getCString(text);
    Str copy = str(str_copy(arena, str(bytes ? bytes : "")));

    clang.disposeString(text);
    return copy;
}

Str name_of(Arena *arena, CXCursor cursor)
{
    return take_text(arena, clang.getCursorSpelling(cursor));
}

CXType type_of(CXCursor cursor)
{
    return clang.getCanonicalType(clang.getCursorType(cursor));
}

bool evaluate_integer(CXCursor expression, int64_t *value)
{
    CXEvalResult result = clang.Cursor_Evaluate(expression);
    bool is_integer = result && clang.EvalResult_getKind(result) == CXEval_Int;

    if (is_integer)
        *value = clang.EvalResult_getAsLongLong(result);
    if (result)
        clang.EvalResult_dispose(result);
    return is_integer;
}

CXFile file_of(CXCursor cursor)
{
    CXFile file;

    clang.getFileLocation(clang.getCursorLocation(cursor), &file, NULL, NULL, NULL);
    return file;
}

uint32_t offset_of(CXSourceLocation location)
{
    unsigned offset;

    clang.getFileLocation(location, NULL, NULL, NULL, &offset);
    return offset;
}

/* The parameters of a partial specialisation are not in the order of the arguments. */
TemplateConstants template_constants_of(Arena *arena, CXCursor instance)
{
    CXCursor pattern = clang.getSpecializedCursorTemplate(instance);
    TemplateConstants constants = {0};
    unsigned position = 0;

    if (pattern.kind != CXCursor_FunctionTemplate && pattern.kind != CXCursor_ClassTemplate)
        return constants;

    CXCursor definition = clang.getCursorDefinition(pattern);
    Cursors children = children_of(arena, clang.Cursor_isNull(definition) ? pattern : definition);

    vec_each (child, &children) {
        if (child->kind == CXCursor_NonTypeTemplateParameter &&
            clang.Cursor_getTemplateArgumentKind(instance, position) ==
                CXTemplateArgumentKind_Integral)
            vec_push(arena, &constants,
                     (TemplateConstant){*child,
                                        clang.Cursor_getTemplateArgumentValue(instance, position)});
        position += child->kind == CXCursor_TemplateTypeParameter ||
                    child->kind == CXCursor_NonTypeTemplateParameter ||
                    child->kind == CXCursor_TemplateTemplateParameter;
    }
    return constants;
}
