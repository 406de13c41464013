#include "core/render/sql/tree_case.hpp"

#include "core/base/error.hpp"
#include "core/base/interrupts.hpp"
#include "core/base/result_set.hpp"
#include "core/base/text.hpp"
#include "core/model/blending.hpp"

namespace dt {
namespace {

// A piece is text, followed by the expression for one node or for siblings that blend.
struct Piece {
    std::string text;
    std::span<const NodeId> nodes = {};
    std::size_t level = 0;
};
using Pieces = std::vector<Piece>;

std::string new_line(std::size_t level) {
    constexpr std::size_t deepest_indent = 24;
    return "\n" + std::string(2 * std::min(level, deepest_indent), ' ');
}

std::vector<NodeId> subtree_sizes(const Tree& tree) {
    std::vector<NodeId> sizes(tree.nodes.size(), 1);
    for (std::size_t id = sizes.size() - 1; id > 0; --id) {
        sizes[tree.nodes[id].parent] += sizes[id];
    }
    return sizes;
}

class CaseWriter {
public:
    enum class Answer : std::uint8_t { Label, Estimate };

    CaseWriter(const View& view, const SqlDialect& dialect, const SqlRouting& routing,
               Answer answer, std::optional<std::uint32_t> label)
        : view_(view), tree_(view.tree), dialect_(dialect), routing_(routing), answer_(answer),
          label_(label), sizes_(subtree_sizes(tree_)) {}

    [[nodiscard]] std::string write() const {
        const NodeId root = 0;
        std::string sql;
        for (Pieces pending{{"", {&root, 1}}}; !pending.empty();) {
            check_interrupts();
            const Piece piece = std::move(pending.back());
            pending.pop_back();
            check_level(piece.level);
            sql += piece.text;
            check_result_size(sql.size());
            Pieces parts = piece.nodes.empty()       ? Pieces()
                           : piece.nodes.size() == 1 ? node_case(piece.nodes[0], piece.level)
                                                     : blend(piece.nodes, piece.level);
            pending.insert(pending.end(), std::move_iterator(parts.rbegin()),
                           std::move_iterator(parts.rend()));
        }
        return sql;
    }

private:
    // Only blending nests as deep as the tree is.
    void check_level(std::size_t level) const {
        if (const std::size_t most = dialect_.nesting().most_levels; level > most) {
            throw Error(
                Fault::Unsupported,
                concat("the dialect cannot blend NULLs through more than ", most, " levels"),
                R"(Export the tree with "max_depth", or train it with another "missing".)");
        }
    }

    // No leaf below a node has a class that the node lacks.
    [[nodiscard]] bool is_zero(NodeId id) const {
        return label_ && tree_.nodes[id].estimate(label_) == 0;
    }
    [[nodiscard]] bool is_constant(NodeId id) const {
        return !view_.shows_children(tree_.nodes[id]) || is_zero(id);
    }
    [[nodiscard]] bool blends(const Node& node) const {
        return view_.model.blends && node.unknown_child == no_node;
    }
    [[nodiscard]] std::string constant(NodeId id) const {
        return answer_ == Answer::Label
                   ? dialect_.text(verdict_of(view_.model, tree_.nodes[id]).prediction)
                   : dialect_.term(tree_.nodes[id].estimate(label_));
    }

    // One child's own splits go on in the same CASE. The one that takes the unknown reads best, as
    // it needs no condition. Far down it is the largest, so that each further level halves what is
    // left, and no tree nests deeper than a database parses.
    [[nodiscard]] NodeId continued_child(const Node& node, NodeId fallback,
                                         std::size_t level) const {
        return fallback == no_node || level < dialect_.nesting().readable_levels
                   ? fallback
                   : *std::ranges::max_element(node.children, {},
                                               [&](NodeId id) { return sizes_[id]; });
    }

