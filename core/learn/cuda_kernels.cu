#include "core/learn/cuda_kernels.h"

#include <c10/cuda/CUDAException.h>
#include <c10/cuda/CUDAStream.h>
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

namespace juxta::cuda {
namespace {

namespace groups = cooperative_groups;
using kernel::Attention;
using kernel::AttentionGradients;
using kernel::Rows;

constexpr unsigned threadsInBlock = 256;
/// The threads that serve one head of one node: first an edge each, then a channel each.
constexpr unsigned teamSize = 16;

__device__ std::size_t threadNumber() {
    return std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
}

template <typename... Parameters, typename... Arguments>
void launch(void (*kernel)(Parameters...), std::size_t threads, std::size_t sharedFloats,
            Arguments... arguments) {
    if (threads > 0) {
        kernel<<<(threads + threadsInBlock - 1) / threadsInBlock, threadsInBlock,
                 sharedFloats * sizeof(float), c10::cuda::getCurrentCUDAStream()>>>(arguments...);
        C10_CUDA_KERNEL_LAUNCH_CHECK();
    }
}

__global__ void propagateEntry(Rows rows, float selfWeight, std::size_t width,
                               const float* __restrict__ in, float* __restrict__ out) {
    const std::size_t row = threadNumber() / width;
    const std::size_t column = threadNumber() % width;
    if (row >= rows.end) {
        return;
    }
    const auto scale = [&](std::size_t node) {
        return rsqrtf(static_cast<unsigned>(rows.offsets[node + 1] - rows.offsets[node]) + 1.0F);
    };
    float sum = selfWeight * scale(row) * in[row * width + column];
    for (std::size_t edge = rows.offsets[row]; edge < rows.offsets[row + 1]; ++edge) {
        sum += scale(rows.nodes[edge]) * in[rows.nodes[edge] * width + column];
    }
    out[row * width + column] = sum * scale(row);
}

/// What a team works on.
struct Head {
    __device__ Head(const Rows& rows, const Attention& attention)
        : a(attention), nodes(rows.nodes), row(threadNumber() / teamSize / a.heads),
          head(threadNumber() / teamSize % a.heads), width(a.heads * a.channels),
          column(head * a.channels), first(row < rows.end ? rows.offsets[row] : 0),
          last(row < rows.end ? rows.offsets[row + 1] : 0) {}

    __device__ std::size_t senderAt(std::size_t edge) const { return nodes[edge] * width + column; }
    __device__ const float* receiver() const { return a.receivers.row(row, width) + column; }
    __device__ std::size_t entry(std::size_t edge) const { return edge * a.heads + head; }

