// A small Llama-style inference engine: it takes token ids, gives the likeliest ones that follow,
// and checks the GPU's logits against a reference on the CPU.
#include "model.h"

#include <getopt.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <sstream>
#include <stdexcept>

namespace
{

constexpr char usage[] = R"(usage: llm [OPTION...]
  --model FOLDER   config.json and *.safetensors of a Llama model (default: a tiny seeded one)
  --135m           a seeded model with the shape of SmolLM2-135M
  --tokens 1,2,3   the prompt (default: --prompt-length seeded ids)
  --prompt-length COUNT   (default: 70)
  --generate COUNT        (default: 8)
  --logits FILE    write the logits of each step, as 32-bit floats
  --cpu            run the reference alone
  --no-check       run the GPU alone
)";

constexpr Shape tiny_shape = {256, 64, 160, 2, 4, 2, 16};
constexpr Shape shape_135m = {49152, 576, 1536, 30, 9, 3, 64};
constexpr int most_tokens = 1 << 17;
// bfloat16 has 8 bits, and the errors of the layers add up. A wrong kernel is off by tens of
// percent.
constexpr double tolerance = 0.03;

struct Options {
    std::string folder, tokens, logits_file;
    Shape seeded_shape = tiny_shape;
    int prompt_length = 70, steps = 8;
    bool use_gpu = true, check = true;
};

int parse_number(const std::string &text, int lowest, int highest)
{
    char *rest;
    const long number = strtol(text.c_str(), &rest, 10);
    if (text.empty() || *rest || number < lowest || number > highest)
        throw std::runtime_error("\"" + text + "\" is not a number from " + std::to_string(lowest) +
                                 " to " + std::to_string(highest));
    return number;
}

[[noreturn]] void end_with_usage(FILE *stream, int status)
{
    fputs(usage, stream);
    exit(status);
}

Options parse_options(int argc, char **argv)
{
    // clang-format off
    const option known[] = {
        {"model", required_argument, nullptr, 'm'}, {"135m", no_argument, nullptr, 's'},
        {"tokens", required_argument, nullptr, 't'}, {"prompt-length", required_argument, nullptr, 'p'},
        {"generate", required_argument, nullptr, 'g'}, {"logits", required_argument, nullptr, 'l'},
        {"cpu", no_argument, nullptr, 'c'}, {"no-check", no_argument, nullptr, 'n'},
        {"help", no_argument, nullptr, 'h'}, {},
    };
    Options options;
    for (int letter; (letter = getopt_long(argc, argv, "", known, nullptr)) != -1;) {
        switch (letter) {
        case 'm': options.folder = optarg; break;
        case 's': options.seeded_shape = shape_135m; break;
        case 't': options.tokens = optarg; break;
        case 'p': options.prompt_length = parse_number(optarg, 1, most_tokens); break;
        case 'g': options.steps = parse_number(optarg, 1, most_tokens); break;
        case 'l': options.logits_file = optarg; break;
        case 'c': options.use_gpu = false; break;
        case 'n': options.check = false; break;
        case 'h': end_with_usage(stdout, 0);
        default: end_with_usage(stderr, 2);
        }
    }
    // clang-format on
    if (optind < argc)
        end_with_usage(stderr, 2);
    return options;
}

std::vector<int> make_prompt(const Options &options, int vocabulary)
{
    std::vector<int> prompt;
    std::istringstream list(options.tokens);
    for (std::string id; std::getline(list, id, ',');)
        prompt.push_back(parse_number(id, 0, vocabulary - 1));
    for (long index = 0; options.tokens.empty() && index < options.prompt_length; index++)
        prompt.push_back((index * index * 31 + 7) % vocabulary);
    return prompt;
}

// Step 0 is the prefill; each later step decodes from the token that the step before chose.
struct Step {
    std::vector<float> logits;
    int token;
    double seconds;
};

std::vector<Step> generate(Runner &runner, std::vector<int> fed, size_t count)
{
    std::vector<Step> steps;
    while (steps.size() < count) {
        const auto start = std::chrono::steady_clock::now();
        const std::vector<float> logits = runner.feed(fed);
        const int token = std::max_element(logits.begin(), logits.end()) - logits.begin();
        const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
        steps.push_back({logits, token, taken.count()});
        fed = {token};
    }
    return steps;
}

std::vector<Step> generate_on_gpu(const Model &model, const std::vector<int> &prompt, int count)
{
    // The first use of a kernel loads it, which should not count as its time.
    generate(*gpu_runner(model, prompt.size(), prompt.size() + 1), prompt, 2);
    return generate(*gpu_runner(model, prompt.size(), prompt.size() + count), prompt, count);
}

void print_steps(const std::vector<Step> &steps, size_t prompt_length)
{
    double decode_seconds = -steps[0].seconds;
    printf("tokens:");
    for (const Step &step : steps) {
        printf(" %d", step.token);
        decode_seconds += step.seconds;
    }
    printf("\nprefill: %.0f tokens/s\n", prompt_length / steps[0].seconds);
    if (steps.size() > 1)
        printf("decode: %.0f tokens/s\n", (steps.size() - 1) / decode_seconds);
}

void write_logits(const std::vector<Step> &steps, const std::string &path)
{
    FILE *file = fopen(path.c_str(), "wb");
    bool written = file;
    for (const Step &step : steps)
        written = written && fwrite(step.logits.data(), sizeof(float), step.logits.size(), file) ==
                                 step.logits.size();
    if (!file || fclose(file) != 0 || !written)
        throw std::runtime_error("cannot write " + path);
}

// The length of the difference over the length of `expected`.
double relative_error(const std::vector<float> &found, const std::vector<float> &expected)
{
    double difference = 0, size = 0;
    for (size_t index = 0; index < expected.size(); index++) {
        difference += std::pow(found[index] - expected[index], 2);
        size += std::pow(expected[index], 2);
    }
    return std::sqrt(difference / size);
}

// The reference follows the GPU's tokens, so that a near tie does not part their ways.
bool matches_reference(const Model &model, std::vector<int> fed, const std::vector<Step> &steps)
{
    const auto reference = cpu_runner(model);
    double worst = 0;
    for (const Step &step : steps) {
        const double error = relative_error(step.logits, reference->feed(fed));
        worst = std::isnan(error) ? INFINITY : std::max(worst, error);
        fed = {step.token};
    }
    printf("logits differ from the CPU's by at most %.2f%%: %s\n", 100 * worst,
           worst <= tolerance ? "right" : "WRONG");
    return worst <= tolerance;
}

int run(const Options &options)
{
    if (options.use_gpu && !has_gpu()) {
        fputs("llm: there is no GPU; --cpu runs the reference alone\n", stderr);
        return 77;
    }
    const Model model =
        options.folder.empty() ? seeded_model(options.seeded_shape) : load_model(options.folder);
    const std::vector<int> prompt = make_prompt(options, model.shape.vocabulary);
    const std::vector<Step> steps = options.use_gpu
                                        ? generate_on_gpu(model, prompt, options.steps)
                                        : generate(*cpu_runner(model), prompt, options.steps);
    print_steps(steps, prompt.size());
    if (!options.logits_file.empty())
        write_logits(steps, options.logits_file);
    return !options.use_gpu || !options.check || matches_reference(model, prompt, steps) ? 0 : 1;
}

} // namespace

int main(int argc, char **argv)
try {
    return run(parse_options(argc, argv));
} catch (const std::exception &error) {
    fprintf(stderr, "llm: %s\n", error.what());
    return 2;
}
