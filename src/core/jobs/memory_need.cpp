#include "core/jobs/memory_need.hpp"

#include <cmath>

#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/data/key_summary.hpp"
#include "core/grow/grown_tree.hpp"
#include "core/histogram/cases.hpp"

namespace dt {
namespace {

constexpr double megabyte = 1 << 20;
constexpr double bytes_per_grown_node = sizeof(GrownNode) + sizeof(Cases) + 128; // with its lists

bool is_large(const Workload& work) {
    return limits::is_large(work.rows, work.roles.features.size());
}

bool has_numbers(const Workload& work) {
    return work.roles.target && work.roles.target->target.task == Task::Regression;
}

double bytes_of_ordered_column(const Workload& work) {
    const auto rows = static_cast<double>(work.rows);
    const std::optional<std::size_t> max_bins = work.options ? work.options->max_bins : 0;
    if (max_bins == 0 || (!max_bins && !is_large(work))) {
        return 14 * rows; // a code and a key for each row, or its value while it is read
    }
    // Values are kept whole until there are too many, and are then summarised.
    constexpr double slots = 2 * KeySummary::most_prefixes;
    const double whole =
        max_bins ? slots
                 : std::min<double>(limits::small_table_rows,
                                    static_cast<double>(limits::small_table_cells) /
                                        static_cast<double>(work.roles.features.size()));
    return std::max(10 * std::min(rows, whole), 3 * rows) +
           slots * (rows > whole ? sizeof(KeyRange) : sizeof(KeySummary::Id));
}

double bytes_of_rows(const Workload& work) {
    const auto rows = static_cast<double>(work.rows);
    const auto threads = static_cast<double>(work.threads);
    const bool is_ensemble = work.options && dt::is_ensemble(work.options->algorithm);
    double bytes = rows * (40 + (has_numbers(work) ? 32 : 0) + (work.roles.has_weights() ? 32 : 0) +
                           (is_large(work) ? 0 : 32 * threads) + (is_ensemble ? 48 * threads : 0));
    for (const FeatureRole& role : work.roles.features) {
        bytes += role.feature.has_categories() ? 6 * rows : bytes_of_ordered_column(work);
    }
    const double in_passes =
        16 * megabyte + static_cast<double>(work.roles.features.size()) * megabyte / 16;
    return (work.can_leave_memory && is_large(work) ? std::min(bytes, in_passes) : bytes) +
           threads * megabyte / 2;
}

Options options_for(const Workload& work) {
    return work.options->resolve(has_numbers(work) ? Task::Regression : Task::Classification,
                                 {is_large(work), static_cast<double>(work.rows),
                                  work.roles.features.size(), has_numbers(work) ? 0 : work.classes,
                                  work.rows});
}

// The trees are taken to be as large as noise makes them, since cleaner rows give smaller ones, and
// boosting to use all its rounds.
double bytes_of_trees(const Workload& work, const Options& options) {
    if (!options.recipes.empty()) {
        double bytes = 0;
        for (const Options& recipe : options.recipes) {
            bytes += bytes_of_trees(work, recipe);
        }
        return bytes;
    }
    const auto rows = static_cast<double>(work.rows);
    if (options.algorithm == Algorithm::Isolation) {
        return std::min(rows, static_cast<double>(options.max_samples)) *
               static_cast<double>(options.trees) * (sizeof(Node) + 160);
    }
    const bool stops_at_noise = options.algorithm == Algorithm::Chaid ||
                                (options.prune == Prune::Auto && !has_numbers(work));
    // A leaf takes in the neighbours that have its class by chance, and pruning by errors stops
    // early.
    const bool has_two_classes = !has_numbers(work) && work.classes == 2;
    const double spare_rows = has_numbers(work) ? 1.2 : has_two_classes ? 2.3 : 0.4;
    double leaves =
        rows / (options.min_leaf + spare_rows * (options.prune == Prune::Error ? 2 : 1));
    if (stops_at_noise) {
        leaves /= has_two_classes ? 12 : 4;
    }
    if (options.categories == Categories::Binary) {
        leaves = std::min(leaves, std::exp2(static_cast<double>(options.max_depth)));
    }
    if (is_ensemble(options.algorithm)) {
        leaves = std::min(leaves, static_cast<double>(options.max_leaves.value_or(SIZE_MAX)));
        const bool has_margins =
            options.algorithm == Algorithm::Boosting && !has_numbers(work) && work.classes > 2;
        const auto trees =
            static_cast<double>(options.trees * std::max<std::size_t>(1, options.runs) *
                                (has_margins ? work.classes : 1));
        return std::min<double>(2 * leaves * trees, limits::nodes) * (sizeof(Node) + 160) +
               2 * leaves * static_cast<double>(work.threads) * bytes_per_grown_node;
    }
    if (options.max_leaves) {
        leaves = std::min(leaves, 8.0 * static_cast<double>(*options.max_leaves));
    }
    // Pruning a small table's tree holds a second one.
    const double trees = is_large(work) || options.prune == Prune::None ? 1 : 2;
    return std::min<double>(2 * leaves, limits::nodes) * trees * bytes_per_grown_node;
}

// Until the rows fit, nothing shows how large the trees will be. Under a limit near the rows' need,
// it was the trees that did not fit.
std::string hint_for_less(const Options& options, double for_rows, double estimate) {
    if (options.early_stopping > 0 || !options.recipes.empty()) {
        const double for_some_rounds = 1.25 * for_rows + (estimate - for_rows) / 5;
        return for_some_rounds < 1.5 * static_cast<double>(memory::limit()) ||
                       estimate < 2 * for_some_rounds
                   ? ""
                   : concat(" If boosting stops early, '",
                            memory::size_text(static_cast<std::size_t>(for_some_rounds)),
                            "' may do.");
    }
    if (options.algorithm == Algorithm::Isolation ||
        static_cast<double>(memory::limit()) > 0.75 * for_rows || estimate < 2 * for_rows) {
        return "";
    }
    return concat(" If the target has little noise, '",
                  memory::size_text(static_cast<std::size_t>(1.25 * for_rows)), "' may do.");
}

} // namespace

void refuse_memory_for(const Workload& work) {
    const double for_rows = bytes_of_rows(work);
    const double estimate = for_rows + (work.options ? bytes_of_trees(work, options_for(work)) : 0);
    const std::string limit = memory::size_text(memory::limit());
    // An estimate near a limit that has just proved too low is itself too low.
    if (estimate < 1.5 * static_cast<double>(memory::limit())) {
        throw Error(Fault::MemoryLimit,
                    concat("learning from this source needs more than ", limit,
                           " of memory, which is decision_tree.memory_limit"),
                    concat("Try SET decision_tree.memory_limit = '",
                           memory::size_text(3 * memory::limit()),
                           "', leave out columns with many categories, or raise min_leaf."));
    }
    const std::string needed = memory::size_text(static_cast<std::size_t>(estimate));
    throw Error(Fault::MemoryLimit,
                concat("learning from this source needs up to ", needed,
                       " of memory, but decision_tree.memory_limit is ", limit),
                concat("Run SET decision_tree.memory_limit = '", needed,
                       "', or use fewer rows or columns.",
                       work.options ? hint_for_less(options_for(work), for_rows, estimate) : ""));
}

} // namespace dt
