#include "core/evaluate/actual_classes.hpp"

#include "core/data/target_reader.hpp"
#include "core/evaluate/model_columns.hpp"
#include "core/model/imported.hpp"

namespace dt {

std::uint32_t ActualClasses::of(const ColumnBatch& target, std::size_t row) {
    const std::uint32_t id = add_class(*role_, target, row, spellings_);
    if (id < class_of_spelling_.size()) {
        return class_of_spelling_[id];
    }
    const Type type = role_->target.type;
    const std::string spelling = spellings_.text(role_->read_as(), id);
    std::optional<std::uint32_t> label = label_in(*model_, type, spelling);
    if (!label) {
        label = unseen_.try_emplace(comparable_text(type, spelling), names_.size()).first->second;
        names_.resize(std::max<std::size_t>(names_.size(), *label + 1), spelling);
        names_[*label] = std::min(names_[*label], spelling);
    }
    return class_of_spelling_.emplace_back(*label);
}

void ActualClasses::advise_on_unseen(std::vector<Notice>& notices) const {
    const auto known = std::ssize(model_->target.classes);
    advise_on_classes(
        *model_, {names_.begin() + known, names_.end()},
        std::ranges::any_of(class_of_spelling_, [&](std::uint32_t label) { return label < known; }),
        notices);
}

void advise_on_classes(const Model& model, std::vector<std::string> unseen, bool knows_any,
                       std::vector<Notice>& notices) {
    if (unseen.empty()) {
        return;
    }
    std::sort(unseen.begin(), unseen.end());
    if (model.imported && !knows_any) {
        throw Error(Fault::InvalidValue,
                    concat("the source's classes are ", quoted_list(unseen),
                           ", but the model's are ", quoted_list(model.target.classes)),
                    hint_on_class_names(model) + " List them as they were numbered in training.");
    }
    notices.push_back(
        {concat("the source has classes that training never met: ", quoted_list(unseen)),
         "Their rows count as errors. Check their spelling, or train on newer rows." +
             hint_on_class_names(model)});
}

} // namespace dt
