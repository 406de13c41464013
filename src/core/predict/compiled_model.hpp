// A model with its predictor. A job shares it, since the host's cache may drop it meanwhile.
#pragma once

#include <memory>

#include "core/model/model_json.hpp"
#include "core/predict/predictor.hpp"

namespace dt {

struct CompiledModel {
    explicit CompiledModel(Model stored, std::optional<PackedTrees> packed = {})
        : model(std::move(stored)), predictor(model, std::move(packed)) {}
    CompiledModel(const CompiledModel&) = delete;
    CompiledModel& operator=(const CompiledModel&) = delete;

    Model model; // An ensemble may lack its trees, of which the predictor has a packed form.
    Predictor predictor;
};

using SharedModel = std::shared_ptr<const CompiledModel>;

inline SharedModel compile(Model model) {
    return std::make_shared<const CompiledModel>(std::move(model));
}

// Compiles a stored model as its trees arrive. It refuses one that would exceed the memory limit.
class ModelCompiler {
public:
    // What an ensemble keeps of its trees. Other models are always whole.
    enum class Form : std::uint8_t {
        Compact, // for predicting, explaining and judging
        Whole,   // for listings and exports too
    };

    // The first two arguments are those of ModelReader.
    ModelCompiler(Jsonb root, std::size_t trees_apart, Form form);
    ModelCompiler(const ModelCompiler&) = delete;
    ModelCompiler& operator=(const ModelCompiler&) = delete;

    void add_tree(Jsonb tree);

    // About what the compiled model will hold, if no more trees come.
    [[nodiscard]] std::size_t bytes() const { return bytes_ + (packer_ ? packer_->bytes() : 0); }

    [[nodiscard]] SharedModel finish();

private:
    void check_size() const;

    ModelReader reader_;
    Form form_;
    std::optional<PackedTrees::Builder> packer_;
    Tree tree_; // the latest
    std::size_t bytes_;
};

} // namespace dt
