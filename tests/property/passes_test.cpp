// Every engine gives the model that memory gives.
#include "core/data/weighted_ranges.hpp"
#include "core/engine/passes/pass.hpp"
#include "support/property.hpp"
#include "support/refusal.hpp"
#include "support/sample_host.hpp"

namespace dt::support {
namespace {

using Kind = Access::Kind;

class MemoryLimit {
public:
    explicit MemoryLimit(std::size_t megabytes) { memory::set_limit(megabytes << 20); }
    ~MemoryLimit() { memory::set_limit(SIZE_MAX); }
    MemoryLimit(const MemoryLimit&) = delete;
    MemoryLimit& operator=(const MemoryLimit&) = delete;
};

constexpr Shape shape{.fewest_rows = 200, .most_rows = 600};

// Each case trains on 100,000 rows several times, so there are fewer than usual. RC_PARAMS seeds
// them.
template <class Check>
void for_some_seeds(std::size_t count, Check check) {
    Random seeds(rc::detail::configuration().testParams.seed);
    for (std::size_t i = 0; i < count && !testing::Test::HasFailure(); ++i) {
        Random random(seeds.bits());
        check(random);
    }
}

Recipe recipe_for_counts(Random& random, const Sample& sample) {
    while (true) {
        const Recipe recipe = recipe_without_bins(random, sample);
        if (recipe.algorithm != "rules" &&
            recipe.options.find("reduced_error") == std::string::npos) {
            return recipe.options.find("max_depth") == std::string::npos
                       ? recipe.with(R"("max_depth": 12)")
                       : recipe;
        }
    }
}

TEST(Passes, GiveTheTreeThatMemoryGives) {
    for_some_seeds(60, [](Random& random) {
        SampleHost host(random_sample(random, shape));
        const Recipe recipe = recipe_for_counts(random, host.sample);
        const auto [kind, engine] = random.pick(std::array{
            std::pair(Kind::Local, "passes"), std::pair(Kind::PostgresFdw, "postgres_fdw"),
            std::pair(Kind::Local, "spool"), std::pair(Kind::ReadOnce, "spool")});
        const std::uint64_t room = std::string_view(engine) == "spool" ? UINT64_MAX : 0;
        SCOPED_TRACE(concat(engine, " ", recipe.algorithm, " ", recipe.options));
        const std::string expected = host.train(recipe, {});
        const MemoryLimit limit(random.pick(std::array{8, 16, 256}));
        EXPECT_EQ(host.train(recipe, in_passes(kind, room), random.between(1, 3)), expected);
        EXPECT_EQ(host.engine.name, engine);
    });
}

TEST(Passes, GiveTheEnsembleThatMemoryGives) {
    for_some_seeds(12, [](Random& random) {
        SampleHost host(
            random_sample(random, {.fewest_rows = 200, .most_rows = 600, .most_classes = 3}));
        Recipe recipe = random_ensemble(random, host.sample);
        while (recipe.given().max_bins == 0) {
            recipe = random_ensemble(random, host.sample);
        }
        SCOPED_TRACE(concat(recipe.algorithm, " ", recipe.options));
        const std::string expected = host.train(recipe, {});
        const MemoryLimit limit(random.pick(std::array{8, 256}));
        EXPECT_EQ(host.train(recipe, in_passes(Kind::Local), 2), expected);
        EXPECT_EQ(host.engine.name, "spool");
        EXPECT_EQ(host.train(recipe, in_passes(Kind::Citus), 2), expected);
        EXPECT_EQ(host.engine.name, "citus");
    });
}

RC_GTEST_PROP(Passes, SummariseAColumnInAnyParts, ()) {
    Random random = drawn_random();
    const std::size_t rows = random.pick(std::array{10, 9000, 30'000});
    const std::size_t unused_bits = random.below(56);
    std::vector<std::int64_t> bits(rows);
    std::vector<Amount> weights(rows);
    for (std::size_t row = 0; row < rows; ++row) {
        bits[row] = static_cast<std::int64_t>(random.bits()) >> (unused_bits + random.below(4));
        weights[row] = static_cast<Amount>(random.between(1, 5));
    }
    const auto nulls = std::make_unique<bool[]>(rows);
    const Workers alone(1);
    const auto summary = [&](std::size_t first, std::size_t end) {
        RangeWeigher weigher;
        weigher.append({end - first, bits.data() + first, nulls.get()}, Type::Integer,
                       std::span(weights).subspan(first), alone);
        return weigher.finish(alone);
    };
    const std::size_t cut = random.below(rows);
    WeightedRanges merged = summary(cut, rows);
    merged.merge(summary(0, cut));
    RC_ASSERT(to_wire(merged) == to_wire(summary(0, rows)));
}

Sample two_steps() {
    Sample sample{{Type::Integer, Type::Text}, {}};
    for (int i = 0; i < 400; ++i) {
        sample.records.push_back(
            {{i % 20, i % 3 == 0 ? "p" : "q"}, (i % 20 < 8) == (i % 3 == 0) ? "a" : "b"});
    }
    return sample;
}

TEST(Passes, NoticeRowsThatChange) {
    const std::array<std::function<void(Sample&)>, 4> changes{
        [](Sample& sample) { sample.records.pop_back(); },
        [](Sample& sample) { sample.records[0].values[1] = "new"; },
        [](Sample& sample) { sample.records[0].target = "b"; },
        [](Sample& sample) {
            sample.records[0].values = {19, "q"};
        },
    };
    for (const auto& change : changes) {
        SampleHost host(two_steps());
        std::size_t passes = 0;
        host.before_pass = [&](std::string_view) { ++passes == 3 ? change(host.sample) : void(); };
        EXPECT_EQ(refusal_of([&] {
                      host.train({"cart", ""}, in_passes(Kind::Citus));
                  }).fault,
                  Fault::RowsChanged);
    }
}

TEST(Passes, GoOverTheTableIfTheSpoolFillsTheDisk) {
    SampleHost host(two_steps());
    const std::string expected = host.train({"cart", ""}, {});
    const MemoryLimit limit(64);
    for (const auto disk : {SampleHost::Disk::FillsUp, SampleHost::Disk::Full}) {
        host.disk = disk;
        EXPECT_EQ(host.train({"cart", ""}, in_passes(Kind::Local, UINT64_MAX)), expected);
        EXPECT_EQ(host.engine.name, "passes");
    }
}

Recipe small_forest() {
    return {"forest", R"("trees": 1, "max_leaves": 4)"};
}

// Lets `change` alter each answer that has binned rows.
void on_binned_rows(SampleHost& host, std::function<void(BinnedRows&)> change) {
    host.after_pass = [change = std::move(change)](Bytes& bytes) {
        auto answer = from_wire<Answer>(view_of(bytes));
        if (!answer.binned.repeated.empty()) {
            change(answer.binned);
            bytes = to_wire(answer);
        }
    };
}

// Every row of two_steps() is repeated. After its number of copies, it has a byte for each of its
// two features, and two for its class.
constexpr std::size_t first_code = sizeof(BinnedRows::Copies);
constexpr std::size_t counted_row_bytes = first_code + 4;

TEST(BinnedRows, AreStreamedIfTheShardsFailToSendThem) {
    SampleHost host(two_steps());
    const std::string streamed =
        host.train(small_forest(), {}) + "\nthe rows are streamed to this server, since ";
    const std::string changed = "they changed while the shards binned them";
    const std::array<std::pair<std::function<void(BinnedRows&)>, std::string>, 6> failures{{
        {[](BinnedRows& rows) { rows.give_up(BinnedRows::State::TooLarge); },
         "the shards have too little memory to bin them"},
        {[](BinnedRows& rows) { rows.give_up(BinnedRows::State::Changed); }, changed},
        {[](BinnedRows& rows) { rows.repeated.resize(rows.repeated.size() - counted_row_bytes); },
         changed},
        {[](BinnedRows& rows) { rows.merge(rows); }, changed},
        {[](BinnedRows& rows) { rows.repeated[first_code + 2] ^= 1; }, changed},
        {[](BinnedRows& rows) { std::fill_n(rows.repeated.begin(), first_code, -1); }, changed},
    }};
    for (const auto& [failure, reason] : failures) {
        on_binned_rows(host, failure);
        EXPECT_EQ(host.train(small_forest(), in_passes(Kind::Citus)), streamed + reason);
    }
}

// Asks for 50 slices of each shard, with room for half as much again as an even share. Half of the
// rows are identical, and the others differ in their target alone.
TEST(BinnedRows, FitTheirSlicesIfTheFeaturesRepeat) {
    constexpr std::size_t slices = 50;
    constexpr std::size_t rows = 40'000;
    constexpr std::size_t row_bytes = 1 + 8;
    Sample sample{{Type::Integer}, {}, Type::Double};
    for (std::size_t i = 0; i < rows; ++i) {
        sample.records.push_back({{i % 2 == 0 ? 0 : 1}, static_cast<double>(i % 2 * i) + 0.5});
    }
    SampleHost host(sample);
    Request request;
    host.before_pass = [&](std::string_view bytes) { request = from_wire<Request>(bytes); };
    host.train(small_forest(), in_passes(Kind::Citus));
    host.before_pass = nullptr;

    Chunk all(request.mapper.value().schema(request.format), false, 3 * rows + 1);
    for (std::size_t number = 0; number < slices; ++number) {
        request.slice = {number, slices, rows * row_bytes / slices * 3 / 2};
        host.run_pass(view_of(to_wire(request)), std::array<std::size_t, 2>{0, 1},
                      [&](std::string_view answer) {
                          from_wire<Answer>(answer).binned.unload(all, nullptr);
                      });
    }
    EXPECT_EQ(all.rows(), 3 * rows);
}

// The rows fit in memory, but the forest does not fit beside them.
TEST(BinnedRows, AreFetchedOnceIfTheyMoveToASpool) {
    SampleHost host(two_steps());
    const std::string expected = host.train(small_forest(), {});
    std::size_t on_shards = 0;
    std::size_t fetches = 0;
    host.before_pass = [&](std::string_view request) {
        ++on_shards;
        fetches += from_wire<Request>(request).slice ? 1 : 0;
    };
    const MemoryLimit limit(4);
    EXPECT_EQ(host.train(small_forest(), in_passes(Kind::Citus), 2), expected);
    EXPECT_EQ(fetches, 1U);
    EXPECT_GT(host.engine.passes, on_shards); // The others went over the spool.
}

TEST(BinnedRows, AreStreamedIfAShardMeetsANewCategory) {
    SampleHost host(two_steps());
    std::size_t passes = 0;
    host.before_pass = [&](std::string_view) {
        host.sample.records[0].values[1] = ++passes == 1 ? "p" : "new";
    };
    const std::string found = host.train(small_forest(), in_passes(Kind::Citus));
    EXPECT_TRUE(found.starts_with(host.train(small_forest(), {}) + "\nthe rows are streamed"));
}

TEST(BinnedRows, AreRefusedWithACodeOrClassThatDoesNotExist) {
    SampleHost host(two_steps());
    const std::array<std::function<void(BinnedRows&)>, 5> damages{
        [](BinnedRows& rows) { rows.repeated[first_code] = 21; },
        [](BinnedRows& rows) { rows.repeated[first_code + 1] = 3; },
        [](BinnedRows& rows) { rows.repeated[first_code + 2] = 2; },
        [](BinnedRows& rows) { rows.repeated.pop_back(); },
        [](BinnedRows& rows) { rows.bytes.push_back(0); },
    };
    for (const auto& damage : damages) {
        on_binned_rows(host, damage);
        EXPECT_EQ(refusal_of([&] { host.train(small_forest(), in_passes(Kind::Citus)); }).message,
                  "the request or the answer of a pass is malformed");
    }
}

// Whatever it throws must be an Error, and it must not crash.
TEST(Passes, SurviveDamagedRequests) {
    SampleHost host(two_steps());
    std::vector<std::string> requests;
    host.before_pass = [&](std::string_view request) { requests.emplace_back(request); };
    host.train({"cart", R"("missing": "surrogate")"}, in_passes(Kind::Citus));
    host.train(small_forest(), in_passes(Kind::Citus));
    const Workers alone(1);
    const MemoryLimit limit(64);
    std::size_t refused = 0;
    std::size_t answered = 0;
    for_some_seeds(3000, [&](Random& random) {
        std::string request = random.pick(requests);
        request[random.below(std::min<std::size_t>(request.size(), 400))] =
            static_cast<char>(random.one_in(2) ? random.below(4) : random.bits());
        const Refusal refusal = refusal_of([&] {
            Pass pass(from_wire<Request>(request), alone);
            std::vector<WantedColumn> wanted = pass.wanted();
            if (std::ranges::equal(wanted, std::array{Type::Integer, Type::Text, Type::Text}, {},
                                   &WantedColumn::read_as)) {
                wanted = {{0, Type::Integer, "x0"}, {1, Type::Text, "x1"}, {2, Type::Text, "y"}};
                as_batch(wanted, host.sample, host.sample.records,
                         [&](std::span<ColumnBatch> batch) { pass.append(batch); });
            }
            pass.finish();
        });
        ++(refusal.fault ? refused : answered);
    });
    EXPECT_GT(refused, 100U);
    EXPECT_GT(answered, 100U);
}

TEST(Passes, RefuseAnAnswerThatIsCutShort) {
    SampleHost host(two_steps());
    host.after_pass = [](Bytes& answer) { answer.pop_back(); };
    EXPECT_EQ(refusal_of([&] {
                  host.train({"cart", ""}, in_passes(Kind::Citus));
              }).message,
              "the request or the answer of a pass is malformed");
}

} // namespace
} // namespace dt::support
