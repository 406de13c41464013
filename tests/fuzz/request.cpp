// The request of a pass. Any role may call the aggregate with one of its own.
#include "abi/pass.h"
#include "core/engine/passes/pass.hpp"
#include "fuzz/target.hpp"

namespace dt::fuzz {
namespace {

Seeds seeds(Random& random) {
    Seeds requests;
    for (const Conversation& conversation : conversations()) {
        requests.insert(requests.end(), conversation.requests.begin(), conversation.requests.end());
        for (const std::string& plain : {conversation.requests.front(), requests.back()}) {
            auto from_containers = from_wire<Request>(plain);
            give_accessors(from_containers.format.features, random);
            requests.emplace_back(view_of(to_wire(from_containers)));
        }
        auto for_rows = from_wire<Request>(conversation.requests.back());
        for_rows.slice = {1, 2, 4096};
        requests.emplace_back(view_of(to_wire(for_rows)));
    }
    return requests;
}

// The table with the wanted types, if there is one; otherwise any values of those types.
support::Sample rows_for(std::span<const dt_wanted_column> wanted,
                         std::vector<WantedColumn>& columns) {
    static const std::vector<Conversation> topics = conversation_topics();
    support::Sample made{{}, std::vector<support::Record>(20)};
    for (const dt_wanted_column& column : wanted) {
        const Type type = made.types.emplace_back(static_cast<Type>(column.read_as));
        columns.push_back({columns.size(), type, ""});
        for (std::size_t row = 0; row < made.records.size(); ++row) {
            made.records[row].values.push_back(
                support::nth_value(type, type == Type::Boolean ? row % 2 : 4 + row % 5));
        }
    }
    for (const Conversation& topic : topics) {
        if (std::ranges::equal(source_of(topic.sample), made.types, {}, &SourceColumn::type)) {
            return topic.sample;
        }
    }
    return made;
}

void run(const std::string& request) {
    Owned<dt_pass> pass;
    if (!succeeded(dt_pass_create({request.data(), request.size()}, &pass.object))) {
        return;
    }
    const dt_wanted_column* wanted = nullptr;
    const std::size_t count = dt_pass_wanted(pass.object, &wanted);
    succeeded(dt_pass_refuse_type(pass.object, count - 1, "point"));

    std::vector<WantedColumn> columns;
    const support::Sample sample = rows_for({wanted, count}, columns);
    bool is_taken = false;
    as_batch(columns, sample, sample.records, [&](std::span<ColumnBatch> batch) {
        std::vector<dt_batch_column> given;
        for (const ColumnBatch& column : batch) {
            given.push_back({column.bits, column.nulls});
        }
        is_taken = succeeded(
            dt_pass_append(pass.object, given.data(), batch.front().rows, batch.front().texts));
    });

    dt_bytes answer{};
    Owned<dt_pass> leader;
    static_cast<void>(is_taken && succeeded(dt_pass_answer(pass.object, &answer)) &&
                      succeeded(dt_pass_merge(&leader.object, answer)) &&
                      succeeded(dt_pass_merge(&leader.object, answer)) &&
                      succeeded(dt_pass_answer(leader.object, &answer)));
}

} // namespace

const Target request{"request", seeds, run, false};

} // namespace dt::fuzz
