#include "support/sample_host.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "core/jobs/hosted_training.hpp"

namespace dt::support {
namespace {

constexpr std::size_t shards = 3;

} // namespace

SampleHost::SampleHost(Sample rows) : sample(std::move(rows)) {
    const auto used = static_cast<std::size_t>(std::ranges::count_if(
        sample.records, [](const Record& record) { return record.weight > 0; }));
    copies_per_shard_ = limits::small_table_rows / shards / used + 1;
}

std::string SampleHost::train(const Recipe& recipe, Access access, std::size_t threads) {
    HostedTraining training(training_roles(source_of(sample), choice_of(sample), recipe.given()),
                            recipe.given(), true, *this);
    access_ = std::move(access);
    wanted_ = training.wanted();
    Workers workers(threads);
    const ResultSet result = training.run(workers);
    engine = training.engine();
    std::string text =
        concat(result.cell(0, 0), result.cell(0, 2), " rows, score ", result.cell(0, 7));
    for (const Notice& notice : training.notices()) {
        // The checks for a misleading score need the rows in memory.
        const bool is_about_leak = notice.message.find("may be too good") != std::string::npos ||
                                   notice.message.find("all but gives") != std::string::npos;
        text += is_about_leak ? "" : "\n" + notice.message;
    }
    return text;
}

// The batch is built once, since the tests are not optimised.
void SampleHost::give_rows(std::size_t copies,
                           const std::function<void(std::span<ColumnBatch>)>& take) const {
    as_batch(wanted_, sample, sample.records, [&](std::span<ColumnBatch> original) {
        const std::size_t rows = sample.records.size();
        std::vector<std::int64_t> bits(rows * original.size());
        const auto nulls = std::make_unique<bool[]>(bits.size());
        for (std::size_t copy = 0; copy < copies; ++copy) {
            std::copy_n(original.front().bits, bits.size(), bits.data());
            std::copy_n(original.front().nulls, bits.size(), nulls.get());
            std::vector<ColumnBatch> batch;
            for (std::size_t i = 0; i < original.size(); ++i) {
                batch.push_back({rows, &bits[i * rows], &nulls[i * rows], original[i].texts});
            }
            take(batch);
        }
    });
}

void SampleHost::scan(const TakeRows& take, bool /*may_scan_again*/) {
    Workers readers(1);
    give_rows(shards * copies_per_shard_,
              [&](std::span<ColumnBatch> batch) { take(batch, readers); });
}

void SampleHost::run_pass(std::string_view request, std::span<const std::size_t> places,
                          const TakeAnswer& take) {
    if (before_pass) {
        before_pass(request);
    }
    const Workers alone(1);
    RowFormat format;
    format.places.assign(places.begin(), places.end());
    for (std::size_t shard = 0; shard < shards; ++shard) {
        Pass pass(from_wire<Request>(request), alone);
        give_rows(copies_per_shard_, [&](std::span<ColumnBatch> all) {
            std::vector<ColumnBatch> batch = format.columns_of(all);
            pass.append(batch);
        });
        Bytes answer = to_wire(pass.finish());
        if (after_pass) {
            after_pass(answer);
        }
        take(view_of(answer));
    }
}

int SampleHost::temporary_file(std::uint64_t bytes) {
    if (disk != Disk::Roomy) {
        return disk == Disk::Full ? -1 : open("/dev/full", O_RDWR | O_CLOEXEC);
    }
    const int descriptor = memfd_create("spool", 0);
    return ftruncate(descriptor, static_cast<off_t>(bytes)) == 0 ? descriptor : -1;
}

} // namespace dt::support
