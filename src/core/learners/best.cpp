// The algorithm "best".
//
//   1. Boost with each recipe, holding out the same rows.
//   2. On a small table, blend the recipes whose held-out margins do best together. On a large
//      one, whose margins may not fit in memory, keep the recipe with the lowest held-out loss.
#include "core/base/json.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/engine/hold_out.hpp"
#include "core/learners/boosting_runs.hpp"
#include "core/learners/ensemble.hpp"

namespace dt {
namespace {

struct Trial {
    std::vector<Run> runs;
    double loss = 0;
    std::size_t nodes = 0;
    Buffer<double>
        margins; // They are laid out as in Margins, and 0 for a row that no run held out.
    double share = 0;
};

Trial try_recipe(const Model& model, Engine& engine, const Options& recipe, Workers& workers) {
    Trial trial{boost_runs(model, engine, recipe, workers), 0, 0, {}, 0};
    for (const auto& [run, held_out, refitted] : trial.runs) {
        trial.loss += run.score.value_or(Score{}).value / static_cast<double>(trial.runs.size());
        trial.nodes += 2 * run.leaves();
    }
    return trial;
}

// Returns the rows that some run held out.
Buffer<Row> predict_held_out(std::span<Trial> trials, const Dataset& data, const Options& recipe,
                             Workers& workers) {
    const RowDraws draws(data, recipe.seed, workers);
    Buffer<Row> all;
    for (std::size_t run = 0; run < recipe.runs; ++run) {
        const Buffer<Side> sides = hold_out(data, draws, recipe.validation_fraction, run);
        const std::size_t first = all.size();
        for (Row row = 0; row < sides.size(); ++row) {
            if (sides[row] == Side::HeldOut) {
                all.push_back(row);
            }
        }
        workers.run(trials.size(), [&](std::size_t i, std::size_t) {
            const Predictor predictor(trials[i].runs[run].model);
            Prediction prediction(predictor);
            trials[i].margins.resize(predictor.model().base.size() * data.schema.rows, 0);
            for (const Row row : std::span(all).subspan(first)) {
                workers.checkpoint();
                load_row(predictor, data, row, prediction);
                for (std::size_t at = row;
                     const double margin : prediction.ensemble.value().outputs(prediction.inputs)) {
                    trials[i].margins[std::exchange(at, at + data.schema.rows)] = margin;
                }
            }
        });
    }
    return all;
}

// This is Caruana's ensemble selection: each step adds the recipe that helps most, perhaps again.
void blend(std::span<Trial> trials, const Dataset& data, const Options& recipe, Workers& workers) {
    constexpr std::size_t steps = 5;
    constexpr std::size_t most_nodes = limits::nodes / 2;
    const Buffer<Row> rows = predict_held_out(trials, data, recipe, workers);
    const std::unique_ptr<Objective> objective = make_objective(data.schema, {});
    TargetSummary summary(data.schema, false);
    summary.add(data, rows);
    objective->adapt(summary);
    Margins blended(data, *objective, trials.front().runs.front().model.base);
    Buffer<double> sum(blended.all().size(), 0);
    std::size_t nodes = 0;
    for (std::size_t step = 1; step <= steps; ++step) {
        std::pair<double, Trial*> best{HUGE_VAL, trials.data()};
        for (Trial& trial : trials) {
            std::ranges::transform(sum, trial.margins, blended.all().begin(),
                                   [&](double before, double own) {
                                       return (before + own) / static_cast<double>(step);
                                   });
            LossSums losses(data.schema);
            blended.add_losses(rows, losses, workers);
            if (step == 1 || trial.share > 0 || nodes + trial.nodes <= most_nodes) {
                best = std::min(best, {losses.mean(), &trial});
            }
        }
        Trial& added = *best.second;
        nodes += added.share > 0 ? 0 : added.nodes;
        added.share = to_digits(added.share + 1.0 / steps, 2);
        std::ranges::transform(sum, added.margins, sum.begin(), std::plus());
    }
}

} // namespace

ScoreSums learn_best(Model& model, Engine& engine, const Options& options, Workers& workers) {
    const Options& first = options.recipes.front();
    engine.draw_rows(options.seed, workers);
    std::vector<Trial> trials;
    for (const Options& recipe : options.recipes) {
        trials.push_back(try_recipe(model, engine, recipe, workers));
    }
    if (engine.schema().large || trials.size() == 1) {
        std::ranges::min_element(trials, {}, &Trial::loss)->share = 1;
    } else {
        const Phase scoring(workers.progress, "scoring");
        blend(trials, *engine.dataset(), first, workers);
    }

    std::vector<Run> runs(trials.front().runs.size(), {model});
    std::vector<std::string> chosen;
    for (std::size_t i = 0; i < trials.size(); ++i) {
        for (std::size_t run = 0; run < runs.size() && trials[i].share > 0; ++run) {
            add_share(runs[run].model, std::move(trials[i].runs[run].model), trials[i].share);
            if (std::optional<Model>& refitted = trials[i].runs[run].refitted) {
                add_share(runs[run].refitted ? *runs[run].refitted
                                             : runs[run].refitted.emplace(model),
                          std::move(*refitted), trials[i].share);
            }
            runs[run].held_out = trials[i].share == 1 ? trials[i].runs[run].held_out : std::nullopt;
        }
        chosen.push_back(JsonObject()
                             .add("algorithm", json_string("boosting"))
                             .add("options", options.recipes[i].json)
                             .add("loss", first.runs > 0 ? concat(trials[i].loss) : "null")
                             .add("share", concat(trials[i].share))
                             .text());
    }
    model.chosen = concat("[", joined(chosen, ","), "]");
    return average_runs(model, std::move(runs), engine, first, workers);
}

} // namespace dt
