#include "core/data/advice.hpp"

#include "core/data/category_reader.hpp"

namespace dt {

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
