#include "core/options/option_table.hpp"

#include <array>
#include <bit>

#include "core/base/limits.hpp"

namespace dt {
namespace {

using enum OptionSpec::Kind;

constexpr AlgorithmSet id3 = only(Algorithm::Id3);
constexpr AlgorithmSet c45 = only(Algorithm::C45);
constexpr AlgorithmSet cart = only(Algorithm::Cart);
constexpr AlgorithmSet chaid = only(Algorithm::Chaid);
constexpr AlgorithmSet rules = only(Algorithm::Rules);
constexpr AlgorithmSet automatic = only(Algorithm::Auto);
constexpr AlgorithmSet forest = only(Algorithm::Forest);
constexpr AlgorithmSet boosting = only(Algorithm::Boosting);
constexpr AlgorithmSet best = only(Algorithm::Best);
constexpr AlgorithmSet single = id3 | c45 | cart | chaid | rules | automatic;
constexpr AlgorithmSet isolation = only(Algorithm::Isolation);
constexpr AlgorithmSet all = single | forest | boosting | best; // that have a target

constexpr Task classes = Task::Classification;
constexpr Task numbers = Task::Regression;

std::string default_text(const OptionSpec& spec) {
    std::vector<std::string> parts;
    for (const Choice& choice : spec.defaults) {
        std::string text(choice.text);
        std::erase(text, '"');
        const std::string where = concat(" (", joined(algorithm_names(choice.algorithms), ", "),
                                         choice.task == numbers ? " for regression)" : ")");
        parts.push_back((choice.algorithms & all) == all ? text : text + where);
    }
    if (!spec.default_note.empty()) {
        parts.emplace_back(spec.default_note);
    }
    return joined(parts, ", ");
}

} // namespace

std::string_view algorithm_name(Algorithm algorithm) {
    static constexpr std::array<std::string_view, 10> names = {
        "id3", "c4.5", "cart", "chaid", "rules", "auto", "forest", "boosting", "best", "isolation"};
    return names[static_cast<std::size_t>(algorithm)];
}

std::vector<std::string> algorithm_names(AlgorithmSet algorithms) {
    std::vector<std::string> names;
    for (AlgorithmSet left = algorithms & (all | isolation); left != 0; left &= left - 1) {
        names.emplace_back(algorithm_name(static_cast<Algorithm>(std::countr_zero(left))));
    }
    return names;
}

const std::vector<OptionSpec>& option_table() {
    static const std::vector<OptionSpec> table = {
        {.name = "task",
         .kind = Word,
         .words = {{"classification"}, {"regression"}},
         .default_note = "from the target's type",
         .description = "Whether the target's values are classes or amounts."},
        {.name = "loss",
         .kind = Word,
         .algorithms = all & ~id3 & ~c45 & ~rules,
         .task = numbers,
         .words = {{"squared"},
                   {"absolute", boosting | best},
                   {"huber", boosting | best},
                   {"poisson", cart | automatic | boosting | best},
                   {"gamma", boosting | best},
                   {"tweedie", boosting | best},
                   {"quantile", boosting | best}},
         .default_note = "squared",
         .description = "What a wrong number costs. It makes the task regression."},
        {.name = "power",
         .kind = Number,
         .algorithms = boosting | best,
         .least = 1.01,
         .most = 1.99,
         .default_note = "1.5",
         .description = "For the loss tweedie: near 1 it is like poisson, and near 2 like gamma."},
        {.name = "quantile",
         .kind = Number,
         .algorithms = boosting | best,
         .least = 0.001,
         .most = 0.999,
         .default_note = "0.5",
         .description =
             "For the loss quantile: the share of the targets that lie below the prediction."},
        {.name = "exposure",
         .kind = Column,
         .algorithms = cart | automatic | boosting | best,
         .default_note = "none",
         .description = "A column, such as years insured, over which the target accrued. "
                        "Predictions are for one unit of it."},
        {.name = "interval",
         .kind = Number,
         .algorithms = all & ~id3 & ~c45 & ~rules,
         .task = numbers,
         .least = 0.1,
         .most = 0.999,
         .default_note = "none",
         .description = "The share of new rows that predict_interval must cover."},
        {.name = "criterion",
         .kind = Word,
         .algorithms = all & ~chaid & ~boosting & ~best,
         .words = {{"gain", all, classes},
                   {"gain_ratio", all, classes},
                   {"gini", all, classes},
                   {"variance", cart | automatic | forest, numbers}},
         .defaults = {{R"("gain")", id3},
                      {R"("gain_ratio")", c45 | rules | automatic, classes},
                      {R"("gini")", cart | forest, classes},
                      {R"("variance")", cart | automatic | forest, numbers}},
         .default_note = "gain for auto with max_leaves",
         .description = "How splits are scored."},
        {.name = "max_depth",
         .kind = Whole,
         .most = limits::depth,
         .defaults = {{"3", chaid}},
         .default_note = "otherwise no limit",
         .description = "The most splits between the root and a leaf. A lone root has depth 0."},
        {.name = "max_leaves",
         .kind = Whole,
         .least = 1,
         .most = limits::nodes,
         .defaults = {{"31", boosting}},
         .default_note =
             "for forest up to 2500, or 6000 on a large table; best chooses; otherwise no limit",
         .description = "The most leaves. The splits that gain most are kept."},
        {.name = "min_leaf",
         .kind = Number,
         .most = limits::total_weight,
         .defaults = {{"1", id3 | cart | forest, classes},
                      {"2", c45 | rules | automatic, classes},
                      {"7", cart, numbers},
                      {"3", automatic | forest, numbers},
                      {"50", chaid}},
         .default_note = "up to 20 for boosting and best",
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
         .algorithms = single & ~chaid,
         .words = {{"multiway"}, {"binary"}, {"grouped"}},
         .defaults = {{R"("multiway")", id3 | c45},
                      {R"("grouped")", rules},
                      {R"("binary")", cart | automatic}},
         .description =
             "A branch for each category, for two subsets, or for each of C4.5's groups."},
        {.name = "threshold",
         .kind = Word,
         .words = {{"lower"}, {"midpoint"}, {"observed"}},
         .defaults = {{R"("lower")", id3 | c45}, {R"("midpoint")", all & ~id3 & ~c45}},
         .description = "Where a cut is put: at the value below it, halfway, or at the largest "
                        "training value not above halfway."},
        {.name = "missing",
         .kind = Word,
         .words = {{"fractional", single & ~chaid},
                   {"learned", all & ~rules},
                   {"surrogate", single & ~chaid & ~rules},
                   {"drop", single & ~chaid & ~rules}},
         .defaults = {{R"("fractional")", id3 | c45 | rules},
                      {R"("learned")", cart | chaid | automatic | forest | boosting | best}},
         .description = "What happens to a row whose tested value is NULL."},
        {.name = "unseen",
         .kind = Word,
         .words = {{"missing"}, {"error"}, {"typical", all & ~rules}},
         .default_note = "typical for auto and the ensembles, otherwise missing",
         .description = "What prediction does with a category never met in training."},
        {.name = "calendar",
         .kind = Boolean,
         .algorithms = all | isolation,
         .defaults = {{"true", automatic | forest | boosting | best}},
         .default_note = "otherwise false",
         .description =
             "Whether splits may test the hour, weekday, day and month of a date or timestamp."},
        {.name = "group",
         .kind = Column,
         .default_note = "none",
         .description = "A column, such as a customer's id, whose rows stay together in every fold "
                        "and sample."},
        {.name = "time",
         .kind = Column,
         .default_note = "none",
         .description = "A column by which held-out rows are later than those trained on."},
        {.name = "positive",
         .kind = Class,
         .task = classes,
         .default_note = "the class that sorts last",
         .description = "Of two classes, the one whose probability monotone is about."},
        {.name = "prune",
         .kind = Word,
         .algorithms = single & ~rules,
         .words = {{"none"},
                   {"error", all, classes},
                   {"cost_complexity"},
                   {"reduced_error"},
                   {"auto", automatic}},
         .defaults = {{R"("none")", id3 | chaid},
                      {R"("error")", c45},
                      {R"("cost_complexity")", cart},
                      {R"("auto")", automatic}},
         .description = "How the grown tree is cut back."},
        {.name = "prune_confidence",
         .kind = Number,
         .algorithms = single,
         .least = 1e-9,
         .most = 1,
         .defaults = {{"0.25"}},
         .needs_option = "prune",
         .needs_word = "error",
         .description = "The confidence level of error-based pruning. Lower prunes more."},
        {.name = "subtree_raising",
         .kind = Boolean,
         .algorithms = single & ~rules,
         .default_note = "true on a small table, false on a large one",
         .needs_option = "prune",
         .needs_word = "error",
         .description = "Whether pruning may put a node's heaviest branch in its place."},
        {.name = "cp",
         .kind = Number,
         .algorithms = single & ~rules,
         .most = 1,
         .default_note = "chosen by validation",
         .needs_option = "prune",
         .needs_word = "cost_complexity",
         .description = "The share of the root's impurity that a split must remove."},
        {.name = "max_bins",
         .kind = Whole,
         .most = limits::bins,
         .defaults = {{"10", chaid}, {"255", boosting | best}},
         .default_note = "otherwise 0 on a small table, 255 on a large one",
         .description = "The most bins for an ordered column. 0 searches every cut."},
        {.name = "categorical",
         .kind = Columns,
         .algorithms = all | isolation,
         .defaults = {{"[]"}},
         .description = "Columns to take as categories, whatever their type."},
        {.name = "ordered",
         .kind = Columns,
         .algorithms = all | isolation,
         .defaults = {{"[]"}},
         .description = "Columns to cut at thresholds, whatever their type."},
        {.name = "expand",
         .kind = ColumnsOrAll,
         .algorithms = all | isolation,
         .default_note = "only those listed in features",
         .description =
             "Columns of JSON, arrays, vectors or money to take features from, or true for all."},
        {.name = "first_splits",
         .kind = Columns,
         .algorithms = single & ~rules,
         .default_note = "none",
         .description = "Columns that the top levels of the tree must test, in order."},
        {.name = "class_weight",
         .kind = ClassWeights,
         .task = classes,
         .least = 1e-6,
         .most = 1e6,
         .default_note = "none",
         .description = R"(How much each class matters: "balanced", or {"class": weight}.)"},
        {.name = "costs",
         .kind = Costs,
         .task = classes,
         .most = 1e6,
         .default_note = "every error costs 1",
         .description = R"(What errors cost: {"actual": {"predicted": cost}}.)"},
        {.name = "alpha_merge",
         .kind = Number,
         .algorithms = chaid,
         .least = 1e-300,
         .most = 1,
         .defaults = {{"0.05"}},
         .description = "Categories are merged while the p of their difference is above this."},
        {.name = "alpha_split",
         .kind = Number,
         .algorithms = chaid,
         .least = 1e-300,
         .most = 1,
         .defaults = {{"0.05"}},
         .description = "The highest adjusted p at which a node is split."},
        {.name = "exhaustive",
         .kind = Boolean,
         .algorithms = chaid,
         .defaults = {{"false"}},
         .description = "Whether to merge down to two groups and keep the most significant stage."},
        {.name = "trees",
         .kind = Whole,
         .algorithms = forest | boosting | isolation,
         .least = 1,
         .most = limits::trees,
         .defaults = {{"100", forest}, {"100", isolation}},
         .default_note = "for boosting chosen on held-out rows",
         .description = "How many trees. Boosting with over two classes grows that many for each."},
        {.name = "max_samples",
         .kind = Whole,
         .algorithms = isolation,
         .least = 2,
         .most = 100'000,
         .defaults = {{"256"}},
         .description = "The rows that each tree of an isolation forest is grown on."},
        {.name = "learning_rate",
         .kind = Number,
         .algorithms = boosting,
         .least = 1e-6,
         .most = 1,
         .default_note = "0.1 with trees or early_stopping, otherwise from the table's size",
         .description = "The factor by which each tree's leaf values are shrunk."},
        {.name = "subsample",
         .kind = Number,
         .algorithms = forest | boosting,
         .least = 1e-6,
         .most = 1,
         .default_note = "1, or 0.8 where boosting chooses its rounds on a small table",
         .description = "The share of the rows drawn for a tree; in a forest, with replacement."},
        {.name = "feature_fraction",
         .kind = Number,
         .algorithms = forest | boosting,
         .least = 1e-6,
         .most = 1,
         .defaults = {{"1", boosting}},
         .default_note = "for forest 1 / sqrt(columns), or 0.4 for regression",
         .description = "The share of the columns drawn for a forest's split, or a boosted tree."},
        {.name = "node_feature_fraction",
         .kind = Number,
         .algorithms = boosting,
         .least = 1e-6,
         .most = 1,
         .default_note = "1, or less where boosting chooses its rounds on a small table",
         .description = "The share of a boosted tree's columns that is drawn for each split."},
        {.name = "random_thresholds",
         .kind = Boolean,
         .algorithms = boosting,
         .default_note = "false",
         .description =
             "Whether a split tries one random threshold of each column instead of all."},
        {.name = "l2",
         .kind = Number,
         .algorithms = boosting,
         .most = limits::total_weight,
         .default_note = "0, or more where boosting chooses its rounds",
         .description = "How strongly the leaves' values are shrunk towards 0."},
        {.name = "early_stopping",
         .kind = Whole,
         .algorithms = boosting,
         .most = limits::trees,
         .default_note = "0 with trees, otherwise boosting chooses its rounds itself",
         .description = "Stops after so many rounds without a better validation loss. 0 is off."},
        {.name = "validation_fraction",
         .kind = Number,
         .algorithms = boosting,
         .least = 0.001,
         .most = 0.9,
         .defaults = {{"0.1"}},
         .description = "The share of the rows that early_stopping holds out."},
        {.name = "monotone",
         .kind = Directions,
         .algorithms = (single & ~rules) | boosting | best,
         .default_note = "none",
         .description =
             R"(Columns with which the prediction may only rise, or fall: {"column": 1 or -1}.)"},
        {.name = "seed",
         .kind = Whole,
         .algorithms = all | isolation,
         .most = 9e15,
         .defaults = {{"0"}},
         .description =
             "The seed of every random choice: the rows that are held out, where the search for "
             "rules starts, and the rows and columns that an ensemble samples."},
    };
    return table;
}

ResultSet list_options() {
    ResultSet result_set;
    for (const OptionSpec& spec : option_table()) {
        std::vector<std::string> words;
        for (const Choice& word : spec.words) {
            words.emplace_back(word.text);
        }
        result_set.add_row(
            spec.name, concat("{", joined(algorithm_names(spec.algorithms), ","), "}"),
            default_text(spec),
            concat(spec.description,
                   words.empty() ? "" : concat(" One of: ", joined(words, ", "), ".")));
    }
    return result_set;
}

} // namespace dt
