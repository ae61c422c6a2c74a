// A Llama-style model on the host, and what runs one.
#pragma once

#include "tensor.h"

#include <memory>
#include <string>

struct Shape {
    int vocabulary, hidden, intermediate, layers, heads, key_heads, head_size;

    int query_width() const
    {
        return heads * head_size;
    }
    int key_width() const
    {
        return key_heads * head_size;
    }
    int projected_width() const
    {
        return query_width() + 2 * key_width();
    }
};

// A matrix has a row for each of its outputs. Matrices that read the same input are stacked.
struct Layer {
    Tensor attention_norm, query_key_value, attention_output;
    Tensor feed_forward_norm, gate_up, down;
};

struct Model {
    Shape shape;
    float norm_epsilon;
    // RoPE turns pair i of a head by position * frequencies[i].
    std::vector<float> frequencies;
    Tensor embedding, final_norm;
    Tensor own_output; // empty if the embedding serves
    std::vector<Layer> layers;
};

// Reads config.json and the safetensors files of a Hugging Face model. Throws std::runtime_error.
Model load_model(const std::string &folder);
Model seeded_model(const Shape &shape);

// Holds one sequence, with the keys and values of its tokens so far.
struct Runner {
    virtual ~Runner() = default;
    // Appends tokens, and returns the logits for the token after them.
    virtual std::vector<float> feed(const std::vector<int> &tokens) = 0;
};

// The reference: plain loops in single precision. `model` must outlive it.
std::unique_ptr<Runner> cpu_runner(const Model &model);

bool has_gpu();
// Takes at most `longest_feed` tokens at once and `most_tokens` in all.
std::unique_ptr<Runner> gpu_runner(const Model &model, int longest_feed, int most_tokens);
