// Runs the cases of one evidence program. Faults go to standard error, and make it exit with 1.
//
// Built by nvcc, it compares each replacement with the real thing, and prints a record of the real
// results: a line for each case, with a digest of the first 65,536 and some of them in full.
// Built for AMD, it holds the replacements against such a record, whose path is its argument.
#pragma once

#include "values.h"

#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <map>
#include <sstream>
#include <string>

#ifdef __NVCC__
#define GPU_API(name) cuda##name
#else
#define GPU_API(name) hip##name
#endif

namespace evidence
{

// Writes `count` results, and after them their Shape.
using Kernel = void (*)(const Word *inputs, Word *results, unsigned count);

struct Case {
    std::string name;
    Tolerance tolerance;
    std::vector<Shape> arguments;
    Kernel real, ours;
};

inline std::vector<Case> &cases()
{
    static std::vector<Case> all;
    return all;
}

constexpr unsigned recorded_inputs = 65536;
#ifdef __NVCC__
constexpr unsigned input_count = edge_inputs + 1000000, blocks = 512, threads = 256;
#else
constexpr unsigned input_count = recorded_inputs, blocks = 2, threads = 256;
#endif

inline void must(GPU_API(Error_t) status)
{
    if (status == GPU_API(Success))
        return;
    std::fprintf(stderr, "%s\n", GPU_API(GetErrorString)(status));
    std::exit(2);
}

inline Word *device_words(size_t count)
{
    void *words;
    must(GPU_API(Malloc)(&words, (count + 1) * sizeof(Word)));
    return static_cast<Word *>(words);
}

struct Inputs {
    std::vector<Word> host;
    Word *device;
};

inline const Inputs &inputs_of(const Case &which)
{
    static std::map<std::vector<Word>, Inputs> known;
    std::vector<Word> key;
    for (const Shape shape : which.arguments)
        key.push_back(shape.packed());
    Inputs &inputs = known[key];
    if (!inputs.device) {
        inputs.host = make_inputs(which.arguments, input_count);
        inputs.device = device_words(inputs.host.size());
        must(GPU_API(Memcpy)(inputs.device, inputs.host.data(), inputs.host.size() * sizeof(Word),
                             GPU_API(MemcpyHostToDevice)));
    }
    return inputs;
}

struct Results {
    std::vector<Word> words = std::vector<Word>(input_count + 1);
    Word *device = device_words(input_count);

    void compute(const Case &which, Kernel kernel)
    {
        kernel<<<blocks, threads>>>(inputs_of(which).device, device, input_count);
        must(GPU_API(GetLastError)());
        must(GPU_API(Memcpy)(words.data(), device, words.size() * sizeof(Word),
                             GPU_API(MemcpyDeviceToHost)));
    }

    Shape shape() const
    {
        return Shape::unpacked(words.back());
    }

    // Of the type, and of the values if they are to be exact.
    Word digest(Tolerance tolerance) const
    {
        const Shape type = shape();
        Word sum = mixed(type.packed());
        for (unsigned index = 0; tolerance.is_exact() && index < recorded_inputs; ++index)
            sum = mixed(sum ^ canonical(type, words[index]));
        return sum;
    }
};

inline std::vector<unsigned> sampled_inputs(Tolerance tolerance)
{
    std::vector<unsigned> indices(tolerance.is_exact() ? 6 : 48);
    for (unsigned number = 0; number < indices.size(); ++number)
        indices[number] = mixed(number) % recorded_inputs;
    return indices;
}

inline void show_difference(const Case &which, unsigned index, Word real, Word ours)
{
    std::fprintf(stderr, "%s of", which.name.c_str());
    for (size_t argument = 0; argument < which.arguments.size(); ++argument)
        std::fprintf(stderr, " %" PRIx64, inputs_of(which).host[argument * input_count + index]);
    std::fprintf(stderr, ": NVIDIA %" PRIx64 ", ours %" PRIx64 "\n", real, ours);
}

inline void print_record(const Case &which, const Results &real)
{
    std::printf("%s\t%" PRIx64, which.name.c_str(), real.digest(which.tolerance));
    for (const unsigned index : sampled_inputs(which.tolerance))
        std::printf(" %" PRIx64, real.words[index]);
    std::printf("\n");
}

// Shows the first difference, and ever fewer of the later ones.
inline bool matches_gpu(const Case &which, const Results &ours)
{
    static Results real;
    real.compute(which, which.real);
    print_record(which, real);
    const Shape shape = real.shape();
    if (shape.packed() != ours.shape().packed()) {
        std::fprintf(stderr, "%s: the results have different types\n", which.name.c_str());
        return false;
    }
    unsigned wrong = 0;
    for (unsigned index = 0, next_shown = 0; index < input_count; ++index)
        if (!agree(shape, which.tolerance, real.words[index], ours.words[index]) &&
            wrong++ == next_shown) {
            show_difference(which, index, real.words[index], ours.words[index]);
            next_shown = 5 * next_shown + 1;
        }
    if (wrong)
        std::fprintf(stderr, "%s: %u of %u differ\n", which.name.c_str(), wrong, input_count);
    return !wrong;
}

inline std::string recorded_line(const char *path, const Case &which)
{
    std::ifstream file(path);
    for (std::string name, rest; std::getline(file, name, '\t') && std::getline(file, rest);)
        if (name == which.name)
            return rest;
    return "";
}

inline bool matches_record(const Case &which, const Results &ours, const char *path)
{
    std::istringstream line(recorded_line(path, which));
    Word digest = 0, real = 0;
    line >> std::hex >> digest;
    for (const unsigned index : sampled_inputs(which.tolerance)) {
        if (!(line >> real)) {
            std::fprintf(stderr, "%s: not in %s\n", which.name.c_str(), path);
            return false;
        }
        if (!agree(ours.shape(), which.tolerance, real, ours.words[index])) {
            show_difference(which, index, real, ours.words[index]);
            return false;
        }
    }
    if (digest == ours.digest(which.tolerance))
        return true;
    std::fprintf(stderr, "%s: the type or the digest of the results differs\n", which.name.c_str());
    return false;
}

} // namespace evidence

int main(int count, char **arguments)
{
    using namespace evidence;
    Results ours;
    size_t agreeing = 0;
    for (const Case &which : cases()) {
        ours.compute(which, which.ours);
        agreeing += which.real ? matches_gpu(which, ours)
                               : matches_record(which, ours, count > 1 ? arguments[1] : "");
    }
    std::fprintf(stderr, "%zu of %zu cases agree on %u inputs each\n", agreeing, cases().size(),
                 input_count);
    return agreeing == cases().size() ? 0 : 1;
}
