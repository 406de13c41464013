#include "core/jobs/comparison.hpp"

#include "core/data/target_reader.hpp"
#include "core/evaluate/class_scores.hpp"
#include "core/model/imported.hpp"

namespace dt {
namespace {

Roles roles_for_both(const std::vector<SourceColumn>& source, const Predictor& predictor,
                     const Predictor& other) {
    const Target& target = predictor.model().target;
    const Target& other_target = other.model().target;
    if (target.name != other_target.name || target.task != other_target.task) {
        const auto phrase = [](const Target& own) {
            return concat(own.task == Task::Regression ? "numbers" : "classes", " of ",
                          in_quotes(own.name));
        };
        throw Error(
            Fault::InvalidArgument,
            concat("one model predicts ", phrase(target), ", and the other ", phrase(other_target)),
            concat(
                "Compare models of one target, or evaluate each.",
                target.task == other_target.task
                    ? hint_on_target_name((predictor.model().imported ? predictor : other).model())
                    : ""));
    }
    if (target.exposure != other_target.exposure) {
        throw Error(Fault::InvalidArgument,
                    "the models do not have the same exposure, so they predict different things",
                    "Compare models of one exposure, or evaluate each.");
    }
    Roles roles = roles_for_judging(source, predictor);
    const Roles of_other = roles_for_predicting(source, other);
    roles.features.insert(roles.features.end(), of_other.features.begin(), of_other.features.end());
    roles.weight = roles.weight ? roles.weight : of_other.weight;
    return roles;
}

} // namespace

Comparison::Comparison(const std::vector<SourceColumn>& source, const SharedModel& model,
                       SharedModel other)
    : JudgingJob(roles_for_both(source, model->predictor, other->predictor), model),
      other_(std::move(other)),
      other_inputs_(other_->predictor, roles_for_predicting(source, other_->predictor),
                    BatchInputs::Unreadable::IsError) {
    if (model_.target.classes.size() == 2 &&
        model_.target.classes == other_->model.target.classes) {
        auc_.emplace();
    }
}

// Only then are both predictions sure to suit the loss.
bool Comparison::shares_loss() const {
    const NumberLoss& loss = model_.target.loss;
    return loss.kind > NumberLoss::Kind::Absolute &&
           (!loss.is_deviance() || other_->model.target.loss.is_deviance());
}

void Comparison::add_classes(std::array<Prediction*, 2> predictions,
                             std::array<std::uint32_t, 2> actual, double weight) {
    const std::size_t classes =
        std::max(model_.target.classes.size(), other_->model.target.classes.size());
    std::array<double, 2> hits{};
    std::array<double, 2> log_losses{};
    std::array<double, 2> briers{};
    for (std::size_t i = 0; i < predictions.size(); ++i) {
        const auto [label, shares] = predictions[i]->forecast();
        const ProbabilityLosses losses(actual[i], shares, classes);
        hits[i] = label == actual[i] ? 1 : 0;
        log_losses[i] = losses.log_loss;
        briers[i] = losses.brier;
    }
    accuracy_.add(hits, weight);
    log_loss_.add(log_losses, weight);
    brier_.add(briers, weight);
    if (auc_) {
        auc_->add({predictions[0]->probabilities()[1], predictions[1]->probabilities()[1]},
                  actual[0] == 1, weight);
    }
}

void Comparison::append(std::span<ColumnBatch> batch, Workers& workers) {
    const ColumnBatch& target = filter_.target_column(batch);
    Prediction other(other_->predictor);
    for_each_row(batch, workers, [&](std::size_t row, Prediction& prediction, double weight) {
        other_inputs_.load(batch.subspan(predictor_.tested_features().size()), row, other);
        if (!model_.is_regression()) {
            add_classes({&prediction, &other},
                        {actual_.of(target, row), other_actual_.of(target, row)}, weight);
            return;
        }
        const auto [actual, all_weight, exposure] = actual_number(batch, row);
        if (const NumberLoss& loss = model_.target.loss; shares_loss()) {
            const double factor = loss.is_poisson() ? exposure : 1;
            lost_.add({factor * loss.of(actual, prediction.value()),
                       factor * loss.of(actual, other.value())},
                      all_weight / factor);
        }
        const std::array misses{std::abs(prediction.value() - actual),
                                std::abs(other.value() - actual)};
        absolute_.add(misses, weight);
        squared_.add({misses[0] * misses[0], misses[1] * misses[1]}, weight);
    });
}

ResultSet Comparison::run(Workers& workers) {
    end_rows();
    other_actual_.advise_on_unseen(notices_);
    ResultSet result_set;
    const auto list = [&](std::string_view metric, PairedFigure figure) {
        const auto [value, other] = figure.values;
        result_set.add_row(metric, if_defined(value), if_defined(other), if_defined(value - other),
                           if_defined(figure.standard_error));
    };
    if (model_.is_regression()) {
        list("rmse", squared_.roots_of_means());
        list("mae", absolute_.means());
        if (shares_loss()) {
            list(model_.target.loss.metric(), lost_.means());
        }
        return result_set;
    }
    list("accuracy", accuracy_.means());
    list("log_loss", log_loss_.means());
    if (auc_) {
        list("auc", auc_->finish(workers));
    }
    list("brier", brier_.means());
    return result_set;
}

} // namespace dt
