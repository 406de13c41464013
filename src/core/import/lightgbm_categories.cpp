// Finds the feature to which each list of pandas_categorical belongs.
//
// The lists are in the order of their columns. Most belong to categorical features, but an ordered
// category is split as a number, a constant one is unused, and a column of integers can be declared
// categorical without having a list. So all ways to match them are tried, and must agree.
#include <algorithm>
#include <cmath>

#include "core/base/interrupts.hpp"
#include "core/import/lightgbm.hpp"

namespace dt::lightgbm {
namespace {

// Training met the number of the list's last category, and none beyond.
bool fills(const FeatureInfo& info, const Labels& list) {
    return info.highest + 1 == static_cast<double>(list.names.size());
}

// Every value of training may be the number of one of the list's categories.
bool fits(const FeatureInfo& info, const Labels& list) {
    return info.highest < static_cast<double>(list.names.size()) &&
           (info.kind == FeatureInfo::Kind::Categories ||
            (info.lowest >= 0 && info.highest == std::floor(info.highest)));
}

bool fits_any(const FeatureInfo& info, std::span<const Labels> lists) {
    return std::ranges::any_of(lists, [&](const Labels& list) { return fits(info, list); });
}

class Matching {
public:
    Matching(std::span<const Labels> lists, std::span<const FeatureInfo> infos,
             std::span<const ForeignFeature> features)
        : lists_(lists), infos_(infos), features_(features),
          can_finish_(infos.size() + 1, std::vector<bool>(lists.size() + 1)) {
        for (const ForeignFeature& feature : features) {
            check_interrupts();
            const FeatureInfo& info = infos[is_pinned_.size()];
            is_pinned_.push_back(feature.categories &&
                                 std::ranges::find(lists, *feature.categories) != lists.end());
            wants_a_list_.push_back(info.kind == FeatureInfo::Kind::Categories);
            fills_a_list_.push_back(
                std::ranges::any_of(lists, [&](const Labels& list) { return fills(info, list); }));
        }
        // A feature that fits no list gives up its claim only now, since a spare list makes
        // every column of small integers a candidate.
        if (!find_ways()) {
            for (std::size_t feature = 0; feature < infos.size(); ++feature) {
                check_interrupts();
                wants_a_list_[feature] = wants_a_list_[feature] && fits_any(infos[feature], lists);
            }
            find_ways();
        }
    }

    // Returns for each feature in turn the lists that it may have, with null for none.
    std::vector<const Labels*> next_choices() {
        check_interrupts();
        std::vector<const Labels*> choices;
        std::vector<bool> reached(lists_.size() + 1);
        for (std::size_t list = 0; list < reached_.size(); ++list) {
            if (reached_[list] && can_skip(feature_, list)) {
                choices.push_back(nullptr);
                reached[list] = true;
            }
            if (reached_[list] && can_take(feature_, list)) {
                choices.push_back(&lists_[list]);
                reached[list + 1] = true;
            }
        }
        reached_ = std::move(reached);
        ++feature_;
        return choices;
    }

private:
    // Returns whether there is any way to place all lists.
    bool find_ways() {
        spare_lists_ = std::ssize(lists_);
        for (std::size_t feature = 0; feature < infos_.size(); ++feature) {
            spare_lists_ -= is_pinned_[feature] || wants_a_list_[feature] ? 1 : 0;
        }
        can_finish_.back().back() = true;
        for (std::size_t feature = infos_.size(); feature-- > 0;) {
            check_interrupts();
            for (std::size_t list = 0; list <= lists_.size(); ++list) {
                can_finish_[feature][list] = can_skip(feature, list) || can_take(feature, list);
            }
        }
        return can_finish_[0][0];
    }

    [[nodiscard]] bool can_skip(std::size_t feature, std::size_t list) const {
        return can_finish_[feature + 1][list] && !is_pinned_[feature] &&
               (!wants_a_list_[feature] || spare_lists_ < 0 ||
                (spare_lists_ == 0 && !fills_a_list_[feature]));
    }

    [[nodiscard]] bool can_take(std::size_t feature, std::size_t list) const {
        if (list == lists_.size() || !can_finish_[feature + 1][list + 1]) {
            return false;
        }
        if (is_pinned_[feature]) {
            return features_[feature].categories == lists_[list];
        }
        const FeatureInfo& info = infos_[feature];
        if (info.kind == FeatureInfo::Kind::Categories) {
            return fits(info, lists_[list]);
        }
        if (info.kind == FeatureInfo::Kind::Unused) {
            return spare_lists_ > 0;
        }
        // Text in the wrong place is an error in prediction, but numbers would pass unnoticed.
        const bool is_suspect =
            lists_[list].type != Type::Text && info.lowest == 0 && fills(info, lists_[list]);
        return fits(info, lists_[list]) && (spare_lists_ > 0 || is_suspect);
    }

    std::span<const Labels> lists_;
    std::span<const FeatureInfo> infos_;
    std::span<const ForeignFeature> features_;

    std::vector<bool> is_pinned_;    // The option "categories" gave it one of the lists.
    std::vector<bool> wants_a_list_; // It is categorical, and not known to hold plain integers.
    std::vector<bool> fills_a_list_; // A categorical feature that does is taken to have one.
    // From this feature on, the lists from that one on can all be placed.
    std::vector<std::vector<bool>> can_finish_;
    std::ptrdiff_t spare_lists_ = 0; // beyond one for each feature that wants one or is pinned

    std::size_t feature_ = 0;
    std::vector<bool> reached_{true};
};

std::vector<bool> tested_in(const ForeignModel& model) {
    std::vector<bool> is_tested(model.features.size());
    for (const ForeignTree& tree : model.trees) {
        for (const ForeignNode& node : tree.nodes) {
            if (node.left != no_node && node.feature < is_tested.size()) {
                is_tested[node.feature] = true;
            }
        }
    }
    return is_tested;
}

} // namespace

void name_pandas_categories(Part lists, std::span<const FeatureInfo> infos, ForeignModel& model) {
    if (lists.json().is_null() || lists.size() == 0) {
        return;
    }
    if (lists.size() > infos.size()) {
        refuse_damaged("\"pandas_categorical\" has more lists than there are features");
    }
    std::vector<Labels> all;
    for (std::size_t i = 0; i < lists.size(); ++i) {
        std::optional<Labels> labels = labels_in(lists.at(i).json());
        if (!labels) {
            refuse_unsupported("a column with categories of mixed types",
                               "Train with each column's categories all text, or all numbers.");
        }
        all.push_back(std::move(*labels));
    }
    const std::vector<bool> is_tested = tested_in(model);
    Matching matching(all, infos, model.features);
    for (std::size_t i = 0; ForeignFeature & feature : model.features) {
        const std::vector<const Labels*> choices = matching.next_choices();
        const bool is_certain =
            !choices.empty() && std::ranges::all_of(choices, [&](const Labels* one) {
                return one == choices.front() ||
                       (one && choices.front() && *one == *choices.front());
            });
        const bool may_have_one = !choices.empty() || fits_any(infos[i], all);
        if (is_tested[i++] && may_have_one && !is_certain && !feature.categories) {
            throw Error(
                Fault::AmbiguousColumn,
                concat("the file does not say which of its ", all.size(),
                       " lists of categories, if any, is that of ", in_quotes(feature.name)),
                R"(Give the list of each pandas category column in the option "categories".)");
        }
        if (is_certain && choices.front() != nullptr && !feature.categories) {
            feature.categories = *choices.front();
        }
    }
}

} // namespace dt::lightgbm
