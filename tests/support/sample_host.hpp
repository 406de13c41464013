// A host whose large table is a sample, repeated. It keeps each copy on one of three shards.
#pragma once

#include "core/base/wire.hpp"
#include "core/engine/host.hpp"
#include "support/sample.hpp"

namespace dt::support {

class SampleHost final : public Host {
public:
    enum class Disk : std::uint8_t { Roomy, FillsUp, Full };

    explicit SampleHost(Sample rows);

    // The model, the number of rows and the score.
    std::string train(const Recipe& recipe, Access access, std::size_t threads = 1);

    [[nodiscard]] Access access() const override { return access_; }
    void scan(const TakeRows& take, bool may_scan_again) override;
    void run_pass(std::string_view request, std::span<const std::size_t> places,
                  const TakeAnswer& take) override;
    int temporary_file(std::uint64_t bytes) override;

    Sample sample;
    EngineReport engine; // of the last training
    Disk disk = Disk::Roomy;
    std::function<void(std::string_view request)> before_pass;
    std::function<void(Bytes& answer)> after_pass;

private:
    Access access_;
    void give_rows(std::size_t copies,
                   const std::function<void(std::span<ColumnBatch>)>& take) const;

    std::size_t copies_per_shard_;
    std::vector<WantedColumn> wanted_;
};

// So many rows are expected that memory is not tried.
inline Access in_passes(Access::Kind kind, std::uint64_t spare_file_bytes = 0) {
    return {kind, 2, SIZE_MAX / 1'000'000, {}, spare_file_bytes};
}

} // namespace dt::support
