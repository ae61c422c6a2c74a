/* What `cu2hip-nvcc -ptx` writes: a heading, and machine code in hexadecimal digits. Programs keep
 * PTX in C strings. */
#ifndef CU2HIP_API_CODE_AS_TEXT_H
#define CU2HIP_API_CODE_AS_TEXT_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CU2HIP_CODE_HEADING "// AMD machine code from cu2hip, in place of PTX"

static inline int cu2hip_hex_digit(char digit)
{
    if (digit >= 'a' && digit <= 'f')
        return digit - 'a' + 10;
    return digit >= '0' && digit <= '9' ? digit - '0' : -1;
}

/* The code, which the caller frees. NULL for any other image. */
static inline unsigned char *cu2hip_code_of_text(const void *image)
{
    const size_t heading = strlen(CU2HIP_CODE_HEADING);
    const char *text = (const char *)image;
    unsigned char *code;
    size_t digits = 0;
    if (!text || strncmp(text, CU2HIP_CODE_HEADING, heading) != 0)
        return NULL;
    code = (unsigned char *)calloc(strlen(text) / 2, 1);
    for (text += heading; code && *text; text++) {
        const int value = cu2hip_hex_digit(*text);
        if (value < 0)
            continue;
        code[digits / 2] = (unsigned char)(code[digits / 2] * 16 + value);
        digits++;
    }
    return code;
}

static inline unsigned char *cu2hip_code_of_file(const char *path)
{
    FILE *file = path ? fopen(path, "rb") : NULL;
    const long size = file && fgetc(file) == '/' && !fseek(file, 0, SEEK_END) ? ftell(file) : 0;
    char *text = size > 0 ? (char *)calloc((size_t)size + 1, 1) : NULL;
    unsigned char *code = NULL;
    if (text && !fseek(file, 0, SEEK_SET) && fread(text, (size_t)size, 1, file) == 1)
        code = cu2hip_code_of_text(text);
    if (file)
        fclose(file);
    free(text);
    return code;
}

#endif
