// Opening large files. Arrow's own reader, which is all that pyarrow calls, runs beside ours.
#include "core/base/random.h"
#include "core/io/open_dataset.h"
#include "core/io/table_writer.h"

#include <arrow/memory_pool.h>
#include <benchmark/benchmark.h>
#include <format>
#include <fstream>
#include <malloc.h>
#include <parquet/arrow/reader.h>
#include <unistd.h>

namespace juxta {
namespace {

struct TemporaryFile {
    TemporaryFile(const std::string& name, const Columns& columns)
        : path(std::filesystem::temp_directory_path() /
               std::format("juxta-{}-{}", getpid(), name)) {
        writeTable(path, columns, {});
    }
    ~TemporaryFile() {
        std::error_code ignored;
        std::filesystem::remove(path, ignored);
    }
    std::filesystem::path path;
};

Labels numbered(const char* stem, std::size_t count) {
    Labels labels;
    for (std::size_t i = 0; i < count; ++i) {
        labels.names.push_back(std::format("{}{}", stem, i));
    }
    return labels;
}

const std::filesystem::path& transcriptFile() {
    static const TemporaryFile file("molecules.parquet", [] {
        constexpr std::size_t count = 30'000'000;
        constexpr std::size_t perCell = 150;
        Random random(1);
        std::vector<std::uint64_t> ids(count);
        std::iota(ids.begin(), ids.end(), std::uint64_t{1} << 48);
        Labels cells = numbered("cell-", count / perCell);
        Labels genes = numbered("GENE", 300);
        std::array<std::vector<float>, 3> numbers;
        for (std::size_t row = 0; row < count; ++row) {
            cells.codes.push_back(static_cast<std::int32_t>(row / perCell));
            genes.codes.push_back(static_cast<std::int32_t>(random.below(300)));
            numbers[0].push_back(static_cast<float>(random.uniform(0, 6000)));
            numbers[1].push_back(static_cast<float>(random.uniform(0, 6000)));
            numbers[2].push_back(static_cast<float>(random.uniform(18, 40)));
        }
        return Columns{{"transcript_id", ids},     {"cell_id", cells},
                       {"feature_name", genes},    {"x_location", numbers[0]},
                       {"y_location", numbers[1]}, {"qv", numbers[2]}};
    }());
    return file.path;
}

void openTranscripts(benchmark::State& state) {
    const auto& file = transcriptFile();
    while (state.KeepRunning()) {
        benchmark::DoNotOptimize(openDataset(file, {}));
    }
}

/// A line of the kernel's account of this process, such as "VmRSS:", in bytes.
double memoryStatus(std::string_view name) {
    std::ifstream status("/proc/self/status");
    for (std::string word; status >> word && word != name;) {
    }
    double kibibytes = NAN;
    status >> kibibytes;
    return 1024 * kibibytes;
}

/// After the allocators have given back their free pages.
double residentBytes() {
    arrow::default_memory_pool()->ReleaseUnused();
    malloc_trim(0);
    return memoryStatus("VmRSS:");
}

/// In bytes for each transcript that is kept, with the cells and their counts.
void holdTranscripts(benchmark::State& state) {
    const auto& file = transcriptFile();
    while (state.KeepRunning()) {
        const double before = residentBytes();
        std::ofstream("/proc/self/clear_refs") << "5"; // Forgets the earlier peak
        const Dataset dataset = openDataset(file, {});
        const auto count = static_cast<double>(dataset.transcripts->size());
        state.counters["peak"] = (memoryStatus("VmHWM:") - before) / count;
        state.counters["resting"] = (residentBytes() - before) / count;
    }
}

void arrowReadsTranscripts(benchmark::State& state) {
    const auto& file = transcriptFile();
    while (state.KeepRunning()) {
        parquet::arrow::FileReaderBuilder builder;
        PARQUET_THROW_NOT_OK(builder.OpenFile(file.string()));
        const auto reader =
            builder.properties(parquet::ArrowReaderProperties(true))->Build().ValueOrDie();
        benchmark::DoNotOptimize(reader->ReadTable().ValueOrDie());
    }
}

void openCellTable(benchmark::State& state) {
    Random random(1);
    Columns columns;
    for (int column = 0; column < 302; ++column) {
        std::vector<float> values(100'000);
        std::ranges::generate(values, [&] { return random.below(5000) / 1000.0F; });
        columns.push_back(
            {column < 2 ? std::string(1, "XY"[column]) : std::format("GENE{}", column),
             std::move(values)});
    }
    const TemporaryFile file("table.csv", columns);
    while (state.KeepRunning()) {
        benchmark::DoNotOptimize(openDataset(file.path, {}));
    }
    state.SetBytesProcessed(state.iterations() *
                            static_cast<std::int64_t>(std::filesystem::file_size(file.path)));
}

// First, since memory that earlier runs have left with the allocators would hide some of its own.
BENCHMARK(holdTranscripts)->Iterations(1)->UseRealTime()->Unit(benchmark::kSecond);
BENCHMARK(openTranscripts)->UseRealTime()->Unit(benchmark::kSecond);
BENCHMARK(arrowReadsTranscripts)->UseRealTime()->Unit(benchmark::kSecond);
BENCHMARK(openCellTable)->UseRealTime()->Unit(benchmark::kSecond);

} // namespace
} // namespace juxta
