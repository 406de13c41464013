#include "core/data/advice.hpp"

#include "core/base/text.hpp"
#include "core/data/category_reader.hpp"

namespace dt {

namespace {

// A few cells such as "n/a" would turn a column of amounts into one of unrelated categories.
void advise_on_strays(const Feature& feature, const Dictionary& categories,
                      std::vector<Notice>& notices) {
    const std::optional<StrayText> stray = stray_text_in(categories);
    // Where the texts sort as their numbers do, as 1 to 8 and 9+ do, they may be ordered grades.
    constexpr std::size_t most_grades = 10;
    if (!stray || categories.size() <= most_grades) {
        return;
    }
    const bool are_numbers = stray->others == Type::Numeric;
    const std::string message =
        concat("text column ", in_quotes(feature.name), " holds ",
               are_numbers ? "numbers" : "dates", ", but also ", in_quotes(stray->text));
    const std::string hint = concat("Turn such values into NULL and cast the column in a query, as "
                                    "in nullif(trim(column), '')::",
                                    are_numbers ? "numeric." : "timestamp.");
    if (feature.ordered) {
        throw Error(Fault::InvalidValue, message + ", so it cannot be ordered by value", hint);
    }
    notices.push_back({message + ", so its values are taken as categories",
                       hint + R"( If they are codes, list it in "categorical".)"});
}

} // namespace

void advise_on_text(const FeatureRole& role, const Dictionary& categories,
                    std::vector<Notice>& notices) {
    const Feature& feature = role.feature;
    if (!is_textual(feature.type) || feature.type == Type::Enum || feature.type == Type::Uuid) {
        return;
    }
    if (const auto spelled = role.is_declared ? std::nullopt : type_spelled_by(categories)) {
        notices.push_back({concat("text column ", in_quotes(feature.name), " holds only ",
                                  spelled == Type::Numeric ? "numbers" : "dates",
                                  ", which are taken as categories"),
                           "To compare them by order, cast the column or list it in the option "
                           "\"ordered\". If they are codes, list it in \"categorical\"."});
    }
    if (!role.is_declared || feature.ordered) {
        advise_on_strays(feature, categories, notices);
    }
    advise_on_spellings(feature.name, feature.type, categories, notices);
}

void advise_on_spellings(const std::string& column, Type type, const Dictionary& categories,
                         std::vector<Notice>& notices) {
    Dictionary folded;
    std::vector<std::uint32_t> first_spelling;
    for (const std::uint32_t id : categories.sorted(type)) {
        const std::uint32_t kind = folded.add(lower_ascii(trimmed(categories[id])));
        if (kind < first_spelling.size()) {
            notices.push_back(
                {concat("column ", in_quotes(column),
                        " has categories that differ only by letter case or outer spaces, such as ",
                        in_quotes(categories[first_spelling[kind]]), " and ",
                        in_quotes(categories[id])),
                 "If they mean the same, merge them with lower(trim(...)) in a query."});
            return;
        }
        first_spelling.push_back(id);
    }
}

} // namespace dt
