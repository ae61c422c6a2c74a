/* CUDA's vector types, such as float3, and what the project declares around them. */
#pragma once

#include "survey/project.h"

/* float3, uchar4, double4_16a and their kin. */
bool is_vector_name(Str name);

/* The head of `R operator SIGN (A a, B b)`. */
typedef struct {
    Span sign;
    TokenId close; /* The parameters' closing parenthesis. */
    TokenId end;   /* The ';' of a prototype, or the body's '}'. */
    Spans types;   /* Of the parameters, without their names. */
    bool is_template;
} Operator;

/* Reads the declaration whose `operator` keyword is given. */
bool read_operator(Arena *arena, const Source *source, TokenId keyword, Operator *declared);

/* The type's own name: "float3" of `const float3 &`. NO_TOKEN for a pointer or a longer name. */
TokenId plain_type_name(const Source *source, Span type);

/* The same text for all declarations of one operator. */
Str operator_signature(Arena *arena, const Source *source, const Operator *declared);

/* Notes other names for vector types, classes that they convert to, and operators' prototypes. */
void note_vector_declarations(Arena *arena, ProjectFile *file, const Source *source);

/* Whether the declaration names a vector type for the code at that offset of the file. */
bool alias_holds_at(const Declaration *alias, const ProjectFile *file, uint32_t offset);

/* The name itself for a vector, "float2" or "double2" for CUDA's complex types, and else empty. */
Str vector_type_named(Str name);

/* 0 for any other type, and for the aligned forms such as double4_32a. */
int length_of_vector(Str name);
