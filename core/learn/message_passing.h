#pragma once

#include "core/base/job.h"
#include "core/learn/chosen_rows.h"

namespace juxta {

/// Who sends to whom. Cheap to copy. Operations on it stop when its job is cancelled.
class MessageGraph {
public:
    /// Row i of `senders` lists the nodes that send to node i.
    MessageGraph(IndexRows senders, std::size_t senderCount, const Job& job);

    static MessageGraph undirected(std::span<const Edge> edges, std::size_t nodeCount,
                                   const Job& job) {
        return {adjacencyOf(edges, nodeCount), nodeCount, job};
    }

    [[nodiscard]] const IndexRows& senders() const;

    struct Data;
    std::shared_ptr<Data> data;
};

/// GCN propagation over an undirected graph (Kipf and Welling 2017), repeated `steps` times:
///     D^-1/2 (A + selfWeight I) D^-1/2 X,   with D the degrees of A + I.
Tensor propagate(const MessageGraph& graph, const Tensor& features, int steps = 1,
                 float selfWeight = 1);

/// GATv2 (Brody et al. 2022), per head:
///     out_i = sum_j softmax_j(vector . LeakyReLU(senders_j + receivers_i)) senders_j
/// `senders` and `receivers` are nodes by heads * channels, and `vector` is heads by channels.
/// A node that receives nothing gets zero.
Tensor attend(const MessageGraph& graph, const Tensor& senders, const ChosenRows& receivers,
              const Tensor& vector);

/// The kernels for CUDA have not been run on a GPU, so they are used only when this or the variable
/// JUXTA_CUDA_KERNELS asks for them.
void chooseCudaKernels(bool chosen);

/// The same from LibTorch's own operations: the path for devices and widths that the fused
/// kernels do not serve, and their test oracle.
namespace composed {
Tensor propagate(const MessageGraph& graph, const Tensor& features, int steps = 1,
                 float selfWeight = 1);
Tensor attend(const MessageGraph& graph, const Tensor& senders, const ChosenRows& receivers,
              const Tensor& vector);
} // namespace composed

} // namespace juxta
