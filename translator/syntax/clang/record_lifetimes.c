/* Libclang shows no call of a destructor, nor of the constructors that no initialiser names. They
 * follow from the type. */
#include "syntax/clang/recorder.h"

enum { DEEPEST_PART = 6 };

typedef VEC(CXType) Types;

static bool is_constructor_of(CXCursor constructor, CXCursor class)
{
    return is_same_declaration(clang.getCursorSemanticParent(constructor), class);
}

/* Each initialiser of a member follows a reference to that. */
static Types bases_initialised_by(Arena *arena, CXCursor constructor)
{
    Cursors children = children_of(arena, constructor);
    CXType own = type_of(clang.getCursorSemanticParent(constructor));
    Types bases = {0};

    vec_each (child, &children)
        if (clang.isExpression(child->kind) && type_of(*child).kind == CXType_Record &&
            !clang.equalTypes(type_of(*child), own) &&
            (child == children.items || child[-1].kind != CXCursor_MemberRef))
            vec_push(arena, &bases, type_of(*child));
    return bases;
}

/* An instance's class has no children, but its constructors name its bases. */
static Types bases_of(const Recorder *recorder, CXCursor class)
{
    Cursors children = children_of(recorder->arena, class);
    Types bases = {0};

    vec_each (child, &children)
        if (child->kind == CXCursor_CXXBaseSpecifier)
            vec_push(recorder->arena, &bases, type_of(*child));
    vec_each (constructor, &recorder->catalogue->constructors)
        if (!children.count && !bases.count && is_constructor_of(*constructor, class))
            bases = bases_initialised_by(recorder->arena, *constructor);
    return bases;
}

static void destroy_parts(Recorder *recorder, RecordList *calls, CXCursor place, CXType type,
                          RecordId object, int depth)
{
    if (type.kind != CXType_Record || depth > DEEPEST_PART)
        return;

    CXCursor class = clang.getTypeDeclaration(type);
    CXCursor destructor = destructor_of(recorder->catalogue, class);
    Cursors fields = fields_of(recorder->arena, type);
    Types bases = bases_of(recorder, class);

    if (!clang.Cursor_isNull(destructor))
        append_record(recorder, calls, new_call(recorder, place, destructor, object, 0));
    vec_each (field, &fields)
        if (type_of(*field).kind == CXType_Record)
            destroy_parts(recorder, calls, place, type_of(*field),
                          record_member(recorder, place, object, *field), depth + 1);
    vec_each (base, &bases)
        destroy_parts(recorder, calls, place, *base, object, depth + 1);
}

void record_destruction(Recorder *recorder, RecordList *calls, CXCursor place, CXType type,
                        RecordId object)
{
    if (recorder->catalogue->destructors.count)
        destroy_parts(recorder, calls, place, type, object, 0);
}

static bool is_initialised_by(Arena *arena, CXCursor constructor, CXType type)
{
    Cursors children = children_of(arena, constructor);

    vec_each (child, &children)
        if (clang.isExpression(child->kind) && clang.equalTypes(type_of(*child), type))
            return true;
    return false;
}

static void construct(Recorder *recorder, RecordList *calls, CXCursor place, CXType type,
                      int depth);

/* `place` may be the constructor, whose own initialisers are recorded with it. */
static void construct_parts(Recorder *recorder, RecordList *calls, CXCursor place, CXType type,
                            int depth)
{
    Types parts = bases_of(recorder, clang.getTypeDeclaration(type));
    Cursors fields = fields_of(recorder->arena, type);

    vec_each (field, &fields)
        vec_push(recorder->arena, &parts, type_of(*field));
    vec_each (part, &parts)
        if (part->kind == CXType_Record && !is_initialised_by(recorder->arena, place, *part))
            construct(recorder, calls, place, *part, depth + 1);
}

static void construct(Recorder *recorder, RecordList *calls, CXCursor place, CXType type, int depth)
{
    if (type.kind != CXType_Record || depth > DEEPEST_PART)
        return;
    vec_each (constructor, &recorder->catalogue->constructors) {
        if (clang.Cursor_getNumArguments(*constructor) == 0 &&
            !clang.CXXMethod_isDefaulted(*constructor) &&
            is_constructor_of(*constructor, clang.getTypeDeclaration(type))) {
            append_record(recorder, calls, new_call(recorder, place, *constructor, 0, 0));
            return;
        }
    }
    construct_parts(recorder, calls, place, type, depth);
}

void record_construction(Recorder *recorder, RecordList *calls, CXCursor place, CXType type)
{
    if (recorder->catalogue->constructors.count && type.kind == CXType_Record)
        construct_parts(recorder, calls, place, type, 0);
}
