/* Feeds the PTX parser and emitter with damaged asm statements, and checks what they may never
 * break. Prints how many of them were translated.
 *
 *   ptx_statements SEED ROUNDS */
#include "rules/ptx/translate.h"

#include <assert.h>
#include <stdio.h>

enum { MOST_STATEMENTS = 3, MOST_CHANGES = 3, LONGEST_CUT = 6 };

static const char *const statements[] = {
    "{ .reg .pred p, q; setp.lt.and.s32 p|q, %1, -0x10, !q; @!p bra END; mov.b32 %0, 1; END: }",
    "{ .reg .v2 .f32 v; .reg .b64 r<3>; ld.global.v2.f32 v, [r2 + %3*4]; add.f32 %0, v.x, .5; }",
    ".reg .u32 kept; mov.u32 kept, %%tid.x; /* a comment */ // another\n",
    "vmad.s32.s32.u32.sat %0, -%1.h0, %2.b3, (1 << 4) | 3;",
    "vadd4.u32.u32.u32 %0.b10, %1.b7654, %[named], %1;",
    "fma.rn.f64 %0, 0d7FF8000000000000, 1e-3, 0f3F800000;",
    "mov.b64 {%0, _}, %2; st.shared.v2.u32 [%1+-8], {%0, WARP_SZ};",
    "mma.sync.aligned.m8n8k16.row.col.s32.s8.s8.s32 {%0, %0}, {%1}, {%2}, {%1, %2};",
    "cp.async.cg.shared.global.L2::128B [%1], [table], %3; bar.sync 1, 32;",
    "add.cc.u32 %0, %1, %2;",
};

static const char *const operand_lists[] = {
    ": \"=r\"(a) : \"r\"(b), [named] \"l\"(c), \"n\"(4)",
    ": \"+r\"(a[i++]), \"=&f\"(b) : \"0\"(c ? d : e), \"n\"(f) : \"memory\"",
};

static const char *const scraps[] = {
    "{",
    "}",
    "[",
    "]",
    "(",
    ")",
    ";",
    ",",
    ":",
    "::",
    "|",
    "@",
    "!",
    "-",
    "+",
    "*",
    "/",
    "%",
    "%%",
    "%0",
    "%9",
    "%[",
    "%=",
    ".",
    "<",
    ">",
    "_",
    "$",
    "0f",
    "0x",
    "99999999999999999999999",
    "\"",
    "\\",
    "\n",
    "\xff",
    " ",
    "/*",
    "//",
    ".reg",
    ".v4",
    ".u32",
    "exit",
    "bra",
    "p",
};

static size_t below(size_t limit)
{
    return (size_t)random() % limit;
}

static Str damaged(Arena *arena, Str text, size_t changes)
{
    while (changes-- > 0) {
        size_t start = below(text.length + 1), end = start + below(LONGEST_CUT);
        Buffer changed = {.arena = arena};

        buffer_add(&changed, str_slice(text, 0, start));
        buffer_add_text(&changed, below(3) ? scraps[below(COUNT_OF(scraps))] : "");
        buffer_add(&changed, str_slice(text, end < text.length ? end : text.length, text.length));
        text = buffer_text(&changed);
    }
    return text;
}

/* The code is put into macro bodies and arguments, and may be written on one line. */
static void check_code(Arena *arena, const char *code)
{
    Pieces pieces = lex_pieces(arena, str(code));
    VEC(char) closers = {0};

    assert(!strstr(code, "/*") && !strstr(code, "//") && !strpbrk(code, "\n#\\"));
    vec_each (piece, &pieces) {
        assert(piece->kind != TOKEN_OTHER);
        if (str_is_one_of(piece->text, "( [ {"))
            vec_push(arena, &closers, (char)(piece->text.data[0] + 2 - str_is(piece->text, "(")));
        if (str_is_one_of(piece->text, ") ] }")) {
            assert(closers.count > 0 && *vec_last(&closers) == piece->text.data[0]);
            closers.count--;
        }
    }
    assert(closers.count == 0);
}

static bool translates(Arena *arena, PtxRegisters *registers)
{
    Str operands = damaged(arena, str(operand_lists[below(COUNT_OF(operand_lists))]), !below(8));
    Str text = damaged(arena, str(statements[below(COUNT_OF(statements))]), below(MOST_CHANGES));
    const AsmOperand *unknown = NULL;
    AsmStatement statement;

    if (!read_asm_statement(arena, lex_pieces(arena, operands), &statement))
        return false;
    vec_each (operand, &statement.operands)
        operand->code = "x";

    PtxProgram program = parse_ptx(arena, asm_text(arena, &statement, text, &unknown));
    PtxTranslation result =
        translate_ptx(arena, &statement, &program, &(PtxPlace){.registers = registers});

    looks_like_ptx(arena, &program);
    if (result.code) {
        check_code(arena, result.code);
    } else {
        assert(diagnostic_rows[result.remarks.items->id].severity == SEVERITY_ERROR);
        assert(!strpbrk(result.culprit, "\"\\\n"));
    }
    return result.code != NULL;
}

int main(int count, char **arguments)
{
    long translated = 0;

    if (count != 3)
        return 2;
    srandom((unsigned)strtoul(arguments[1], NULL, 10));
    for (long round = strtol(arguments[2], NULL, 10); round > 0; round -= MOST_STATEMENTS) {
        Arena arena = {0};
        PtxRegisters registers = {.arena = &arena};

        for (int index = 0; index < MOST_STATEMENTS; index++)
            translated += translates(&arena, &registers);
        arena_free(&arena);
    }
    printf("%ld\n", translated);
    return 0;
}
