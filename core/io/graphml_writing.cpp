#include "core/io/graphml_writing.h"

#include "core/io/output_file.h"
#include "core/io/xml_text.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <ostream>

namespace juxta {
namespace {

/// Empty where the row has no value.
using TextAt = std::function<std::string(std::size_t row)>;

/// Declares a key for each column, and returns how to write its values.
std::vector<TextAt> declare(std::ostream& stream, std::string_view owner,
                            std::span<const Column> columns) {
    std::vector<TextAt> texts;
    for (const Column& column : columns) {
        visitOwned(column, [&]<typename Values>(const Values& values) {
            constexpr bool isText = std::is_same_v<Values, Labels>;
            stream << std::format(R"(<key id="{0}{1}" for="{2}" attr.name="{3}" attr.type="{4}"/>)"
                                  "\n",
                                  owner.front(), texts.size(), owner, column.name,
                                  isText ? "string" : "double");
            if constexpr (isText) {
                std::vector<std::string> names(values.names.size());
                std::ranges::transform(values.names, names.begin(), xmlText);
                texts.emplace_back([&values, names = std::move(names)](std::size_t row) {
                    return values.codes[row] == noLabel ? "" : names[values.codes[row]];
                });
            } else {
                texts.emplace_back([&values](std::size_t row) {
                    return std::isfinite(values[row]) ? std::format("{}", values[row]) : "";
                });
            }
        });
    }
    return texts;
}

std::string dataOf(char owner, const std::vector<TextAt>& texts, std::size_t row) {
    std::string data;
    for (std::size_t key = 0; key < texts.size(); ++key) {
        if (const std::string text = texts[key](row); !text.empty()) {
            data += std::format(R"(<data key="{}{}">{}</data>)", owner, key, text);
        }
    }
    return data;
}

} // namespace

void writeGraphMl(const std::filesystem::path& file, const Columns& nodes, const Columns& edges,
                  const Job& job) {
    const auto& sources = std::get<Labels>(edges[0].values);
    const auto& targets = std::get<Labels>(edges[1].values);
    const std::size_t nodeCount = sources.names.size();
    const auto report = [&, stage = "Writing " + file.filename().string()](std::size_t done) {
        if (done % 8192 == 0) {
            job.report(stage, done, nodeCount + sources.codes.size());
        }
    };
    writeStream(file, [&](std::ostream& stream) {
        stream << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                  "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n";
        const std::vector<TextAt> ofNodes = declare(stream, "node", nodes);
        const std::vector<TextAt> ofEdges = declare(stream, "edge", std::span(edges).subspan(2));
        stream << "<graph edgedefault=\"undirected\">\n";
        for (std::size_t node = 0; node < nodeCount; ++node) {
            report(node);
            stream << std::format("<node id=\"v{}\">{}</node>\n", node, dataOf('n', ofNodes, node));
        }
        for (std::size_t edge = 0; edge < sources.codes.size(); ++edge) {
            report(nodeCount + edge);
            stream << std::format("<edge source=\"v{}\" target=\"v{}\">{}</edge>\n",
                                  sources.codes[edge], targets.codes[edge],
                                  dataOf('e', ofEdges, edge));
        }
        stream << "</graph>\n</graphml>\n";
    });
}

} // namespace juxta
