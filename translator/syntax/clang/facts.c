/* Walks clang's syntax tree and its complaints. A template is visited once as written and once
 * for each instantiation, so one place can give several facts. */
#include "syntax/clang/facts.h"

#include "syntax/clang/ask.h"

typedef struct {
    Arena *arena;
    const Catalogue *catalogue;
    Facts facts;
    Cursors noted; /* The declarations of functions that say their spaces, in any file. */
    Cursors heads; /* Those in the subject. */
} Gatherer;

static const struct {
    const char *start; /* Of clang's message. */
    Fault fault;
} fault_messages[] = {
    {"use of undeclared identifier", FAULT_UNDECLARED},
    {"unknown type name", FAULT_UNDECLARED},
    {"expected class name", FAULT_UNKNOWN_BASE},
    {"no template named", FAULT_UNKNOWN_BASE},
    {"no function template matches", FAULT_NO_TEMPLATE},
    {"explicit instantiation of", FAULT_NO_TEMPLATE},
    {"initialization is not supported for __shared__", FAULT_SHARED_INITIALISED},
};

typedef void (*Locate)(CXSourceLocation, CXFile *, unsigned *, unsigned *, unsigned *);

/* In a macro's body, getSpellingLocation gives the token and getFileLocation the macro's use. */
static void add_fact(Gatherer *gatherer, CXSourceLocation location, Locate locate, Fact fact)
{
    CXFile file;

    locate(location, &file, NULL, NULL, &fact.offset);
    if (is_subject(gatherer->catalogue, file))
        vec_push(gatherer->arena, &gatherer->facts, fact);
}

static uint32_t hash_of_name(CXCursor cursor)
{
    CXString name = clang.getCursorSpelling(cursor);
    uint32_t hash = str_hash(str(clang.getCString(name)));

    clang.disposeString(name);
    return hash;
}

static void add_owner(Gatherer *gatherer, CXCursor use, CXCursor declaration)
{
    Fact fact = {.kind = FACT_OWNER,
                 .name_hash = hash_of_name(declaration),
                 .value = is_of_project(gatherer->catalogue, declaration)};

    add_fact(gatherer, clang.getCursorLocation(use), clang.getSpellingLocation, fact);
}

/* A call that is not resolved yet. A global candidate proves nothing, since CUDA's own overloads,
 * which the prelude lacks, would stand beside it. */
