/* Questions that tokens cannot settle, put to libclang. The first question about a file has it
 * parsed, which costs as much as translating a hundred others: ask only about a real candidate.
 *
 * The parse is of the device pass, without system or toolkit headers. So nothing is known of code
 * in an inactive #if, and little of code that uses a library's types. */
#pragma once

#include "unit/unit.h"

/* Whether an identifier names what the project declares, rather than what NVIDIA does. */
Answer ask_is_projects_own(Unit *unit, TokenId identifier);

/* A template's instantiations and a macro's uses may give one place several values. */
typedef VEC(int64_t) Integers;

/* The values of a constant, a template's parameter, a call of a constexpr function or "sizeof".
 * `site` is that token, or the use of the macro whose body has it. */
Integers ask_value_of_name(Unit *unit, TokenId site, Str name);

/* The values of the whole argument or initialiser that starts at the token. */
Integers ask_value_of_operand(Unit *unit, TokenId first);

/* The sizes in bytes of the __shared__ variable that is declared at the site. */
Integers ask_size_of_shared(Unit *unit, TokenId site, Str name);

/* Of the `extern __shared__` declaration that starts at the token: the alignment of each array
 * without a size that it declares. */
Integers ask_dynamic_alignments(Unit *unit, TokenId first);

/* Whether all that is cast to the enum named at the token has that type already. */
bool ask_is_idle_cast(Unit *unit, TokenId type);

/* The execution spaces that the declarations of a function, and its template, give it together.
 * There are none in the list where that is not known. */
Integers ask_spaces_of_function(Unit *unit, TokenId name);

/* What clang rejects, and nvcc may not. */
typedef enum {
    FAULT_UNDECLARED,
    FAULT_UNKNOWN_BASE,
    FAULT_SHARED_INITIALISED,
    FAULT_ARRAY_BY_ALIAS, /* At an `extern`: the `[]` of its array is in a typedef. */
    FAULT_NO_TEMPLATE,    /* For a specialisation or an explicit instantiation. */
} Fault;

bool ask_has_fault(Unit *unit, TokenId token, Fault fault);

/* ---- For main() ---- */

#define ASK_WORKER_ARGUMENT "--ask-worker"

/* What the program does when that is its first argument. Gives the exit code. */
int run_ask_worker(int argc, char **argv);

/* Ends the workers and waits for them. No question may be open. */
void end_ask_workers(void);
