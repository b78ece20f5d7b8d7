#include "core/learn/message_passing.h"

#include "core/base/parallel.h"
#include "core/learn/cuda_kernels.h"
#include "core/learn/message_graph_data.h"

namespace juxta {

namespace {

std::atomic<bool> cudaKernelsChosen = std::getenv("JUXTA_CUDA_KERNELS") != nullptr;

bool hasKernels(const Tensor& matrix) {
    return canFuse(matrix) || (cuda::isBuilt && cudaKernelsChosen && matrix.is_cuda() &&
                               matrix.scalar_type() == torch::kFloat);
}

/// Fewer where rows are long, as those of cells and genes are.
std::size_t rangeSize(const IndexRows& rows) {
    constexpr std::size_t edgesPerRange = 8 * rowsPerRange;
    return std::clamp<std::size_t>(edgesPerRange * rows.size() / (rows.values.size() + 1), 1,
                                   rowsPerRange);
}

template <typename Kernel>
void overRows(const IndexRows& rows, const Job& job, const Kernel& kernel) {
    parallelRanges(rows.size(), rangeSize(rows), [&](std::size_t begin, std::size_t end) {
        job.throwIfCancelled();
        kernel(cpu::Rows{.offsets = rows.offsets.data(),
                         .nodes = rows.values.data(),
                         .begin = begin,
                         .end = end});
    });
}

struct FusedPropagation : torch::autograd::Function<FusedPropagation> {
    static void once(MessageGraph::Data& graph, float selfWeight, const Tensor& in,
                     const Tensor& out) {
        if constexpr (cuda::isBuilt) {
            if (in.is_cuda()) {
                const c10::DeviceGuard guard(in.device());
                graph.job.throwIfCancelled();
                cuda::propagate(graph.rowsOn(in.device()), selfWeight, in.size(1), valuesOf(in),
                                valuesOf(out));
                return;
            }
        }
        const float* scale = graph.degreeScale().data();
        overRows(graph.senders, graph.job, [&](cpu::Rows rows) {
            cpu::propagate(rows, scale, selfWeight, in.size(1), valuesOf(in), valuesOf(out));
        });
    }

    static Tensor run(MessageGraph::Data& graph, Tensor in, std::int64_t steps, double selfWeight) {
        in = in.contiguous();
        for (std::int64_t step = 0; step < steps; ++step) {
            const Tensor out = torch::empty_like(in);
            once(graph, static_cast<float>(selfWeight), in, out);
            in = out;
        }
        return in;
    }

    static Tensor forward(AutogradContext* context, const Tensor& features,
                          const MessageGraph& graph, std::int64_t steps, double selfWeight) {
        SavedGraph::put(context, graph);
        context->saved_data["steps"] = steps;
        context->saved_data["selfWeight"] = selfWeight;
        return run(*graph.data, features, steps, selfWeight);
    }

    // The operator is symmetric, so it is its own adjoint.
    static variable_list backward(AutogradContext* context, const variable_list& gradients) {
        return {run(SavedGraph::get(context), gradients[0], context->saved_data["steps"].toInt(),
                    context->saved_data["selfWeight"].toDouble()),
                {},
                {},
                {}};
    }
};

struct FusedAttention : torch::autograd::Function<FusedAttention> {
    /// Of senders, receivers, vector, weights and the receivers' rows.
    static cpu::Attention operands(const variable_list& tensors) {
        return {.heads = static_cast<std::size_t>(tensors[2].size(0)),
                .channels = static_cast<std::size_t>(tensors[2].size(1)),
                .senders = valuesOf(tensors[0]),
                .receivers = tableOf(tensors[1], tensors[4]),
                .vector = valuesOf(tensors[2]),
                .weights = valuesOf(tensors[3])};
    }

    static Tensor forward(AutogradContext* context, const Tensor& senders, const Tensor& receivers,
                          const Tensor& vector, const OptionalTensor& receiverRows,
                          const MessageGraph& graph, bool keepWeights) {
        const IndexRows& edges = graph.senders();
        const variable_list saved = {
            senders, receivers, vector,
            keepWeights || vector.is_cuda()
                ? vector.new_empty({std::ssize(edges.values), vector.size(0)})
                : Tensor(),
            receiverRows.value_or(Tensor())};
        const cpu::Attention attention = operands(saved);
        Tensor out = vector.new_empty({std::ssize(edges), vector.numel()});
        context->save_for_backward(saved);
        SavedGraph::put(context, graph);
        if constexpr (cuda::isBuilt) {
            if (out.is_cuda()) {
                const c10::DeviceGuard guard(out.device());
                cuda::attend(graph.data->rowsOn(out.device()), attention, valuesOf(out));
                return out;
            }
        }
        overRows(edges, graph.data->job,
                 [&](cpu::Rows rows) { cpu::attend(rows, attention, valuesOf(out)); });
        return out;
    }

