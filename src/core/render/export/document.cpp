#include "core/render/export/document.hpp"

#include <algorithm>

#include "core/base/interrupts.hpp"
#include "core/base/json.hpp"
#include "core/base/result_set.hpp"

namespace dt {
namespace {

bool is_ascii(char letter) {
    return static_cast<unsigned char>(letter) < 0x80;
}

// Escapes all but ASCII, and "<", which alone can end a script element or hide its end.
void append_inert(std::string& page, std::string_view json) {
    for (const auto* next = json.begin(); next != json.end();) {
        const auto* end = std::find_if(
            next, json.end(), [](char letter) { return letter == '<' || !is_ascii(letter); });
        page.append(next, end);
        next = std::find_if(end, json.end(), is_ascii);
        if (next != end) {
            const std::string quoted = ascii_json_string({end, next});
            page.append(quoted, 1, quoted.size() - 2);
        } else if (next != json.end()) {
            page += "\\u003c";
            ++next;
        }
        check_interrupts();
        check_result_size(page.size());
    }
}

} // namespace

std::string html_document(const PageAssets& assets, std::string_view data) {
    std::string page;
    std::string_view markup = assets.markup;
    const auto copy_through = [&](std::string_view tag) {
        const std::size_t length = markup.find(tag) + tag.size();
        page += markup.substr(0, length);
        markup.remove_prefix(length);
    };
    copy_through("<style>");
    page += assets.style;
    copy_through(R"(<script id="data" type="application/json">)");
    append_inert(page, data);
    copy_through(R"(<script type="module">)");
    page += assets.script;
    copy_through("</html>");
    check_result_size(page.size());
    return page;
}

} // namespace dt
