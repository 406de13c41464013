#include "core/predict/compiled_model.hpp"

#include "core/base/memory.hpp"
#include "core/base/text.hpp"

namespace dt {
namespace {

template <class Item>
std::size_t heap_bytes(const std::vector<Item>& items) {
    constexpr std::size_t overhead = 16; // of the allocator
    return items.empty() ? 0 : overhead + items.size() * sizeof(Item);
}

std::size_t heap_bytes(const Outcome& outcome) {
    return heap_bytes(outcome.probabilities) +
           (outcome.classes.capacity() > 2 ? outcome.classes.capacity() * sizeof(ClassWeight) : 0);
}

// A category is held as a string, and again in the dictionary that finds it.
std::size_t bytes_without_trees(const Model& model) {
    constexpr std::size_t for_each_name = 128;
    std::size_t bytes = sizeof(CompiledModel) + model.options.size() + model.chosen.size() +
                        model.summaries.size() + heap_bytes(model.decision.costs) +
                        heap_bytes(model.rules);
    const auto count_names = [&](const std::vector<std::string>& names) {
        for (const std::string& name : names) {
            bytes += for_each_name + 2 * name.size();
        }
    };
    count_names(model.target.classes);
    for (const Feature& feature : model.features) {
        bytes += sizeof feature + sizeof(InputConverter) + feature.name.size();
        count_names(feature.categories);
    }
    for (std::size_t i = 0; model.interval && i < model.interval->trees.size(); ++i) {
        bytes += 2 * sizeof(Node) * model.interval->trees[i].nodes.size();
    }
    for (const Rule& rule : model.rules) {
        bytes += heap_bytes(rule) + heap_bytes(rule.conditions);
        for (const Condition& condition : rule.conditions) {
            bytes += heap_bytes(condition.categories);
        }
    }
    return bytes;
}

// A single tree is also laid out for walking, with a route for each node and category.
std::size_t bytes_of_tree(const Tree& tree, bool is_walked) {
    const std::size_t for_each_route = is_walked ? 48 : 0;
    std::size_t bytes = 0;
    const auto count_branch = [&](const Branch& branch) {
        bytes += heap_bytes(branch.categories) + (1 + branch.categories.size()) * for_each_route;
    };
    for (const Node& node : tree.nodes) {
        bytes += sizeof node + for_each_route + heap_bytes(node) + heap_bytes(node.surrogates);
        count_branch(node.branch);
        for (const Surrogate& surrogate : node.surrogates) {
            std::ranges::for_each(surrogate.branches, count_branch);
        }
    }
    return bytes;
}

} // namespace

ModelCompiler::ModelCompiler(Jsonb root, std::size_t trees_apart, Form form)
    : reader_(root, trees_apart), form_(form), bytes_(bytes_without_trees(reader_.model)) {
    check_size();
    if (reader_.model.is_ensemble()) {
        packer_.emplace(reader_.model);
    }
    for (Jsonb::Cursor trees = root.find("trees").value().items();
         reader_.trees_left() > trees_apart;) {
        add_tree(trees.next());
    }
}

void ModelCompiler::add_tree(Jsonb tree) {
    reader_.read_tree(tree, tree_);
    if (packer_) {
        packer_->add(tree_);
    }
    if (!packer_ || form_ == Form::Whole) {
        bytes_ += bytes_of_tree(tree_, !packer_);
        reader_.model.trees.push_back(std::exchange(tree_, {}));
    }
    check_size();
}

void ModelCompiler::check_size() const {
    if (bytes() > memory::limit()) {
        throw Error(Fault::MemoryLimit,
                    concat("the model needs more memory than the ",
                           memory::size_text(memory::limit()),
                           " that decision_tree.memory_limit allows"),
                    "Raise decision_tree.memory_limit.");
    }
}

SharedModel ModelCompiler::finish() {
    if (reader_.trees_left() != 0) {
        throw std::logic_error("a model was compiled without all its trees");
    }
    std::optional<PackedTrees> packed;
    if (packer_) {
        packed = std::move(*packer_).finish();
    }
    return std::make_shared<const CompiledModel>(std::move(reader_.model), std::move(packed));
}

} // namespace dt
