/* libclang, loaded at run time so that a translation without a question never pays for it. */
#pragma once

#include <clang-c/Index.h>
#include <stdbool.h>

#define CLANG_API(X)                                                                               \
    X(createIndex)                                                                                 \
    X(Cursor_Evaluate)                                                                             \
    X(Cursor_getTemplateArgumentKind)                                                              \
    X(Cursor_getTemplateArgumentValue)                                                             \
    X(getSpecializedCursorTemplate)                                                                \
    X(Cursor_isNull)                                                                               \
    X(disposeDiagnostic)                                                                           \
    X(disposeString)                                                                               \
    X(disposeTranslationUnit)                                                                      \
    X(EvalResult_dispose)                                                                          \
    X(EvalResult_getAsLongLong)                                                                    \
    X(EvalResult_getKind)                                                                          \
    X(File_isEqual)                                                                                \
    X(getCanonicalCursor)                                                                          \
    X(getClangVersion)                                                                             \
    X(getCString)                                                                                  \
    X(getCursorExtent)                                                                             \
    X(getCursorLocation)                                                                           \
    X(getCursorReferenced)                                                                         \
    X(getCursorSemanticParent)                                                                     \
    X(getCursorSpelling)                                                                           \
    X(getCursorType)                                                                               \
    X(getDiagnostic)                                                                               \
    X(getDiagnosticLocation)                                                                       \
    X(getDiagnosticSpelling)                                                                       \
    X(getFile)                                                                                     \
    X(getFileLocation)                                                                             \
    X(getNumDiagnostics)                                                                           \
    X(getNumOverloadedDecls)                                                                       \
    X(getOverloadedDecl)                                                                           \
    X(getRangeStart)                                                                               \
    X(getSpellingLocation)                                                                         \
    X(getTranslationUnitCursor)                                                                    \
    X(isDeclaration)                                                                               \
    X(isExpression)                                                                                \
    X(isInvalidDeclaration)                                                                        \
    X(isReference)                                                                                 \
    X(parseTranslationUnit2)                                                                       \
    X(Type_getSizeOf)                                                                              \
    X(visitChildren)

#define CLANG_FIELD(name) __typeof__(clang_##name) *name; /* NOLINT(bugprone-macro-parentheses) */
typedef struct {
    CLANG_API(CLANG_FIELD)
} Libclang;

extern Libclang clang;

/* Fills `clang`, from CU2HIP_LIBCLANG or else from the first library that is recent enough. */
bool load_libclang(void);
