#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace juxta {

/// The files of one run. Their names may share a prefix, as in archives such as GEO, and have
/// any letter case.
class VendorFolder {
public:
    using Names = std::vector<std::string_view>;

    struct Run {
        std::string prefix;
        bool amongOthers = false; ///< Files without a prefix may then be another run's
        std::string picked;       ///< Goes before the same table in another format
    };

    explicit VendorFolder(std::filesystem::path path) : VendorFolder(std::move(path), Run()) {}
    VendorFolder(std::filesystem::path path, Run run);

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] std::string name() const;
    [[nodiscard]] bool isAmongOthers() const { return run_.amongOthers; }
    /// The same files, without listing them again.
    [[nodiscard]] VendorFolder of(Run run) const {
        VendorFolder same = *this;
        same.run_ = std::move(run);
        return same;
    }
    [[nodiscard]] VendorFolder inside(const std::string& subfolder) const {
        return {path_ / subfolder, run_};
    }

    /// The first of `names` that is there, gzipped or not; empty if none is. A name without an
    /// extension stands for a Parquet or CSV table.
    [[nodiscard]] std::filesystem::path find(const Names& names) const;

    /// Whether the file is one of `names` of this run, in any of their spellings.
    [[nodiscard]] bool isAmong(const std::filesystem::path& file, const Names& names) const;
    /// With its separator, as the names of the files have it.
    [[nodiscard]] std::string writtenPrefix() const;

    /// What precedes any of `names` in the names of the files, in order and each once.
    [[nodiscard]] std::vector<std::string> prefixesOf(const Names& names) const;

private:
    std::filesystem::path path_;
    Run run_;
    std::vector<std::string> files_;
};

/// Throws for gzipped Parquet, HDF5 or JSON, as archives serve them.
void requireUnpacked(const std::filesystem::path& file);

} // namespace juxta
