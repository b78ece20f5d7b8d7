#include "core/learn/message_passing.h"

#include "core/base/parallel.h"
#include "core/learn/fusing.h"

namespace juxta {

/// What only some operations need is made on first use.
struct MessageGraph::Data {
    IndexRows senders;
    std::size_t senderCount = 0;
    Job job;

    std::vector<float> scale;
    IndexRows receivers;
    std::vector<std::uint32_t> forwardEdges;
    Tensor senderIndices;
    Tensor receiverIndices;

    const std::vector<float>& degreeScale() {
        for (std::size_t node = scale.size(); node < senders.size(); ++node) {
            scale.push_back(1 / std::sqrt(senders[node].size() + 1.0F));
        }
        return scale;
    }

    [[nodiscard]] std::vector<std::uint32_t> receiverOfEachEdge() const {
        std::vector<std::uint32_t> result;
        result.reserve(senders.values.size());
        for (std::uint32_t node = 0; node < senders.size(); ++node) {
            result.insert(result.end(), senders[node].size(), node);
        }
        return result;
    }

    void reverse() {
        if (receivers.size() == senderCount) {
            return;
        }
        receivers = IndexRows::gather(senderCount, [&](const auto& add) {
            for (std::uint32_t edge = 0; edge < senders.values.size(); ++edge) {
                add(senders.values[edge], edge);
            }
        });
        forwardEdges = std::move(receivers.values);
        receivers.values = take(receiverOfEachEdge(), forwardEdges);
    }

    void placeOn(torch::Device device) {
        if (!senderIndices.defined() || senderIndices.device() != device) {
            senderIndices = toIndices(senders.values, device);
            receiverIndices = toIndices(receiverOfEachEdge(), device);
        }
    }
};

namespace {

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

/// Keeps a graph alive until the backward pass.
struct SavedGraph : torch::CustomClassHolder {
    explicit SavedGraph(MessageGraph saved) : graph(std::move(saved)) {}

    static void put(AutogradContext* context, const MessageGraph& graph) {
        context->saved_data["graph"] =
            c10::IValue::make_capsule(c10::make_intrusive<SavedGraph>(graph));
    }
    static MessageGraph::Data& get(AutogradContext* context) {
        return *static_cast<SavedGraph&>(*context->saved_data["graph"].toCapsule()).graph.data;
    }

    MessageGraph graph;
};

struct FusedPropagation : torch::autograd::Function<FusedPropagation> {
    static Tensor run(MessageGraph::Data& graph, Tensor in, std::int64_t steps, double selfWeight) {
        const float* scale = graph.degreeScale().data();
        in = in.contiguous();
        for (std::int64_t step = 0; step < steps; ++step) {
            const Tensor out = torch::empty_like(in);
            overRows(graph.senders, graph.job, [&](cpu::Rows rows) {
                cpu::propagate(rows, scale, static_cast<float>(selfWeight), in.size(1),
                               in.data_ptr<float>(), out.data_ptr<float>());
            });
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
            keepWeights ? torch::empty({std::ssize(edges.values), vector.size(0)}) : Tensor(),
            receiverRows.value_or(Tensor())};
        const cpu::Attention attention = operands(saved);
        Tensor out = torch::empty({std::ssize(edges), vector.numel()});
        overRows(edges, graph.data->job,
                 [&](cpu::Rows rows) { cpu::attend(rows, attention, valuesOf(out)); });
        context->save_for_backward(saved);
        SavedGraph::put(context, graph);
        return out;
    }

    static variable_list backward(AutogradContext* context, const variable_list& incoming) {
        MessageGraph::Data& graph = SavedGraph::get(context);
        const variable_list saved = context->get_saved_variables();
        const cpu::Attention attention = operands(saved);
        const Tensor ofOutput = incoming[0].contiguous();
        const Tensor ofSenders = torch::empty_like(saved[0]);
        const Tensor ofReceivers = torch::empty_like(ofOutput);
        const Tensor ofScores = torch::empty_like(saved[3]);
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

const IndexRows& MessageGraph::senders() const {
    return data->senders;
}

Tensor propagate(const MessageGraph& graph, const Tensor& features, int steps, float selfWeight) {
    TORCH_CHECK(std::cmp_equal(features.size(0), graph.senders().size()), "one row per node");
    return canFuse(features) ? FusedPropagation::apply(features, graph, steps, selfWeight)
                             : composed::propagate(graph, features, steps, selfWeight);
}

Tensor attend(const MessageGraph& graph, const Tensor& senders, const ChosenRows& receivers,
              const Tensor& vector) {
    TORCH_CHECK(std::cmp_equal(senders.size(0), graph.data->senderCount) &&
                    std::cmp_equal(receivers.size(), graph.senders().size()),
                "one row per node");
    return canFuse(vector) ? FusedAttention::apply(senders.contiguous(), receivers.table,
                                                   vector.contiguous(), ifDefined(receivers.rows),
                                                   graph, torch::GradMode::is_enabled())
                           : composed::attend(graph, senders, receivers, vector);
}

Tensor composed::propagate(const MessageGraph& graph, const Tensor& features, int steps,
                           float selfWeight) {
    MessageGraph::Data& data = *graph.data;
    data.placeOn(features.device());
    const Tensor scale = torch::tensor(data.degreeScale()).to(features.options()).unsqueeze(1);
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
        (torch::leaky_relu(messages + byHead.index_select(0, to), cpu::leakySlope) * vector).sum(2);
    const Tensor perNode = scores.new_zeros({receivers.size(), vector.size(0)});
    const Tensor largest = perNode.scatter_reduce(0, to.unsqueeze(1).expand_as(scores),
                                                  scores.detach(), "amax", false);
    const Tensor powers = (scores - largest.index_select(0, to)).exp();
    const Tensor weights = powers / perNode.index_add(0, to, powers).index_select(0, to);
    return torch::zeros_like(byHead).index_add(0, to, messages * weights.unsqueeze(2)).flatten(1);
}

} // namespace juxta
