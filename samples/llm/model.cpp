// Makes a Model from a Hugging Face folder or from a seed.
#include "model.h"

#include "safetensors.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <random>
#include <stdexcept>

namespace
{

using TensorSource =
    std::function<Tensor(const std::string &name, const std::vector<size_t> &shape)>;

Tensor stack(std::initializer_list<Tensor> parts)
{
    Tensor stacked;
    for (const Tensor &part : parts)
        stacked.insert(stacked.end(), part.begin(), part.end());
    return stacked;
}

Layer read_layer(const Shape &shape, int number, const TensorSource &source)
{
    const size_t hidden = shape.hidden, inner = shape.intermediate;
    const size_t queries = shape.query_width(), keys = shape.key_width();
    const auto read = [&](const char *name, const std::vector<size_t> &extents) {
        return source("model.layers." + std::to_string(number) + "." + name + ".weight", extents);
    };
    return {
        read("input_layernorm", {hidden}),
        stack({read("self_attn.q_proj", {queries, hidden}),
               read("self_attn.k_proj", {keys, hidden}), read("self_attn.v_proj", {keys, hidden})}),
        read("self_attn.o_proj", {hidden, queries}),
        read("post_attention_layernorm", {hidden}),
        stack({read("mlp.gate_proj", {inner, hidden}), read("mlp.up_proj", {inner, hidden})}),
        read("mlp.down_proj", {hidden, inner}),
    };
}

void read_weights(Model &model, bool tied, const TensorSource &source)
{
    const size_t vocabulary = model.shape.vocabulary, hidden = model.shape.hidden;
    model.embedding = source("model.embed_tokens.weight", {vocabulary, hidden});
    model.final_norm = source("model.norm.weight", {hidden});
    if (!tied)
        model.own_output = source("lm_head.weight", {vocabulary, hidden});
    for (int number = 0; number < model.shape.layers; number++)
        model.layers.push_back(read_layer(model.shape, number, source));
}

std::vector<float> plain_frequencies(int head_size, double base)
{
    std::vector<float> frequencies;
    for (int index = 0; index < head_size; index += 2)
        frequencies.push_back(std::pow(base, -1.0 * index / head_size));
    return frequencies;
}

// Llama 3 slows the long waves, keeps the short ones, and blends those between.
void stretch_frequencies(std::vector<float> &frequencies, const Json &rope)
{
    const double low = rope.value("low_freq_factor", 1.0),
                 high = rope.value("high_freq_factor", 4.0);
    for (float &frequency : frequencies) {
        const double turns =
            rope.value("original_max_position_embeddings", 8192.0) * frequency / (2 * M_PI);
        const double kept = std::clamp((turns - low) / (high - low), 0.0, 1.0);
        frequency *= kept + (1 - kept) / rope.value("factor", 1.0);
    }
}

// transformers 5 writes rope_parameters; earlier versions write rope_theta and rope_scaling.
std::vector<float> read_frequencies(const Json &config, int head_size)
{
    const Json rope = config.value("rope_parameters", config.value("rope_scaling", Json::object()));
    const std::string type = rope.value("rope_type", rope.value("type", "default"));
    auto frequencies =
        plain_frequencies(head_size, rope.value("rope_theta", config.value("rope_theta", 1e4)));
    if (type == "llama3")
        stretch_frequencies(frequencies, rope);
    else if (type != "default")
        throw std::runtime_error("config.json: RoPE of type " + type + " is not supported");
    return frequencies;
}

int read_size(const Json &config, const std::string &key, int fallback = 0)
{
    const double size = config.value(key, double(fallback));
    if (!(size >= 1 && size <= 1 << 20))
        throw std::runtime_error("config.json: " + key + " is missing or out of range");
    return size;
}

Shape read_shape(const Json &config)
{
    Shape shape;
    shape.vocabulary = read_size(config, "vocab_size");
    shape.hidden = read_size(config, "hidden_size");
    shape.intermediate = read_size(config, "intermediate_size");
    shape.layers = read_size(config, "num_hidden_layers");
    shape.heads = read_size(config, "num_attention_heads");
    shape.key_heads = read_size(config, "num_key_value_heads", shape.heads);
    shape.head_size = read_size(config, "head_dim", shape.hidden / shape.heads);
    if (shape.heads % shape.key_heads != 0 || shape.head_size % 2 != 0 || shape.head_size > 512)
        throw std::runtime_error("config.json: the numbers and sizes of the heads do not fit");
    return shape;
}

void require_setting(const Json &config, const std::string &key, const Json &supported)
{
    if (config.value(key, supported) != supported)
        throw std::runtime_error("config.json: " + key + " is " + config[key].dump() + "; only " +
                                 supported.dump() + " is supported");
}

// transformers writes null for a setting that is left to its default. A patch drops those.
Json read_config(const std::filesystem::path &path)
{
    Json config = Json::object();
    config.merge_patch(Json::parse(read_bytes(path, 0, std::filesystem::file_size(path))));
    return config;
}

} // namespace

Model load_model(const std::string &folder)
{
    const Json config = read_config(folder + "/config.json");
    require_setting(config, "model_type", "llama");
    require_setting(config, "hidden_act", "silu");
    require_setting(config, "attention_bias", false);
    require_setting(config, "mlp_bias", false);
    Model model;
    model.shape = read_shape(config);
    model.norm_epsilon = config.value("rms_norm_eps", 1e-6);
    model.frequencies = read_frequencies(config, model.shape.head_size);
    const Safetensors files(folder);
    read_weights(model, config.value("tie_word_embeddings", false),
                 [&](const std::string &name, const std::vector<size_t> &shape) {
                     return files.read(name, shape);
                 });
    return model;
}

// Matrices keep the variance of their input, so every step shows in the logits. Norms are near 1.
Model seeded_model(const Shape &shape)
{
    Model model;
    model.shape = shape;
    model.norm_epsilon = 1e-5f;
    model.frequencies = plain_frequencies(shape.head_size, 1e4);
    std::minstd_rand generator;
    read_weights(model, false, [&](const std::string &, const std::vector<size_t> &extents) {
        const bool norm = extents.size() == 1;
        const float spread = norm ? 0.5f : std::sqrt(3.0f / extents[1]);
        Tensor tensor(norm ? extents[0] : extents[0] * extents[1]);
        for (uint16_t &weight : tensor)
            weight = narrow(norm + spread * (generator() * 0x1p-30f - 1));
        return tensor;
    });
    return model;
}
