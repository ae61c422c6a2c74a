// The model on the GPU. One path serves both phases: prefill feeds many tokens at once, decode
// feeds one.
#include "kernels.cuh"

#include <cublas_v2.h>

#include <algorithm>
#include <numeric>
#include <random>
#include <stdexcept>

namespace
{

void check(cudaError_t status)
{
    if (status != cudaSuccess)
        throw std::runtime_error(cudaGetErrorString(status));
}

void check_blas(cublasStatus_t status)
{
    if (status != CUBLAS_STATUS_SUCCESS)
        throw std::runtime_error("the BLAS library failed with status " + std::to_string(status));
}

template <class Element> class DeviceArray
{
    struct Free {
        void operator()(Element *memory) const
        {
            (void)cudaFree(memory);
        }
    };
    std::unique_ptr<Element, Free> memory;

  public:
    explicit DeviceArray(size_t count)
    {
        Element *start = nullptr;
        check(cudaMalloc(&start, count * sizeof(Element)));
        memory.reset(start);
    }

    template <class Bits> DeviceArray(const std::vector<Bits> &values) : DeviceArray(values.size())
    {
        write(values);
    }

    template <class Bits> void write(const std::vector<Bits> &values)
    {
        static_assert(sizeof(Bits) == sizeof(Element));
        if (!values.empty())
            check(cudaMemcpy(memory.get(), values.data(), values.size() * sizeof(Bits),
                             cudaMemcpyHostToDevice));
    }

    operator Element *() const
    {
        return memory.get();
    }
};

struct DeviceLayer {
    DeviceArray<bfloat16> attention_norm, query_key_value, attention_output;
    DeviceArray<bfloat16> feed_forward_norm, gate_up, down;
    DeviceArray<bfloat16> cache_pool;
};

// In a server, sequences come and go and leave the free pages in no order.
std::vector<int> scattered_pages(int count)
{
    std::vector<int> pages(count);
    std::iota(pages.begin(), pages.end(), 0);
    std::shuffle(pages.begin(), pages.end(), std::minstd_rand());
    return pages;
}

class GpuRunner : public Runner
{
    const Shape shape;
    const float norm_epsilon;
    const size_t longest_feed;
    const int pages;
    const int row_threads = shape.hidden <= 256 ? 64 : 256;
    int position = 0;

    DeviceArray<bfloat16> embedding, final_norm, own_output;
    DeviceArray<float> frequencies;
    std::vector<DeviceLayer> layers;
    DeviceArray<int> page_table{scattered_pages(pages)}, tokens{longest_feed};
    DeviceArray<float> state{longest_feed * shape.hidden}, logits{size_t(shape.vocabulary)};
    // What the next matrix product reads, and what the last one wrote.
    DeviceArray<bfloat16> operand{
        longest_feed * std::max({shape.hidden, shape.query_width(), shape.intermediate})};
    DeviceArray<float> product{longest_feed *
                               std::max(shape.projected_width(), 2 * shape.intermediate)};
    const bfloat16 *output_matrix;
    cublasHandle_t blas = nullptr;

    // result = kept * result + operand * transposed matrix, for `count` tokens. cuBLAS sees every
    // array transposed.
    void multiply(const bfloat16 *matrix, int outputs, int inputs, int count, float *result,
                  float kept = 0)
    {
        const float one = 1;
        const bfloat16 *input = operand;
        check_blas(cublasGemmEx(blas, CUBLAS_OP_T, CUBLAS_OP_N, outputs, count, inputs, &one,
                                matrix, CUDA_R_16BF, inputs, input, CUDA_R_16BF, inputs, &kept,
                                result, CUDA_R_32F, outputs, CUBLAS_COMPUTE_32F,
                                CUBLAS_GEMM_DEFAULT));
    }

    void normalize(const float *rows, const bfloat16 *weights, int count)
    {
        rms_norm<<<count, row_threads>>>(rows, weights, shape.hidden, norm_epsilon, operand);
    }

    void run_attention(const DeviceLayer &layer, int count)
    {
        const PagedCache cache = {layer.cache_pool, page_table, 2 * shape.key_width()};
        normalize(state, layer.attention_norm, count);
        multiply(layer.query_key_value, shape.projected_width(), shape.hidden, count, product);
        rotate_and_cache<<<count, row_threads>>>(product, shape, frequencies, position, cache);
        attend<<<dim3(count, shape.heads), attention_threads, shape.head_size * sizeof(float)>>>(
            product, shape, position, cache, operand);
        multiply(layer.attention_output, shape.hidden, shape.query_width(), count, state, 1);
    }

    void run_feed_forward(const DeviceLayer &layer, int count)
    {
        normalize(state, layer.feed_forward_norm, count);
        multiply(layer.gate_up, 2 * shape.intermediate, shape.hidden, count, product);
        swiglu<<<count, row_threads>>>(product, shape.intermediate, operand);
        multiply(layer.down, shape.hidden, shape.intermediate, count, state, 1);
    }

    std::vector<float> logits_after(size_t token)
    {
        std::vector<float> copy(shape.vocabulary);
        normalize(state + token * shape.hidden, final_norm, 1);
        multiply(output_matrix, shape.vocabulary, shape.hidden, 1, logits);
        check(cudaGetLastError());
        check(cudaMemcpy(copy.data(), logits, copy.size() * sizeof(float), cudaMemcpyDeviceToHost));
        return copy;
    }

  public:
    GpuRunner(const Model &model, int feed_limit, int most_tokens)
        : shape(model.shape), norm_epsilon(model.norm_epsilon), longest_feed(feed_limit),
          pages((most_tokens + page_tokens - 1) / page_tokens), embedding(model.embedding),
          final_norm(model.final_norm), own_output(model.own_output),
          frequencies(model.frequencies),
          output_matrix(model.own_output.empty() ? embedding : own_output)
    {
        const size_t pool_size = size_t(pages) * page_tokens * 2 * shape.key_width();
        for (const Layer &layer : model.layers)
            layers.push_back({layer.attention_norm, layer.query_key_value, layer.attention_output,
                              layer.feed_forward_norm, layer.gate_up, layer.down,
                              DeviceArray<bfloat16>(pool_size)});
        check_blas(cublasCreate(&blas));
    }

    ~GpuRunner() override
    {
        cublasDestroy(blas);
    }

    std::vector<float> feed(const std::vector<int> &fed) override
    {
        const int count = fed.size();
        if (fed.size() > longest_feed || position + count > pages * page_tokens)
            throw std::length_error("more tokens than the runner was made for");
        tokens.write(fed);
        embed<<<count, row_threads>>>(tokens, embedding, shape.hidden, state);
        for (const DeviceLayer &layer : layers) {
            run_attention(layer, count);
            run_feed_forward(layer, count);
        }
        position += count;
        return logits_after(count - 1);
    }
};

} // namespace

bool has_gpu()
{
    int count = 0;
    return cudaGetDeviceCount(&count) == cudaSuccess && count > 0;
}

std::unique_ptr<Runner> gpu_runner(const Model &model, int longest_feed, int most_tokens)
{
    return std::make_unique<GpuRunner>(model, longest_feed, most_tokens);
}