    [[nodiscard]] Pieces node_case(NodeId id, std::size_t level) const {
        if (is_constant(id)) {
            const bool is_further = answer_ == Answer::Estimate && level > 0;
            return {{is_further ? dialect_.further_term(tree_.nodes[id].estimate(label_))
                                : constant(id)}};
        }
        const std::string when = new_line(level + 1) + "WHEN ";
        Pieces pieces{{"CASE"}};
        while (id != no_node && !is_constant(id)) {
            check_interrupts();
            const Node& node = tree_.nodes[id];
            if (const std::string ends = routing_.ends_at(tree_, id); !ends.empty()) {
                pieces.push_back({concat(when, ends, " THEN ", constant(id))});
            }
            if (blends(node) && answer_ == Answer::Estimate) {
                return pieces.size() == 1 ? blend(node.children, level)
                                          : closed(std::move(pieces), {"", node.children}, level);
            }
            const NodeId fallback = blends(node)                    ? no_node
                                    : node.unknown_child != no_node ? node.unknown_child
                                                                    : tree_.heaviest_child(node);
            id = continued_child(node, fallback, level);
            const auto add_arm = [&](const std::string& condition, const NodeId& child) {
                pieces.push_back({concat(when, condition, " THEN "), {&child, 1}, level + 1});
            };
            for (const NodeId& child : node.children) {
                if (child != id && child != fallback) {
                    add_arm(routing_.leads_to(tree_, {&child, 1}), child);
                }
            }
            if (id != fallback) {
                add_arm(dialect_.is_not_true(routing_.leads_to(tree_, {&id, 1})),
                        *std::find(node.children.begin(), node.children.end(), fallback));
            }
        }
        if (id == no_node) {
            pieces.push_back({" END"});
            return pieces;
        }
        return closed(std::move(pieces), {constant(id)}, level);
    }

    static Pieces closed(Pieces pieces, const Piece& otherwise, std::size_t level) {
        pieces.push_back(
            {concat(new_line(level + 1), "ELSE ", otherwise.text), otherwise.nodes, level + 1});
        pieces.push_back({" END"});
        return pieces;
    }

    // A half counts fully if the row leads to it, not at all if the row leads to the other, and by
    // its share otherwise.
    [[nodiscard]] Pieces blend(std::span<const NodeId> siblings, std::size_t level) const {
        const std::array<Half, 2> halves = halves_of(tree_, siblings);
        const std::array<std::string, 2> leads = {routing_.leads_to(tree_, halves[0].nodes),
                                                  routing_.leads_to(tree_, halves[1].nodes)};
        if (siblings.size() == 2 && is_constant(siblings[0]) && is_constant(siblings[1])) {
            const double both = halves[0].share * tree_.nodes[siblings[0]].estimate(label_) +
                                halves[1].share * tree_.nodes[siblings[1]].estimate(label_);
            return {
                {concat("CASE WHEN ", leads[0], " THEN ", constant(siblings[0]), " WHEN ", leads[1],
                        " THEN ", constant(siblings[1]), " ELSE ", dialect_.number(both), " END")}};
        }
        Pieces pieces;
        for (std::size_t side = 0; side < halves.size(); ++side) {
            const auto [nodes, share] = halves.at(side);
            if (!std::all_of(nodes.begin(), nodes.end(), [&](NodeId id) { return is_zero(id); })) {
                pieces.push_back(
                    {concat(pieces.empty() ? "(" : " +", new_line(level + 1), "CASE WHEN ",
                            leads.at(1 - side), " THEN 0 ELSE CASE WHEN ", leads.at(side),
                            " THEN 1 ELSE ", dialect_.number(share), " END * "),
                     nodes, level + 1});
                pieces.push_back({" END"});
            }
        }
        pieces.push_back({pieces.empty() ? dialect_.number(0) : ")"});
        return pieces;
    }

    const View& view_;
    const Tree& tree_;
    const SqlDialect& dialect_;
    const SqlRouting& routing_;
    Answer answer_;
    std::optional<std::uint32_t> label_;
    std::vector<NodeId> sizes_;
};

} // namespace

std::string sql_tree_label(const View& view, const SqlDialect& dialect, const SqlRouting& routing) {
    return CaseWriter(view, dialect, routing, CaseWriter::Answer::Label, std::nullopt).write();
}

std::string sql_tree_estimate(const View& view, const SqlDialect& dialect,
                              const SqlRouting& routing, std::optional<std::uint32_t> label) {
    return CaseWriter(view, dialect, routing, CaseWriter::Answer::Estimate, label).write();
}

} // namespace dt
