// The layout of pictures, and the fitting of text into them.
#include <algorithm>

#include "core/render/picture/colours.hpp"
#include "core/render/picture/drawing.hpp"
#include "core/render/picture/labels.hpp"
#include "core/render/picture/tidy_tree.hpp"
#include "support/property.hpp"

namespace dt::picture {
namespace {

using support::Random;

bool overlap(Box a, Box b) {
    return a.x < b.right() && b.x < a.right() && a.y < b.bottom() && b.y < a.bottom();
}

// Whether every card and label lies within the picture, and clear of every other.
bool is_clear(const Layout& layout) {
    std::vector<Box> boxes = {layout.places[0].card};
    for (const Place& place : std::span(layout.places).subspan(1)) {
        boxes.insert(boxes.end(), {place.card, place.label});
    }
    for (auto box = boxes.begin(); box != boxes.end(); ++box) {
        if (box->x < 0 || box->y < 0 || box->right() > layout.width ||
            box->bottom() > layout.height ||
            std::any_of(boxes.begin(), box, [&](Box other) { return overlap(*box, other); })) {
            return false;
        }
    }
    return true;
}

// Any shape of tree, with cards and labels of any size.
Diagram random_diagram(Random& random) {
    const auto lines = [&] {
        return Lines(random.between(1, 4), std::string(random.between(1, 30), 'x'));
    };
    const std::size_t size = random.between(1, 120);
    const std::size_t most_children = random.between(1, 7);
    Diagram diagram;
    std::vector<Card>& cards = diagram.cards;
    cards.emplace_back().title = lines();
    for (std::size_t parent = 0; cards.size() < size; ++parent) {
        const bool is_leaf = parent + 1 < cards.size() && random.one_in(2);
        for (std::size_t left = is_leaf ? 0 : random.between(1, most_children); left > 0; --left) {
            Card card;
            card.parent = parent;
            card.depth = cards[parent].depth + 1;
            card.title = lines();
            card.branch = lines();
            cards.push_back(card);
        }
    }
    return diagram;
}

Model random_model(Random& random) {
    const support::Sample sample = support::random_sample(random);
    return support::Classifier(
               support::train(sample, support::logged(support::random_recipe(random, sample))))
        .model;
}

RC_GTEST_PROP(Picture, KeepsBoxesApartAndEdgesUncrossedInAnyTree, ()) {
    Random random = support::drawn_random();
    const Diagram diagram = random_diagram(random);
    for (const Direction direction : {Direction::Down, Direction::Right}) {
        const Layout layout = tree_layout(diagram, direction);
        RC_ASSERT(is_clear(layout));
        for (std::size_t i = 2; i < diagram.cards.size(); ++i) {
            const Edge& before = layout.places[i - 1].edge;
            const Edge& edge = layout.places[i].edge;
            RC_ASSERT(diagram.cards[i].depth > diagram.cards[i - 1].depth ||
                      (before.from_lane <= edge.from_lane && before.to_lane < edge.to_lane));
        }
    }
}

RC_GTEST_PROP(Picture, ShowsOrCountsEveryLeafOfAnyModel, ()) {
    Random random = support::drawn_random();
    const Model model = random_model(random);
    for (const Extent extent : {Extent{}, Extent{random.below(4), {}}, Extent{INT64_MAX, {}}}) {
        const auto [diagram, layout] = drawing_of(model, extent);
        RC_ASSERT(is_clear(layout));
        const std::size_t shown = std::ranges::count(diagram.cards, Card::Kind::Leaf, &Card::kind);
        RC_ASSERT(shown + diagram.hidden == model.leaves());
        RC_ASSERT(extent.max_depth != INT64_MAX || diagram.hidden == 0U);
        RC_ASSERT(extent.max_depth || diagram.cards.back().depth <= 1U ||
                  layout.width <= page_width);
    }
}

RC_GTEST_PROP(Picture, FillsEveryBarExactly, ()) {
    Random random = support::drawn_random();
    const Model model = random_model(random);
    const int width = static_cast<int>(random.between(60, 200));
    const Diagram diagram = drawing_of(model, {}).diagram;
    for (const Card& card : diagram.cards) {
        if (has_bar(card)) {
            int drawn = 0;
            for (const BarPart& part : bar_parts(diagram, *card.outcome, width)) {
                RC_ASSERT(part.width > 0);
                drawn += part.width;
            }
            RC_ASSERT(drawn == width);
        }
    }
}

TEST(TidyTree, CentresParentsAndTucksASubtreeUnderALeaf) {
    // The root has a leaf and a test, whose three leaves reach beneath the first.
    const std::vector<Slot> slots = {{0, 10}, {0, 10}, {0, 10}, {2, 10}, {2, 10}, {2, 10}};
    EXPECT_EQ(tidy_centres(slots), (std::vector<double>{10, 5, 15, 5, 15, 25}));
}

TEST(TidyTree, PutsALeafMidwayBetweenTwoSubtrees) {
    // The two broad leaves lie 8 apart, as cousins do.
    const std::vector<Slot> slots = {{0, 10}, {0, 10}, {0, 10}, {0, 10}, {1, 100}, {3, 100}};
    EXPECT_EQ(tidy_centres(slots), (std::vector<double>{104, 50, 104, 158, 50, 158}));
}

// Recursion would overflow the stack here, and quadratic work would not end.
TEST(TidyTree, TakesAMillionLevelsOrSiblings) {
    constexpr std::size_t count = 1'000'000;
    std::vector<Slot> chain = {{0, 10}};
    for (std::size_t level = 0; level < count; ++level) {
        chain.insert(chain.end(), 2, {2 * level, 10});
    }
    EXPECT_EQ(tidy_centres(chain).back(), 5.0 * count + 10);
    EXPECT_EQ(tidy_centres(std::vector<Slot>(count + 1, {0, 10})).front(), 5.0 * count);
}

TEST(Lettering, ShortensBetweenCharactersAndCountsWideOnesTwice) {
    EXPECT_EQ(shortened("abcde", 5), "abcde");
    EXPECT_EQ(shortened("abcdef", 5), "abcd…");
    EXPECT_EQ(shortened("abc def", 5), "abc…");
    EXPECT_EQ(shortened("ééééé", 5), "ééééé");
    EXPECT_EQ(shortened("日本語", 5), "日本…");
    EXPECT_GE(text_width("日本語", {10, false, 12}), 30);
}

TEST(Lettering, WritesOnlyWhatXmlAllows) {
    EXPECT_EQ(xml_text("<a href=\"x\">&amp;é😀"),
              "&lt;a href=&quot;x&quot;&gt;&amp;amp;&#233;&#128512;");
    EXPECT_EQ(xml_text("\x01\n\u0085\uFFFF"), "&#65533;&#10;&#65533;&#65533;");
}

TEST(Labels, GiveAMeanTheDigitsThatTellItFromTheOthers) {
    EXPECT_EQ(mean_label(23.4567, 30), "23.5");
    EXPECT_EQ(mean_label(2020.34567, 0.5), "2020.346");
    EXPECT_EQ(mean_label(-180'796.06, 400'000), "-180,796");
    EXPECT_EQ(mean_label(1.23456e100, 1e100), "1.23e+100");
    EXPECT_EQ(mean_label(0, 1), "0");
}

TEST(Labels, CountRows) {
    EXPECT_EQ(rows_label(1), "1 row");
    EXPECT_EQ(rows_label(2.54), "2.5 rows");
    EXPECT_EQ(rows_label(0.004), "0.004 rows");
    EXPECT_EQ(rows_label(1'234'567.4), "1,234,567 rows");
}

} // namespace
} // namespace dt::picture
