#include "core/io/vendor_folder.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <algorithm>
#include <optional>

namespace juxta {

namespace fs = std::filesystem;

namespace {

constexpr std::string_view separators = "_-. ";

std::vector<std::string> spellingsOf(std::string_view name) {
    const std::string lower = lowerCase(name);
    if (name.find('.') != std::string_view::npos) {
        return {lower, lower + ".gz"};
    }
    return {lower + ".parquet", lower + ".csv.gz", lower + ".csv", lower + ".parquet.gz"};
}

/// Without the separator.
std::optional<std::string> prefixIn(const std::string& file, const std::string& spelling) {
    if (!lowerCase(file).ends_with(spelling)) {
        return std::nullopt;
    }
    const std::string before = file.substr(0, file.size() - spelling.size());
    if (!before.empty() && separators.find(before.back()) == std::string_view::npos) {
        return std::nullopt;
    }
    return before.substr(0, before.find_last_not_of(separators) + 1);
}

} // namespace

VendorFolder::VendorFolder(fs::path path, Run run) : path_(std::move(path)), run_(std::move(run)) {
    std::error_code unreadable; // Such a folder has no files
    for (const fs::directory_entry& entry : fs::directory_iterator(path_, unreadable)) {
        const std::string file = entry.path().filename().string();
        if (!file.starts_with('.') && entry.is_regular_file(unreadable)) {
            files_.push_back(file);
        }
    }
    std::ranges::sort(files_);
}

std::string VendorFolder::name() const {
    const fs::path whole = fs::weakly_canonical(path_ / ".");
    const fs::path folder = whole.has_filename() ? whole : whole.parent_path();
    if (!run_.prefix.empty()) {
        return run_.prefix;
    }
    return (folder.filename() == "outs" ? folder.parent_path() : folder).filename().string();
}

fs::path VendorFolder::find(const Names& names) const {
    if (isAmong(run_.picked, names) && std::ranges::binary_search(files_, run_.picked)) {
        return path_ / run_.picked;
    }
    for (const std::string& prefix : {run_.prefix, run_.amongOthers ? run_.prefix : ""}) {
        for (const std::string_view name : names) {
            for (const std::string& spelling : spellingsOf(name)) {
                const auto found = std::ranges::find_if(files_, [&](const std::string& file) {
                    return prefixIn(file, spelling) == prefix;
                });
                if (found != files_.end()) {
                    return path_ / *found;
                }
            }
        }
    }
    return {};
}

bool VendorFolder::isAmong(const fs::path& file, const Names& names) const {
    return std::ranges::any_of(names, [&](std::string_view name) {
        return std::ranges::any_of(spellingsOf(name), [&](const std::string& spelling) {
            return prefixIn(file.filename().string(), spelling) == run_.prefix;
        });
    });
}

std::string VendorFolder::writtenPrefix() const {
    const auto found = std::ranges::find_if(files_, [&](const std::string& file) {
        return file.starts_with(run_.prefix) &&
               file.find_first_of(separators, run_.prefix.size()) == run_.prefix.size();
    });
    return run_.prefix.empty() || found == files_.end() ? ""
                                                        : found->substr(0, run_.prefix.size() + 1);
}

std::vector<std::string> VendorFolder::prefixesOf(const Names& names) const {
    std::vector<std::string> prefixes;
    for (const std::string& file : files_) {
        // "raw_feature_bc_matrix.h5" ends in several names, of which the longest counts.
        std::optional<std::string> shortest;
        for (const std::string_view name : names) {
            for (const std::string& spelling : spellingsOf(name)) {
                const auto prefix = prefixIn(file, spelling);
                shortest =
                    prefix && (!shortest || prefix->size() < shortest->size()) ? prefix : shortest;
            }
        }
        if (shortest && std::ranges::find(prefixes, *shortest) == prefixes.end()) {
            prefixes.push_back(*shortest);
        }
    }
    std::ranges::sort(prefixes);
    return prefixes;
}

void requireUnpacked(const fs::path& file) {
    const std::string name = lowerCase(file.filename().string());
    if (name.ends_with(".parquet.gz") || name.ends_with(".h5.gz") || name.ends_with(".h5ad.gz") ||
        name.ends_with("json.gz")) {
        throw InputError(
            file, "",
            "is gzipped, and this kind of file cannot be read so. Unpack it in the same folder.");
    }
}

} // namespace juxta
