#pragma once

#include "core/learn/fusing.h"
#include "core/learn/message_passing.h"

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
    Tensor sendersOnGpu; ///< The offsets, then the nodes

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

    kernel::Rows rowsOn(torch::Device gpu) {
        const std::int64_t offsets = std::ssize(senders.offsets);
        if (!sendersOnGpu.defined() || sendersOnGpu.device() != gpu) {
            const Tensor staged =
                stagedFor(gpu, {offsets + (std::ssize(senders.values) + 1) / 2}, torch::kInt64);
            auto* const start = static_cast<std::size_t*>(staged.data_ptr());
            std::ranges::copy(senders.values, reinterpret_cast<std::uint32_t*>(
                                                  std::ranges::copy(senders.offsets, start).out));
            sendersOnGpu = sentTo(gpu, staged);
        }
        const auto* const start = static_cast<const std::size_t*>(sendersOnGpu.data_ptr());
        return {.offsets = start,
                .nodes = reinterpret_cast<const std::uint32_t*>(start + offsets),
                .begin = 0,
                .end = senders.size()};
    }

    void placeOn(torch::Device device) {
        if (!senderIndices.defined() || senderIndices.device() != device) {
            senderIndices = toIndices(senders.values, device);
            receiverIndices = toIndices(receiverOfEachEdge(), device);
        }
    }
};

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

} // namespace juxta
