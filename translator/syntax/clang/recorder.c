/* The recorder's tools, and its work list of functions. */
#include "syntax/clang/recorder.h"

enum { MOST_RECORDS = 400000 };

/* Once they are all taken, the last serves for any further one. */
RecordId new_record(Recorder *recorder, NodeKind kind, CXCursor place)
{
    RecordId id = recorder->count < MOST_RECORDS ? recorder->count++ : MOST_RECORDS - 1;

    *record_at(recorder, id) =
        (Record){.kind = kind, .offset = offset_of(clang.getCursorLocation(place))};
    return id;
}

RecordId new_operation(Recorder *recorder, NodeKind kind, CXCursor place, Str text, RecordId left,
                       RecordId right)
{
    RecordId id = new_record(recorder, kind, place);
    Record *record = record_at(recorder, id);

    record->text = new_text(recorder, text);
    record->left = left;
    record->right = right;
    return id;
}

RecordId new_number(Recorder *recorder, CXCursor place, int64_t value)
{
    RecordId id = new_record(recorder, NODE_NUMBER, place);

    record_at(recorder, id)->value = value;
    return id;
}

TextId new_text(Recorder *recorder, Str text)
{
    TextId *id = map_get(&recorder->text_ids, text);

    if (!id) {
        id = arena_new(recorder->arena, TextId, 1);
        *id = (TextId)recorder->texts.length;
        buffer_add(&recorder->texts, text);
        buffer_add_byte(&recorder->texts, '\0');
        map_put(recorder->arena, &recorder->text_ids, text, id);
    }
    return *id;
}

void append_record(Recorder *recorder, RecordList *list, RecordId record)
{
    if (!record)
        return;
    if (list->last)
        record_at(recorder, list->last)->next = record;
    else
        list->first = record;
    list->last = record;
}

bool record_deeper(Recorder *recorder)
{
    bool has_room = ++recorder->depth < DEEPEST_TREE / 2 && recorder->count < MOST_RECORDS;

    recorder->is_broken |= !has_room;
    return has_room;
}

bool take_blame(Recorder *recorder, uint32_t start, uint32_t end)
{
    bool is_to_blame = false;

    vec_each (complaint, &recorder->complaints) {
        if (complaint->file != recorder->file || complaint->offset < start ||
            complaint->offset > end || complaint->settled_in == recorder->function)
            continue;
        complaint->settled_in = recorder->function;
        is_to_blame = true;
    }
    return is_to_blame;
}

RecordId want_function(Recorder *recorder, CXCursor function)
{
    CXCursor definition = is_function(function) ? clang.getCursorDefinition(function) : function;

    if (!clang.Cursor_isNull(definition))
        function = definition;

    Str key = str(format(recorder->arena, "%x", clang.hashCursor(function)));
    Wanted *first = map_get(&recorder->wanted_by_hash, key);

    for (const Wanted *known = first; known; known = known->same_hash)
        if (clang.equalCursors(known->function, function))
            return known->record;

    Wanted *wanted = arena_new(recorder->arena, Wanted, 1);

    *wanted = (Wanted){function, new_record(recorder, NODE_OTHER, function), first};
    map_put(recorder->arena, &recorder->wanted_by_hash, key, wanted);
    vec_push(recorder->arena, &recorder->wanted, wanted);
    return wanted->record;
}

/* ---- Functions ---- */

/* The tokens of an unread statement still have the names of the template's parameters. */
static void record_constants(Recorder *recorder, RecordList *list, CXCursor function)
{
    for (CXCursor instance = function; clang.isDeclaration(instance.kind);
         instance = clang.getCursorSemanticParent(instance)) {
        TemplateConstants constants = template_constants_of(recorder->arena, instance);

        vec_each (constant, &constants) {
            RecordId id = new_operation(recorder, NODE_OTHER, function,
                                        name_of(recorder->arena, constant->parameter),
                                        new_number(recorder, function, constant->value), 0);

            record_at(recorder, id)->form = FORM_VARIABLE;
            append_record(recorder, list, id);
        }
    }
}

