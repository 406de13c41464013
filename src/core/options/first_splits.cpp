#include "core/options/first_splits.hpp"

#include "core/base/text.hpp"

namespace dt {

std::vector<std::uint32_t> first_split_columns(const Options& options,
                                               std::span<const Feature> features) {
    std::vector<std::uint32_t> columns;
    columns.reserve(options.first_splits.size());
    for (const std::string& name : options.first_splits) {
        columns.push_back(find_feature(features, name));
    }
    return columns;
}

void advise_on_first_splits(const Model& model, const Options& options,
                            std::vector<Notice>& notices) {
    if (options.first_splits.empty()) {
        return;
    }
    const std::vector<std::uint32_t> wanted = first_split_columns(options, model.features);
    const std::vector<std::uint32_t> columns = whole_columns(model.features);
    std::vector<std::size_t> obeying(wanted.size());
    std::vector<std::size_t> others(wanted.size());
    for (const Node& node : model.trees.front().nodes) {
        if (!node.is_leaf() && node.depth < wanted.size()) {
            ++(columns[node.feature] == wanted[node.depth] ? obeying : others)[node.depth];
        }
    }
    for (std::size_t depth = 0; depth < wanted.size(); ++depth) {
        if (obeying[depth] == 0 || others[depth] > 0) {
            notices.push_back(
                {concat("column ", in_quotes(model.features[wanted[depth]].name),
                        " of first_splits cannot split ",
                        obeying[depth] == 0 ? "any node" : "every node", " at depth ", depth),
                 "It needs two values there, in rows whose targets differ. Also check min_leaf, "
                 "min_split, min_gain and max_leaves."});
            return;
        }
    }
}

} // namespace dt
