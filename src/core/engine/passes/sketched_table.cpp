#include "core/engine/passes/sketched_table.hpp"

#include <numeric>

#include "core/data/bins.hpp"
#include "core/data/identifiers.hpp"
#include "core/data/target_reader.hpp"

namespace dt {
namespace {

// A key that no value has could not be written into the model.
void check_key(Key key, Type type) {
    const std::optional<Point> read_back = parse_point(type, point_text(type, {key}));
    require_sound(read_back && read_back->key == key);
}

void check_entries(const Dictionary& entries, Type type) {
    for (std::size_t id = 0; id < entries.size() && !is_textual(type); ++id) {
        require_sound(entries[id].size() == sizeof(Key));
        check_key(entry_key(entries[id]), type);
    }
}

void check_bins(const Domain& domain) {
    for (Code bin = 0; bin < domain.levels; ++bin) {
        require_sound(domain.lowest_keys[bin] <= domain.highest_keys[bin] &&
                      (bin == 0 || domain.highest_keys[bin - 1] < domain.lowest_keys[bin]));
        check_key(domain.lowest_keys[bin], domain.feature.type);
        check_key(domain.highest_keys[bin], domain.feature.type);
    }
}

class TableSketcher {
public:
    TableSketcher(Roles& roles, std::size_t max_bins, const RunPass& run,
                  std::vector<Notice>& notices)
        : roles_(roles), max_bins_(max_bins), run_(run), notices_(notices) {}

    SketchedTable finish(std::size_t processes) {
        constexpr std::size_t bytes_per_column = CategorySketch::most_bytes; // ranges take no more
        const std::size_t features = roles_.features.size();
        const std::size_t at_once =
            std::max<std::size_t>(1, memory::available() / (processes + 1) / bytes_per_column);
        if (roles_.has_weights()) {
            settle_weights();
        }
        Sketch sketch;
        for (std::size_t first = 0; first == 0 || first < features; first += at_once) {
            std::vector<std::size_t> some(std::min(at_once, features - first));
            std::iota(some.begin(), some.end(), first);
            sketch = ask(some);
            if (!table_.schema.large) {
                return std::move(table_);
            }
            sketch.columns.resize(some.size());
            for (std::size_t i = 0; i < some.size(); ++i) {
                Sketch::Column found = std::exchange(sketch.columns[i], {});
                const FeatureRole& role = roles_.features[some[i]];
                const bool is_identifier = role.feature.has_categories() && !role.is_requested &&
                                           found.categories.shows_long_identifiers();
                if (!is_identifier && !found.categories.is_conclusive()) {
                    found = ask_for_all_categories(some[i]);
                }
                note_column(role, found);
                if (is_identifier) {
                    readers_.back().value().mark_as_identifier();
                }
            }
        }
        settle_outcomes(sketch);
        settle_features();
        return std::move(table_);
    }

private:
    Sketch ask(std::span<const std::size_t> features) {
        Answer answer = run_({RowFormat(roles_, features), plan_, {}, 1, {}, {}});
        answer.rows.check_some_are_used(roles_.target.value().target.name);
        require_unchanged(table_.rows.used == 0 || table_.rows.used == answer.rows.used);
        if (answer.rows.used > limits::rows_of_all_shards) {
            throw Error(
                Fault::LimitExceeded,
                concat("the shards have more rows than the limit of ", limits::rows_of_all_shards),
                "Leave some out with a condition.");
        }
        require_sound(answer.sketch.heaviest > 0 &&
                      answer.sketch.heaviest <= limits::total_weight &&
                      answer.sketch.weight >= static_cast<Amount>(answer.rows.used));
        table_.rows = answer.rows;
        table_.schema.rows = answer.rows.used;
        table_.schema.large = limits::is_large(answer.rows.used, roles_.features.size());
        return std::move(answer.sketch);
    }

    Sketch::Column ask_for_all_categories(std::size_t feature) {
        plan_.keeps_all_categories = true;
        Sketch sketch = ask(std::array{feature});
        plan_.keeps_all_categories = false;
        require_sound(sketch.columns.size() == 1);
        return std::move(sketch.columns.front());
    }

    [[nodiscard]] double value_of(const ExactSum& found) const {
        ExactSum sum(plan_.bound());
        sum.merge(found);
        return sum.value();
    }

    // Binning needs the scale of the weights, which takes two passes: one finds the heaviest, and
    // one sums the weights relative to it.
    void settle_weights() {
        const double heaviest = ask({}).heaviest;
        plan_ = {{heaviest, 0, {}}, {}, true, {}};
        const double relative = value_of(ask({}).first_sum);
        require_sound(relative >= 1 && relative <= static_cast<double>(table_.rows.used));
        plan_ = {
            scale_weights(table_.rows.used, heaviest, relative,
                          only_if(roles_.exposure.has_value(), table_.rows.given_weight.value())),
            {},
            false,
            {}};
        if (roles_.weight) {
            table_.schema.weight_column = roles_.source[*roles_.weight].name;
        }
        table_.schema.exposure_unit = roles_.exposure ? plan_.weights.given_per_scaled() : 1;
        table_.rows.advise(notices_);
    }

