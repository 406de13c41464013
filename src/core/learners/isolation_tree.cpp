#include "core/learners/isolation_tree.hpp"

#include <bit>
#include <cmath>
#include <numbers>
#include <numeric>

#include "core/base/random.hpp"
#include "core/data/tails.hpp"
#include "core/learners/isolation_fences.hpp"

namespace dt {
namespace {

class Isolator {
public:
    Isolator(const Dataset& data, std::size_t rows, TreePlace place)
        : data_(data), deepest_(std::bit_width(rows - 1)), place_(place),
          state_(draw(place.seed, place.tree, 1)), features_(data.columns.size()) {
        std::iota(features_.begin(), features_.end(), 0);
    }

    Tree tree;

    // The depth is at most the logarithm of the sample, so the recursion is shallow.
    // NOLINTNEXTLINE(misc-no-recursion)
    void grow(NodeId id, std::span<Row> rows, std::size_t length, std::uint64_t path) {
        path_ = slot_ = path;
        const std::optional<std::uint32_t> feature =
            length < deepest_ && rows.size() > 1 ? draw_feature(rows) : std::nullopt;
        if (!feature) {
            return;
        }
        const Domain& domain = data_.schema.domains[*feature];
        const CodeColumn& codes = data_.columns[*feature];
        std::vector<Code> present;
        present.reserve(rows.size());
        for (const Row row : rows) {
            present.push_back(codes[row]);
        }
        const bool has_nulls =
            std::erase_if(present, [&](Code code) { return code >= domain.levels; }) > 0;
        const auto [lowest, highest] = std::ranges::minmax(present);

        if (!domain.feature.ordered) {
            std::ranges::sort(present);
            present.erase(std::unique(present.begin(), present.end()), present.end());
            split_categories(id, *feature, present, has_nulls, rows, length);
        } else if (has_nulls && (lowest == highest || fraction() < 0.5)) {
            split(id, *feature, {Branch{Branch::Kind::Among, {}, {}}, Branch{}}, 0, rows, length,
                  [&](Code code) { return code >= domain.levels; });
        } else {
            const Key bound = threshold(domain, lowest, highest);
            const auto is_low = [&](Code code) {
                return code < domain.levels && domain.lowest_keys[code] <= bound;
            };
            const std::size_t low =
                std::ranges::count_if(rows, [&](Row row) { return is_low(codes[row]); });
            const std::size_t known =
                std::ranges::count_if(rows, [&](Row row) { return codes[row] < domain.levels; });
            // NULLs that the sample has go with the many. Others are strange, and go with the few.
            const bool are_nulls_low = (2 * low >= known) == has_nulls;
            split(id, *feature, {Branch{Branch::Kind::UpTo, {bound}, {}}, Branch{}},
                  are_nulls_low ? 0 : 1, rows, length,
                  [&](Code code) { return code >= domain.levels ? are_nulls_low : is_low(code); });
        }
    }

private:
    double fraction() { return static_cast<double>((state_ = mix(state_, 1)) >> 11) * 0x1p-53; }
    std::size_t below(std::size_t count) { return (state_ = mix(state_, 2)) % count; }

    // The trees' draws for one purpose at one node cover 0 to 1 evenly, as in a Latin hypercube. So
    // the scores depend less on the seed.
    double even_fraction() {
        slot_ = mix(slot_, 2);
        std::uint64_t stride = draw(place_.seed, slot_, 0) % place_.trees;
        while (std::gcd(stride, place_.trees) != 1) {
            ++stride;
        }
        const std::uint64_t stratum =
            (stride * place_.tree + draw(place_.seed, slot_, 1) % place_.trees) % place_.trees;
        return (static_cast<double>(stratum) + fraction()) / static_cast<double>(place_.trees);
    }
    std::uint64_t evenly_below(std::uint64_t count) {
        const double drawn = even_fraction() * static_cast<double>(count);
        return drawn < static_cast<double>(count) ? static_cast<std::uint64_t>(drawn) : count - 1;
    }

    std::optional<std::uint32_t> varying_feature(std::span<const Row> rows) {
        const auto varies = [&](std::uint32_t feature) {
            const CodeColumn& codes = data_.columns[feature];
            return std::ranges::any_of(rows,
                                       [&](Row row) { return codes[row] != codes[rows.front()]; });
        };
        if (const auto feature = static_cast<std::uint32_t>(evenly_below(features_.size()));
            varies(feature)) {
            return feature;
        }
        for (std::size_t i = 0; i < features_.size(); ++i) {
            std::swap(features_[i], features_[i + below(features_.size() - i)]);
            if (varies(features_[i])) {
                return features_[i];
            }
        }
        return std::nullopt;
    }

    // Of two features, that with the heavier tails is likelier to show what is strange.
    std::optional<std::uint32_t> draw_feature(std::span<const Row> rows) {
        const std::optional<std::uint32_t> one = varying_feature(rows);
        const std::optional<std::uint32_t> other = varying_feature(rows);
        if (!one || !other) {
            return std::nullopt;
        }
        const double own = kurtosis(data_, *one, rows);
        const double both = own + kurtosis(data_, *other, rows);
        return fraction() * both < own ? one : other;
    }

