// A recursive-descent reader of JSON. It leaves escapes as they are written: no name that we look
// for has one.
#include "json.h"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

namespace
{

constexpr int deepest_nesting = 64;

struct Reader {
    std::string_view rest;

    std::string take(size_t length)
    {
        const std::string taken(rest.substr(0, length));
        rest.remove_prefix(taken.size());
        return taken;
    }

    void skip_space()
    {
        take(rest.find_first_not_of(" \t\r\n"));
    }

    bool accept(char wanted)
    {
        skip_space();
        const bool found = !rest.empty() && rest.front() == wanted;
        rest.remove_prefix(found);
        return found;
    }

    void require(bool holds) const
    {
        if (!holds)
            throw std::runtime_error(rest.empty() ? "the JSON ends early"
                                                  : "the JSON is malformed");
    }

    std::string rest_of_string()
    {
        size_t end = 0;
        while (end < rest.size() && rest[end] != '"')
            end += rest[end] == '\\' ? 2 : 1;
        const std::string content = take(end);
        require(accept('"'));
        return content;
    }

    Json rest_of_container(char closer, int depth)
    {
        Json container{"", {}, {}};
        while (!accept(closer)) {
            require(container.items.empty() || accept(','));
            if (closer == '}') {
                require(accept('"'));
                container.keys.push_back(rest_of_string());
                require(accept(':'));
            }
            container.items.push_back(value(depth + 1));
        }
        return container;
    }

    Json value(int depth)
    {
        require(depth < deepest_nesting);
        if (accept('{'))
            return rest_of_container('}', depth);
        if (accept('['))
            return rest_of_container(']', depth);
        if (accept('"'))
            return {rest_of_string(), {}, {}};
        const std::string word = take(rest.find_first_of(",:]} \t\r\n"));
        require(!word.empty());
        return {word, {}, {}};
    }
};

} // namespace

Json Json::parse(std::string_view source)
{
    Reader reader{source};
    const Json whole = reader.value(0);
    reader.skip_space();
    reader.require(reader.rest.empty());
    return whole;
}

const Json &Json::operator[](std::string_view key) const
{
    static const Json null;
    const auto found = std::find(keys.begin(), keys.end(), key);
    return found == keys.end() ? null : items[found - keys.begin()];
}

double Json::number_or(double fallback) const
{
    if (is_null())
        return fallback;
    char *end;
    const double number = strtod(text.c_str(), &end);
    if (text.empty() || *end)
        throw std::runtime_error("expected a number, not \"" + text + "\"");
    return number;
}
