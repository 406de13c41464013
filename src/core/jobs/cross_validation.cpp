#include "core/jobs/cross_validation.hpp"

#include <numeric>

#include "core/base/error.hpp"
#include "core/base/interrupts.hpp"
#include "core/evaluate/fold_plan.hpp"
#include "core/jobs/training.hpp"

namespace dt {
namespace {

std::size_t checked_folds(std::int64_t folds) {
    if (folds < 2) {
        throw Error(Fault::InvalidArgument, concat("folds is ", folds),
                    "Use at least 2; 5 or 10 is usual.");
    }
    return folds;
}

[[noreturn]] void refuse_memory(const memory::Exhausted& error) {
    throw Error(Fault::MemoryLimit, error.what(),
                "Cross-validation holds 9 bytes for each value of the source, beside a "
                "training and its model. Raise decision_tree.memory_limit, or use fewer rows, "
                "columns or trees.");
}

} // namespace

FoldedJob::FoldedJob(std::vector<SourceColumn> source, const ColumnChoice& choice,
                     std::vector<GivenOptions> candidates, std::int64_t folds)
    : candidates_(std::move(candidates)), folds_(checked_folds(folds)),
      rows_(training_roles(std::move(source), choice,
                           *std::ranges::max_element(candidates_, {}, &GivenOptions::calendar))) {
    if (!rows_.roles().target) {
        throw Error(Fault::WrongType, "an isolation forest has no target to be validated on",
                    "If some rows have labels, see where anomaly_score ranks them.");
    }
    for (const GivenOptions& candidate : candidates_) {
        check_interrupts();
        // Bad options fail before the scan.
        if (training_roles(rows_.roles().source, choice, candidate).target.value().target.task !=
            task()) {
            throw Error(Fault::InvalidArgument,
                        "some trials would predict classes, and others numbers",
                        R"(Add "task": "regression" to the options.)");
        }
    }
}

void FoldedJob::append(std::span<ColumnBatch> batch, Workers& /*workers*/) try {
    rows_.append(batch);
} catch (const memory::Exhausted& error) {
    refuse_memory(error);
}

ResultSet FoldedJob::run(Workers& workers) try {
    rows_.finish(notices_);
    if (folds_ > rows_.size()) {
        throw Error(Fault::InvalidArgument,
                    concat("folds is ", folds_, ", but the source has only ", rows_.size(),
                           rows_.size() == 1 ? " usable row" : " usable rows"),
                    "Each fold needs a row. Use fewer folds, or more rows.");
    }
    return conclude(rows_.outcomes().schema.target, workers);
} catch (const memory::Exhausted& error) {
    refuse_memory(error);
}

// A mean over small folds would mislead: on a single row, kappa is either 0 or undefined.
std::vector<FoldedJob::Summary> FoldedJob::summarize(std::span<const FoldScores> folds,
                                                     const Selection& select,
                                                     const Workers& workers) const {
    FoldScores all;
    for (const FoldScores& fold : folds) {
        workers.checkpoint();
        all.classes.merge(fold.classes);
        all.numbers.merge(fold.numbers);
    }
    const std::uint32_t usual_class = all.classes.commonest();
    const auto metrics_of = [&](const FoldScores& scores) {
        return select(task() == Task::Regression ? scores.numbers.metrics()
                                                 : scores.classes.metrics(usual_class));
    };
    const std::vector<Metric> pooled = metrics_of(all);
    std::vector<Moments> spreads(pooled.size());
    for (const FoldScores& fold : folds) {
        workers.checkpoint();
        for (std::size_t i = 0; const Metric& metric : metrics_of(fold)) {
            spreads[i++].add(metric.value);
        }
    }
    std::vector<Summary> summaries;
    for (std::size_t i = 0; i < pooled.size(); ++i) {
        summaries.push_back({pooled[i], spreads[i].sample_deviation()});
    }
    return summaries;
}

// One training cannot keep all threads busy, so the folds run side by side for as long as they fit.
void FoldedJob::run_folds(const std::function<void(std::size_t, Workers&)>& run_fold,
                          const Workers& workers) const {
    std::vector<std::uint8_t> is_done(folds_);
    const auto run_abreast = [&](std::size_t abreast) {
        Workers(abreast, workers).run(folds_, [&](std::size_t fold, std::size_t) {
            if (is_done[fold] == 0) {
                Workers own(workers.size() / abreast, workers);
                run_fold(fold, own);
                is_done[fold] = 1;
            }
        });
    };
    try {
        if (workers.size() > 1) {
            run_abreast(std::min(workers.size(), folds_));
        }
    } catch (const Error& error) {
        if (error.fault() != Fault::MemoryLimit) {
            throw;
        }
    }
    run_abreast(1);
}

std::vector<std::vector<FoldedJob::Summary>> FoldedJob::validate(const Selection& select,
                                                                 Workers& workers) {
    const Phase validating(workers.progress, "cross-validating");
    const std::uint64_t seed = candidates_.front().resolve(task()).seed;
    const FoldPlan plan(rows_, folds_, seed, workers);

    // Candidates are ordered by max_bins, so that equal ones share one binning of a fold's rows.
    std::vector<std::size_t> order(candidates_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return candidates_[i].max_bins; });

    Buffer<FoldScores> scores(candidates_.size() * folds_);
    std::atomic<std::size_t> trainings = 0;
    run_folds(
        [&](std::size_t number, Workers& own) {
            Fold fold(rows_, plan.sides(number), own);
            for (const std::size_t candidate : order) {
                scores[candidate * folds_ + number] =
                    fold.score(fold.train(candidates_[candidate]));
                validating.reach(static_cast<double>(std::min(++trainings, scores.size())),
                                 static_cast<double>(scores.size()));
            }
            if (number == 0) {
                std::ranges::copy(fold.notices(), std::back_inserter(notices_));
            }
        },
        workers);

    std::vector<std::vector<Summary>> summaries;
    for (std::size_t first = 0; first < scores.size(); first += folds_) {
        summaries.push_back(summarize(std::span(scores).subspan(first, folds_), select, workers));
    }
    return summaries;
}

ResultSet CrossValidation::conclude(const Target& target, Workers& workers) {
    const std::vector<Summary> summaries = validate(std::identity(), workers).front();
    ResultSet result_set;
    for (const auto& [metric, stddev] : summaries) {
        result_set.add_row(
            metric.name, metric.label ? std::optional(target.classes[*metric.label]) : std::nullopt,
            if_defined(metric.value), if_defined(stddev));
    }
    return result_set;
}

} // namespace dt
