/* Finds, among a kernel's events, those that need threads of one wave to run independently. */
#pragma once

#include "rules/flow/events.h"

typedef struct {
    DiagnosticId id;
    TokenId site;
    const char *message;
} Hazard;
typedef VEC(Hazard) Hazards;

/* These add to `hazards`, in the unit's arena. */
void find_split_barriers(Flow *flow, Events events, Hazards *hazards);
void find_split_meetings(Flow *flow, Events events, Hazards *hazards);
void find_racing_stores(Flow *flow, Events events, Hazards *hazards);
void find_spin_waits(Flow *flow, Events events, Hazards *hazards);

typedef bool (*Clash)(Flow *flow, const Event *first, const Event *second);

/* Runs the test, and where that holds runs it again with libclang's answers. */
bool is_confirmed(Flow *flow, Clash clash, const Event *first, const Event *second);

/* A site gets one hazard of each kind. */
PRINTF_LIKE(5)
void add_hazard(Flow *flow, Hazards *hazards, DiagnosticId id, const Event *event,
                const char *pattern, ...);

/* Such as " in 'lock'", for an event within a helper; else empty. */
const char *within_helper(Flow *flow, const Event *event);

uint32_t line_of_event(const Flow *flow, const Event *event);
