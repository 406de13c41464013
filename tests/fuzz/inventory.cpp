// What the host lists of a container's rows: an item on each line, and an empty line after a row.
#include <sstream>

#include "core/base/limits.hpp"
#include "core/data/inner_features.hpp"
#include "fuzz/target.hpp"

namespace dt::fuzz {
namespace {

Seeds seeds(Random& /*random*/) {
    const std::string object = "c\n{plan\nspro\n}\n{it's\nc\n{a.b\nn\n}\n{\nb\n}\n}\nd\n\n";
    const std::string dates = "c\n{d\ns2024-02-29\n}\n{t\ns2024-02-29T23:59:59+05:30\n}\n\n";
    const std::string mixed = "c\n{d\nn\n}\n{t\nc\nesale\nesale\nv-7\n}\n\n";
    return {object + object, dates + dates, mixed + dates + mixed, "n\n\nn\n\nsn/a\n\n"};
}

// The host is trusted, so this leaves out what it never sends from JSON.
std::vector<std::string> rows_in(const std::string& input) {
    std::vector<std::string> rows(1);
    std::istringstream lines(input);
    std::size_t depth = 0;
    for (std::string line; std::getline(lines, line);) {
        if (line.empty()) {
            rows.emplace_back();
            depth = 0;
        } else if (line.find('\0') == std::string::npos &&
                   std::string_view("{}nbscdev").find(line[0]) != std::string_view::npos &&
                   (line[0] != '{' || depth < limits::path_keys) && (line[0] != '}' || depth > 0)) {
            depth = line[0] == '{' ? depth + 1 : line[0] == '}' ? depth - 1 : depth;
            rows.back().append(line[0] == 'v' ? "v" + std::to_string(line.size()) : line);
            rows.back().push_back('\0');
        }
    }
    return rows;
}

std::vector<std::pair<std::string, Type>> features_in(const std::vector<std::string>& rows) {
    const Workers workers(1);
    Inventory inventory(Accessor{"c", Container::Jsonb});
    Association association;
    for (const std::string& row : rows) {
        const Value target{Type::Integer, false, static_cast<std::int64_t>(row.size() % 3), {}};
        inventory.add_row(row, association.observe(target), workers);
    }
    std::vector<Notice> notices;
    std::vector<std::pair<std::string, Type>> features;
    for (const SourceColumn& column : inner_features(inventory, Type::Text, association, notices)) {
        require(column.accessor.value().is_sound(column.type.value()),
                "a model would be refused for this feature");
        features.emplace_back(column.name, column.type.value());
    }
    return features;
}

void run(const std::string& input) {
    attempt([&] {
        const std::vector<std::string> rows = rows_in(input);
        require(features_in(rows) == features_in({rows.rbegin(), rows.rend()}),
                "the features depend on the order of the rows");
    });
}

} // namespace

const Target inventory{"inventory", seeds, run, false};

} // namespace dt::fuzz
