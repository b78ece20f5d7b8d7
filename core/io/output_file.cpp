#include "core/io/output_file.h"

#include "core/base/error.h"

#include <format>
#include <fstream>
#include <random>

namespace juxta {

namespace fs = std::filesystem;

namespace {

InputError cannotWrite(const fs::path& file, const std::string& cause) {
    return {file, "",
            "cannot be written (" + cause +
                "). Choose a folder that has room and that you may write to."};
}

} // namespace

void writeAtomically(const fs::path& file, const std::function<void(const fs::path&)>& write) {
    if (fs::exists(file) && !fs::is_regular_file(file)) {
        throw InputError(file, "", "is not an ordinary file. Give the name of a file to write.");
    }
    fs::path temporary = file;
    temporary.replace_filename(
        std::format(".{:08x}{}", std::random_device()(), file.extension().string()));
    std::error_code ignored;
    try {
        fs::create_directories(fs::absolute(file).parent_path());
        if (!std::ofstream(temporary)) {
            throw cannotWrite(file, std::generic_category().message(errno));
        }
        write(temporary);
        fs::rename(temporary, file);
    } catch (const fs::filesystem_error& failure) {
        fs::remove(temporary, ignored);
        throw cannotWrite(file, failure.code().message());
    } catch (...) {
        fs::remove(temporary, ignored);
        throw;
    }
}

void writeStream(const fs::path& file, const std::function<void(std::ostream&)>& write) {
    writeAtomically(file, [&](const fs::path& temporary) {
        std::ofstream stream(temporary, std::ios::binary);
        write(stream);
        stream.close();
        if (!stream) {
            throw cannotWrite(file, std::generic_category().message(errno));
        }
    });
}

void writeTextFile(const fs::path& file, std::string_view text) {
    writeStream(file, [&](std::ostream& stream) { stream << text; });
}

void requireEmptyFolder(const fs::path& folder) {
    if (fs::exists(folder) && !(fs::is_directory(folder) && fs::is_empty(folder))) {
        throw InputError(folder, "", "is not an empty folder. Choose a new or empty one.");
    }
}

void refuseToOverwrite(const fs::path& file, std::span<const fs::path> inputs) {
    std::error_code absent;
    for (const fs::path& input : inputs) {
        if (fs::equivalent(file, input, absent)) {
            throw InputError(
                file, "",
                "is part of the data that was read. Choose another place for the results.");
        }
    }
}

} // namespace juxta
