#include "core/learn/options/option_table.hpp"

#include <array>

#include "core/base/limits.hpp"

namespace dt {
namespace {

using enum OptionSpec::Kind;

constexpr AlgorithmSet id3 = only(Algorithm::Id3);
constexpr AlgorithmSet c45 = only(Algorithm::C45);

std::vector<OptionSpec> make_table() {
    return {
        {.name = "task",
         .kind = Word,
         .words = {{"classification"}},
         .default_note = "from the target's type",
         .description = "What to predict. Say classification to take numbers for classes."},
        {.name = "criterion",
         .kind = Word,
         .words = {{"gain"}, {"gain_ratio"}, {"gini"}},
         .defaults = {{R"("gain")", id3}, {R"("gain_ratio")", c45}},
         .description = "How splits are scored."},
        {.name = "max_depth",
         .kind = Whole,
         .most = limits::depth,
         .default_note = "no limit",
         .description = "The most tests on the way to a leaf. A lone root has depth 0."},
        {.name = "max_leaves",
         .kind = Whole,
         .least = 1,
         .most = limits::nodes,
         .default_note = "no limit",
         .description = "The most leaves. The splits that gain most are made first."},
        {.name = "min_leaf",
         .kind = Number,
         .most = limits::total_weight,
         .defaults = {{"1", id3}, {"2", c45}},
         .description = "The weight of rows that at least two branches of a split must hold."},
        {.name = "min_split",
         .kind = Number,
         .most = 2 * limits::total_weight,
         .default_note = "twice min_leaf",
         .description = "The weight of rows that a node must hold to be split."},
        {.name = "min_gain",
         .kind = Number,
         .most = 1e300,
         .defaults = {{"0"}},
         .description = "The impurity per row that a split must remove."},
        {.name = "categories",
         .kind = Word,
         .words = {{"multiway"}, {"grouped"}},
         .defaults = {{R"("multiway")"}},
         .description = "A branch for each category, or for each group of categories."},
        {.name = "threshold",
         .kind = Word,
         .words = {{"lower"}, {"midpoint"}, {"observed"}},
         .defaults = {{R"("lower")"}},
         .description = "Where a cut is put: at the value below it, halfway, or at the largest "
                        "training value not above halfway."},
        {.name = "missing",
         .kind = Word,
         .words = {{"fractional"}},
         .defaults = {{R"("fractional")"}},
         .description = "What happens to a row whose tested value is NULL."},
        {.name = "unseen",
         .kind = Word,
         .words = {{"missing"}, {"error"}},
         .defaults = {{R"("missing")"}},
         .description = "What prediction does with a category never met in training."},
        {.name = "prune",
         .kind = Word,
         .words = {{"none"}, {"error"}},
         .defaults = {{R"("none")", id3}, {R"("error")", c45}},
         .description = "How the grown tree is cut back."},
        {.name = "prune_confidence",
         .kind = Number,
         .least = 1e-9,
         .most = 1,
         .defaults = {{"0.25"}},
         .needs_option = "prune",
         .needs_word = "error",
         .description = "The confidence level of error-based pruning. Lower prunes more."},
        {.name = "subtree_raising",
         .kind = Boolean,
         .default_note = "true on a small table, false on a large one",
         .needs_option = "prune",
         .needs_word = "error",
         .description = "Whether pruning may put a node's heaviest branch in its place."},
        {.name = "max_bins",
         .kind = Whole,
         .most = limits::bins,
         .default_note = "0 on a small table, 255 on a large one",
         .description = "The most quantile bins for an ordered column. 0 searches every cut."},
        {.name = "categorical",
         .kind = Columns,
         .defaults = {{"[]"}},
         .description = "Columns to take as categories, whatever their type."},
        {.name = "ordered",
         .kind = Columns,
         .defaults = {{"[]"}},
         .description = "Columns to cut at thresholds, whatever their type."},
    };
}

std::string default_text(const OptionSpec& spec) {
    std::vector<std::string> parts;
    for (const Choice& choice : spec.defaults) {
        std::string text(choice.text);
        std::erase(text, '"');
        parts.push_back(
            spec.defaults.size() == 1
                ? text
                : concat(text, " (", joined(algorithm_names(choice.algorithms), ", "), ")"));
    }
    if (!spec.default_note.empty()) {
        parts.emplace_back(spec.default_note);
    }
    return joined(parts, ", ");
}

} // namespace

std::span<const std::string_view> algorithm_names() {
    static constexpr std::array<std::string_view, 2> names = {"id3", "c4.5"};
    return names;
}

std::vector<std::string> algorithm_names(AlgorithmSet algorithms) {
    std::vector<std::string> names;
    for (std::size_t i = 0; i < algorithm_names().size(); ++i) {
        if ((algorithms & only(static_cast<Algorithm>(i))) != 0) {
            names.emplace_back(algorithm_names()[i]);
        }
    }
    if ((algorithms & c45) != 0) {
        names.emplace_back("auto");
    }
    return names;
}

const std::vector<OptionSpec>& option_table() {
    static const std::vector<OptionSpec> table = make_table();
    return table;
}

Sheet list_options() {
    Sheet sheet;
    for (const OptionSpec& spec : option_table()) {
        std::vector<std::string> words;
        for (const Choice& word : spec.words) {
            words.emplace_back(word.text);
        }
        sheet.add_row(spec.name, concat("{", joined(algorithm_names(spec.algorithms), ","), "}"),
                      default_text(spec),
                      concat(spec.description,
                             words.empty() ? "" : concat(" One of: ", joined(words, ", "), ".")));
    }
    return sheet;
}

} // namespace dt
