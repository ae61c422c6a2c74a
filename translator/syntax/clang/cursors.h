/* Questions about one cursor of libclang's. Runs in a worker. */
#pragma once

#include "base/text.h"
#include "syntax/clang/libclang.h"

typedef VEC(CXCursor) Cursors;

Cursors children_of(Arena *arena, CXCursor parent);
Cursors operands_of(Arena *arena, CXCursor parent); /* The children that are expressions. */
Cursors arguments_of(Arena *arena, CXCursor call);  /* Or a function's parameters. */
Cursors fields_of(Arena *arena, CXType type);

bool has_child(CXCursor parent, enum CXCursorKind kind);
bool is_function(CXCursor cursor);
bool is_explicit_cast(CXCursor cursor);
CXCursor without_implicit_casts(Arena *arena, CXCursor expression); /* And parentheses. */
bool is_same_declaration(CXCursor a, CXCursor b);

/* Disposes of `text`. */
Str take_text(Arena *arena, CXString text);
Str name_of(Arena *arena, CXCursor cursor);

/* Without typedefs. */
CXType type_of(CXCursor cursor);

bool evaluate_integer(CXCursor expression, int64_t *value);

/* Of what a macro's body gives, these are the macro's use. */
CXFile file_of(CXCursor cursor);
uint32_t offset_of(CXSourceLocation location);

typedef struct {
    CXCursor parameter;
    int64_t value;
} TemplateConstant;
typedef VEC(TemplateConstant) TemplateConstants;

/* The integers among the template arguments of a function or a class. */
TemplateConstants template_constants_of(Arena *arena, CXCursor instance);
