#pragma once

#include "core/jobs/hosted_training.hpp"
#include "support/sample.hpp"

namespace dt::support {

// Its shards hold a sample so many times over, for which it doubles their answers.
class VastHost final : public Host {
public:
    VastHost(Sample sample, std::uint64_t copies) : sample_(std::move(sample)), copies_(copies) {}

    ResultSet train(const Recipe& recipe) {
        HostedTraining training(
            training_roles(source_of(sample_), choice_of(sample_), recipe.given()), recipe.given(),
            true, *this);
        wanted_ = training.wanted();
        return training.run(workers_);
    }

    void run_pass(std::string_view request, std::span<const std::size_t> places,
                  const TakeAnswer& take) override {
        std::vector<WantedColumn> columns;
        columns.reserve(places.size());
        for (const std::size_t place : places) {
            columns.push_back(wanted_[place]);
        }
        Pass pass(from_wire<Request>(request), workers_);
        as_batch(columns, sample_, sample_.records, [&](auto batch) { pass.append(batch); });
        Answer answer = pass.finish();
        for (std::uint64_t left = copies_; left > 0; left /= 2) {
            if (left % 2 == 1) {
                take(view_of(to_wire(answer)));
            }
            answer.merge(answer);
        }
    }
    [[nodiscard]] Access access() const override { return {Access::Kind::Citus, 2, 0, {}}; }
    void scan(const TakeRows& /*take*/, bool /*may_scan_again*/) override {
        throw std::logic_error("the rows are not to be read");
    }
    int temporary_file(std::uint64_t /*bytes*/) override { return -1; }

private:
    Sample sample_;
    std::uint64_t copies_;
    std::vector<WantedColumn> wanted_;
    Workers workers_{1};
};

} // namespace dt::support
