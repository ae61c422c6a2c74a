// See safetensors.h. Tensors in half or single precision are rounded to bfloat16.
#include "safetensors.h"

#include <cmath>
#include <fstream>
#include <stdexcept>

namespace
{

template <class Value> Value value_at(const std::string &bytes, size_t index)
{
    Value value;
    memcpy(&value, bytes.data() + index * sizeof value, sizeof value);
    return value;
}

float widen_half(uint16_t bits)
{
    const int exponent = bits >> 10 & 31, fraction = bits & 1023;
    const float magnitude =
        exponent ? std::ldexp(1024 + fraction, exponent - 25) : std::ldexp(fraction, -24);
    return bits >> 15 ? -magnitude : magnitude;
}

Tensor to_bfloat16(const std::string &bytes, const std::string &type, size_t count)
{
    const bool single = type == "F32", half = type == "F16";
    if (!single && !half && type != "BF16")
        throw std::runtime_error("its type is " + type + ", not BF16, F16 or F32");
    if (bytes.size() != count * (single ? 4 : 2))
        throw std::runtime_error("its length does not fit its shape");
    Tensor tensor(count);
    for (size_t index = 0; index < count; index++) {
        const uint16_t bits = value_at<uint16_t>(bytes, index);
        tensor[index] = single ? narrow(value_at<float>(bytes, index))
                        : half ? narrow(widen_half(bits))
                               : bits;
    }
    return tensor;
}

Tensor read_entry(const std::filesystem::path &path, size_t data_start, const Json &entry,
                  const std::vector<size_t> &shape)
{
    const std::vector<size_t> range = entry.at("data_offsets");
    if (entry.at("shape") != shape)
        throw std::runtime_error("its shape is not the one that config.json implies");
    if (range.size() != 2 || range[1] < range[0])
        throw std::runtime_error("its data_offsets are no range");
    size_t count = 1;
    for (size_t extent : shape)
        count *= extent;
    return to_bfloat16(read_bytes(path, data_start + range[0], range[1] - range[0]),
                       entry.at("dtype"), count);
}

} // namespace

std::string read_bytes(const std::filesystem::path &path, size_t start, size_t length)
{
    const size_t size = std::filesystem::file_size(path);
    if (start > size || length > size - start)
        throw std::runtime_error(path.string() + " ends early");
    std::string bytes(length, '\0');
    if (!std::ifstream(path, std::ios::binary).seekg(start).read(bytes.data(), length))
        throw std::runtime_error("cannot read " + path.string());
    return bytes;
}

Safetensors::Safetensors(const std::filesystem::path &folder)
{
    for (const auto &entry : std::filesystem::directory_iterator(folder)) {
        if (entry.path().extension() != ".safetensors")
            continue;
        const auto length = value_at<uint64_t>(read_bytes(entry.path(), 0, 8), 0);
        files.push_back(
            {entry.path(), Json::parse(read_bytes(entry.path(), 8, length)), 8 + length});
    }
}

Tensor Safetensors::read(const std::string &name, const std::vector<size_t> &shape) const
try {
    for (const File &file : files)
        if (file.header.contains(name))
            return read_entry(file.path, file.data_start, file.header[name], shape);
    throw std::runtime_error("no safetensors file holds it");
} catch (const std::exception &error) {
    throw std::runtime_error(name + ": " + error.what());
}
