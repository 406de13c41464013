// Numbers the classes in a source's target column as a model does.
#pragma once

#include <map>

#include "core/data/batch.hpp"
#include "core/data/dictionary.hpp"
#include "core/data/roles.hpp"
#include "core/model/model.hpp"

namespace dt {

// The arguments must outlive it.
class ActualClasses {
public:
    ActualClasses(const Model& model, const TargetRole& role) : model_(&model), role_(&role) {}

    std::uint32_t of(const ColumnBatch& target, std::size_t row);

    // These are the model's classes, and then those that training never met.
    [[nodiscard]] const std::vector<std::string>& names() const { return names_; }

    void advise_on_unseen(std::vector<Notice>& notices) const;

private:
    const Model* model_;
    const TargetRole* role_;
    std::vector<std::string> names_ = model_->target.classes;
    std::map<std::string, std::uint32_t> unseen_; // by comparable text
    Dictionary spellings_;
    std::vector<std::uint32_t> class_of_spelling_;
};

} // namespace dt
