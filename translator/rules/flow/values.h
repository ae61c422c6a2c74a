/* Works out an expression for every thread of a block at once, as far as it can be known. */
#pragma once

#include "rules/flow/flow.h"
#include "survey/gpus.h"

typedef enum {
    VALUE_UNKNOWN,
    VALUE_SAMPLE, /* As in the first block, with 0 for what is unknown but the same for all. */
    VALUE_EXACT,
} Certainty;

/* A grain is the length of the aligned runs of threads that agree: 1 if each lane may differ, 32
 * if each warp may, and MOST_THREADS if the whole block agrees. */
typedef struct {
    Certainty certainty;
    const int64_t *of_thread; /* NULL where it is `constant` for all. */
    int64_t constant;
    int hidden_grain; /* Of what varies without showing in the numbers. */
    bool is_open;     /* Unknown, but perhaps a constant that a compiler could work out. */
} Value;

typedef struct KnownVariable {
    const Variable *variable;
    const Assignment *reaching; /* The one that gives the value, or NULL for all. */
    Asking asking;
    Round sampled_round;
    Value value;
} KnownVariable;

Value value_of(Flow *flow, Expression expression);

/* As value_of(), with the counters of loops as in one round. */
Value sampled_value_of(Flow *flow, Expression expression, Round round);

/* As value_of(), but an open value is put to libclang if the flow allows it. */
Value settled_value_of(Flow *flow, Expression expression);

/* Gives false unless it is exact and the same for all threads. */
bool evaluate_constant(Flow *flow, Expression expression, int64_t *constant);

/* `operation` is a binary operator of C++. */
Value combine_values(Flow *flow, Str operation, Value left, Value right);

int grain_of(const Flow *flow, Value value);

/* Whether it is ever multiplied, divided or shifted, as the stride of a reduction is. */
bool halves_or_doubles(const Variable *variable);

/* The threads of the cooperative group that an object stands for: MOST_THREADS for a block or a
 * grid, and 0 if it is not known. */
int group_size(Flow *flow, Expression group);

/* The same for the group whose method is called, or that is the first argument. */
int size_of_calling_group(Flow *flow, Expression call);

/* The coalesced_threads() that has made that group; its node is NULL for any other. */
Expression origin_of_coalesced(Flow *flow, Expression call);

/* The bytes of a built-in type, such as "unsigned short" or "float4"; 0 for any other. */
int64_t size_of_type(Str type);

static inline Value exactly(int64_t constant)
{
    return (Value){.certainty = VALUE_EXACT, .constant = constant, .hidden_grain = MOST_THREADS};
}

static inline Value unknown_value(int grain)
{
    return (Value){.certainty = VALUE_UNKNOWN, .hidden_grain = grain};
}

static inline bool is_constant(Value value)
{
    return value.certainty == VALUE_EXACT && !value.of_thread;
}

static inline bool may_be_constant(Value value)
{
    return value.is_open || is_constant(value);
}

static inline int64_t value_in_thread(Value value, int thread)
{
    return value.of_thread ? value.of_thread[thread] : value.constant;
}

static inline int thread_count(const Flow *flow)
{
    return flow->shape.x ? flow->shape.x * flow->shape.y * flow->shape.z : MOST_THREADS;
}

/* Under --warp=native, the wider of the two widths is the one with hazards of its own. */
static inline int warp_threads(const Flow *flow)
{
    return flow->unit->settings->native_warp ? WAVE_THREADS : WARP_THREADS;
}

/* Of the widest wavefront among the GPUs that the code is for. */
static inline int wave_threads(const Flow *flow)
{
    return may_have_wide_waves(flow->unit->settings) ? WAVE_THREADS : WARP_THREADS;
}

static inline int lesser(int a, int b)
{
    return a < b ? a : b;
}
