// All that the shards answer during a training, which is also the state of the aggregate.
#include "abi/pass.h"
#include "core/jobs/hosted_training.hpp"
#include "fuzz/target.hpp"
#include "support/sample_host.hpp"

namespace dt::fuzz {
namespace {

class Replay final : public Host {
public:
    [[nodiscard]] Access access() const override { return support::in_passes(Access::Kind::Citus); }
    void scan(const TakeRows& /*take*/, bool /*may_scan_again*/) override {}
    void run_pass(std::string_view /*request*/, std::span<const std::size_t> /*places*/,
                  const TakeAnswer& take) override {
        require_sound(passes_ < answers.size());
        take(answers[passes_++]);
    }
    int temporary_file(std::uint64_t /*bytes*/) override { return -1; }

    template <class Wire>
    void fields(Wire& wire) {
        wire(topic, answers);
    }

    std::uint8_t topic = 0;
    std::vector<std::string> answers;

private:
    std::size_t passes_ = 0;
};

Seeds seeds(Random& /*random*/) {
    Seeds replays;
    for (const Conversation& conversation : conversations()) {
        Replay replay;
        replay.topic = replays.size();
        replay.answers = conversation.answers;
        replays.emplace_back(view_of(to_wire(replay)));
    }
    return replays;
}

void merge_all(const std::vector<std::string>& answers) {
    for (std::size_t first = 0; first + 1 < answers.size(); ++first) {
        Owned<dt_pass> leader;
        dt_bytes sum{};
        static_cast<void>(
            std::ranges::all_of(std::array{first, first, first + 1},
                                [&](std::size_t i) {
                                    return succeeded(dt_pass_merge(
                                        &leader.object, {answers[i].data(), answers[i].size()}));
                                }) &&
            succeeded(dt_pass_answer(leader.object, &sum)));
    }
}

void run(const std::string& input) {
    static const std::vector<Conversation> topics = conversation_topics();
    attempt([&] {
        auto replay = from_wire<Replay>(input);
        merge_all(replay.answers);
        const Conversation& topic = topics[replay.topic % topics.size()];
        const GivenOptions options = topic.recipe.given();
        HostedTraining training(
            training_roles(source_of(topic.sample), choice_of(topic.sample), options), options,
            true, replay);
        Workers alone(1);
        use_model(training.run(alone).cell(0, 0));
    });
}

} // namespace

const Target answers{"answers", seeds, run, false};

} // namespace dt::fuzz
