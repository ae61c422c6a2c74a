/* An #if within an asm statement chooses a part of its text or of its operands. This finds
 * the choice that the device pass makes, and those that flags or includers could make. */
#include "rules/ptx/inline_ptx.h"

typedef struct {
    Unit *unit;
    Span span;
    uint32_t first, end; /* The branches that lie within the span. */
} Chooser;

static const BranchFacts *facts_of(const Chooser *chooser, uint32_t branch)
{
    return &chooser->unit->file->branches.items[branch];
}

static uint32_t first_arm(const Chooser *chooser, uint32_t arm)
{
    while (facts_of(chooser, arm)->previous >= chooser->first)
        arm = facts_of(chooser, arm)->previous;
    return arm;
}

/* The arm of an #if that holds without flags, or 0. */
static uint32_t usual_arm(const Chooser *chooser, uint32_t arm)
{
    while (arm && facts_of(chooser, arm)->rest_without_flags[PASS_DEVICE])
        arm = facts_of(chooser, arm)->next;
    return arm;
}

/* `flipped` is an arm that is taken although it usually is not, or the reverse. */
static bool is_taken(const Chooser *chooser, uint32_t branch, uint32_t flipped)
{
    for (; branch >= chooser->first; branch = facts_of(chooser, branch)->parent) {
        uint32_t first = first_arm(chooser, branch), taken = usual_arm(chooser, first);

        if (flipped && first_arm(chooser, flipped) == first)
            taken = taken == flipped ? 0 : flipped;
        if (taken != branch)
            return false;
    }
    return true;
}

static Pieces chosen_pieces(const Chooser *chooser, uint32_t flipped)
{
    const Unit *unit = chooser->unit;
    Pieces all = pieces_of_span(unit->arena, unit->source, chooser->span), chosen = {0};

    vec_each (piece, &all)
        if (is_taken(chooser, token_at(unit->source, piece->origin)->branch, flipped))
            vec_push(unit->arena, &chosen, *piece);
    return chosen;
}

/* The usual arm is dropped only where flags could leave every arm out. */
static bool is_worth_flipping(const Chooser *chooser, uint32_t arm)
{
    const BranchFacts *facts = facts_of(chooser, arm), *last = facts;

    while (last->next)
        last = facts_of(chooser, last->next);
    if (usual_arm(chooser, first_arm(chooser, arm)) == arm)
        return last->rest.in_pass[PASS_DEVICE] != DEAD;
    return facts->is_open && facts->reach.in_pass[PASS_DEVICE] != DEAD;
}

static Chooser chooser_of(Unit *unit, Span span)
{
    const Source *source = unit->source;
    Chooser chooser = {unit, span, UINT32_MAX, 0};
    uint32_t own = token_at(source, span.first)->branch;

    for (TokenId id = span.first; !unit->outer && id <= span.last; id++) {
        uint32_t branch = token_at(source, id)->branch;

        for (; branch > own; branch = source->branches.items[branch].parent) {
            chooser.end = branch >= chooser.end ? branch + 1 : chooser.end;
            for (uint32_t arm = branch; arm > own; arm = source->branches.items[arm].previous)
                chooser.first = arm < chooser.first ? arm : chooser.first;
        }
    }
    return chooser;
}

Variants variants_of(Unit *unit, Span span)
{
    enum { MOST_VARIANTS = 16 };
    Chooser chooser = chooser_of(unit, span);
    Variants variants = {0};

    vec_push(unit->arena, &variants, (Variant){chosen_pieces(&chooser, 0), NULL});
    for (uint32_t arm = chooser.first; arm < chooser.end && variants.count < MOST_VARIANTS; arm++)
        if (facts_of(&chooser, arm)->reach.open_macro && is_worth_flipping(&chooser, arm))
            vec_push(
                unit->arena, &variants,
                (Variant){chosen_pieces(&chooser, arm), facts_of(&chooser, arm)->reach.open_macro});
    return variants;
}

static StatementArm arm_of_statement(Unit *unit, Span parentheses, uint32_t branch)
{
    const Source *source = unit->source;
    Pieces all = pieces_of_span(unit->arena, source, inside_of(source, parentheses.first));
    StatementArm arm = {0};

    vec_each (piece, &all) {
        uint32_t own = token_at(source, piece->origin)->branch;

        if (own == branch)
            arm.span = (Span){arm.span.first ? arm.span.first : piece->origin, piece->origin};
        if (own == branch || own == token_at(source, parentheses.first)->branch)
            vec_push(unit->arena, &arm.inside, *piece);
    }
    return arm;
}

StatementArms arms_of_statement(Unit *unit, Span parentheses)
{
    Chooser chooser = chooser_of(unit, parentheses);
    StatementArms arms = {0};

    for (uint32_t branch = chooser.first; branch < chooser.end; branch++) {
        const BranchFacts *facts = facts_of(&chooser, branch);
        bool is_last = branch + 1 == chooser.end;

        vec_push(unit->arena, &arms, arm_of_statement(unit, parentheses, branch));
        if (!vec_last(&arms)->span.first || facts->next != (is_last ? 0 : branch + 1) ||
            (is_last && strcmp(facts->condition, "1") != 0))
            return (StatementArms){0};
    }
    return arms;
}