    static variable_list backward(AutogradContext* context, const variable_list& incoming) {
        MessageGraph::Data& graph = SavedGraph::get(context);
        const variable_list saved = context->get_saved_variables();
        const cpu::Attention attention = operands(saved);
        const Tensor ofOutput = incoming[0].contiguous();
        const Tensor ofScores = torch::empty_like(saved[3]);
        if constexpr (cuda::isBuilt) {
            if (ofOutput.is_cuda()) {
                const c10::DeviceGuard guard(ofOutput.device());
                variable_list sums = {torch::zeros_like(saved[0]),
                                      torch::zeros_like(saved[1]),
                                      torch::zeros_like(saved[2]),
                                      {},
                                      {},
                                      {}};
                cuda::attendBack(graph.rowsOn(ofOutput.device()), attention,
                                 {.ofOutput = valuesOf(ofOutput),
                                  .ofScores = valuesOf(ofScores),
                                  .ofReceivers = valuesOf(sums[1]),
                                  .ofSenders = valuesOf(sums[0])},
                                 valuesOf(sums[2]));
                return sums;
            }
        }
        const Tensor ofSenders = torch::empty_like(saved[0]);
        const Tensor ofReceivers = torch::empty_like(ofOutput);
        const cpu::AttentionGradients gradients{.ofOutput = valuesOf(ofOutput),
                                                .ofScores = valuesOf(ofScores),
                                                .ofReceivers = valuesOf(ofReceivers),
                                                .ofSenders = valuesOf(ofSenders)};

        const std::int64_t range = rangeSize(graph.senders);
        const Tensor ofVectorByRange =
            torch::zeros({ofOutput.size(0) / range + 1, ofOutput.size(1)});
        overRows(graph.senders, graph.job, [&](cpu::Rows rows) {
            cpu::attendBackToReceivers(rows, attention, gradients,
                                       valuesOf(ofVectorByRange) +
                                           rows.begin / range * ofOutput.size(1));
        });
        graph.reverse();
        overRows(graph.receivers, graph.job, [&](cpu::Rows rows) {
            cpu::attendBackToSenders(rows, graph.forwardEdges.data(), attention, gradients);
        });
        return {ofSenders,
                gradientOfTable(saved[1], saved[4], ofReceivers),
                sumInOrder(ofVectorByRange).view_as(saved[2]),
                {},
                {},
                {}};
    }
};

} // namespace

MessageGraph::MessageGraph(IndexRows senders, std::size_t senderCount, const Job& job)
    : data(std::make_shared<Data>(Data{
          .senders = std::move(senders), .senderCount = senderCount, .job = {.stop = job.stop}})) {}

void chooseCudaKernels(bool chosen) {
    cudaKernelsChosen = chosen;
}

const IndexRows& MessageGraph::senders() const {
    return data->senders;
}

Tensor propagate(const MessageGraph& graph, const Tensor& features, int steps, float selfWeight) {
    TORCH_CHECK(std::cmp_equal(features.size(0), graph.senders().size()), "one row per node");
    return hasKernels(features) ? FusedPropagation::apply(features, graph, steps, selfWeight)
                                : composed::propagate(graph, features, steps, selfWeight);
}

Tensor attend(const MessageGraph& graph, const Tensor& senders, const ChosenRows& receivers,
              const Tensor& vector) {
    TORCH_CHECK(std::cmp_equal(senders.size(0), graph.data->senderCount) &&
                    std::cmp_equal(receivers.size(), graph.senders().size()),
                "one row per node");
    return hasKernels(vector)
               ? FusedAttention::apply(senders.contiguous(), receivers.table, vector.contiguous(),
                                       ifDefined(receivers.rows), graph,
                                       torch::GradMode::is_enabled())
               : composed::attend(graph, senders, receivers, vector);
}

Tensor composed::propagate(const MessageGraph& graph, const Tensor& features, int steps,
                           float selfWeight) {
    MessageGraph::Data& data = *graph.data;
    data.placeOn(features.device());
    const Tensor scale = sentTo(features.device(), torch::tensor(data.degreeScale()))
                             .to(features.dtype())
                             .unsqueeze(1);
    Tensor result = features;
    for (int step = 0; step < steps; ++step) {
        data.job.throwIfCancelled();
        const Tensor scaled = result * scale;
        result =
            (scaled * selfWeight)
                .index_add(0, data.receiverIndices, scaled.index_select(0, data.senderIndices)) *
            scale;
    }
    return result;
}

Tensor composed::attend(const MessageGraph& graph, const Tensor& senders,
                        const ChosenRows& receivers, const Tensor& vector) {
    MessageGraph::Data& data = *graph.data;
    data.job.throwIfCancelled();
    data.placeOn(senders.device());
    const Tensor& to = data.receiverIndices;
    const Tensor messages =
        senders.unflatten(1, vector.sizes()).index_select(0, data.senderIndices);
    const Tensor byHead = receivers.taken().unflatten(1, vector.sizes());
    const Tensor scores =
        (torch::leaky_relu(messages + byHead.index_select(0, to), kernel::leakySlope) * vector)
            .sum(2);
    const Tensor perNode = scores.new_zeros({receivers.size(), vector.size(0)});
    const Tensor largest = perNode.scatter_reduce(0, to.unsqueeze(1).expand_as(scores),
                                                  scores.detach(), "amax", false);
    const Tensor powers = (scores - largest.index_select(0, to)).exp();
    const Tensor weights = powers / perNode.index_add(0, to, powers).index_select(0, to);
    return torch::zeros_like(byHead).index_add(0, to, messages * weights.unsqueeze(2)).flatten(1);
}

} // namespace juxta
