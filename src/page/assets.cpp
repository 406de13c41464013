#include "page/assets.hpp"

// Defines `name` as a C string of these files' contents. Their paths start at the project's root,
// where make runs the compiler, and scripts/make/core.mk has this file depend on them.
#define EMBED(name, files)                                                                         \
    asm(".pushsection .rodata\n" #name ":\n" files ".byte 0\n.popsection");                        \
    extern "C" [[gnu::visibility("hidden")]] const char(name)[]
#define CONTENTS(path) ".incbin \"src/page/" path "\"\n"

// clang-format off
EMBED(dt_shared_style,
      CONTENTS("style/base.css")
      CONTENTS("style/table.css"));

// A page's modules share one scope, so their top-level names must differ. A module follows those
// that it imports.
EMBED(dt_shared_modules,
      CONTENTS("model/lift.js")
      CONTENTS("model/membership.js")
      CONTENTS("words.js")
      CONTENTS("dom.js")
      CONTENTS("clipboard.js")
      CONTENTS("colours.js")
      CONTENTS("bars.js"));

EMBED(dt_page_markup, CONTENTS("page.html"));

EMBED(dt_page_style,
      CONTENTS("style/page.css")
      CONTENTS("style/tree.css")
      CONTENTS("style/rules.css")
      CONTENTS("style/panel.css"));

EMBED(dt_page_modules,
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
      CONTENTS("table.js")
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

EMBED(dt_report_markup, CONTENTS("report/report.html"));

EMBED(dt_report_style,
      CONTENTS("style/report.css")
      CONTENTS("style/plot.css"));

EMBED(dt_report_modules,
      CONTENTS("report/parts.js")
      CONTENTS("report/plot.js")
      CONTENTS("report/origin.js")
      CONTENTS("report/metrics.js")
      CONTENTS("report/curves.js")
      CONTENTS("report/confusion.js")
      CONTENTS("report/cutoff.js")
      CONTENTS("report/errors.js")
      CONTENTS("report/features.js")
      CONTENTS("report/summary.js")
      CONTENTS("report/main.js"));
// clang-format on

namespace dt {
namespace {

PageAssets with_shared_parts(const char* markup, const char* style, const char* modules) {
    constexpr std::string_view import = "\nimport ";
    std::string script = std::string(dt_shared_modules) + modules;
    for (auto at = script.find(import); at != std::string::npos; at = script.find(import, at)) {
        script.erase(at, script.find(';', at) + 1 - at);
    }
    return {markup, std::string(dt_shared_style) + style, std::move(script)};
}

} // namespace

PageAssets tree_page_assets() {
    return with_shared_parts(dt_page_markup, dt_page_style, dt_page_modules);
}

PageAssets report_assets() {
    return with_shared_parts(dt_report_markup, dt_report_style, dt_report_modules);
}

} // namespace dt
