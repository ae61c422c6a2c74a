/* Walks clang's syntax tree and its complaints. A template is visited once as written and once
 * for each instantiation, so one place can give several facts. */
#include "syntax/clang/facts.h"

#include "syntax/clang/ask.h"

typedef struct {
    Arena *arena;
    CXFile subject, prelude;
    Facts facts;
} Gatherer;

static const struct {
    const char *start; /* Of clang's message. */
    Fault fault;
} fault_messages[] = {
    {"use of undeclared identifier", FAULT_UNDECLARED},
    {"unknown type name", FAULT_UNDECLARED},
    {"expected class name", FAULT_UNKNOWN_BASE},
    {"no template named", FAULT_UNKNOWN_BASE},
    {"initialization is not supported for __shared__", FAULT_SHARED_INITIALISED},
};

typedef void (*Locate)(CXSourceLocation, CXFile *, unsigned *, unsigned *, unsigned *);

/* To libclang 19, all files that are not on disk are equal: the prelude and standard input too. */
static bool is_in_subject(const Gatherer *gatherer, CXSourceLocation location, Locate locate,
                          unsigned *offset)
{
    CXFile file;

    locate(location, &file, NULL, NULL, offset);
    return file && file != gatherer->prelude && clang.File_isEqual(file, gatherer->subject);
}

/* In a macro's body, getSpellingLocation gives the token and getFileLocation the macro's use. */
static void add_fact(Gatherer *gatherer, CXSourceLocation location, Locate locate, Fact fact)
{
    if (is_in_subject(gatherer, location, locate, &fact.offset))
        vec_push(gatherer->arena, &gatherer->facts, fact);
}

static uint32_t hash_of_name(CXCursor cursor)
{
    CXString name = clang.getCursorSpelling(cursor);
    uint32_t hash = str_hash(str(clang.getCString(name)));

    clang.disposeString(name);
    return hash;
}

static bool is_projects_own(const Gatherer *gatherer, CXCursor declaration)
{
    CXSourceLocation first = clang.getCursorLocation(clang.getCanonicalCursor(declaration));
    CXFile file;

    clang.getFileLocation(first, &file, NULL, NULL, NULL);
    return file && file != gatherer->prelude;
}

static void add_owner(Gatherer *gatherer, CXCursor use, CXCursor declaration)
{
    Fact fact = {.kind = FACT_OWNER,
                 .name_hash = hash_of_name(declaration),
                 .value = is_projects_own(gatherer, declaration)};

    add_fact(gatherer, clang.getCursorLocation(use), clang.getSpellingLocation, fact);
}

/* A call that is not resolved yet. A global candidate proves nothing, since CUDA's own overloads,
 * which the prelude lacks, would stand beside it. */
static void add_owners_of_candidates(Gatherer *gatherer, CXCursor use)
{
    for (unsigned index = 0; index < clang.getNumOverloadedDecls(use); index++) {
        CXCursor candidate = clang.getOverloadedDecl(use, index);

        if (!is_projects_own(gatherer, candidate) ||
            clang.getCursorSemanticParent(candidate).kind != CXCursor_TranslationUnit)
            add_owner(gatherer, use, candidate);
    }
}

static void gather_owner(Gatherer *gatherer, CXCursor cursor)
{
    if (cursor.kind == CXCursor_OverloadedDeclRef) {
        add_owners_of_candidates(gatherer, cursor);
    } else if (cursor.kind == CXCursor_DeclRefExpr || cursor.kind == CXCursor_MemberRefExpr ||
               clang.isReference(cursor.kind) || clang.isDeclaration(cursor.kind)) {
        CXCursor declaration = clang.getCursorReferenced(cursor);

        if (clang.isDeclaration(declaration.kind))
            add_owner(gatherer, cursor, declaration);
    }
}

static bool evaluate(CXCursor expression, int64_t *value)
{
    CXEvalResult result = clang.Cursor_Evaluate(expression);
    bool is_integer = result && clang.EvalResult_getKind(result) == CXEval_Int;

    if (is_integer)
        *value = clang.EvalResult_getAsLongLong(result);
    if (result)
        clang.EvalResult_dispose(result);
    return is_integer;
}

/* In an instantiation, a template's parameter has become a literal, and has lost its name. */
static void gather_name_value(Gatherer *gatherer, CXCursor cursor)
{
    Fact fact = {.kind = FACT_NAME_VALUE};

    if (cursor.kind != CXCursor_UnaryExpr && cursor.kind != CXCursor_DeclRefExpr &&
        cursor.kind != CXCursor_MemberRefExpr && cursor.kind != CXCursor_CallExpr &&
        cursor.kind != CXCursor_IntegerLiteral && cursor.kind != CXCursor_CXXBoolLiteralExpr)
        return;
    if (!evaluate(cursor, &fact.value))
        return;
    fact.name_hash =
        cursor.kind == CXCursor_UnaryExpr ? str_hash(str("sizeof")) : hash_of_name(cursor);
    add_fact(gatherer, clang.getCursorLocation(cursor), clang.getFileLocation, fact);
}

