#include "lex/operators.h"

/* The commonest come first. Translated code must read as its source did. */
static const Operator operators[] = {
    {"*", "*", 12},
    {"+", "+", 11},
    {"=", "=", ASSIGNING},
    {"<", "<", 9},
    {"/", "/", 12},
    {"-", "-", 11},
    {"%", "%", 12},
    {"==", "==", 8},
    {"+=", "+=", ASSIGNING},
    {">>", ">>", 10},
    {"<<", "<<", 10},
    {"&", "&", 7},
    {"&&", "&&", 4},
    {"||", "||", LOOSEST_BINARY},
    {">", ">", 9},
    {">=", ">=", 9},
    {"<=", "<=", 9},
    {"!=", "!=", 8},
    {"|", "|", 5},
    {"^", "^", 6},
    {"?", "?", CHOOSING},
    {"-=", "-=", ASSIGNING},
    {"*=", "*=", ASSIGNING},
    {"/=", "/=", ASSIGNING},
    {"%=", "%=", ASSIGNING},
    {"&=", "&=", ASSIGNING},
    {"|=", "|=", ASSIGNING},
    {"^=", "^=", ASSIGNING},
    {"<<=", "<<=", ASSIGNING},
    {">>=", ">>=", ASSIGNING},
    {"not_eq", "!=", 8},
    {"bitand", "&", 7},
    {"bitor", "|", 5},
    {"xor", "^", 6},
    {"and", "&&", 4},
    {"or", "||", LOOSEST_BINARY},
    {"CU2HIP_SHL", "<<", 10},
    {"CU2HIP_SHR", ">>", 10},
};

const Operator *find_operator(Str spelling)
{
    for (size_t index = 0; spelling.length && index < COUNT_OF(operators); index++)
        if (operators[index].spelling[0] == spelling.data[0] &&
            str_is(spelling, operators[index].spelling))
            return &operators[index];
    return NULL;
}
