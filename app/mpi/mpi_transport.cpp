// The only code that knows MPI. It is a module of its own, so that the programs start without it.
#include "core/base/transport.h"

#include <algorithm>
#include <chrono>
#include <mpi.h>
#include <thread>
#include <vector>

namespace juxta {
namespace {

/// MPI counts in int.
constexpr std::size_t mostBytesAtOnce = 1 << 30;

Transport::Place placeIn(MPI_Comm ranks) {
    int rank = 0;
    int size = 0;
    MPI_Comm_rank(ranks, &rank);
    MPI_Comm_size(ranks, &size);
    return {.rank = static_cast<std::size_t>(rank), .size = static_cast<std::size_t>(size)};
}

/// MPI's own waiting spins, and would take the processor from a rank that still works.
void waitForOthers() {
    MPI_Request request = MPI_REQUEST_NULL;
    MPI_Ibarrier(MPI_COMM_WORLD, &request);
    for (int done = 0; MPI_Test(&request, &done, MPI_STATUS_IGNORE) == MPI_SUCCESS && done == 0;) {
        std::this_thread::sleep_for(std::chrono::microseconds(50));
    }
}

/// Checks no return code, since by default a failure of MPI ends the job.
class MpiTransport : public Transport {
public:
    MpiTransport() {
        int provided = 0;
        MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
        inJob_ = placeIn(MPI_COMM_WORLD);
        MPI_Comm node = MPI_COMM_NULL;
        MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
        onNode_ = placeIn(node);
        MPI_Comm_free(&node);
    }

    [[nodiscard]] Place inJob() const override { return inJob_; }
    [[nodiscard]] Place onNode() const override { return onNode_; }

    void exchange(std::span<const std::span<const std::byte>> outgoing,
                  std::span<const std::span<std::byte>> incoming) override {
        waitForOthers();
        std::vector<MPI_Request> requests;
        const auto post = [&](const auto& messages, const auto& start) {
            for (std::size_t rank = 0; rank < messages.size(); ++rank) {
                for (auto rest = messages[rank]; !rest.empty();) {
                    const std::size_t bytes = std::min(rest.size(), mostBytesAtOnce);
                    start(rest.data(), static_cast<int>(bytes), MPI_BYTE, static_cast<int>(rank), 0,
                          MPI_COMM_WORLD, &requests.emplace_back());
                    rest = rest.subspan(bytes);
                }
            }
        };
        post(incoming, MPI_Irecv);
        post(outgoing, MPI_Isend);
        MPI_Waitall(static_cast<int>(requests.size()), requests.data(), MPI_STATUSES_IGNORE);
    }

    void leave(int status) override {
        if (status != 0) {
            MPI_Abort(MPI_COMM_WORLD, status);
        }
        waitForOthers();
        MPI_Finalize();
    }

private:
    Place inJob_;
    Place onNode_;
};

} // namespace
} // namespace juxta

extern "C" [[gnu::visibility("default")]] juxta::Transport* juxtaStartMpi() {
    static juxta::MpiTransport transport;
    return &transport;
}