typedef struct {
    Gatherer *gatherer;
    CXCursor instance;
    unsigned position;
} Arguments;

static enum CXChildVisitResult gather_argument(CXCursor parameter, CXCursor parent,
                                               CXClientData data)
{
    Arguments *arguments = data;
    unsigned position = arguments->position;

    (void)parent;
    arguments->position += parameter.kind == CXCursor_TemplateTypeParameter ||
                           parameter.kind == CXCursor_NonTypeTemplateParameter ||
                           parameter.kind == CXCursor_TemplateTemplateParameter;
    if (parameter.kind == CXCursor_NonTypeTemplateParameter &&
        clang.Cursor_getTemplateArgumentKind(arguments->instance, position) ==
            CXTemplateArgumentKind_Integral)
        add_fact(
            arguments->gatherer, clang.getCursorLocation(parameter), clang.getFileLocation,
            (Fact){.kind = FACT_NAME_VALUE,
                   .name_hash = hash_of_name(parameter),
                   .value = clang.Cursor_getTemplateArgumentValue(arguments->instance, position)});
    return CXChildVisit_Continue;
}

/* An instance whose body uses a library that the prelude lacks loses that body. Its arguments are
 * still known, and become facts about the template's parameters. */
static void gather_template_arguments(Gatherer *gatherer, CXCursor use)
{
    Arguments arguments = {gatherer, clang.getCursorReferenced(use), 0};

    if (arguments.instance.kind == CXCursor_FunctionDecl &&
        clang.isInvalidDeclaration(arguments.instance))
        clang.visitChildren(clang.getSpecializedCursorTemplate(arguments.instance), gather_argument,
                            &arguments);
}

static void gather_operand(Gatherer *gatherer, CXCursor cursor)
{
    Fact fact = {.kind = FACT_OPERAND};

    if (evaluate(cursor, &fact.value))
        add_fact(gatherer, clang.getRangeStart(clang.getCursorExtent(cursor)),
                 clang.getFileLocation, fact);
}

static void gather_shared_size(Gatherer *gatherer, CXCursor variable)
{
    Fact fact = {.kind = FACT_SHARED_SIZE,
                 .name_hash = hash_of_name(variable),
                 .value = clang.Type_getSizeOf(clang.getCursorType(variable))};

    if (fact.value > 0)
        add_fact(gatherer, clang.getCursorLocation(variable), clang.getFileLocation, fact);
}

static bool may_hold_subject(const Gatherer *gatherer, CXCursor declaration)
{
    return declaration.kind == CXCursor_Namespace || declaration.kind == CXCursor_LinkageSpec ||
           is_in_subject(gatherer, clang.getCursorLocation(declaration), clang.getFileLocation,
                         NULL);
}

static enum CXChildVisitResult visit(CXCursor cursor, CXCursor parent, CXClientData data)
{
    Gatherer *gatherer = data;

    if (clang.isDeclaration(cursor.kind) && !may_hold_subject(gatherer, cursor))
        return CXChildVisit_Continue;
    gather_owner(gatherer, cursor);
    gather_name_value(gatherer, cursor);
    if (cursor.kind == CXCursor_DeclRefExpr)
        gather_template_arguments(gatherer, cursor);
    if (clang.isExpression(cursor.kind) &&
        (parent.kind == CXCursor_CallExpr || parent.kind == CXCursor_VarDecl))
        gather_operand(gatherer, cursor);
    if (cursor.kind == CXCursor_CUDASharedAttr && !clang.isInvalidDeclaration(parent))
        gather_shared_size(gatherer, parent);
    return CXChildVisit_Recurse;
}

static void gather_fault(Gatherer *gatherer, CXDiagnostic diagnostic)
{
    CXString message = clang.getDiagnosticSpelling(diagnostic);

    for (size_t index = 0; index < COUNT_OF(fault_messages); index++)
        if (str_starts_with(str(clang.getCString(message)), fault_messages[index].start))
            add_fact(gatherer, clang.getDiagnosticLocation(diagnostic), clang.getSpellingLocation,
                     (Fact){.kind = FACT_FAULT, .value = fault_messages[index].fault});
    clang.disposeString(message);
}

Facts gather_facts(Arena *arena, CXTranslationUnit parse, const char *subject, const char *prelude)
{
    Gatherer gatherer = {.arena = arena,
                         .subject = clang.getFile(parse, subject),
                         .prelude = clang.getFile(parse, prelude)};

    clang.visitChildren(clang.getTranslationUnitCursor(parse), visit, &gatherer);
    for (unsigned index = 0; index < clang.getNumDiagnostics(parse); index++) {
        CXDiagnostic diagnostic = clang.getDiagnostic(parse, index);

        gather_fault(&gatherer, diagnostic);
        clang.disposeDiagnostic(diagnostic);
    }
    return gatherer.facts;
}
