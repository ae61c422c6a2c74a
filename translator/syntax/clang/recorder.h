/* Turns clang's trees into records: the subject's functions for the device, all that they call,
 * and the host functions that launch them. Runs in a worker. */
#pragma once

#include "base/map.h"
#include "syntax/clang/catalogue.h"
#include "syntax/clang/protocol.h"
#include "syntax/clang/records.h"

/* The items of the reply are records. Both parts are empty if there would be too many. */
Reply record_instances(Catalogue *catalogue, CXTranslationUnit parse);

/* ---- What the parts of the recorder share ---- */

typedef struct {
    RecordId first, last;
} RecordList;

/* An error of clang's. */
typedef struct {
    CXFile file;
    uint32_t offset;
    RecordId settled_in; /* The last function in which a statement has taken the blame. */
} Complaint;

typedef struct Wanted {
    CXCursor function;
    RecordId record;
    struct Wanted *same_hash;
} Wanted;

typedef struct {
    Arena *arena;
    CXTranslationUnit parse;
    const Catalogue *catalogue;
    Record *records; /* They never move. */
    RecordId count;
    Buffer texts;
    Map text_ids, wanted_by_hash;
    VEC(Wanted *) wanted;
    VEC(Complaint) complaints;

    /* Of the function that is being recorded. */
    RecordId function;
    CXFile file;
    int depth;
    bool is_broken;         /* The statement so far has a fault. */
    bool breaks_switch;     /* A `break` here leaves a switch, not a loop. */
    RecordList destructors; /* For the end of the block. */
    RecordList temporaries; /* Their destructors, for the end of the statement. */
} Recorder;

static inline Record *record_at(const Recorder *recorder, RecordId id)
{
    return &recorder->records[id];
}

RecordId new_record(Recorder *recorder, NodeKind kind, CXCursor place);
RecordId new_operation(Recorder *recorder, NodeKind kind, CXCursor place, Str text, RecordId left,
                       RecordId right);
RecordId new_number(Recorder *recorder, CXCursor place, int64_t value);
TextId new_text(Recorder *recorder, Str text);
void append_record(Recorder *recorder, RecordList *list, RecordId record);

/* The record of a function, whose body is recorded later. */
RecordId want_function(Recorder *recorder, CXCursor function);

/* Whether clang has an error between the offsets for which no statement has taken the blame. */
bool take_blame(Recorder *recorder, uint32_t start, uint32_t end);

/* Counts a level of the tree. Gives false, and breaks the statement, where there are too many. */
bool record_deeper(Recorder *recorder);

RecordId record_statement(Recorder *recorder, CXCursor statement);
RecordId record_variable(Recorder *recorder, CXCursor variable);

RecordId record_expression(Recorder *recorder, CXCursor expression);

/* As record_expression(), where an object that it makes lives on after the statement. */
RecordId record_first_value(Recorder *recorder, CXCursor expression);
RecordId record_expressions(Recorder *recorder, Cursors expressions);
RecordId record_field(Recorder *recorder, CXCursor field, CXCursor value);
RecordId record_member(Recorder *recorder, CXCursor place, RecordId object, CXCursor member);
RecordId record_local_name(Recorder *recorder, CXCursor place, RecordId variable);

/* What stands before the dot of a member, or `*this`. */
RecordId record_object(Recorder *recorder, CXCursor member);
RecordId record_call(Recorder *recorder, CXCursor call);

/* Adds the calls that end the life of an object: its destructor, and those of its parts. */
void record_destruction(Recorder *recorder, RecordList *calls, CXCursor place, CXType type,
                        RecordId object);

/* Sets the flags, and for a class the text, of the type. */
void describe_type(Recorder *recorder, RecordId id, CXType type);

/* The class that the expression makes an object of; an invalid type if it makes none. */
CXType type_made_by(Arena *arena, CXCursor expression);

/* `object` is 0 for a free function. */
RecordId new_call(Recorder *recorder, CXCursor place, CXCursor callee, RecordId object,
                  RecordId arguments);

/* Adds the calls of the default constructors of a class's bases and members. Where `place` is one
 * of its constructors, those that it initialises are left out. */
void record_construction(Recorder *recorder, RecordList *calls, CXCursor place, CXType type);
