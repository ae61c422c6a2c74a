/* What the translator and a worker say to each other. Both are the same program, so records
 * travel as they lie in memory. A message is its length and then its bytes.
 *
 * A request is a message for each member of Request. The reply is a Status, and a message for each
 * member of Reply. */
#pragma once

#include "base/text.h"

enum { OLDEST_LIBCLANG = 19 };

typedef enum { STATUS_PARSED, STATUS_NOT_PARSED, STATUS_NO_LIBCLANG } Status;

typedef enum {
    WANTS_FACTS,
    WANTS_SPACES, /* Facts, where declarations that differ in execution spaces are one function. */
    WANTS_INSTANCES,
} Wish;

typedef struct {
    Wish wish;
    Str subject, text; /* The path of the file that the questions are about, and its bytes. */
    Str arguments;     /* The compiler's, each ended by a NUL. */
    Str prelude;
} Request;

typedef struct {
    Str items; /* Facts or records. */
    Str texts;
} Reply;

typedef enum {
    FACT_OWNER,             /* `value` is 1 if the project declares the name, and 0 if CUDA does. */
    FACT_NAME_VALUE,        /* `value` is the constant's. */
    FACT_OPERAND,           /* `value` is that of a whole argument or initialiser. */
    FACT_SHARED_SIZE,       /* `value` is in bytes. */
    FACT_DYNAMIC_ALIGNMENT, /* At an `extern`: the alignment of an unsized __shared__ array. */
    FACT_IDLE_CAST,         /* At an enum's name: 1 if what is cast to it has that type already. */
    FACT_SPACES,            /* At a function's name: the spaces of one of its declarations. */
    FACT_FAULT,             /* `value` is a Fault. */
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
