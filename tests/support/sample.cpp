#include "support/sample.hpp"

#include <memory>

#include "core/base/json_value.hpp"
#include "core/jobs/training.hpp"
#include "core/model/model_json.hpp"

namespace dt::support {

void as_batch(std::span<const WantedColumn> wanted, const Sample& sample,
              std::span<const Record> records,
              const std::function<void(std::span<ColumnBatch>)>& take) {
    const std::size_t rows = records.size();
    const std::size_t features = sample.types.size();
    std::vector<std::int64_t> bits(wanted.size() * rows);
    const auto nulls = std::make_unique<bool[]>(bits.size());
    std::string texts;
    std::size_t at = 0;
    for (const WantedColumn& one : wanted) {
        const std::size_t column = one.column;
        for (const Record& record : records) {
            const Datum amount =
                sample.weighted && column == features + 1 ? record.weight : record.exposure;
            const Datum& datum = column < features    ? record.values[column]
                                 : column == features ? record.target
                                                      : amount;
            nulls[at] = datum.is_null;
            bits[at++] = is_textual(one.read_as)
                             ? static_cast<std::int64_t>(texts.size() << 32 | datum.text.size())
                             : datum.bits;
            texts += datum.text;
        }
    }
    std::vector<ColumnBatch> batch;
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        batch.push_back({rows, &bits[i * rows], &nulls[i * rows], texts.data()});
    }
    take(batch);
}

std::vector<SourceColumn> source_of(const Sample& sample) {
    std::vector<SourceColumn> source;
    const auto add = [&](const std::string& name, Type type) {
        source.push_back({name, type, std::string(type_name(type)), false, {}});
    };
    for (const Type type : sample.types) {
        add(concat("x", source.size()), type);
    }
    add("y", sample.target_type);
    if (sample.weighted) {
        add("w", Type::Double);
    }
    if (sample.exposed) {
        add("e", Type::Double);
    }
    return source;
}

ColumnChoice choice_of(const Sample& sample) {
    ColumnChoice choice;
    choice.features.emplace();
    for (std::size_t i = 0; i < sample.types.size(); ++i) {
        choice.features->push_back(concat("x", i));
    }
    choice.target = "y";
    choice.weight = only_if<std::string>(sample.weighted, "w");
    return choice;
}

ResultSet run(ScanJob& job, const Sample& sample, Workers& workers, std::size_t batch_rows) {
    for (std::span<const Record> rest = sample.records; !rest.empty();) {
        const std::size_t rows = std::min(batch_rows, rest.size());
        as_batch(job.wanted(), sample, rest.first(rows),
                 [&](std::span<ColumnBatch> batch) { job.append(batch, workers); });
        rest = rest.subspan(rows);
    }
    return job.run(workers);
}

std::string train(const Sample& sample, const Recipe& recipe, Workers& workers,
                  std::size_t batch_rows) {
    ColumnChoice choice = choice_of(sample);
    if (recipe.algorithm == "isolation") {
        choice.target.reset();
    }
    Training training(source_of(sample), choice, recipe.given(), true);
    return run(training, sample, workers, batch_rows).cell(0, 0);
}

std::string train(const Sample& sample, const Recipe& recipe, std::size_t threads,
                  std::size_t batch_rows) {
    Workers workers(threads);
    return train(sample, recipe, workers, batch_rows);
}

std::string trees_of(const std::string& model) {
    Json members = Json::parse(model);
    members.erase("options");
    members.erase("weight");
    members.erase("summaries");
    return members.dump();
}

Classifier::Classifier(const std::string& json) : model(read_model(json)) {}

Prediction& Classifier::given(const std::vector<Type>& types, const std::vector<Datum>& values) {
    for (std::size_t i = 0; i < prediction_.inputs.size(); ++i) {
        const std::uint32_t feature = predictor.whole_column(predictor.tested_features()[i]);
        prediction_.inputs[i] =
            predictor.converter(i).convert(values.at(feature).as(types.at(feature)));
    }
    return prediction_;
}

const std::string& Classifier::label(const std::vector<Type>& types,
                                     const std::vector<Datum>& values) {
    return model.target.classes.at(given(types, values).label());
}

} // namespace dt::support
