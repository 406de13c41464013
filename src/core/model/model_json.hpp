// A model's JSON form; see docs/model-format.md.
#pragma once

#include <string>
#include <string_view>

#include "core/base/jsonb.hpp"
#include "core/base/workers.hpp"
#include "core/model/model.hpp"

namespace dt {

// Writes each tree on a line of its own.
std::string write_model(const Model& model, const Workers& workers = Workers(1));

// Reads and validates a model tree by tree, so that no one need hold all of a large one.
// Whatever it accepts is safe to predict with and to render. It keeps no view of its input.
class ModelReader {
public:
    // Reads all but the trees. Those that `root` lacks, because they come apart, are counted here.
    explicit ModelReader(Jsonb root, std::size_t trees_apart = 0);

    Model model; // Its trees are the caller's to add.

    [[nodiscard]] std::size_t trees_left() const { return tree_count_ - trees_read_; }

    // Overwrites `tree`, and uses its memory again.
    void read_tree(Jsonb value, Tree& tree);

private:
    bool is_format_2_;
    std::size_t tree_count_;
    std::size_t trees_read_ = 0;
    std::size_t nodes_read_ = 0;
};

// Returns the bytes of a model's text as a jsonb container.
std::string model_jsonb(std::string_view json);

Model read_model(std::string_view json);

} // namespace dt