/* A constructor has each initialiser after a reference to its member or base. */
static void record_parts(Recorder *recorder, Record *record, CXCursor function)
{
    Cursors children = children_of(recorder->arena, function);
    RecordList variables = {0}, parts = {0};

    record_constants(recorder, &variables, function);
    if (function.kind == CXCursor_Constructor)
        record_construction(recorder, &parts, function,
                            type_of(clang.getCursorSemanticParent(function)));
    vec_each (child, &children) {
        bool follows_member = child > children.items && child[-1].kind == CXCursor_MemberRef;

        if (child->kind == CXCursor_ParmDecl)
            append_record(recorder, &variables, record_variable(recorder, *child));
        else if (child->kind == CXCursor_CompoundStmt)
            append_record(recorder, &parts, record_statement(recorder, *child));
        else if (clang.isExpression(child->kind) && follows_member)
            append_record(recorder, &parts,
                          record_field(recorder, clang.getCursorReferenced(child[-1]), *child));
        else if (clang.isExpression(child->kind) && function.kind == CXCursor_Constructor)
            append_record(recorder, &parts, record_first_value(recorder, *child));
    }
    record->right = variables.first;
    record->left = parts.first;
}

/* Of a lambda's operator, or of a method of a local class. */
static CXCursor function_around_class(CXCursor method)
{
    return clang.getCursorSemanticParent(clang.getCursorSemanticParent(method));
}

static void record_function(Recorder *recorder, const Wanted *wanted)
{
    CXCursor function = wanted->function;
    Record *record = record_at(recorder, wanted->record);
    Str class = name_of(recorder->arena, clang.getCursorSemanticParent(function));
    Str name = function.kind == CXCursor_Constructor ? class : name_of(recorder->arena, function);
    bool is_lambda = function.kind == CXCursor_LambdaExpr || str_starts_with(class, "(lambda");

    recorder->function = wanted->record;
    recorder->file = file_of(function);
    recorder->depth = 0;
    recorder->is_broken = false;
    record->form = FORM_FUNCTION;
    record->kind = is_lambda ? NODE_LAMBDA : NODE_OTHER;
    record->text = new_text(recorder, is_lambda ? str("lambda") : name);
    record->type =
        new_text(recorder, take_text(recorder->arena, clang.getFileName(recorder->file)));
    if (has_child(function, CXCursor_CUDAGlobalAttr))
        record->flags |= IS_KERNEL;
    else if (!is_lambda && !has_child(function, CXCursor_CUDADeviceAttr))
        record->flags |= IS_ON_HOST;
    if (!is_lambda && function.kind != CXCursor_FunctionDecl) {
        record->flags |= IS_METHOD;
        record->value = new_text(recorder, class);
    }
    if (is_lambda && is_function(function) && is_function(function_around_class(function)))
        record->condition = want_function(recorder, function_around_class(function));
    record_parts(recorder, record, function);
}

static void gather_complaints(Recorder *recorder)
{
    unsigned count = clang.getNumDiagnostics(recorder->parse); /* Each call rebuilds the list. */

    for (unsigned index = 0; index < count; index++) {
        CXDiagnostic diagnostic = clang.getDiagnostic(recorder->parse, index);
        Complaint complaint = {0};

        clang.getFileLocation(clang.getDiagnosticLocation(diagnostic), &complaint.file, NULL, NULL,
                              &complaint.offset);
        vec_push(recorder->arena, &recorder->complaints, complaint);
        clang.disposeDiagnostic(diagnostic);
    }
}

Reply record_instances(Catalogue *catalogue, CXTranslationUnit parse)
{
    Arena *arena = catalogue->arena;
    Recorder recorder = {.arena = arena,
                         .parse = parse,
                         .catalogue = catalogue,
                         .records = arena_grow(arena, NULL, 0, MOST_RECORDS * sizeof(Record)),
                         .texts = {.arena = arena}};

    new_record(&recorder, NODE_OTHER, clang.getNullCursor());
    new_text(&recorder, str(""));
    gather_complaints(&recorder);
    fill_catalogue(catalogue, parse);
    vec_each (root, &catalogue->roots)
        want_function(&recorder, *root);
    vec_each (launcher, &catalogue->launchers)
        want_function(&recorder, *launcher);
    for (size_t index = 0; index < recorder.wanted.count; index++) {
        const Wanted *wanted = recorder.wanted.items[index];

        record_at(&recorder, recorder.function)->next = wanted->record;
        record_function(&recorder, wanted);
    }
    if (recorder.count == MOST_RECORDS)
        return (Reply){0};
    return (Reply){{(const char *)recorder.records, recorder.count * sizeof(Record)},
                   buffer_text(&recorder.texts)};
}
