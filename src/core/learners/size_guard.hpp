// Collects an ensemble's trees, and refuses as soon as they show that all of them would not fit.
#pragma once

#include "core/base/workers.hpp"
#include "core/model/model.hpp"

namespace dt {

// Estimates what a node takes in a stored model, given its classes and its branch's categories.
std::size_t jsonb_bytes_of_node(const Model& model, std::size_t classes, std::size_t categories);

class SizeGuard {
public:
    struct Plan {
        std::size_t trees;
        bool may_stop_early = false; // If so, only the trees at hand must fit.
    };

    // `working_bytes` are needed besides the trees, and are not in use yet.
    SizeGuard(Model& model, Plan plan, std::size_t working_bytes, Workers& workers);
    ~SizeGuard() { memory::release(charged_); }
    SizeGuard(const SizeGuard&) = delete;
    SizeGuard& operator=(const SizeGuard&) = delete;

    // The trees to come are assumed to be as large as those so far.
    void add(std::vector<Tree> trees);

private:
    struct Size {
        double nodes = 0;
        double jsonb_bytes = 0;
        double memory_bytes = 0;
    };
    void measure(const Node& node, Size& size) const;
    void check(Size size, std::size_t measured_trees) const;

    Model& model_;
    Plan plan_;
    std::size_t other_bytes_;
    Phase growing_;
    Size size_;
    std::size_t charged_ = 0;
};

} // namespace dt
