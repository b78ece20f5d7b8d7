#include "core/io/import_guesses.h"

#include "core/io/conventions.h"

#include <condition_variable>
#include <thread>

namespace juxta {
namespace {

/// Returns whether it came to an end.
bool tryToOpen(const DataSource& source, const ImportOptions& options, const Job& job) {
    std::stop_source trial;
    const std::stop_callback passOn(job.stop, [&] { trial.request_stop(); });
    const std::jthread timer([&](const std::stop_token& ended) {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any().wait_for(lock, ended, std::chrono::seconds(2),
                                               [] { return false; });
        trial.request_stop();
    });
    try {
        std::ignore = openDataset(source, {.stop = trial.get_token()}, options);
        return true;
    } catch (const Cancelled&) {
        job.throwIfCancelled();
        return false;
    } catch (const InputError&) {
        return false;
    }
}

} // namespace

ImportOptions::Guesses guessImport(const DataSource& source, ImportOptions options,
                                   const Ambiguity::Question& question, const TablePreview& preview,
                                   const Job& job) {
    options.guesses = std::make_shared<ImportOptions::Guesses>(
        options.guesses ? *options.guesses : ImportOptions::Guesses());
    for (const Setting& setting : settingsOf(options)) {
        if (setting.key == question.key && !question.choices.empty()) {
            setting.assign(question.choices.front());
        }
    }
    const bool opened = !question.choices.empty() && tryToOpen(source, options, job);
    if (!opened && question.key == "positions" && !preview.empty()) {
        for (const auto& [key, usual] : {std::pair("type-column", &names::cellType),
                                         std::pair("sample-column", &names::sample)}) {
            if (const auto column = findName(preview.front(), *usual)) {
                options.guessed(key, preview.front()[*column]);
            }
        }
    }
    return *options.guesses;
}

} // namespace juxta
