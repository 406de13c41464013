#include "abi/job_handle.hpp"
#include "abi/model_handle.hpp"
#include "core/evaluate/grid.hpp"
#include "core/jobs/comparison.hpp"
#include "core/jobs/drift.hpp"
#include "core/jobs/evaluation.hpp"
#include "core/jobs/feature_ranking.hpp"
#include "core/jobs/hosted_training.hpp"
#include "core/jobs/partial_dependence.hpp"
#include "core/jobs/permutation.hpp"
#include "core/jobs/probability_jobs.hpp"
#include "core/jobs/refresh.hpp"
#include "core/jobs/report.hpp"
#include "core/jobs/survey.hpp"
#include "core/jobs/tuning.hpp"
#include "core/options/option_table.hpp"

using namespace dt;
using namespace dt::abi;

namespace {

std::vector<SourceColumn> source_of(const dt_request& request) {
    if (request.survey != nullptr) {
        return dynamic_cast<const Survey&>(*request.survey->job).source();
    }
    std::vector<SourceColumn> source;
    for (const dt_source_column& column : std::span(request.columns, request.column_count)) {
        source.push_back({column.name, only_if(column.is_supported, static_cast<Type>(column.type)),
                          column.declared_type, column.is_identifier,
                          strings_of(column.enum_labels),
                          only_if(column.is_container, static_cast<Container>(column.container)),
                          static_cast<Type>(column.type)});
    }
    return source;
}

ColumnChoice choice_of(const dt_request& request) {
    ColumnChoice choice;
    choice.target = optional_text(request.target);
    if (request.weight != nullptr) {
        choice.weight = request.weight;
    }
    if (request.features != nullptr) {
        choice.features = strings_of(*request.features);
    }
    choice.exclude = strings_of(request.exclude);
    return choice;
}

template <class Kind, class... Arguments>
dt_job* new_job(const dt_request& request, Arguments&&... arguments) {
    return new dt_job(
        std::make_unique<Kind>(source_of(request), std::forward<Arguments>(arguments)...),
        request.threads);
}

} // namespace

dt_status dt_survey_create(const dt_request* request, dt_job** job) {
    return guarded([&] {
        ColumnChoice choice = choice_of(*request);
        const char* options = request->options != nullptr ? request->options : "{}";
        if (request->options_name_columns) {
            take_column_options(options, choice);
        }
        *job = new_job<Survey>(*request, choice, expansion_in(options));
    });
}

dt_status dt_survey_restarts(dt_job* job, bool* restarts) {
    return guarded([&] { *restarts = dynamic_cast<Survey&>(*job->job).restarts(); });
}

dt_status dt_training_create(const dt_request* request, dt_job** job) {
    return guarded([&] {
        ColumnChoice choice = choice_of(*request);
        const GivenOptions options(request->algorithm,
                                   request->options_name_columns
                                       ? take_column_options(request->options, choice)
                                       : request->options);
        *job = new_job<Training>(*request, choice, options, request->wants_score);
    });
}

dt_status dt_hosted_training_create(const dt_request* request, dt_job** job) {
    return guarded([&] {
        const GivenOptions options(request->algorithm, request->options);
        if (options.algorithm == Algorithm::Isolation) { // It needs its rows in memory.
            *job = new_job<Training>(*request, choice_of(*request), options, false);
            return;
        }
        auto mailbox = std::make_unique<Mailbox>();
        auto training = std::make_unique<HostedTraining>(
            training_roles(source_of(*request), choice_of(*request), options), options,
            request->wants_score, *mailbox);
        mailbox->why_rows_needed = training->why_rows_needed();
        *job = new dt_job(std::move(training), request->threads, std::move(mailbox));
    });
}

dt_status dt_ranking_create(const dt_request* request, dt_job** job) {
    return guarded([&] { *job = new_job<FeatureRanking>(*request, choice_of(*request)); });
}

dt_status dt_evaluation_create(const dt_request* request, dt_job** job) {
    return guarded([&] {
        *job = new_job<Evaluation>(*request, request->model->shared, Evaluation::Report::Metrics,
                                   request->options != nullptr ? request->options : "{}");
    });
}

dt_status dt_confusion_create(const dt_request* request, dt_job** job) {
    return guarded([&] {
        *job = new_job<Evaluation>(*request, request->model->shared, Evaluation::Report::Confusion);
    });
}

dt_status dt_permutation_create(const dt_request* request, dt_job** job) {
    return guarded([&] {
        *job = new_job<PermutationImportance>(*request, request->model->shared,
                                              optional_text(request->metric));
    });
}

dt_status dt_curve_create(const dt_request* request, dt_job** job) {
    return guarded([&] {
        *job = new_job<CutoffCurve>(*request, request->model->shared,
                                    optional_text(request->class_name));
    });
}

dt_status dt_calibration_create(const dt_request* request, dt_job** job) {
    return guarded([&] {
        *job = new_job<Calibration>(*request, request->model->shared,
                                    optional_text(request->class_name), request->bins);
    });
}

dt_status dt_comparison_create(const dt_request* request, dt_job** job) {
    return guarded([&] {
        *job = new_job<Comparison>(*request, request->model->shared, request->other_model->shared);
    });
}

dt_status dt_dependence_create(const dt_request* request, dt_job** job) {
    return guarded([&] {
        *job = new_job<PartialDependence>(*request, request->model->shared, request->feature,
                                          optional_text(request->class_name));
    });
}

dt_status dt_drift_create(const dt_request* request, dt_job** job) {
    return guarded([&] { *job = new_job<Drift>(*request, request->model->shared); });
}

dt_status dt_refresh_create(const dt_request* request, dt_job** job) {
    return guarded(
        [&] { *job = new_job<Refresh>(*request, request->other_model->shared, request->options); });
}

dt_status dt_report_create(const dt_request* request, dt_job** job) {
    return guarded([&] {
        *job = new_job<ModelReport>(*request, request->model->shared, request->options,
                                    optional_text(request->history));
    });
}

dt_status dt_cross_validation_create(const dt_request* request, dt_job** job) {
    return guarded([&] {
        *job = new_job<CrossValidation>(*request, choice_of(*request),
                                        GivenOptions(request->algorithm, request->options),
                                        request->folds);
    });
}

dt_status dt_tuning_create(const dt_request* request, dt_job** job) {
    return guarded([&] {
        *job = new_job<Tuning>(*request, choice_of(*request), request->algorithm,
                               expand_grid(request->grid, request->options), request->folds,
                               optional_text(request->metric));
    });
}

dt_status dt_list_options(dt_result_set** rows) {
    return return_result_set(rows, list_options);
}
