#pragma once

#include "core/base/run_options.h"
#include "core/data/team.h"

#include <optional>

namespace juxta::cli {

/// The processes that mpirun or srun started.
class Ranks {
public:
    explicit Ranks(std::span<char* const> commandLine) : commandLine_(commandLine) {}

    /// Makes them a team, if there are several.
    void join();

    /// In place of "auto", a GPU that other ranks of this computer do not take, if there are
    /// enough.
    void chooseDevice(RunOptions& run) const;
    /// This rank's share of the cores, or zero for all.
    [[nodiscard]] int threads() const;

    /// Prints the message of a failure, which ends the other ranks too. Returns `status`.
    int leave(int status, const char* heading = "", const char* message = "");

private:
    std::span<char* const> commandLine_;
    Transport* transport_ = nullptr;
    std::optional<team::Scope> scope_;
};

} // namespace juxta::cli