    void note_column(const FeatureRole& role, const Sketch::Column& found) {
        Domain& domain = domains_.emplace_back();
        std::optional<CategoryReader>& reader = readers_.emplace_back();
        if (role.feature.has_categories()) {
            check_entries(found.categories.reader().categories(), role.feature.type);
            reader.emplace(role.feature, roles_.source[role.column].enum_labels)
                .merge(found.categories.reader());
            check_requested(role, reader.value());
        } else {
            domain.feature = role.feature;
            set_bins(
                domain, found.ranges.ranges,
                assign_bins(role.feature.type, found.ranges.ranges, found.ranges.weights,
                            role.feature.use == Feature::Use::Splits ? max_bins_ : limits::bins));
            check_bins(domain);
        }
    }

    NumberScale scale_of(const Extremes& extremes) {
        const auto is_allowed = [](Extremes::Value value) {
            return std::abs(value.number) <= limits::target_size;
        };
        require_sound(!extremes.values.empty() &&
                      std::ranges::all_of(extremes.values, is_allowed) &&
                      std::ranges::is_sorted(extremes.values, {}, &Extremes::Value::number));
        const TargetRole& role = roles_.target.value();
        const Cap cap = role.caps_wild_values
                            ? extremes.cap(role.target.name, table_.schema.real_weight(), notices_)
                            : Cap{};
        NumberScale scale =
            scale_for(cap(extremes.values.front().number), cap(extremes.values.back().number),
                      [&](NumberScale::Sums sums, const NumberScale& so_far) {
                          plan_ = {plan_.weights, so_far, false, sums};
                          plan_.numbers.cap = cap;
                          const Sketch found = ask({});
                          return std::array{value_of(found.first_sum), value_of(found.second_sum)};
                      });
        require_sound(std::isfinite(scale.centre));
        scale.cap = cap;
        return scale;
    }

    void settle_outcomes(const Sketch& sketch) {
        Schema& schema = table_.schema;
        BinMapper& mapper = table_.mapper;
        const auto rows = static_cast<Amount>(schema.rows);
        if (!roles_.has_weights()) {
            require_sound(sketch.weight == rows);
            plan_.weights = scale_weights(schema.rows, 1, static_cast<double>(rows));
        }
        mapper.weights = plan_.weights;
        schema.weights = plan_.weights.unit;
        const Amount one = schema.weights.one();
        const Amount unit = roles_.has_weights() ? 1 : one; // without weights, rows were counted
        mapper.total_weight = schema.total_weight = sketch.weight * unit;
        require_unchanged(schema.weights.holds(schema.real_weight()));
        schema.heaviest_weight = plan_.weights.amount(sketch.heaviest);
        mapper.has_weights =
            schema.total_weight != rows * one || plan_.weights.amount(sketch.heaviest) != one;

        TargetRole target = roles_.target.value();
        check_entries(sketch.outcomes, target.read_as());
        for (std::size_t id = 0;
             target.target.task == Task::Classification && id < sketch.outcomes.size(); ++id) {
            add_class(target, sketch.outcomes[id], mapper.classes.categories);
        }
        mapper.classes.code_of_category = settle_target(target, sketch.outcomes, notices_);
        mapper.classes.levels = target.target.classes.size();
        schema.target = target.target;
        for (std::size_t id = 0; id < mapper.classes.code_of_category.size(); ++id) {
            table_.classes.sums.push_back(
                {0, mapper.classes.code_of_category[id], sketch.class_weights[id] * unit});
            table_.classes.weight = schema.total_weight;
        }
        normalize(table_.classes.sums);
        if (schema.target.task == Task::Regression) {
            mapper.numbers = schema.numbers = scale_of(sketch.extremes);
        } else {
            require_sound(table_.classes.sums.size() == mapper.classes.levels &&
                          std::accumulate(sketch.class_weights.begin(), sketch.class_weights.end(),
                                          Amount{0}) == sketch.weight);
        }
    }

    void settle_features() {
        std::vector<const CategoryReader*> readers;
        readers.reserve(readers_.size());
        for (const std::optional<CategoryReader>& reader : readers_) {
            readers.push_back(reader ? &*reader : nullptr);
        }
        const std::vector<std::size_t> kept = drop_identifiers(roles_, readers, notices_);
        table_.format = RowFormat(roles_, kept);
        for (const std::size_t feature : kept) {
            BinMapper::Column& column = table_.mapper.features.emplace_back();
            if (std::optional<CategoryReader>& reader = readers_[feature]) {
                column.categories = reader->categories();
                CodedColumn coded = reader->finish();
                column.code_of_category.assign(coded.code_of_id.begin() + 1,
                                               coded.code_of_id.end());
                domains_[feature] = std::move(coded.domain);
            }
            column.levels = domains_[feature].levels;
            column.lowest_keys = domains_[feature].lowest_keys;
            table_.schema.domains.push_back(std::move(domains_[feature]));
        }
    }

    Roles& roles_;
    std::size_t max_bins_;
    const RunPass& run_;
    std::vector<Notice>& notices_;
    SketchPlan plan_;
    SketchedTable table_;
    std::vector<Domain> domains_;                        // of the ordered features
    std::vector<std::optional<CategoryReader>> readers_; // of the others
};

} // namespace

SketchedTable sketch_table(Roles& roles, std::size_t max_bins, const RunPass& run,
                           std::size_t processes, std::vector<Notice>& notices) {
    return TableSketcher(roles, max_bins, run, notices).finish(processes);
}

} // namespace dt