static void add_owners_of_candidates(Gatherer *gatherer, CXCursor use)
{
    for (unsigned index = 0; index < clang.getNumOverloadedDecls(use); index++) {
        CXCursor candidate = clang.getOverloadedDecl(use, index);

        if (!is_of_project(gatherer->catalogue, candidate) ||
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

/* In an instantiation, a template's parameter has become a literal, and has lost its name. */
static void gather_name_value(Gatherer *gatherer, CXCursor cursor)
{
    Fact fact = {.kind = FACT_NAME_VALUE};

    if (cursor.kind != CXCursor_UnaryExpr && cursor.kind != CXCursor_DeclRefExpr &&
        cursor.kind != CXCursor_MemberRefExpr && cursor.kind != CXCursor_CallExpr &&
        cursor.kind != CXCursor_IntegerLiteral && cursor.kind != CXCursor_CXXBoolLiteralExpr)
        return;
    if (!evaluate_integer(cursor, &fact.value))
        return;
    fact.name_hash =
        cursor.kind == CXCursor_UnaryExpr ? str_hash(str("sizeof")) : hash_of_name(cursor);
    add_fact(gatherer, clang.getCursorLocation(cursor), clang.getFileLocation, fact);
}

/* An instance whose body uses a library that the prelude lacks loses that body. Its arguments are
 * still known, and become facts about the template's parameters. */
static void gather_template_arguments(Gatherer *gatherer, CXCursor use)
{
    CXCursor instance = clang.getCursorReferenced(use);

    if (instance.kind != CXCursor_FunctionDecl || !clang.isInvalidDeclaration(instance))
        return;

    TemplateConstants constants = template_constants_of(gatherer->arena, instance);

    vec_each (constant, &constants)
        add_fact(gatherer, clang.getCursorLocation(constant->parameter), clang.getFileLocation,
                 (Fact){.kind = FACT_NAME_VALUE,
                        .name_hash = hash_of_name(constant->parameter),
                        .value = constant->value});
}

static void gather_operand(Gatherer *gatherer, CXCursor cursor)
{
    Fact fact = {.kind = FACT_OPERAND};

    if (evaluate_integer(cursor, &fact.value))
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

/* Clang drops __shared__ from an extern array whose `[]` is in a typedef, so any extern counts. */
static void gather_dynamic_array(Gatherer *gatherer, CXCursor variable)
{
    CXType type = type_of(variable);
    CXSourceLocation start = clang.getRangeStart(clang.getCursorExtent(variable));
    Fact fact = {.kind = FACT_DYNAMIC_ALIGNMENT};

    if (type.kind != CXType_IncompleteArray)
        return;
    fact.value = clang.Type_getAlignOf(clang.getElementType(type));
    if (fact.value > 0)
        add_fact(gatherer, start, clang.getSpellingLocation, fact);
    if (clang.getCursorType(variable).kind != CXType_IncompleteArray)
        add_fact(gatherer, start, clang.getSpellingLocation,
                 (Fact){.kind = FACT_FAULT, .value = FAULT_ARRAY_BY_ALIAS});
}

static void gather_cast(Gatherer *gatherer, CXCursor type, CXCursor cast)
{
    Cursors operands = operands_of(gatherer->arena, cast);

    if (type_of(cast).kind != CXType_Enum || !operands.count)
        return;

    CXType given = type_of(without_implicit_casts(gatherer->arena, *vec_last(&operands)));

    if (given.kind != CXType_Unexposed && given.kind != CXType_Dependent)
        add_fact(gatherer, clang.getCursorLocation(type), clang.getSpellingLocation,
                 (Fact){.kind = FACT_IDLE_CAST,
                        .value = is_same_declaration(clang.getTypeDeclaration(given),
                                                     clang.getTypeDeclaration(type_of(cast)))});
}

static unsigned spaces_noted_at(Arena *arena, CXCursor declaration)
{
    Cursors children = children_of(arena, declaration);
    unsigned spaces = 0;

    vec_each (child, &children)
        if (child->kind == CXCursor_AnnotateAttr)
            spaces |= spaces_of_word(name_of(arena, *child));
    return spaces;
}

/* A declaration inherits the notes of those before it, and a specialisation takes its template's.
 */
static void gather_spaces(Gatherer *gatherer, CXCursor function)
{
    CXCursor pattern = clang.getSpecializedCursorTemplate(function);
    Fact fact = {.kind = FACT_SPACES, .value = spaces_noted_at(gatherer->arena, function)};

    if (clang.isInvalidDeclaration(function))
        return;
    if (!clang.Cursor_isNull(pattern))
        fact.value |= spaces_noted_at(gatherer->arena, pattern);
    vec_each (other, &gatherer->noted)
        if (is_same_declaration(*other, function))
            fact.value |= spaces_noted_at(gatherer->arena, *other);
    add_fact(gatherer, clang.getCursorLocation(function), clang.getFileLocation, fact);
}

static enum CXChildVisitResult find_heads(CXCursor cursor, CXCursor parent, CXClientData data)
{
    Gatherer *gatherer = data;

    (void)parent;
    if (!is_function(cursor) && cursor.kind != CXCursor_FunctionTemplate)
        return clang.isDeclaration(cursor.kind) ? CXChildVisit_Recurse : CXChildVisit_Continue;
    if (has_child(cursor, CXCursor_AnnotateAttr))
        vec_push(gatherer->arena, &gatherer->noted, cursor);
    if (is_in_subject(gatherer->catalogue, cursor))
        vec_push(gatherer->arena, &gatherer->heads, cursor);
    return CXChildVisit_Continue;
}

static bool may_hold_subject(const Gatherer *gatherer, CXCursor declaration)
{
    return declaration.kind == CXCursor_Namespace || declaration.kind == CXCursor_LinkageSpec ||
           is_in_subject(gatherer->catalogue, declaration);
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
    if (cursor.kind == CXCursor_VarDecl && clang.Cursor_getStorageClass(cursor) == CX_SC_Extern)
        gather_dynamic_array(gatherer, cursor);
    if (cursor.kind == CXCursor_TypeRef && is_explicit_cast(parent))
        gather_cast(gatherer, cursor, parent);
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

Reply gather_facts(const Catalogue *catalogue, CXTranslationUnit parse, Wish wish)
{
    Gatherer gatherer = {.arena = catalogue->arena, .catalogue = catalogue};

    clang.visitChildren(clang.getTranslationUnitCursor(parse),
                        wish == WANTS_SPACES ? find_heads : visit, &gatherer);
    vec_each (head, &gatherer.heads)
        gather_spaces(&gatherer, *head);
    /* Each count rebuilds the list. */
    for (unsigned index = 0, count = clang.getNumDiagnostics(parse); index < count; index++) {
        CXDiagnostic diagnostic = clang.getDiagnostic(parse, index);

        gather_fault(&gatherer, diagnostic);
        clang.disposeDiagnostic(diagnostic);
    }
    return (Reply){
        .items = {(const char *)gatherer.facts.items, gatherer.facts.count * sizeof(Fact)}};
}
