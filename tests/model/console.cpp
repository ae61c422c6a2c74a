// printf and failed assertions in device code, which arrive piece by piece: a format, then words
// and strings.
#include "machine.h"

#include <bit>
#include <cstdio>
#include <cstring>
#include <deque>
#include <memory>

namespace
{

struct Piece {
    uint64_t word;
    std::string text;
};

struct Message {
    std::FILE *stream;
    std::deque<Piece> pieces;

    Piece take()
    {
        if (pieces.empty())
            model::stop("printf has too few arguments");
        Piece piece = pieces.front();
        pieces.pop_front();
        return piece;
    }
};

void print_conversion(Message &message, std::string conversion)
{
    if (conversion == "%%") {
        std::fputc('%', message.stream);
        return;
    }
    for (size_t star = 0; (star = conversion.find('*')) != std::string::npos;)
        conversion.replace(star, 1, std::to_string(static_cast<int>(message.take().word)));
    const Piece piece = message.take();
    if (conversion.back() == 's')
        std::fprintf(message.stream, conversion.c_str(), piece.text.c_str());
    else if (std::strchr("aAeEfFgG", conversion.back()))
        std::fprintf(message.stream, conversion.c_str(), std::bit_cast<double>(piece.word));
    else
        std::fprintf(message.stream, conversion.c_str(), piece.word);
}

void print(Message &message)
{
    const std::string format = message.take().text;
    for (size_t start = 0; start < format.size(); start++) {
        if (format[start] != '%') {
            std::fputc(format[start], message.stream);
            continue;
        }
        const size_t end = format.find_first_of("%aAcdeEfFgGiopsuxX", start + 1);
        if (end == std::string::npos)
            model::stop("printf has a bad format: " + format);
        print_conversion(message, format.substr(start, end - start + 1));
        start = end;
    }
}

} // namespace

extern "C" {

Message *model_print_begin(int to_stderr)
{
    return new Message{to_stderr ? stderr : stdout, {}};
}

void model_print_word(Message *message, uint64_t word)
{
    message->pieces.push_back({word, {}});
}

void model_print_text(Message *message, const char *text)
{
    message->pieces.push_back({reinterpret_cast<uintptr_t>(text), text ? text : "(null)"});
}

void model_print_end(Message *message)
{
    print(*std::unique_ptr<Message>(message));
}
}
