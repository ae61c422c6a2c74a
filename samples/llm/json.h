// As much JSON as config.json and the header of a safetensors file need.
#pragma once

#include <string>
#include <string_view>
#include <vector>

struct Json {
    // A string's content, or the spelling of a number, true, false or null.
    std::string text = "null";
    // An array's or object's values; an object has a key for each.
    std::vector<Json> items;
    std::vector<std::string> keys;

    // Throws std::runtime_error if `source` is not JSON.
    static Json parse(std::string_view source);

    // A member that is missing is null.
    const Json &operator[](std::string_view key) const;
    bool is_null() const
    {
        return text == "null";
    }
    double number_or(double fallback) const;
};
