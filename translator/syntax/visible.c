/* Finds a variable in sight by its name. Generated kernels have thousands of them. */
#include "syntax/parser.h"

enum { FEW_VARIABLES = 32 };

/* Places count from 1. */
typedef struct {
    const Variable *variable;
    size_t *latest; /* The place of the last of that name. */
    size_t hidden;  /* That of the one before it. */
} Indexed;

struct VisibleIndex {
    Map latest_by_name;
    VEC(Indexed) items;
};

/* The variables in sight are a stack, so the index agrees with it up to the last one they share. */
static struct VisibleIndex *current_index(Parser *parser)
{
    if (!parser->visible_index)
        parser->visible_index = arena_new(parser->scratch, struct VisibleIndex, 1);

    struct VisibleIndex *index = parser->visible_index;

    while (index->items.count > parser->visible.count ||
           (index->items.count &&
            vec_last(&index->items)->variable != parser->visible.items[index->items.count - 1])) {
        *vec_last(&index->items)->latest = vec_last(&index->items)->hidden;
        index->items.count--;
    }
    while (index->items.count < parser->visible.count) {
        const Variable *variable = parser->visible.items[index->items.count];
        size_t *latest = map_get(&index->latest_by_name, variable->name);

        if (!latest) {
            latest = arena_new(parser->scratch, size_t, 1);
            map_put(parser->scratch, &index->latest_by_name, variable->name, latest);
        }
        vec_push(parser->scratch, &index->items, (Indexed){variable, latest, *latest});
        *latest = index->items.count;
    }
    return index;
}

Variable *next_visible(const Parser *parser, Str name, size_t *place)
{
    if (parser->visible.count <= FEW_VARIABLES) {
        *place = *place ? *place - 1 : parser->visible.count;
        while (*place && !str_equal(parser->visible.items[*place - 1]->name, name))
            --*place;
    } else {
        const struct VisibleIndex *index = current_index((Parser *)parser);
        const size_t *latest = map_get(&index->latest_by_name, name);

        *place = *place ? index->items.items[*place - 1].hidden : latest ? *latest : 0;
    }
    return *place ? parser->visible.items[*place - 1] : NULL;
}
