// Reads tensors from the safetensors files of a folder. A file is the length of its header in 8
// bytes, the header in JSON, and the data.
#pragma once

#include "tensor.h"

#include <filesystem>
#include <nlohmann/json.hpp>
#include <string>

using Json = nlohmann::json;

class Safetensors
{
  public:
    explicit Safetensors(const std::filesystem::path &folder);

    // Throws std::runtime_error unless the tensor is there, whole, and of this shape.
    Tensor read(const std::string &name, const std::vector<size_t> &shape) const;

  private:
    struct File {
        std::filesystem::path path;
        Json header;
        size_t data_start;
    };
    std::vector<File> files;
};

// Throws std::runtime_error if the file ends before `start` + `length`.
std::string read_bytes(const std::filesystem::path &path, size_t start, size_t length);
