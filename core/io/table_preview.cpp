#include "core/io/table_preview.h"

#include "core/io/table.h"

namespace juxta {

TablePreview previewTable(const std::filesystem::path& file, const Job& job) {
    constexpr std::size_t mostRows = 8;
    constexpr std::size_t mostColumns = 200;
    TablePreview rows;
    try {
        Table::inPieces(file, job, {}, [&](const Table& piece) {
            return [&, piece] {
                TablePreview start(1 + std::min(mostRows, piece.rowCount()));
                for (std::size_t column = 0;
                     column < std::min(mostColumns, piece.columnNames().size()); ++column) {
                    const Labels values = piece.labels(column);
                    start.front().push_back(piece.columnNames()[column]);
                    for (std::size_t row = 1; row < start.size(); ++row) {
                        start[row].emplace_back(values[row - 1]);
                    }
                }
                rows = std::move(start);
                throw Cancelled();
            };
        });
    } catch (const Cancelled&) {
        job.throwIfCancelled();
    } catch (const InputError&) {
        return {};
    }
    return rows;
}

} // namespace juxta
