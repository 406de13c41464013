#include "support/sample.hpp"

#include <memory>

#include "core/learn/training.hpp"
#include "core/model/model_json.hpp"

namespace dt::support {
namespace {

Training training_for(const Sample& sample, const Recipe& recipe) {
    std::vector<SourceColumn> source;
    const auto add = [&](const std::string& name, Type type) {
        source.push_back({name, type, std::string(type_name(type)), false, {}});
        return name;
    };
    ColumnChoice choice;
    std::vector<std::string> features;
    features.reserve(sample.types.size());
    for (const Type type : sample.types) {
        features.push_back(add(concat("x", source.size()), type));
    }
    choice.features = features;
    choice.target = add("y", sample.target_type);
    if (sample.weighted) {
        choice.weight = add("w", Type::Double);
    }
    return {source, choice, GivenOptions(recipe.algorithm, "{" + recipe.options + "}"), true};
}

void append(Training& training, const Sample& sample, std::span<const Record> records,
            Workers& workers) {
    const std::vector<WantedColumn> wanted = training.wanted();
    const std::size_t rows = records.size();
    const std::size_t features = sample.types.size();
    std::vector<std::int64_t> bits(wanted.size() * rows);
    const auto nulls = std::make_unique<bool[]>(bits.size());
    std::string texts;
    std::size_t at = 0;
    for (const auto& [column, type] : wanted) {
        for (const Record& record : records) {
            const Datum weight = record.weight;
            const Datum& datum = column < features    ? record.values[column]
                                 : column == features ? record.target
                                                      : weight;
            nulls[at] = datum.is_null;
            bits[at++] = is_textual(type)
                             ? static_cast<std::int64_t>(texts.size() << 32 | datum.text.size())
                             : datum.bits;
            texts += datum.text;
        }
    }
    std::vector<ColumnBatch> batch;
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        batch.push_back({rows, &bits[i * rows], &nulls[i * rows], texts.data()});
    }
    training.append(batch, workers);
}

} // namespace

std::string train(const Sample& sample, const Recipe& recipe, Workers& workers,
                  std::size_t batch_rows) {
    Training training = training_for(sample, recipe);
    for (std::span<const Record> rest = sample.records; !rest.empty();) {
        const std::size_t rows = std::min(batch_rows, rest.size());
        append(training, sample, rest.first(rows), workers);
        rest = rest.subspan(rows);
    }
    return training.finish(workers).cell(0, 0);
}

std::string train(const Sample& sample, const Recipe& recipe, std::size_t threads,
                  std::size_t batch_rows) {
    Workers workers(threads);
    return train(sample, recipe, workers, batch_rows);
}

std::string trees_of(const std::string& model) {
    return model.substr(model.rfind("\"trees\":"));
}

Classifier::Classifier(const std::string& json) : model(read_model(json)) {}

Prediction& Classifier::given(const std::vector<Type>& types, const std::vector<Datum>& values) {
    for (std::size_t i = 0; i < prediction_.inputs.size(); ++i) {
        const std::uint32_t feature = predictor.tested_features()[i];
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