    const Attention& a;
    const std::uint32_t* nodes;
    std::size_t row;
    std::size_t head;
    std::size_t width;
    std::size_t column;
    std::size_t first; ///< Edge
    std::size_t last;
};

__global__ void attendWithHead(Rows rows, Attention a, float* __restrict__ out) {
    const auto team = groups::tiled_partition<teamSize>(groups::this_thread_block());
    const Head h(rows, a);
    if (h.row >= rows.end) {
        return;
    }
    const float* receiver = h.receiver();
    const std::size_t ownFirst = h.first + team.thread_rank();
    float largest = -INFINITY;
    for (std::size_t edge = ownFirst; edge < h.last; edge += teamSize) {
        const float* sender = a.senders + h.senderAt(edge);
        float score = 0;
        for (unsigned c = 0; c < a.channels; ++c) {
            score += kernel::scoreTerm(sender[c] + receiver[c], a.vector[h.column + c]);
        }
        a.weights[h.entry(edge)] = score;
        largest = fmaxf(largest, score);
    }
    largest = groups::reduce(team, largest, groups::greater<float>());
    float total = 0;
    for (std::size_t edge = ownFirst; edge < h.last; edge += teamSize) {
        total += a.weights[h.entry(edge)] = expf(a.weights[h.entry(edge)] - largest);
    }
    total = groups::reduce(team, total, groups::plus<float>());
    for (std::size_t edge = ownFirst; edge < h.last; edge += teamSize) {
        a.weights[h.entry(edge)] /= total;
    }
    team.sync();
    for (unsigned c = team.thread_rank(); c < a.channels; c += teamSize) {
        float sum = 0;
        for (std::size_t edge = h.first; edge < h.last; ++edge) {
            sum += a.weights[h.entry(edge)] * a.senders[h.senderAt(edge) + c];
        }
        out[h.row * h.width + h.column + c] = sum;
    }
}

__device__ void backThroughHead(const Head& h, const AttentionGradients& g, float* ofVector) {
    const auto team = groups::tiled_partition<teamSize>(groups::this_thread_block());
    const Attention& a = h.a;
    const float* ofOutput = g.ofOutput + h.row * h.width + h.column;
    float mean = 0;
    for (std::size_t edge = h.first + team.thread_rank(); edge < h.last; edge += teamSize) {
        float ofWeight = 0;
        for (unsigned c = 0; c < a.channels; ++c) {
            ofWeight += a.senders[h.senderAt(edge) + c] * ofOutput[c];
        }
        g.ofScores[h.entry(edge)] = ofWeight;
        mean += a.weights[h.entry(edge)] * ofWeight;
    }
    mean = groups::reduce(team, mean, groups::plus<float>());
    team.sync();
    const float* receiver = h.receiver();
    for (unsigned c = team.thread_rank(); c < a.channels; c += teamSize) {
        const float vector = a.vector[h.column + c];
        float ofJoined = 0;
        float ofEntry = 0;
        for (std::size_t edge = h.first; edge < h.last; ++edge) {
            const float weight = a.weights[h.entry(edge)];
            const float joined = a.senders[h.senderAt(edge) + c] + receiver[c];
            const float passed = kernel::backThroughScore(
                joined, kernel::backThroughWeight(weight, g.ofScores[h.entry(edge)], mean));
            atomicAdd(g.ofSenders + h.senderAt(edge) + c, weight * ofOutput[c] + passed * vector);
            ofJoined += passed;
            ofEntry += passed * joined;
        }
        atomicAdd(g.ofReceivers + (receiver - a.receivers.values) + c, ofJoined * vector);
        atomicAdd(ofVector + h.column + c, ofEntry);
    }
}

__global__ void attendBackWithHead(Rows rows, Attention a, AttentionGradients g, float* ofVector) {
    // Every node adds to the vector's gradient, so each block sums its own part first.
    extern __shared__ float ofVectorInBlock[];
    const Head h(rows, a);
    for (unsigned c = threadIdx.x; c < h.width; c += blockDim.x) {
        ofVectorInBlock[c] = 0;
    }
    __syncthreads();
    if (h.first < h.last) {
        backThroughHead(h, g, ofVectorInBlock);
    }
    __syncthreads();
    for (unsigned c = threadIdx.x; c < h.width; c += blockDim.x) {
        atomicAdd(ofVector + c, ofVectorInBlock[c]);
    }
}

} // namespace

std::string nameOfDevice(int index) {
    cudaDeviceProp properties{};
    C10_CUDA_CHECK(cudaGetDeviceProperties(&properties, index));
    return properties.name;
}

std::size_t freeBytes() {
    std::size_t free = 0;
    std::size_t total = 0;
    C10_CUDA_CHECK(cudaMemGetInfo(&free, &total));
    return free;
}

void propagate(Rows rows, float selfWeight, std::size_t width, const float* in, float* out) {
    launch(propagateEntry, rows.end * width, 0, rows, selfWeight, width, in, out);
}

void attend(Rows senders, const Attention& attention, float* out) {
    launch(attendWithHead, senders.end * attention.heads * teamSize, 0, senders, attention, out);
}

void attendBack(Rows senders, const Attention& attention, const AttentionGradients& gradients,
                float* ofVector) {
    launch(attendBackWithHead, senders.end * attention.heads * teamSize,
           attention.heads * attention.channels, senders, attention, gradients, ofVector);
}

} // namespace juxta::cuda
