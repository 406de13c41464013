// A small table in memory, trained on and predicted from as the host would.
#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <vector>

#include "core/base/workers.hpp"
#include "core/data/value.hpp"
#include "core/jobs/job.hpp"
#include "core/options/options.hpp"
#include "core/predict/predictor.hpp"

namespace dt::support {

// One cell; NULL unless given a value.
struct Datum {
    Datum() = default;
    Datum(int whole) : is_null(false), bits(whole) {}
    Datum(std::int64_t whole) : is_null(false), bits(whole) {}
    Datum(double number) : is_null(false), bits(std::bit_cast<std::int64_t>(number)) {}
    Datum(const char* letters) : is_null(false), text(letters) {}
    Datum(std::string letters) : is_null(false), text(std::move(letters)) {}

    [[nodiscard]] double number() const { return std::bit_cast<double>(bits); }
    [[nodiscard]] Value as(Type type) const { return {type, is_null, bits, text}; }

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 trips on the generated comparison with 0
    friend auto operator<=>(const Datum&, const Datum&) = default;

    bool is_null = true;
    std::int64_t bits = 0;
    std::string text;
};

struct Record {
    std::vector<Datum> values;
    Datum target;
    double weight = 1;
    double exposure = 1;
};

// Every column is a feature of the model, at the same position.
struct Sample {
    std::vector<Type> types; // of the columns x0, x1, ...
    std::vector<Record> records;
    Type target_type = Type::Text;
    bool weighted = false;
    bool exposed = false; // The exposures are the column e, which a recipe must name.

    [[nodiscard]] bool is_regression() const { return target_type == Type::Double; }
};

struct Recipe {
    std::string algorithm;
    std::string options; // the members of a JSON object, without its braces

    [[nodiscard]] Recipe with(const std::string& more) const {
        return {algorithm, options.empty() ? more : options + ", " + more};
    }
    [[nodiscard]] GivenOptions given() const { return {algorithm, "{" + options + "}"}; }
};

std::vector<SourceColumn> source_of(const Sample& sample);
ColumnChoice choice_of(const Sample& sample);
void as_batch(std::span<const WantedColumn> wanted, const Sample& sample,
              std::span<const Record> records,
              const std::function<void(std::span<ColumnBatch>)>& take);
ResultSet run(ScanJob& job, const Sample& sample, Workers& workers, std::size_t batch_rows = 1000);

// These return the model's JSON. An isolation forest is not shown the target.
std::string train(const Sample& sample, const Recipe& recipe, Workers& workers,
                  std::size_t batch_rows = 1000);
std::string train(const Sample& sample, const Recipe& recipe, std::size_t threads = 1,
                  std::size_t batch_rows = 1000);

// A model's JSON without its options and the name of its weight column.
std::string trees_of(const std::string& model);

class Classifier {
public:
    explicit Classifier(const std::string& json);
    Classifier(const Classifier&) = delete;
    Classifier& operator=(const Classifier&) = delete;

    Prediction& given(const std::vector<Type>& types, const std::vector<Datum>& values);
    const std::string& label(const std::vector<Type>& types, const std::vector<Datum>& values);

    const Model model;
    const Predictor predictor{model};

private:
    Prediction prediction_{predictor};
};

} // namespace dt::support
