#include "core/render/picture/tidy_tree.hpp"

#include <algorithm>

#include "core/base/interrupts.hpp"

namespace dt::picture {
namespace {

// Sets cousins further apart than siblings.
constexpr double cousin_gap = 8;

// How far one or more subtrees reach on each of their levels.
class Outline {
public:
    [[nodiscard]] std::size_t height() const { return levels_.size(); }

    void move_by(double distance) { offset_ += distance; }

    // Adds a level on top, with one node centred on 0.
    void add_root(double breadth) {
        levels_.push_back({-breadth / 2 - offset_, breadth / 2 - offset_});
    }

    // How far `next` must move to lie just after this.
    [[nodiscard]] double clearance(const Outline& next) const {
        double distance = end(0) - next.start(0);
        for (std::size_t level = 1; level < std::min(height(), next.height()); ++level) {
            distance = std::max(distance, end(level) - next.start(level) + cousin_gap);
        }
        return distance;
    }

    // Only the levels of the lower outline are visited, which keeps the whole layout linear.
    void absorb(Outline other) {
        if (other.height() > height()) {
            std::swap(*this, other);
        }
        for (std::size_t level = 0; level < other.height(); ++level) {
            levels_[height() - 1 - level] = {std::min(start(level), other.start(level)) - offset_,
                                             std::max(end(level), other.end(level)) - offset_};
        }
    }

private:
    struct Reach {
        double start;
        double end;
    };

    [[nodiscard]] double start(std::size_t level) const {
        return levels_[height() - 1 - level].start + offset_;
    }
    [[nodiscard]] double end(std::size_t level) const {
        return levels_[height() - 1 - level].end + offset_;
    }

    std::vector<Reach> levels_; // deepest first
    double offset_ = 0;
};

// Leaves between two subtrees were packed against the first, so they share out the room left over.
void spread_leaves(std::span<const Slot> siblings, std::span<double> centres,
                   std::span<const std::size_t> subtrees) {
    for (std::size_t i = 1; i < subtrees.size(); ++i) {
        const std::size_t from = subtrees[i - 1];
        const std::size_t to = subtrees[i];
        const double room =
            centres[to] - centres[to - 1] - (siblings[to].breadth + siblings[to - 1].breadth) / 2;
        for (std::size_t leaf = from + 1; leaf < to; ++leaf) {
            centres[leaf] +=
                room * static_cast<double>(leaf - from) / static_cast<double>(to - from);
        }
    }
}

// Places siblings around 0, given the outlines of what lies below each, and returns their own.
Outline place_siblings(std::span<const Slot> siblings, std::span<Outline> below,
                       std::span<double> centres) {
    Outline all;
    std::vector<std::size_t> subtrees;
    for (std::size_t i = 0; i < siblings.size(); ++i) {
        Outline next = std::move(below[i]);
        if (next.height() > 0) {
            subtrees.push_back(i);
        }
        next.add_root(siblings[i].breadth);
        centres[i] = i == 0 ? 0 : all.clearance(next);
        next.move_by(centres[i]);
        all.absorb(std::move(next));
    }
    spread_leaves(siblings, centres, subtrees);
    const double middle = centres.back() / 2;
    for (double& centre : centres) {
        centre -= middle;
    }
    all.move_by(-middle);
    return all;
}

} // namespace

std::vector<double> tidy_centres(std::span<const Slot> slots) {
    std::vector<double> centres(slots.size()); // relative to the parent's until the end
    std::vector<Outline> below(slots.size());
    for (std::size_t end = slots.size(); end > 1;) {
        check_interrupts();
        const std::size_t parent = slots[end - 1].parent;
        std::size_t first = end - 1;
        while (first > 1 && slots[first - 1].parent == parent) {
            --first;
        }
        const std::size_t count = end - first;
        below[parent] =
            place_siblings(slots.subspan(first, count), std::span(below).subspan(first, count),
                           std::span(centres).subspan(first, count));
        end = first;
    }
    double least = 0;
    for (std::size_t i = 0; i < slots.size(); ++i) {
        centres[i] += i > 0 ? centres[slots[i].parent] : 0;
        least = std::min(least, centres[i] - slots[i].breadth / 2);
    }
    for (double& centre : centres) {
        centre -= least;
    }
    return centres;
}

} // namespace dt::picture
