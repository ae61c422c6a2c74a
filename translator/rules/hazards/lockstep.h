/* Finds, among a kernel's events, those that need threads of one wave to run independently. */
#pragma once

#include "rules/flow/events.h"
#include "rules/hazards/verdict.h"

/* The variable that the test of an if becomes where its arms have to meet. */
#define ARMS_NAME "cu2hip_arms"

/* One look at one root. What is added to the verdict goes into the unit's arena. */
typedef struct {
    Flow *flow;
    Events events;
    Verdict *verdict;
    bool is_run_by_all; /* Else a caller that is not in sight may have elected one thread. */
    bool wants_launch;  /* What the launch gives may show more. */
} Look;

/* These take events without memory; those of locks and waits with stores. */
void find_launches(Look *look);
void settle_idle_arms(Look *look); /* Goes before the barriers. */
void find_split_barriers(Look *look);
void find_split_meetings(Look *look);
void find_absent_sources(Look *look);
void find_racing_stores(Look *look);
void find_spin_locks(Look *look); /* Goes before the waits. */
void find_spin_waits(Look *look);

/* For a helper that the unit does not call, under -rdc. It takes events with stores. */
void find_lock_for_unseen_callers(Look *look, const Function *helper);

/* These take events with loads. */
void find_skipped_barriers(Look *look);
void find_exchanges(Look *look);

typedef bool (*Clash)(Flow *flow, const Event *first, const Event *second);

/* Runs the test, and where that holds runs it again with libclang's answers. */
bool is_confirmed(Flow *flow, Clash clash, const Event *first, const Event *second);

/* Whether the launch is known, and just those threads get to the event that its guard shows. */
bool is_sure(Flow *flow, const Event *event);

/* Whether an aligned run of `width` threads has one of each set, two in all. With indices that are
 * known, they must also touch the same element. */
bool meet_in_run(const Flow *flow, int width, const Threads *a, Value index_of_a, const Threads *b,
                 Value index_of_b);

/* The lanes that can exchange anything: a tile's, or a shuffle's segment. 0 if that is not known.
 */
int width_of_meeting(Flow *flow, const Event *meeting);

/* A wait whose awaited number the thread has drawn by an atomic update is a ticket lock. */
bool waits_for_ticket(Flow *flow, const Event *wait, Expression *draw);

/* The attempts to take a lock are stores too. */
bool is_attempt(const Look *look, const Event *store);

/* A site gets one hazard of each kind, which is certain if any look finds it so. */
PRINTF_LIKE(5)
void add_hazard(Look *look, DiagnosticId id, const Event *event, bool is_certain,
                const char *pattern, ...);

void add_mend(Look *look, Mend mend);

/* Such as " in 'lock'", for an event within a helper; else empty. */
const char *within_helper(Flow *flow, const Event *event);

uint32_t line_of_event(const Flow *flow, const Event *event);