    // It is drawn evenly from the values' range. An infinite value is set apart at once.
    Key threshold(const Domain& domain, Code lowest, Code highest) {
        const Type type = domain.feature.type;
        const Key low = domain.lowest_keys[lowest];
        const Key high = domain.lowest_keys[highest];
        const auto is_infinite = [&](Key key) {
            return is_floating(type)
                       ? std::isinf(number_of(key))
                       : type != Type::Integer && (key == lowest_key || key == highest_key);
        };
        if (is_infinite(low) || is_infinite(high)) {
            return is_infinite(low) ? low : domain.lowest_keys[highest - 1];
        }
        if (!is_floating(type)) {
            const std::uint64_t range = unsigned_key(high) - unsigned_key(low);
            return static_cast<Key>(static_cast<std::uint64_t>(low) + evenly_below(range));
        }
        const double drawn = std::lerp(number_of(low), number_of(high), even_fraction());
        const Key key = key_of(type == Type::Real ? static_cast<float>(drawn) : drawn);
        return key >= low && key < high ? key : low;
    }

    // One value is set apart. Before that, so are those that the node lacks, which costs the others
    // no length: a rare category is seldom in the sample, and must not pass for a common one.
    // NOLINTNEXTLINE(misc-no-recursion)
    void split_categories(NodeId id, std::uint32_t feature, const std::vector<Code>& present,
                          bool has_nulls, std::span<Row> rows, std::size_t length) {
        const Code levels = data_.schema.domains[feature].levels;
        tree.nodes[id].feature = feature;
        const NodeId known =
            add_isolation_node(tree, id, {Branch::Kind::Among, {}, present}, rows.size(), length);
        const std::size_t chosen = below(present.size() + (has_nulls ? 1 : 0));
        const bool is_null = chosen == present.size();
        const Code code = is_null ? levels : present[chosen];
        split(known, feature,
              {Branch{Branch::Kind::Among, {}, std::vector<Code>(is_null ? 0 : 1, code)}, Branch{}},
              is_null ? 0 : 1, rows, length,
              [&](Code own) { return std::min(own, levels) == code; });
        const NodeId absent = add_isolation_node(tree, id, {}, 0, length + 1);
        tree.nodes[id].unknown_child = has_nulls ? known : absent;
    }

    template <class IsFirst>
    // NOLINTNEXTLINE(misc-no-recursion)
    void split(NodeId id, std::uint32_t feature, std::array<Branch, 2> branches,
               std::size_t for_nulls, std::span<Row> rows, std::size_t length, IsFirst is_first) {
        const CodeColumn& codes = data_.columns[feature];
        const std::uint64_t path = path_;
        const std::size_t first = std::partition(rows.begin(), rows.end(),
                                                 [&](Row row) { return is_first(codes[row]); }) -
                                  rows.begin();
        tree.nodes[id].feature = feature;
        for (std::size_t side = 0; side < branches.size(); ++side) {
            const std::span<Row> own = side == 0 ? rows.first(first) : rows.subspan(first);
            grow(add_isolation_node(tree, id, std::move(branches.at(side)), own.size(), length + 1),
                 own, length + 1, mix(path, side));
        }
        tree.nodes[id].unknown_child = tree.nodes[id].children[for_nulls];
    }

    const Dataset& data_;
    std::size_t deepest_;
    TreePlace place_;
    std::uint64_t state_;
    std::uint64_t path_ = 0; // to the node that is being split
    std::uint64_t slot_ = 0; // It names the next even draw by the path to its node.
    std::vector<std::uint32_t> features_;
};

} // namespace

double usual_path_length(std::size_t rows) {
    const auto count = static_cast<double>(rows);
    return rows <= 2 ? std::max(0.0, count - 1)
                     : 2 * (std::log(count - 1) + std::numbers::egamma - (count - 1) / count);
}

NodeId add_isolation_node(Tree& tree, NodeId parent, Branch branch, std::size_t rows,
                          std::size_t length) {
    const auto id = static_cast<NodeId>(tree.nodes.size());
    Node& node = tree.nodes.emplace_back();
    node.weight = rows > 0 ? static_cast<double>(rows) : 1e-12; // A node must weigh something.
    node.value = static_cast<double>(length) + usual_path_length(rows);
    node.parent = parent;
    node.branch = std::move(branch);
    if (parent != no_node) {
        node.depth = tree.nodes[parent].depth + 1;
        tree.nodes[parent].children.push_back(id);
    }
    return id;
}

Tree grow_isolation_tree(const Dataset& data, std::span<Row> rows, TreePlace place) {
    Isolator isolator(data, rows.size(), place);
    Fences fences(isolator.tree, data, rows);
    const NodeId root = add_isolation_node(isolator.tree, no_node, {}, rows.size(), 0);
    isolator.grow(fences.open(root, place.tree), rows, 0, 0);
    fences.close();
    return std::move(isolator.tree);
}

} // namespace dt
