/* The trees of instances, as a worker sends them. A record has the shape of the Node that it
 * becomes, with numbers for pointers and byte offsets for tokens. */
#pragma once

#include "syntax/node_kinds.h"

#include <stdint.h>

/* An index into the records. Record 0 stands for "none", and its `next` is the first function. */
typedef uint32_t RecordId;

/* An offset into the texts, each of which a NUL ends. Text 0 is empty. */
typedef uint32_t TextId;

typedef enum {
    FORM_NODE,
    FORM_UNREAD,   /* A statement in which clang found a fault. Its tokens are read instead. */
    FORM_VARIABLE, /* Its declaration. `left` is its first value, `right` its default. */
    /* `type` is its file, `value` the text of its class, and `condition` the function around a
     * lambda. `right` has the template's constants and the parameters, and `left` what a
     * constructor initialises, then the body. */
    FORM_FUNCTION,
} Form;

enum {
    IS_POINTER = 1 << 0,
    IS_REFERENCE = 1 << 1,
    IS_ARRAY = 1 << 2,
    IS_VOLATILE = 1 << 3,
    IS_SHARED = 1 << 4,
    IS_STATIC = 1 << 5,
    IS_PARAMETER = 1 << 6,
    IS_LOCAL = 1 << 7,        /* A name of the function's own, or a list that is a scope. */
    IS_CAST = 1 << 8,         /* To a pointer to elements of another size. */
    IS_UNSIGNED = 1 << 9,     /* A comparison of 32-bit unsigned numbers. */
    IS_BLOCK = 1 << 10,       /* Braces that stand in the file, and in no macro's body. */
    IS_INITIALISER = 1 << 11, /* A list of values. */
    IS_AGGREGATE = 1 << 12,   /* A list of the first values of members. */
    IS_LENT = 1 << 13,        /* An argument that the callee may change. */
    IS_FLOATING = 1 << 14,
    IS_KERNEL = 1 << 15,
    IS_METHOD = 1 << 16,
    IS_ON_HOST = 1 << 17, /* Its calls of host functions are not followed. */
    IS_UNBOUNDED = 1 << 18,
    IS_IN_UNION = 1 << 19,
};

typedef struct {
    Form form;
    NodeKind kind;
    uint32_t flags;
    uint32_t offset;     /* In its function's file. Of what a macro's body gives: the use. */
    uint32_t start, end; /* Of a statement. */
    TextId text, type;
    uint16_t cast_size;
    RecordId condition, left, right, next;
    int64_t value; /* A number, the record of a callee, or what tells a variable or a member. */
} Record;
