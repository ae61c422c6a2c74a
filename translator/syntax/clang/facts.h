/* Boils a parse down to the facts that a question can be about. Runs in a worker. */
#pragma once

#include "syntax/clang/catalogue.h"
#include "syntax/clang/protocol.h"

/* The items of the reply are facts about the subject. The catalogue's lists are not needed. */
Reply gather_facts(const Catalogue *catalogue, CXTranslationUnit parse, Wish wish);
