#include "core/data/target_reader.hpp"

#include <algorithm>
#include <map>

#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/data/advice.hpp"
#include "core/data/value.hpp"

namespace dt {
namespace {

constexpr std::size_t most_like_classes = 10;

// Equal values, such as 1.0 and 1.00, are one class, with the bytewise first of their spellings.
void unify_spellings(Type type, std::vector<std::string>& spellings) {
    std::map<std::string, std::string> first;
    for (const std::string& text : spellings) {
        std::string& kept = first.try_emplace(comparable_text(type, text), text).first->second;
        kept = std::min(kept, text);
    }
    for (std::string& text : spellings) {
        text = first.at(comparable_text(type, text));
    }
}

void advise_on_numbers(const TargetRole& role, const Dictionary& seen,
                       std::vector<Notice>& notices) {
    bool looks_like_classes = seen.size() <= most_like_classes && !role.task_hint.empty();
    for (std::size_t id = 0; id < seen.size(); ++id) {
        const double number = number_of(entry_key(seen[id]));
        looks_like_classes = looks_like_classes && number == std::floor(number);
    }
    if (looks_like_classes) {
        notices.push_back(
            {concat("target ", in_quotes(role.target.name), " holds only ", seen.size(),
                    seen.size() == 1 ? " whole number" : " different whole numbers",
                    ", but its type makes the task regression"),
             role.task_hint});
    }
}

Buffer<Label> name_classes(TargetRole& role, const Dictionary& seen) {
    std::vector<std::string> spellings;
    for (std::size_t id = 0; id < seen.size(); ++id) {
        spellings.push_back(seen.text(role.read_as(), id));
    }
    unify_spellings(role.target.type, spellings);

    std::vector<std::string>& classes = role.target.classes;
    classes = spellings;
    std::sort(classes.begin(), classes.end());
    classes.erase(std::unique(classes.begin(), classes.end()), classes.end());
    Buffer<Label> label_of_id;
    label_of_id.reserve(spellings.size());
    for (const std::string& text : spellings) {
        label_of_id.push_back(
            static_cast<Label>(std::ranges::lower_bound(classes, text) - classes.begin()));
    }
    return label_of_id;
}

// Of two classes, this returns the one that PostgreSQL sorts last. Text goes bytewise.
std::uint32_t last_of_two(const TargetRole& role) {
    const auto place = [&](const std::string& name) -> Key {
        if (is_number(role.target.type)) {
            return parse_point(role.target.type, name).value_or(Point{}).key;
        }
        return std::ranges::find(role.enum_labels, name) - role.enum_labels.begin();
    };
    const std::vector<std::string>& classes = role.target.classes;
    return classes.size() == 2 && place(classes[0]) > place(classes[1]) ? 0 : 1;
}

Cap cap_wild_values(Dataset& data, std::vector<Notice>& notices) {
    Extremes extremes;
    for (Row row = 0; row < data.numbers.size(); ++row) {
        extremes.add({data.numbers[row], data.schema.weights.real(data.weight(row))});
    }
    const Cap cap = extremes.cap(data.schema.target.name, data.schema.real_weight(), notices);
    std::ranges::transform(data.numbers, data.numbers.begin(), cap);
    return cap;
}

} // namespace

std::uint32_t add_class(const TargetRole& role, const ColumnBatch& batch, std::size_t row,
                        Dictionary& classes) {
    const Type type = role.read_as();
    const Key key = key_from_bits(type, batch.bits[row]).value_or(0);
    return add_class(role, is_textual(type) ? batch.text(row) : key_entry(key), classes);
}

std::uint32_t add_class(const TargetRole& role, std::string_view entry, Dictionary& classes) {
    const std::uint32_t id = classes.add(entry);
    constexpr std::size_t most_numbers_taken_for_classes = 50;
    if (id == most_numbers_taken_for_classes && is_number(role.target.type) &&
        !role.task_hint.empty()) {
        throw Error(Fault::InvalidArgument,
                    concat("target ", in_quotes(role.target.name), " holds more than ",
                           most_numbers_taken_for_classes,
                           " different numbers, which may not be classes"),
                    role.task_hint);
    }
    if (id == limits::classes) {
        throw Error(Fault::LimitExceeded,
                    concat("target ", in_quotes(role.target.name),
                           " has more classes than the limit of ", limits::classes),
                    "Check that the target is not an identifier, or merge its rare classes.");
    }
    return id;
}

void note_number(double number, Dictionary& numbers) {
    if (numbers.size() <= most_like_classes) {
        numbers.add(key_entry(key_of(number)));
    }
}

Buffer<Label> settle_target(TargetRole& role, const Dictionary& seen,
                            std::vector<Notice>& notices) {
    const Target& target = role.target;
    if (target.task == Task::Regression) {
        advise_on_numbers(role, seen, notices);
        return {};
    }
    if (target.type == Type::Text || target.type == Type::Char) {
        advise_on_spellings(target.name, target.type, seen, notices);
    }
    Buffer<Label> labels = name_classes(role, seen);
    role.target.positive = last_of_two(role);
    return labels;
}

void TargetReader::append(std::span<ColumnBatch> batch, const RowFilter& filter) {
    const ColumnBatch& column = filter.target_column(batch);
    if (role_.target.task == Task::Regression) {
        numbers_.append_each(column.rows, [&](std::size_t row) {
            const double number = filter.target(batch, row);
            note_number(number, seen_);
            return number;
        });
    } else {
        ids_.append_each(column.rows, [&](std::size_t row) {
            return static_cast<Label>(add_class(role_, column, row, seen_));
        });
    }
}

void TargetReader::finish(Dataset& data, std::vector<Notice>& notices) {
    const Buffer<Label> label_of_id = settle_target(role_, seen_, notices);
    data.schema.target = role_.target;
    if (role_.target.task == Task::Regression) {
        data.numbers = numbers_.drain<double>([](double number) { return number; });
        const Cap cap = role_.caps_wild_values ? cap_wild_values(data, notices) : Cap{};
        data.schema.numbers = scale_for(data.numbers, data.weights, data.schema.weights);
        data.schema.numbers.cap = cap;
    } else {
        data.labels = ids_.drain<Label>([&](Label id) { return label_of_id[id]; });
    }
}

} // namespace dt
