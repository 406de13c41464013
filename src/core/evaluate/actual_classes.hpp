// Numbers the classes in a source's target column as a model does.
#pragma once

#include <map>

#include "core/base/result_set.hpp"
#include "core/data/batch.hpp"
#include "core/data/dictionary.hpp"
#include "core/data/roles.hpp"
#include "core/model/model.hpp"

namespace dt {

// Tells of a source's classes that the model does not know. Where an imported model knows none of
// them it throws, since the file's classes were then only numbers that stand for these.
void advise_on_classes(const Model& model, std::vector<std::string> unseen, bool knows_any,
                       std::vector<Notice>& notices);

// The arguments must outlive it.
class ActualClasses {
public:
    ActualClasses(const Model& model, const TargetRole& role) : model_(&model), role_(&role) {}

    std::uint32_t of(const ColumnBatch& target, std::size_t row);

    // These are the model's classes, and then those that training never met.
    [[nodiscard]] const std::vector<std::string>& names() const { return names_; }

    // It may throw, as advise_on_classes does.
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
