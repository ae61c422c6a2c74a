/* What the translator and a worker say to each other. Both are the same program, so records
 * travel as they lie in memory. A message is its length and then its bytes.
 *
 * A request is three messages: the file that the questions are about, its text, and the compiler's
 * arguments, each ended by a NUL. The reply is a Status and then an array of facts. */
#pragma once

#include "base/text.h"

enum { OLDEST_LIBCLANG = 19 };

typedef enum { STATUS_PARSED, STATUS_NOT_PARSED, STATUS_NO_LIBCLANG } Status;

typedef enum {
    FACT_OWNER,       /* `value` is 1 if the project declares the name, and 0 if CUDA does. */
    FACT_NAME_VALUE,  /* `value` is the constant's. */
    FACT_OPERAND,     /* `value` is that of a whole argument or initialiser. */
    FACT_SHARED_SIZE, /* `value` is in bytes. */
    FACT_FAULT,       /* `value` is a Fault. */
} FactKind;

typedef struct {
    uint32_t offset; /* In the file that the questions are about. */
    FactKind kind;
    uint32_t name_hash; /* 0 for a kind that has no name. */
    int64_t value;
} Fact;
typedef VEC(Fact) Facts;

/* Is called ten times a second while a message is awaited, and gives false to give up. */
typedef bool (*KeepWaiting)(void *context);

bool send_message(int socket, Str message);

/* A NUL follows the message. `keep_waiting` may be NULL. */
bool receive_message(Arena *arena, int socket, Str *message, KeepWaiting keep_waiting,
                     void *context);
