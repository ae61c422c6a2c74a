/* Command lines as lists of words, and the ways in which nvcc takes one word for several. */
#pragma once

#include "base/text.h"

/* add_words(arena, &command, "-o", path) */
#define add_words(arena, words, ...)                                                               \
    add_word_array(arena, words, (const char *const[]){__VA_ARGS__, NULL})

/* The array ends at its first NULL. */
void add_word_array(Arena *arena, Strings *words, const char *const *array);
void add_all_words(Arena *arena, Strings *words, const Strings *more);

/* Adds `flag` and an item, for each item. */
void add_each_after(Arena *arena, Strings *words, const char *flag, const Strings *items);

/* At white space, as a shell would, but with nothing expanded. */
Strings split_like_shell(Arena *arena, const char *text);

/* The same, but an apostrophe is an ordinary character, as in nvcc's option files. */
Strings split_option_file(Arena *arena, const char *text);

/* At commas outside double quotes and parentheses. Quotes stay; "\," is a comma. */
Strings split_list(Arena *arena, const char *text);

/* As split_list(), but parentheses are ordinary, and quotes around a whole item go. */
Strings split_paths(Arena *arena, const char *text);

/* Whether the word matches one of the shell patterns, which single spaces separate. */
bool word_matches(const char *word, const char *patterns);

/* The words as a shell would read them back. */
const char *quote_words(Arena *arena, const Strings *words);
