#include "core/learners/size_guard.hpp"

#include "core/base/limits.hpp"
#include "core/base/text.hpp"

namespace dt {

// In jsonb a number takes 12 to 24 bytes.
std::size_t jsonb_bytes_of_node(const Model& model, std::size_t classes, std::size_t categories) {
    const std::size_t all_classes = model.holds_numbers() ? 0 : model.target.classes.size();
    const std::size_t value = all_classes == 0   ? 48
                              : all_classes <= 8 ? 8 + 12 * all_classes
                                                 : 8 + 20 * classes;
    return 60 + value + 12 * categories;
}

SizeGuard::SizeGuard(Model& model, Plan plan, std::size_t working_bytes, Workers& workers)
    : model_(model), plan_(plan), other_bytes_(memory::used() + working_bytes),
      growing_(workers.progress, "growing", plan.trees) {
    Size one_leaf;
    measure(Node{}, one_leaf);
    check(one_leaf, 1);
}

// Beside a node itself, memory holds its text, and the packed form that scores the model.
void SizeGuard::measure(const Node& node, Size& size) const {
    const std::size_t categories = node.branch.categories.size();
    const std::size_t jsonb = jsonb_bytes_of_node(model_, node.classes.size(), categories);
    size.nodes += 1;
    size.jsonb_bytes += static_cast<double>(jsonb);
    size.memory_bytes += static_cast<double>(
        sizeof(Node) + 32 +
        sizeof(ClassWeight) * (node.classes.size() > 2 ? node.classes.size() : 0) + 4 * categories +
        jsonb);
}

void SizeGuard::check(Size size, std::size_t measured_trees) const {
    const std::size_t trees = plan_.may_stop_early ? measured_trees : plan_.trees;
    const double times = static_cast<double>(trees) / static_cast<double>(measured_trees);
    const std::string subject = concat(trees, " such trees would ");
    const std::string remedy = "Lower the options trees or max_leaves, or raise min_leaf.";
    if (size.nodes * times > limits::nodes) {
        throw Error(Fault::LimitExceeded,
                    concat(subject, "have about ", std::llround(size.nodes * times),
                           " nodes, more than the limit of ", limits::nodes),
                    remedy);
    }
    const auto bytes = static_cast<std::size_t>(size.jsonb_bytes * times);
    if (bytes > limits::result_bytes) {
        throw Error(Fault::LimitExceeded,
                    concat(subject, "take about ", memory::size_text(bytes),
                           ", more than the limit of ", memory::size_text(limits::result_bytes),
                           " for a model"),
                    remedy);
    }
    const std::size_t needed = other_bytes_ + static_cast<std::size_t>(size.memory_bytes * times);
    if (needed > memory::limit() && (plan_.may_stop_early || other_bytes_ > memory::limit())) {
        memory::refuse(); // These trees say little of the whole need, which the job will estimate.
    }
    if (needed > memory::limit()) {
        throw Error(Fault::MemoryLimit,
                    concat(subject, "need ", model_.trees.empty() ? "over " : "about ",
                           memory::size_text(needed),
                           " of memory, but decision_tree.memory_limit is ",
                           memory::size_text(memory::limit())),
                    model_.trees.empty()
                        ? concat("Raise decision_tree.memory_limit, or use fewer rows. ", remedy)
                        : concat("Try SET decision_tree.memory_limit = '",
                                 memory::size_text(needed / 2 * 3), "'. ", remedy));
    }
}

void SizeGuard::add(std::vector<Tree> trees) {
    for (Tree& tree : trees) {
        for (Node& node : tree.nodes) {
            node.gain = to_digits(node.gain, 5); // only importance reads it
            measure(node, size_);
        }
        tree.nodes.shrink_to_fit();
        model_.trees.push_back(std::move(tree));
    }
    check(size_, model_.trees.size());
    memory::charge(static_cast<std::size_t>(size_.memory_bytes) - charged_);
    charged_ = static_cast<std::size_t>(size_.memory_bytes);
    growing_.reach(static_cast<double>(model_.trees.size()), static_cast<double>(plan_.trees));
}

} // namespace dt
