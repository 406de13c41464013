#include "core/foreign/conversion.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/base/interrupts.hpp"
#include "core/base/json_value.hpp"
#include "core/base/limits.hpp"
#include "core/foreign/refusals.hpp"
#include "core/foreign/tree_conversion.hpp"
#include "core/model/model_json.hpp"

namespace dt {
namespace {

void check_names(const std::vector<std::string>& names, std::size_t limit,
                 std::string_view things) {
    check_count(names.size(), limit, things);
    std::set<std::string_view> met;
    for (const std::string& name : names) {
        check_interrupts();
        const bool is_text = as_valid_text(name) == name;
        if (!is_text || !met.insert(name).second) {
            throw Error(Fault::InvalidArgument,
                        concat("the ", things, " include ", in_quotes(as_valid_text(name)),
                               is_text ? " twice" : ", which is not UTF-8 text"),
                        R"(The options "features", "classes" and "categories" give other names.)");
        }
    }
}

// A client reads a char(n) with its padding, which prediction takes off. Names such as "missing"
// and "other" may have any length, but one padded name among several lengths is a stray space.
void strip_padding(Labels& labels) {
    std::multiset<std::size_t> lengths;
    std::vector<std::size_t> padded_lengths;
    std::vector<std::string> stripped;
    for (const std::string& name : labels.names) {
        const std::size_t length =
            std::ranges::count_if(name, [](char byte) { return (byte & 0xC0) != 0x80; });
        lengths.insert(length);
        if (name.ends_with(' ')) {
            padded_lengths.push_back(length);
        }
        stripped.push_back(name.substr(0, name.find_last_not_of(' ') + 1));
    }
    const bool is_padded =
        std::set(padded_lengths.begin(), padded_lengths.end()).size() == 1 &&
        (padded_lengths.size() > 1 || lengths.count(padded_lengths[0]) + 1 >= lengths.size());
    if (is_padded && std::set(stripped.begin(), stripped.end()).size() == stripped.size()) {
        labels = {Type::Char, std::move(stripped)};
    }
}

// Returns a feature as its splits show it. Categories without names are the numbers that they list.
std::vector<Feature> features_of(const ForeignModel& foreign, memory::Account& account) {
    std::vector<std::set<std::uint32_t>> listed(foreign.features.size());
    for (const ForeignTree& tree : foreign.trees) {
        for (const ForeignNode& node : tree.nodes) {
            check_interrupts();
            if (node.left == no_node || node.feature >= listed.size() ||
                foreign.features[node.feature].categories) {
                continue;
            }
            for (const std::uint32_t code : node.codes) {
                constexpr std::size_t bytes_of_category = 96;
                account.add(listed[node.feature].insert(code).second ? bytes_of_category : 0);
            }
        }
    }
    std::vector<Feature> features;
    for (const auto& [name, named] : foreign.features) {
        Labels labels = named.value_or(Labels());
        for (const std::uint32_t code : listed[features.size()]) {
            labels.names.push_back(std::to_string(code));
        }
        check_names(labels.names, limits::categories, "categories of " + in_quotes(name));
        strip_padding(labels);
        const bool is_ordered = !named && labels.names.empty();
        features.push_back(
            {name, is_ordered ? Type::Double : labels.type, is_ordered, std::move(labels.names)});
    }
    return features;
}

void check_feature_names(const ForeignModel& foreign, const std::string& target) {
    std::vector<std::string> names(foreign.features.size());
    std::ranges::transform(foreign.features, names.begin(), &ForeignFeature::name);
    check_names(names, limits::features, "features");
    if (std::ranges::find(names, target) != names.end()) {
        throw Error(Fault::InvalidArgument,
                    concat("both a feature and the target are named ", in_quotes(target)),
                    R"(Name the column that the model predicts with the option "target".)");
    }
}

// Our classes are in bytewise order. Returns the place there of each of the file's.
std::vector<std::uint32_t> sort_classes(Target& target) {
    check_names(target.classes, limits::classes, "classes");
    const std::vector<std::string> given = target.classes;
    std::ranges::sort(target.classes);
    std::vector<std::uint32_t> places;
    places.reserve(given.size());
    for (const std::string& name : given) {
        places.push_back(std::ranges::lower_bound(target.classes, name) - target.classes.begin());
    }
    target.positive = places.size() == 2 ? places[1] : 1;
    return places;
}

// Where one of the file's margins goes. Two classes have one margin here, for the later one.
struct MarginPlace {
    std::size_t margin;
    double sign;
};
MarginPlace place_of_margin(std::size_t margin, Link link, std::span<const std::uint32_t> classes) {
    if (classes.size() == 2) {
        return {0, classes[link == Link::Softmax ? margin : 1] == 1 ? 1.0 : -1.0};
    }
    return {link == Link::Softmax ? classes[margin] : 0, 1};
}

void convert_boosted(ForeignModel& foreign, TreeConversion& conversion,
                     std::span<const std::uint32_t> classes, Model& model) {
    const std::size_t own_margins = foreign.link == Link::Softmax ? classes.size() : 1;
    if (foreign.base.size() != own_margins || (foreign.link == Link::Softmax && own_margins < 2)) {
        refuse_damaged("its outputs do not fit its classes");
    }
    model.link = classes.size() == 2 ? Link::Logistic : foreign.link;
    model.base.resize(model.link == Link::Softmax ? own_margins : 1);
    for (std::size_t margin = 0; margin < own_margins; ++margin) {
        const MarginPlace place = place_of_margin(margin, foreign.link, classes);
        double& base = model.base[place.margin];
        base = conversion.checked_term(base + place.sign * foreign.base[margin]);
    }
    std::vector<std::size_t> rounds(model.base.size());
    model.trees.resize(foreign.trees.size());
    for (ForeignTree& tree : foreign.trees) {
        if (tree.margin >= own_margins) {
            refuse_damaged("a tree adds to class ", tree.margin, " of ", own_margins);
        }
        const auto [margin, sign] = place_of_margin(tree.margin, foreign.link, classes);
        const std::size_t round = rounds[margin]++;
        if (round >= foreign.trees.size() / rounds.size()) {
            refuse_damaged("its classes have different numbers of trees");
        }
        model.trees[round * rounds.size() + margin] = conversion.convert(std::move(tree), sign);
    }
}

} // namespace

std::string as_valid_text(std::string_view bytes) {
    std::string text(bytes);
    std::ranges::replace(text, '\0', '\xFF');
    return Json::parse(json_string(text)).text();
}

std::string converted_model(ForeignModel foreign, const ImportOptions& options) {
    check_count(foreign.features.size(), limits::features, "features");
    options.apply_to(foreign.features);
    strip_padding(foreign.classes);
    options.apply_to(foreign.classes);
    check_feature_names(foreign, options.target);
    if (foreign.trees.empty()) {
        refuse_unsupported("a model without trees", "Train it for at least one round.");
    }

    Model model;
    memory::Account account;
    const bool has_classes = !foreign.classes.names.empty();
    model.aggregation = foreign.aggregation == Aggregation::Sum ? Aggregation::Sum
                        : foreign.trees.size() > 1              ? Aggregation::Mean
                                                                : Aggregation::None;
    model.algorithm = model.is_boosted() ? "boosting" : model.is_ensemble() ? "forest" : "cart";
    model.target = {options.target, has_classes ? foreign.classes.type : Type::Double,
                    has_classes ? Task::Classification : Task::Regression,
                    std::move(foreign.classes.names)};
    model.target.loss = foreign.loss;
    model.features = features_of(foreign, account);
    model.imported = foreign.imported;
    model.has_errors = !model.is_boosted();
    model.options = JsonObject()
                        .add("missing", json_string("learned"))
                        .add("unseen", json_string(foreign.unseen == Unseen::Typical ? "typical"
                                                   : foreign.unseen == Unseen::Error ? "error"
                                                                                     : "missing"))
                        .text();

    const std::vector<std::uint32_t> classes = sort_classes(model.target);
    TreeConversion conversion(foreign, classes, model, account);
    if (model.is_boosted()) {
        convert_boosted(foreign, conversion, classes, model);
    } else {
        for (ForeignTree& tree : foreign.trees) {
            model.trees.push_back(conversion.convert(std::move(tree), 1));
        }
    }
    return write_model(model);
}

} // namespace dt
