#include "core/base/json.hpp"
#include "core/render/formats.hpp"
#include "core/render/phrases.hpp"

namespace dt {

Sheet list_nodes(const Model& model) {
    const std::vector<std::string>& classes = model.target.classes;
    Sheet sheet;
    for (std::size_t index = 0; index < model.trees.size(); ++index) {
        const Tree& tree = model.trees[index];
        for (NodeId id = 0; id < tree.nodes.size(); ++id) {
            const Node& node = tree.nodes[id];
            JsonObject distribution;
            for (const ClassWeight& part : node.classes) {
                distribution.add(classes[part.label], number_text(part.weight));
            }
            sheet.add_row(index, id, only_if(id > 0, node.parent), node.depth,
                          id > 0 ? std::optional(condition_phrase(model, tree, id)) : std::nullopt,
                          node.is_leaf(), classes[model.decide(node.classes)], node.weight,
                          model.errors(node), distribution.text(),
                          node.is_leaf() ? std::nullopt
                                         : std::optional(model.features[node.feature].name),
                          only_if(!node.is_leaf(), node.gain));
        }
    }
    return sheet;
}

} // namespace dt
