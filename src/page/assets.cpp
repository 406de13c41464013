#include "page/assets.hpp"

// Defines `name` as a C string of these files' contents. Their paths start at the project's root,
// where make runs the compiler, and scripts/make/core.mk has this file depend on them.
#define EMBED(name, files)                                                                         \
    asm(".pushsection .rodata\n" #name ":\n" files ".byte 0\n.popsection");                        \
    extern "C" [[gnu::visibility("hidden")]] const char(name)[]
#define CONTENTS(path) ".incbin \"src/page/" path "\"\n"

// clang-format off
EMBED(dt_page_markup, CONTENTS("page.html"));

EMBED(dt_page_style,
      CONTENTS("style/page.css")
      CONTENTS("style/tree.css")
      CONTENTS("style/rules.css")
      CONTENTS("style/panel.css")
      CONTENTS("style/table.css"));

// They share one scope, so their top-level names must differ. A module follows those it imports.
EMBED(dt_page_modules,
      CONTENTS("model/lift.js")
      CONTENTS("words.js")
      CONTENTS("model/numbers.js")
      CONTENTS("model/calendar.js")
      CONTENTS("model/intervals.js")
      CONTENTS("model/values.js")
      CONTENTS("model/decision.js")
      CONTENTS("model/load.js")
      CONTENTS("model/predict.js")
      CONTENTS("model/conditions.js")
      CONTENTS("model/sql.js")
      CONTENTS("model/spelling.js")
      CONTENTS("dom.js")
      CONTENTS("clipboard.js")
      CONTENTS("table.js")
      CONTENTS("colours.js")
      CONTENTS("bars.js")
      CONTENTS("verdict.js")
      CONTENTS("legend.js")
      CONTENTS("rule_list.js")
      CONTENTS("tree/layout.js")
      CONTENTS("tree/folding.js")
      CONTENTS("tree/camera.js")
      CONTENTS("tree/gestures.js")
      CONTENTS("tree/backdrop.js")
      CONTENTS("tree/cards.js")
      CONTENTS("tree/tree_view.js")
      CONTENTS("tree/controls.js")
      CONTENTS("panel/tabs.js")
      CONTENTS("panel/details.js")
      CONTENTS("panel/importance.js")
      CONTENTS("panel/leaves.js")
      CONTENTS("panel/field.js")
      CONTENTS("panel/result.js")
      CONTENTS("panel/form.js")
      CONTENTS("main.js"));
// clang-format on

namespace dt {

std::string_view page_markup() {
    return dt_page_markup;
}

std::string_view page_style() {
    return dt_page_style;
}

std::string page_script() {
    constexpr std::string_view import = "\nimport ";
    std::string script = dt_page_modules;
    for (auto at = script.find(import); at != std::string::npos; at = script.find(import, at)) {
        script.erase(at, script.find(';', at) + 1 - at);
    }
    return script;
}

} // namespace dt
