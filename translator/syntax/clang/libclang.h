/* libclang, loaded at run time so that a translation without a question never pays for it. */
#pragma once

#include <clang-c/Index.h>
#include <stdbool.h>

#define CLANG_API(X)                                                                               \
    X(createIndex)                                                                                 \
    X(Cursor_Evaluate)                                                                             \
    X(Cursor_getArgument)                                                                          \
    X(Cursor_getNumArguments)                                                                      \
    X(Cursor_getStorageClass)                                                                      \
    X(Cursor_getTemplateArgumentKind)                                                              \
    X(Cursor_getTemplateArgumentValue)                                                             \
    X(Cursor_getVarDeclInitializer)                                                                \
    X(Cursor_isDynamicCall)                                                                        \
    X(Cursor_isNull)                                                                               \
    X(CXXConstructor_isCopyConstructor)                                                            \
    X(CXXConstructor_isMoveConstructor)                                                            \
    X(CXXMethod_isDefaulted)                                                                       \
    X(CXXMethod_isStatic)                                                                          \
    X(CXXMethod_isVirtual)                                                                         \
    X(disposeDiagnostic)                                                                           \
    X(disposeOverriddenCursors)                                                                    \
    X(disposeString)                                                                               \
    X(disposeTranslationUnit)                                                                      \
    X(equalCursors)                                                                                \
    X(equalTypes)                                                                                  \
    X(EvalResult_dispose)                                                                          \
    X(EvalResult_getAsLongLong)                                                                    \
    X(EvalResult_getKind)                                                                          \
    X(File_isEqual)                                                                                \
    X(getArgType)                                                                                  \
    X(getBinaryOperatorKindSpelling)                                                               \
    X(getCanonicalCursor)                                                                          \
    X(getCanonicalType)                                                                            \
    X(getClangVersion)                                                                             \
    X(getCString)                                                                                  \
    X(getCursorBinaryOperatorKind)                                                                 \
    X(getCursorDefinition)                                                                         \
    X(getCursorExtent)                                                                             \
    X(getCursorLexicalParent)                                                                      \
    X(getCursorLocation)                                                                           \
    X(getCursorReferenced)                                                                         \
    X(getCursorResultType)                                                                         \
    X(getCursorSemanticParent)                                                                     \
    X(getCursorSpelling)                                                                           \
    X(getCursorType)                                                                               \
    X(getCursorUnaryOperatorKind)                                                                  \
    X(getDiagnostic)                                                                               \
    X(getDiagnosticLocation)                                                                       \
    X(getDiagnosticSpelling)                                                                       \
    X(getElementType)                                                                              \
    X(getFile)                                                                                     \
    X(getFileContents)                                                                             \
    X(getFileLocation)                                                                             \
    X(getFileName)                                                                                 \
    X(getNullCursor)                                                                               \
    X(getNumArgTypes)                                                                              \
    X(getNumDiagnostics)                                                                           \
    X(getNumOverloadedDecls)                                                                       \
    X(getOverloadedDecl)                                                                           \
    X(getOverriddenCursors)                                                                        \
    X(getPointeeType)                                                                              \
    X(getRangeEnd)                                                                                 \
    X(getRangeStart)                                                                               \
    X(getSpecializedCursorTemplate)                                                                \
    X(getSpellingLocation)                                                                         \
    X(getTranslationUnitCursor)                                                                    \
    X(getTypeDeclaration)                                                                          \
    X(getTypeSpelling)                                                                             \
    X(getUnaryOperatorKindSpelling)                                                                \
    X(hashCursor)                                                                                  \
    X(isConstQualifiedType)                                                                        \
    X(isCursorDefinition)                                                                          \
    X(isDeclaration)                                                                               \
    X(isExpression)                                                                                \
    X(isInvalidDeclaration)                                                                        \
    X(isReference)                                                                                 \
    X(isVolatileQualifiedType)                                                                     \
    X(parseTranslationUnit2)                                                                       \
    X(Type_getAlignOf)                                                                             \
    X(Type_getSizeOf)                                                                              \
    X(Type_visitFields)                                                                            \
    X(visitChildren)

#define CLANG_FIELD(name) __typeof__(clang_##name) *name; /* NOLINT(bugprone-macro-parentheses) */
typedef struct {
    CLANG_API(CLANG_FIELD)
} Libclang;

extern Libclang clang;

/* Fills `clang`, from CU2HIP_LIBCLANG or else from the first library that is recent enough. */
bool load_libclang(void);
