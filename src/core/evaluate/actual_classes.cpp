#include "core/evaluate/actual_classes.hpp"

#include "core/data/target_reader.hpp"
#include "core/evaluate/model_columns.hpp"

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
    if (!unseen_.empty()) {
        std::vector<std::string> unseen(names_.begin() + std::ssize(model_->target.classes),
                                        names_.end());
        std::sort(unseen.begin(), unseen.end());
        notices.push_back(
            {concat("the source has classes that training never met: ", quoted_list(unseen)),
             "Their rows count as errors. Check their spelling, or train on newer rows."});
    }
}

} // namespace dt
