// The model on the CPU, a token at a time, in single precision: what the GPU's logits are held
// against.
#include "model.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace
{

using Vector = std::vector<float>;

Vector multiply(const Tensor &matrix, const Vector &input)
{
    Vector output(matrix.size() / input.size());
    const uint16_t *weight = matrix.data();
    for (float &sum : output)
        for (float value : input)
            sum += widen(*weight++) * value;
    return output;
}

void add(Vector &sum, const Vector &addend)
{
    std::transform(sum.begin(), sum.end(), addend.begin(), sum.begin(), std::plus<>());
}

Vector swiglu(const Vector &gate_up)
{
    Vector output(gate_up.size() / 2);
    for (size_t index = 0; index < output.size(); index++)
        output[index] =
            gate_up[index] / (1 + std::exp(-gate_up[index])) * gate_up[output.size() + index];
    return output;
}

void softmax(Vector &scores)
{
    const float highest = *std::max_element(scores.begin(), scores.end());
    float total = 0;
    for (float &score : scores)
        total += score = std::exp(score - highest);
    for (float &score : scores)
        score /= total;
}

class CpuRunner : public Runner
{
    const Model &model;
    const Shape &shape = model.shape;
    // For each layer and token: its queries, keys and values, end to end.
    std::vector<std::vector<Vector>> history{model.layers.size()};

    Vector normalize(Vector values, const Tensor &weights) const
    {
        const float squares =
            std::inner_product(values.begin(), values.end(), values.begin(), 0.0f);
        const float scale = 1 / std::sqrt(squares / values.size() + model.norm_epsilon);
        for (size_t index = 0; index < values.size(); index++)
            values[index] *= scale * widen(weights[index]);
        return values;
    }

    Vector rotate(Vector projected, int position) const
    {
        const int pairs = shape.head_size / 2;
        for (int head = 0; head < shape.heads + shape.key_heads; head++) {
            float *first = &projected[head * shape.head_size], *second = first + pairs;
            for (int pair = 0; pair < pairs; pair++) {
                const float angle = position * model.frequencies[pair], kept = first[pair];
                first[pair] = kept * std::cos(angle) - second[pair] * std::sin(angle);
                second[pair] = second[pair] * std::cos(angle) + kept * std::sin(angle);
            }
        }
        return projected;
    }

    void attend(const std::vector<Vector> &tokens, int head, float *output) const
    {
        const int size = shape.head_size;
        const int key_start = shape.query_width() + head / (shape.heads / shape.key_heads) * size;
        const float *query = &tokens.back()[head * size];
        Vector weights;
        for (const Vector &token : tokens)
            weights.push_back(std::inner_product(query, query + size, &token[key_start], 0.0f) /
                              std::sqrt(size));
        softmax(weights);
        for (size_t token = 0; token < tokens.size(); token++)
            for (int index = 0; index < size; index++)
                output[index] +=
                    weights[token] * tokens[token][key_start + shape.key_width() + index];
    }

    void run_layer(const Layer &layer, std::vector<Vector> &tokens, Vector &state) const
    {
        tokens.push_back(
            rotate(multiply(layer.query_key_value, normalize(state, layer.attention_norm)),
                   tokens.size()));
        Vector attended(shape.query_width());
        for (int head = 0; head < shape.heads; head++)
            attend(tokens, head, &attended[head * shape.head_size]);
        add(state, multiply(layer.attention_output, attended));
        add(state,
            multiply(layer.down,
                     swiglu(multiply(layer.gate_up, normalize(state, layer.feed_forward_norm)))));
    }

  public:
    explicit CpuRunner(const Model &weights) : model(weights) {}

    Vector feed(const std::vector<int> &tokens) override
    {
        Vector state(shape.hidden);
        for (size_t token : tokens) {
            const uint16_t *row = &model.embedding[token * shape.hidden];
            std::transform(row, row + shape.hidden, state.begin(), widen);
            for (int layer = 0; layer < shape.layers; layer++)
                run_layer(model.layers[layer], history[layer], state);
        }
        return multiply(model.own_output.empty() ? model.embedding : model.own_output,
                        normalize(state, model.final_norm));
    }
};

} // namespace

std::unique_ptr<Runner> cpu_runner(const Model &model)
{
    return std::make_unique<CpuRunner>(model);
}
