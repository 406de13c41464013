#include "core/data/target_reader.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/data/advice.hpp"
#include "core/data/value.hpp"

namespace dt {
namespace {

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

} // namespace

double target_number(const TargetRole& role, const ColumnBatch& batch, std::size_t row) {
    const double number = batch.number(row, role.target.type);
    if (std::abs(number) > limits::target_size) {
        throw Error(Fault::InvalidValue,
                    concat("target ", in_quotes(role.target.name), " holds ", number,
                           ", beyond the limit of ", limits::target_size),
                    "Correct or filter such rows.");
    }
    return number + 0.0;
}

std::uint32_t add_class(const TargetRole& role, const ColumnBatch& batch, std::size_t row,
                        Dictionary& classes) {
    const Type type = role.read_as();
    const Key key = key_from_bits(type, batch.bits[row]).value_or(0);
    const std::uint32_t id = classes.add(is_textual(type) ? batch.text(row) : key_entry(key));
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

void TargetReader::append(const ColumnBatch& batch) {
    if (role_.target.task == Task::Regression) {
        numbers_.append_each(batch.rows,
                             [&](std::size_t row) { return target_number(role_, batch, row); });
    } else {
        ids_.append_each(batch.rows, [&](std::size_t row) {
            return static_cast<Label>(add_class(role_, batch, row, classes_));
        });
    }
}

void TargetReader::finish(Dataset& data, std::vector<Notice>& notices) {
    if (role_.target.task == Task::Regression) {
        finish_numbers(data, notices);
    } else {
        finish_classes(data);
    }
    if (role_.target.type == Type::Text || role_.target.type == Type::Char) {
        advise_on_spellings(name(), role_.target.type, classes_, notices);
    }
    data.schema.target = role_.target;
}

void TargetReader::finish_numbers(Dataset& data, std::vector<Notice>& notices) {
    data.numbers = numbers_.drain<double>([](double number) { return number; });
    data.schema.numbers = scale_for(data.numbers, data.weights, data.schema.weights);

    constexpr std::size_t most_like_classes = 10;
    std::set<double> distinct;
    const bool looks_like_classes =
        std::all_of(data.numbers.begin(), data.numbers.end(), [&](double number) {
            distinct.insert(number);
            return number == std::floor(number) && distinct.size() <= most_like_classes;
        });
    if (looks_like_classes && !role_.task_hint.empty()) {
        notices.push_back(
            {concat("target ", in_quotes(name()), " holds only ", distinct.size(),
                    distinct.size() == 1 ? " whole number" : " different whole numbers",
                    ", but its type makes the task regression"),
             role_.task_hint});
    }
}

void TargetReader::finish_classes(Dataset& data) {
    std::vector<std::string> spellings;
    for (std::size_t id = 0; id < classes_.size(); ++id) {
        spellings.push_back(classes_.text(role_.read_as(), id));
    }
    unify_spellings(role_.target.type, spellings);

    std::vector<std::string>& classes = role_.target.classes;
    classes = spellings;
    std::sort(classes.begin(), classes.end());
    classes.erase(std::unique(classes.begin(), classes.end()), classes.end());
    std::vector<Label> label_of_id;
    label_of_id.reserve(spellings.size());
    for (const std::string& text : spellings) {
        label_of_id.push_back(static_cast<Label>(
            std::lower_bound(classes.begin(), classes.end(), text) - classes.begin()));
    }
    data.labels = ids_.drain<Label>([&](Label id) { return label_of_id[id]; });
}

} // namespace dt
