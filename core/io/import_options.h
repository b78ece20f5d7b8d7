#pragma once

#include "core/base/error.h"
#include "core/base/setting.h"

#include <map>
#include <memory>

namespace juxta {

/// Answers to what the files cannot say. Whatever is empty or zero is left to them.
struct ImportOptions {
    enum class CellsIn : std::uint8_t { Automatic, EachRow, EachColumn };
    enum class Flip : std::uint8_t { None, Vertical, Horizontal, Both };
    using Guesses = std::map<std::string, std::string>;

    double umPerUnit = 0;
    std::string part;      ///< Of a folder that holds several data sets, tables or bin sizes
    std::string layer;     ///< Of AnnData: "X", "raw" or a name
    std::string positions; ///< Two columns, as "X,Y", or an entry of AnnData's obsm
    std::string typeColumn;
    std::string sampleColumn;
    CellsIn cellsIn = CellsIn::Automatic;

    std::filesystem::path annotations;
    std::filesystem::path nuclei;
    double nucleiUmPerUnit = 0;
    std::filesystem::path comparison;
    std::filesystem::path image;
    double imageUmPerPixel = 0;
    Flip imageFlip = Flip::None;

    /// If there is one, it receives what the readers chose, by the key of the setting.
    std::shared_ptr<Guesses> guesses;

    /// The first choice for a setting stands.
    void guessed(const std::string& key, const std::string& value) const {
        if (guesses) {
            guesses->try_emplace(key, value);
        }
    }
};

Settings settingsOf(ImportOptions& options);

/// A question that one import setting settles. The window asks it, and the command line names
/// the flag.
class Ambiguity : public InputError {
public:
    struct Question {
        std::filesystem::path file;
        std::string problem;
        std::string key;                  ///< Of the setting
        std::vector<std::string> choices; ///< The likeliest first; empty where any value may do
    };

    explicit Ambiguity(Question asked);
    [[nodiscard]] const Question& question() const { return *question_; }

private:
    std::shared_ptr<const Question> question_; // Copying an exception must not throw
};

} // namespace juxta
