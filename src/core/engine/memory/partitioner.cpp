#include "core/engine/memory/partitioner.hpp"

#include <array>
#include <numeric>

#include "core/base/limits.hpp"
#include "core/histogram/kernel.hpp"

namespace dt {
namespace {

constexpr std::size_t most_free_copies = 2'000'000;

} // namespace

Cases by_branch(const Dataset& data, const Split& split, const Cases& cases) {
    Cases known;
    for (std::size_t i = 0; i < cases.size(); ++i) {
        const BranchId branch = branch_of(data, split, cases.list[i].row);
        if (branch < split.branches) {
            known.list.push_back({cases.list[i].row, branch});
            if (!cases.weights.empty()) {
                known.weights.push_back(cases.weights[i]);
            }
        }
    }
    return known;
}

NodeId child_for(const GrownTree& tree, const GrownNode& node, const Dataset& data, Row row) {
    if (const BranchId branch = branch_of(data, node.split, row); branch != no_branch) {
        return node.children[branch];
    }
    if (data.columns[node.split.feature][row] < data.schema.domains[node.split.feature].levels) {
        return no_node;
    }
    return *std::ranges::max_element(node.children, {},
                                     [&](NodeId id) { return tree[id].stats.weight; });
}

NodeId leaf_of(const GrownTree& tree, const Dataset& data, Row row) {
    NodeId node = 0;
    while (!tree[node].is_leaf()) {
        node = child_for(tree, tree[node], data, row);
    }
    return node;
}

std::vector<Cases> Partitioner::partition(const Cases& cases, const Split& split,
                                          std::span<const Amount> decided) {
    undecided_weight_ = 0;
    workers_->checkpoint();
    choose_branches(cases, split);
    if (sizes_[split.branches] > 0 && missing_ != Missing::Drop) {
        const std::vector<Share> by_size = shares(cases, split, decided);
        if (missing_ == Missing::Fractional) {
            return partition_with_shares(cases, split, by_size);
        }
        std::ranges::replace(chosen_, split.branches, by_size.front().branch);
        sizes_[by_size.front().branch] += std::exchange(sizes_[split.branches], 0);
    }
    return partition_whole(cases, split);
}

void Partitioner::tabulate_branches(const Split& split, Code levels) {
    branch_of_code_.assign(levels + 1, split.rest);
    Code next = 0;
    for (const auto [value, branch] : split.routes) {
        next = split.kind == Split::Kind::Thresholds ? next : value;
        for (; next <= value && next < levels; ++next) {
            branch_of_code_[next] = branch;
        }
    }
}

void Partitioner::choose_branches(const Cases& cases, const Split& split) {
    const CodeColumn& codes = data_->columns[split.feature];
    const Code unknown = data_->schema.domains[split.feature].levels;
    const BranchId for_unknown = split.unknown == no_branch ? split.branches : split.unknown;
    const auto branch_of = [&](Code code) {
        return code == unknown ? for_unknown : split.branch_of_known(code);
    };
    chosen_.resize(cases.size());
    BranchId* chosen = chosen_.data();
    // A table of categories is filled without searching, so it pays for far fewer cases.
    const bool is_ordered = split.kind == Split::Kind::Thresholds;
    if (unknown < (is_ordered ? cases.size() / 2 : 32 * cases.size()) &&
        unknown <= limits::categories) {
        tabulate_branches(split, unknown);
        branch_of_code_[unknown] = for_unknown;
        for_each_code(codes, cases.list,
                      [chosen, branches = branch_of_code_.data()](std::size_t i, Code code) {
                          chosen[i] = branches[code];
                      });
    } else if (is_ordered && split.routes.size() == 1) {
        const std::array<BranchId, 3> sides{split.routes.front().branch, split.rest, for_unknown};
        for_each_code(codes, cases.list,
                      [&, last = split.routes.front().value](std::size_t i, Code code) {
                          chosen[i] = sides[(code > last ? 1 : 0) + (code == unknown ? 1 : 0)];
                      });
    } else {
        for_each_code(codes, cases.list,
                      [&](std::size_t i, Code code) { chosen[i] = branch_of(code); });
    }
    for (std::size_t i = 0; i < cases.size() && !split.surrogates.empty(); ++i) {
        if (chosen_[i] == split.branches) {
            chosen_[i] = std::min(dt::branch_of(*data_, split, cases.list[i].row), split.branches);
        }
    }
    count_sizes(split.branches);
}

// Two branches are counted in registers, since a counter in memory makes each case wait for the
// one before.
void Partitioner::count_sizes(BranchId branches) {
    sizes_.assign(branches + 1, 0);
    if (branches != 2) {
        for (const BranchId branch : chosen_) {
            ++sizes_[branch];
        }
        return;
    }
    std::size_t second = 0;
    std::size_t undecided = 0;
    for (const BranchId branch : chosen_) {
        second += branch & 1U;
        undecided += branch >> 1U;
    }
    sizes_ = {chosen_.size() - second - undecided, second, undecided};
}

std::vector<Cases> Partitioner::partition_whole(const Cases& cases, const Split& split) {
    std::vector<Cases> parts(split.branches + 1); // the last is dropped
    const auto scatter = [&]<class T>(Buffer<T> Cases::*member) {
        if ((cases.*member).empty()) {
            return;
        }
        for (BranchId branch = 0; branch < parts.size(); ++branch) {
            (parts[branch].*member).resize(sizes_[branch]);
        }
        const BranchId* chosen = chosen_.data();
        if (split.branches == 2 && sizes_.back() == 0) {
            T* first = (parts[0].*member).data();
            T* second = (parts[1].*member).data();
            for (const T& item : cases.*member) {
                const std::size_t is_second = *chosen++;
                *(is_second != 0 ? second : first) = item;
                second += is_second;
                first += 1 - is_second;
            }
            return;
        }
        std::vector<T*> next;
        next.reserve(parts.size());
        for (Cases& part : parts) {
            next.push_back((part.*member).data());
        }
        for (const T& item : cases.*member) {
            *next[*chosen++]++ = item;
        }
    };
    scatter(&Cases::list);
    scatter(&Cases::weights);
    scatter(&Cases::sums);
    scatter(&Cases::hessians);
    parts.pop_back();
    return parts;
}

// Returns each branch's share of the known weight, largest first.
std::vector<Partitioner::Share> Partitioner::shares(const Cases& cases, const Split& split,
                                                    std::span<const Amount> decided) {
    std::vector<Amount> weights(split.branches + 1);
    for (std::size_t i = 0; i < cases.size(); ++i) {
        weights[chosen_[i]] += weight_of(cases, i);
    }
    undecided_weight_ = weights.back();
    std::ranges::copy(decided, weights.begin());
    const auto known = static_cast<double>(
        std::max<Amount>(1, std::accumulate(weights.begin(), weights.end() - 1, Amount{0})));
    std::vector<Share> shares;
    for (BranchId branch = 0; branch < split.branches; ++branch) {
        shares.push_back({branch, static_cast<double>(weights[branch]) / known});
    }
    std::ranges::stable_sort(shares, std::greater(), &Share::fraction);
    return shares;
}

std::vector<Cases> Partitioner::partition_with_shares(const Cases& cases, const Split& split,
                                                      std::span<const Share> by_size) {
    const std::size_t shared = sizes_[split.branches];
    const bool limits_parts = data_->schema.large || shared * split.branches > most_free_copies;

    std::vector<Cases> parts(split.branches);
    for (const auto& [branch, fraction] : by_size) {
        const bool gets_shares = !limits_parts || fraction * most_parts_of_a_row >= 1;
        parts[branch].list.reserve(sizes_[branch] + (gets_shares ? shared : 0));
        parts[branch].weights.reserve(parts[branch].list.capacity());
    }
    for (std::size_t i = 0; i < cases.size(); ++i) {
        const auto send = [&](BranchId branch, Amount weight, Amount sum) {
            parts[branch].list.push_back(cases.list[i]);
            parts[branch].weights.push_back(weight);
            if (!cases.sums.empty()) {
                parts[branch].sums.push_back(sum);
            }
        };
        const Amount weight = weight_of(cases, i);
        const Amount sum = cases.sums.empty() ? 0 : cases.sums[i];
        if (chosen_[i] < split.branches) {
            send(chosen_[i], weight, sum);
            continue;
        }
        workers_->checkpoint();
        const Amount whole_row = data_->weights.empty() ? one_ : data_->weights[cases.list[i].row];
        const Amount least =
            std::max<Amount>(1, limits_parts ? whole_row / most_parts_of_a_row : 0);
        Amount left = weight;
        Amount sum_left = sum;
        for (auto share = by_size.begin() + 1; share != by_size.end(); ++share) {
            const auto part = static_cast<Amount>(static_cast<double>(weight) * share->fraction);
            if (part < least) {
                break;
            }
            const auto sum_part = static_cast<Amount>(
                static_cast<double>(sum) * static_cast<double>(part) / static_cast<double>(weight));
            send(share->branch, part, sum_part);
            left -= part;
            sum_left -= sum_part;
        }
        send(by_size.front().branch, left, sum_left);
    }
    return parts;
}

} // namespace dt
