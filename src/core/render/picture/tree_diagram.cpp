#include <algorithm>

#include "core/model/imported.hpp"
#include "core/render/phrases.hpp"
#include "core/render/picture/card_list.hpp"
#include "core/render/picture/chi_square.hpp"
#include "core/render/picture/labels.hpp"

namespace dt::picture {
namespace {

std::string hidden_note(std::size_t leaves) {
    return count_label(leaves, "leaf", "leaves") + " hidden";
}

class TreeCards {
public:
    TreeCards(const View& view, const Presentation& presentation, std::size_t most_branches)
        : view_(view), model_(view.model), nodes_(view.tree.nodes), presentation_(presentation),
          most_branches_(most_branches) {}

    Diagram diagram() && {
        means_ = range_of_means();
        list_.add(node_card(0), 0);
        for (std::size_t index = 0; index < list_.cards.size(); ++index) {
            if (list_.cards[index].kind == Card::Kind::Split) {
                add_children(index);
            }
        }
        return {&model_, std::move(list_.cards), view_.leaves_under(0), hidden_,
                means_,  presentation_};
    }

private:
    [[nodiscard]] MeanRange range_of_means() const {
        MeanRange range{nodes_[0].value, nodes_[0].value};
        const auto widen = [&](NodeId id) {
            range = {std::min(range.lowest, nodes_[id].value),
                     std::max(range.highest, nodes_[id].value)};
        };
        view_.walk(widen, [](NodeId) {});
        return range;
    }

    [[nodiscard]] Lines size_notes(const Node& node) const {
        return model_.has_rates()
                   ? Lines{"events " + mean_label(node.events, node.events),
                           "exposure " + mean_label(node.weight, node.weight)}
                   : Lines{has_covers(model_) ? cover_label(node) : rows_label(node)};
    }

    [[nodiscard]] Card prediction_card(const Node& node, Card::Kind kind) const {
        Card card{.kind = kind, .outcome = &node};
        if (model_.is_regression()) {
            card.title = {mean_label(node.value, means_.span())};
            card.notes = size_notes(node);
            return card;
        }
        card.label = node.likely_class(model_.decision);
        if (const auto featured = presentation_.featured; featured && has_rows(node)) {
            card.title = {featured_label(model_, node, *featured)};
            card.notes = featured_notes(model_, node, *featured, card.label);
        } else {
            card.title = {name_label(model_.target.classes[card.label])};
            card.notes = {support_label(node, card.label)};
        }
        return card;
    }

    [[nodiscard]] Lines split_notes(const Node& node) const {
        Lines notes;
        if (model_.is_regression()) {
            notes.push_back("predicts " + mean_label(node.value, means_.span()));
        } else if (presentation_.featured && has_rows(node)) {
            notes.push_back(featured_label(model_, node, *presentation_.featured));
        }
        std::ranges::move(size_notes(node), std::back_inserter(notes));
        if (has_chi_squares(model_)) {
            const Lines test = chi_square_label(view_.tree, node);
            notes.insert(notes.end(), test.begin(), test.end());
        }
        return notes;
    }

    Card node_card(NodeId id) {
        const Node& node = nodes_[id];
        Card card = prediction_card(node, Card::Kind::Leaf);
        card.node = id;
        std::string heading = concat("node ", id);
        if (!node.is_leaf()) {
            heading += ", which tests " + feature_phrase(model_.features[node.feature]);
        }
        if (view_.shows_children(node)) {
            card.kind = Card::Kind::Split;
            card.notes = split_notes(node);
            card.title = {feature_label(model_.features[node.feature])};
        } else if (!node.is_leaf()) {
            const std::size_t leaves = view_.leaves_under(id);
            hidden_ += leaves;
            card.kind = Card::Kind::Cut;
            card.notes.push_back(hidden_note(leaves));
        }
        card.tooltip = tooltip_text(
            concat(heading, "\n", outcome_phrase(model_, node, verdict_of(model_, node))));
        card.flow = std::min(1.0, node.weight / nodes_[0].weight);
        if (id > 0) {
            card.branch = branch_label(model_, view_.tree, id, order_);
            card.condition = tooltip_text(condition_phrase(model_, view_.tree, id));
        }
        return card;
    }

    Card others_card(std::span<const NodeId> children) {
        double weight = 0;
        std::size_t leaves = 0;
        for (const NodeId child : children) {
            weight += has_rows(nodes_[child]) ? nodes_[child].weight : 0;
            leaves += view_.leaves_under(child);
        }
        hidden_ += leaves;
        Card card;
        card.kind = Card::Kind::Others;
        card.branch = {"…"};
        card.condition = card.tooltip = "the branches with the fewest rows";
        card.flow = std::min(1.0, weight / nodes_[0].weight);
        card.title = {count_label(children.size(), "more branch", "more branches")};
        card.notes = {rows_label(weight), hidden_note(leaves)};
        return card;
    }

    [[nodiscard]] Card empty_card(const Node& node) const {
        Card card = prediction_card(node, Card::Kind::Empty);
        card.branch = {"any other"};
        card.condition = any_other_phrase(model_.features[node.feature]);
        card.notes = {rows_label(0)};
        card.tooltip =
            tooltip_text(concat(prediction_phrase(model_, node, verdict_of(model_, node)),
                                ", as at the test, since no training row came here"));
        return card;
    }

    void add_children(std::size_t index) {
        const NodeId id = list_.cards[index].node;
        SmallVector<NodeId> children = nodes_[id].children;
        const std::size_t shown =
            children.size() > most_branches_ ? most_branches_ - 1 : children.size();
        if (shown < children.size()) {
            std::ranges::stable_sort(children, std::greater(),
                                     [&](NodeId child) { return nodes_[child].weight; });
            std::sort(children.begin(), children.begin() + shown);
        }
        for (const NodeId child : std::span(children).first(shown)) {
            list_.add(node_card(child), index);
        }
        if (shown < children.size()) {
            list_.add(others_card(std::span(children).subspan(shown)), index);
        }
        if (has_empty_branch(model_, view_.tree, id)) {
            list_.add(empty_card(nodes_[id]), index);
        }
    }

    const View& view_;
    const Model& model_;
    const std::vector<Node>& nodes_;
    const Presentation& presentation_;
    std::size_t most_branches_;
    CategoryOrder order_{model_};
    MeanRange means_;
    CardList list_;
    std::size_t hidden_ = 0;
};

} // namespace

Diagram tree_diagram(const View& view, const Presentation& presentation,
                     std::size_t most_branches) {
    return TreeCards(view, presentation, most_branches).diagram();
}

} // namespace dt::picture
