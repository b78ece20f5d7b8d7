#include "app/cli/ranks.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/data/digest.h"
#include "core/learn/device.h"

#include <QCoreApplication>
#include <QLibrary>
#include <format>
#include <iostream>
#include <thread>
#include <utility>

namespace juxta::cli {
namespace {

/// Slurm sets its variable under srun, and not in the batch script around it.
int ranksLaunched() {
    return qEnvironmentVariableIntValue(qEnvironmentVariableIsSet("OMPI_COMM_WORLD_SIZE")
                                            ? "OMPI_COMM_WORLD_SIZE"
                                            : "SLURM_STEP_NUM_TASKS");
}

Transport* startMpi(char* program) {
    int count = 1;
    const QCoreApplication application(count, &program); // Which knows where the program lies
    QLibrary module(QCoreApplication::applicationDirPath() + "/../lib/juxta/juxta_mpi");
    module.setLoadHints(QLibrary::ExportExternalSymbolsHint); // For Open MPI's own modules
    const auto start = reinterpret_cast<Transport* (*)()>(module.resolve("juxtaStartMpi"));
    if (start == nullptr) {
        throw InputError("Several ranks need Open MPI's library, libmpi.so.40. Load your cluster's "
                         "module for it, or start one process. " +
                         module.errorString().toStdString());
    }
    return start();
}

} // namespace

void Ranks::join() {
    const int launched = ranksLaunched();
    if (launched <= 1) {
        return;
    }
    transport_ = startMpi(commandLine_.front());
    scope_.emplace(transport_);
    if (std::cmp_not_equal(team::size(), launched)) {
        throw InputError(
            std::format("{} ranks were started, but MPI joined {}. Give srun "
                        "--mpi=pmix, or use the mpirun of the Open MPI that is loaded.",
                        launched, team::size()));
    }
    std::size_t command = digestOf(std::filesystem::current_path().string());
    for (const std::string_view word : commandLine_.subspan(1)) {
        command = digestOf(std::array{command}, word);
    }
    if (std::ranges::count(team::joined(std::vector{command}), command) < launched) {
        throw InputError("The ranks were given different commands. Give all the same, or start "
                         "each as a job of one task.");
    }
}

void Ranks::chooseDevice(RunOptions& run) const {
    if (transport_ != nullptr && run.device == "auto") {
        const std::vector<DeviceChoice> devices = availableDevices();
        run.device =
            devices[transport_->onNode().rank % std::max<std::size_t>(devices.size() - 1, 1)].name;
    }
}

int Ranks::threads() const {
    // threadCount() knows of the cores that the launcher has bound this rank to.
    return transport_ == nullptr
               ? 0
               : std::clamp<int>(std::thread::hardware_concurrency() / transport_->onNode().size, 1,
                                 threadCount());
}

int Ranks::leave(int status, const char* heading, const char* message) {
    if (status != 0 && !team::leads()) {
        // Most failures meet every rank, and the lead's message is then enough.
        std::this_thread::sleep_for(std::chrono::seconds(2));
        std::cerr << "Rank " << team::rank() << ": ";
    }
    if (*heading != 0) {
        std::cerr << heading << message << '\n';
    }
    if (transport_ != nullptr) {
        transport_->leave(status);
    }
    return status;
}

} // namespace juxta::cli
