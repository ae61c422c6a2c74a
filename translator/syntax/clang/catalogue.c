/* Templates are passed over: their instances come by as declarations of their own. */
#include "syntax/clang/catalogue.h"

typedef struct {
    Catalogue *catalogue;
    CXCursor function; /* The last that has begun. */
    CXCursor callee;   /* Of the last call, until its name has come by. */
} Visitor;

/* To libclang 19, all files that are not on disk are equal: the prelude and standard input too. */
bool is_subject(const Catalogue *catalogue, CXFile file)
{
    return file && file != catalogue->prelude && clang.File_isEqual(file, catalogue->subject);
}

bool is_of_project(const Catalogue *catalogue, CXCursor declaration)
{
    CXFile file = file_of(clang.getCanonicalCursor(declaration));

    return file && file != catalogue->prelude;
}

static void add_once(Arena *arena, Cursors *cursors, CXCursor declaration)
{
    vec_each (known, cursors)
        if (is_same_declaration(*known, declaration))
            return;
    vec_push(arena, cursors, declaration);
}

static bool is_for_device(CXCursor function)
{
    return has_child(function, CXCursor_CUDADeviceAttr) ||
           has_child(function, CXCursor_CUDAGlobalAttr);
}

static void note_function(Visitor *visitor, CXCursor function)
{
    Catalogue *catalogue = visitor->catalogue;

    bool is_defined_elsewhere = clang.Cursor_isNull(clang.getCursorDefinition(function));

    visitor->function = function;
    if (!is_for_device(function) ||
        !(clang.isCursorDefinition(function) ||
          (is_defined_elsewhere && function.kind == CXCursor_Destructor)))
        return;
    if (is_in_subject(catalogue, function) && !is_defined_elsewhere)
        vec_push(catalogue->arena, &catalogue->roots, function);
    if (function.kind == CXCursor_Destructor)
        vec_push(catalogue->arena, &catalogue->destructors, function);
    else if (function.kind == CXCursor_Constructor)
        vec_push(catalogue->arena, &catalogue->constructors, function);
    else if (clang.CXXMethod_isVirtual(function))
        vec_push(catalogue->arena, &catalogue->virtual_methods, function);
}

static void note_name(Visitor *visitor, CXCursor name)
{
    Catalogue *catalogue = visitor->catalogue;
    CXCursor function = clang.getCursorReferenced(name);

    if (!is_function(function) || !is_of_project(catalogue, function))
        return;
    if (has_child(function, CXCursor_CUDAGlobalAttr)) {
        CXCursor definition = clang.getCursorDefinition(function);
        CXCursor kernel = clang.Cursor_isNull(definition) ? function : definition;

        if (!is_in_subject(catalogue, kernel))
            return;
        vec_push(catalogue->arena, &catalogue->roots, kernel);
        if (is_function(visitor->function))
            add_once(catalogue->arena, &catalogue->launchers, visitor->function);
    } else if (clang.equalCursors(function, visitor->callee)) {
        visitor->callee = name;
    } else if (is_for_device(function)) {
        add_once(catalogue->arena, &catalogue->pointed_to, function);
    }
}

static enum CXChildVisitResult visit(CXCursor cursor, CXCursor parent, CXClientData data)
{
    Visitor *visitor = data;
    Catalogue *catalogue = visitor->catalogue;

    if (cursor.kind == CXCursor_FunctionTemplate || cursor.kind == CXCursor_ClassTemplate ||
        cursor.kind == CXCursor_ClassTemplatePartialSpecialization ||
        (parent.kind == CXCursor_TranslationUnit && file_of(cursor) == catalogue->prelude))
        return CXChildVisit_Continue;
    if (is_function(cursor)) {
        Visitor inner = *visitor;

        if (clang.getCursorSemanticParent(cursor).kind == CXCursor_ClassTemplate)
            return CXChildVisit_Continue;
        note_function(&inner, cursor);
        clang.visitChildren(cursor, visit, &inner);
        return CXChildVisit_Continue;
    }
    if (cursor.kind == CXCursor_CallExpr)
        visitor->callee = clang.getCursorReferenced(cursor);
    else if (cursor.kind == CXCursor_DeclRefExpr)
        note_name(visitor, cursor);
    else if (cursor.kind == CXCursor_LambdaExpr && is_in_subject(catalogue, cursor) &&
             is_function(visitor->function) && !is_for_device(visitor->function))
        vec_push(catalogue->arena, &catalogue->roots, cursor);
    return CXChildVisit_Recurse;
}

void fill_catalogue(Catalogue *catalogue, CXTranslationUnit parse)
{
    CXCursor whole = clang.getTranslationUnitCursor(parse);

    clang.visitChildren(whole, visit, &(Visitor){catalogue, whole, whole});
}

CXCursor destructor_of(const Catalogue *catalogue, CXCursor class)
{
    vec_each (destructor, &catalogue->destructors)
        if (is_same_declaration(clang.getCursorSemanticParent(*destructor), class))
            return *destructor;
    return clang.getNullCursor();
}

static bool overrides(CXCursor method, CXCursor base)
{
    CXCursor *overridden;
    unsigned count;
    bool is_found = is_same_declaration(method, base);

    clang.getOverriddenCursors(method, &overridden, &count);
    for (unsigned index = 0; !is_found && index < count; index++)
        is_found = overrides(overridden[index], base);
    clang.disposeOverriddenCursors(overridden);
    return is_found;
}

Cursors overriders_of(const Catalogue *catalogue, CXCursor method)
{
    Cursors found = {0};

    vec_each (other, &catalogue->virtual_methods)
        if (overrides(*other, method))
            vec_push(catalogue->arena, &found, *other);
    return found;
}

/* By the parameters alone, since `noexcept` may differ. */
static bool takes_same_parameters(CXType a, CXType b)
{
    int count = clang.getNumArgTypes(a);

    for (int index = 0; index < count; index++)
        if (!clang.equalTypes(clang.getArgType(a, (unsigned)index),
                              clang.getArgType(b, (unsigned)index)))
            return false;
    return count == clang.getNumArgTypes(b);
}

/* It has the name of the base's, in a class of another name. */
CXCursor original_constructor(const Catalogue *catalogue, CXCursor callee)
{
    if (callee.kind != CXCursor_Constructor)
        return callee;

    Arena *arena = catalogue->arena;
    Str name = name_of(arena, callee);

    if (str_equal(name, name_of(arena, clang.getCursorSemanticParent(callee))))
        return callee;
    vec_each (original, &catalogue->constructors)
        if (str_equal(name, name_of(arena, *original)) &&
            str_equal(name, name_of(arena, clang.getCursorSemanticParent(*original))) &&
            takes_same_parameters(type_of(callee), type_of(*original)))
            return *original;
    return callee;
}

Cursors targets_of_type(const Catalogue *catalogue, CXType function)
{
    Cursors found = {0};

    vec_each (target, &catalogue->pointed_to)
        if (takes_same_parameters(function, type_of(*target)))
            vec_push(catalogue->arena, &found, *target);
    return found;
}
