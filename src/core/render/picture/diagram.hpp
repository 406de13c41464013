// What a picture shows, whatever its format: cards, and a labelled edge into each but the first.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/render/picture/lettering.hpp"
#include "core/render/view.hpp"

namespace dt::picture {

struct Card {
    enum class Kind : std::uint8_t {
        Split,
        Leaf,
        Cut,    // a split whose subtree is hidden
        Empty,  // where categories that no training row brought here end
        Others, // hidden branches or rules
    };

    Kind kind = Kind::Leaf;
    std::size_t parent = 0;
    std::uint32_t depth = 0;
    NodeId node = no_node;

    Lines branch = {};          // the label on the edge
    std::string condition = {}; // the label's full text
    double flow = 0;            // the share of all rows that take the edge

    Lines title = {};
    Lines notes = {};
    std::string tooltip = {};
    const Outcome* outcome = nullptr; // the training rows here, if the model has their figures
    std::uint32_t label = 0;          // the predicted class

    [[nodiscard]] bool hides_more() const { return kind == Kind::Cut || kind == Kind::Others; }
};

// The means that a regression tree's colours and bars run between.
struct MeanRange {
    double lowest = 0;
    double highest = 0;

    [[nodiscard]] double span() const { return highest - lowest; }
    [[nodiscard]] double position_of(double mean) const {
        return span() > 0 ? (mean - lowest) / span() : 0.5;
    }
};

struct Diagram {
    const Model* model = nullptr;
    std::vector<Card> cards; // level by level, and in a level from left to right
    std::size_t leaves = 0;  // or rules, hidden ones included
    std::size_t hidden = 0;
    MeanRange means;
    Presentation presentation;

    [[nodiscard]] bool is_rule_list() const { return !model->rules.empty(); }
};

// Where a split has more than `most_branches`, the lightest ones become one card.
Diagram tree_diagram(const View& view, const Presentation& presentation, std::size_t most_branches);

// Each rule's conditions are a Split card, whose children are its outcome and the next rule.
Diagram rule_diagram(const Model& model, const Presentation& presentation, std::size_t most_rules);

} // namespace dt::picture
