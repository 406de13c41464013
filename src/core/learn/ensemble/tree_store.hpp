// Collects an ensemble's trees, and refuses as soon as they show that all of them would not fit.
#pragma once

#include "core/base/workers.hpp"
#include "core/model/model.hpp"

namespace dt {

class TreeStore {
public:
    // `working_bytes` are needed besides the trees, and are not in use yet.
    TreeStore(Model& model, std::size_t planned_trees, std::size_t working_bytes, Workers& workers);
    ~TreeStore() { memory::release(charged_); }
    TreeStore(const TreeStore&) = delete;
    TreeStore& operator=(const TreeStore&) = delete;

    // Those to come are taken to be like those so far.
    void add(std::vector<Tree> trees);

private:
    struct Size {
        double nodes = 0;
        double jsonb_bytes = 0;
        double memory_bytes = 0;
    };
    void measure(const Node& node, Size& size) const;
    void check(Size size, double times) const;

    Model& model_;
    std::size_t planned_trees_;
    std::size_t other_bytes_;
    Phase growing_;
    Size size_;
    std::size_t charged_ = 0;
};

} // namespace dt
