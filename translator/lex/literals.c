/* The values that tokens spell. */
#include "lex/token.h"

#include <ctype.h>

/* The length of the spliced line end that starts at `at`, or 0. */
static size_t splice_length(Str text, size_t at)
{
    size_t end = at + 1;

    if (text.data[at] != '\\')
        return 0;
    while (end < text.length && (text.data[end] == ' ' || text.data[end] == '\t'))
        end++;

    Str rest = str_slice(text, end, text.length);

    if (str_starts_with(rest, "\r\n"))
        return end + 2 - at;
    return str_starts_with(rest, "\n") || str_starts_with(rest, "\r") ? end + 1 - at : 0;
}

Str without_splices(Arena *arena, Str text)
{
    Buffer plain = {.arena = arena};

    if (!memchr(text.data, '\\', text.length))
        return text;
    for (size_t at = 0; at < text.length;) {
        size_t skipped = splice_length(text, at);

        if (!skipped)
            buffer_add_byte(&plain, text.data[at]);
        at += skipped ? skipped : 1;
    }
    return buffer_text(&plain);
}

/* 16 for what is no digit. */
static unsigned digit_value(char digit)
{
    if (digit >= '0' && digit <= '9')
        return (unsigned)(digit - '0');
    return isxdigit((unsigned char)digit) ? (unsigned)((digit | 0x20) - 'a' + 10) : 16;
}

bool integer_literal_value(Str literal, uint64_t *value)
{
    if (literal.length == 0 || digit_value(literal.data[0]) > 9)
        return false;

    int marker = literal.length > 2 && literal.data[0] == '0' ? literal.data[1] | 0x20 : 0;
    unsigned base = literal.data[0] == '0' ? 8 : 10;
    size_t at = 0;

    if (marker == 'x' || marker == 'b') {
        base = marker == 'x' ? 16 : 2;
        at = 2;
    }
    *value = 0;
    for (; at < literal.length; at++) {
        if (digit_value(literal.data[at]) < base)
            *value = *value * base + digit_value(literal.data[at]);
        else if (literal.data[at] != '\'')
            break;
    }
    while (at < literal.length && strchr("uUlLzZ", literal.data[at]))
        at++;
    return at == literal.length;
}

/* Takes the escape sequence, less its backslash, off the front of `rest`. */
static char take_escape(Str *rest)
{
    static const char letters[] = "abefnrtv", meanings[] = "\a\b\033\f\n\r\t\v";
    char first = rest->data[0];
    size_t length = 1;
    unsigned value = (unsigned char)first;

    if (first == 'x' || digit_value(first) < 8) {
        unsigned base = first == 'x' ? 16 : 8;

        value = base == 8 ? digit_value(first) : 0;
        while (length < rest->length && (base == 16 || length < 3) &&
               digit_value(rest->data[length]) < base)
            value = value * base + digit_value(rest->data[length++]);
    } else if (first && strchr(letters, first)) {
        value = (unsigned char)meanings[strchr(letters, first) - letters];
    }
    *rest = str_slice(*rest, length, rest->length);
    return (char)value;
}

static void add_raw_value(Buffer *buffer, Str quoted)
{
    const char *open = memchr(quoted.data, '(', quoted.length);
    size_t frame = open ? (size_t)(open - quoted.data) + 1 : quoted.length;

    if (2 * frame <= quoted.length)
        buffer_add(buffer, str_slice(quoted, frame, quoted.length - frame));
}

void add_string_literal_value(Buffer *buffer, Str literal)
{
    const char *quote = memchr(literal.data, '"', literal.length);
    size_t start = quote ? (size_t)(quote - literal.data) + 1 : literal.length;

    if (start >= literal.length)
        return;

    Str rest = str_slice(literal, start, literal.length - 1);

    if (start > 1 && quote[-1] == 'R') {
        add_raw_value(buffer, rest);
        return;
    }
    rest = without_splices(buffer->arena, rest);
    while (rest.length) {
        char byte = rest.data[0];

        rest = str_slice(rest, 1, rest.length);
        buffer_add_byte(buffer, byte == '\\' && rest.length ? take_escape(&rest) : byte);
    }
}
