#include "core/import/import.hpp"

#include <algorithm>
#include <array>

#include "core/foreign/conversion.hpp"
#include "core/foreign/refusals.hpp"
#include "core/import/document.hpp"
#include "core/import/lightgbm.hpp"
#include "core/import/onnx/reader.hpp"
#include "core/import/xgboost.hpp"

namespace dt {
namespace {

constexpr std::string_view how_to_save =
    "Save it with save_model in LightGBM or XGBoost, or convert it with skl2onnx.";

// People do hand in these, so each gets an answer of its own.
struct OtherFile {
    std::string_view start;
    std::string_view kind;
    std::string_view hint = how_to_save;
};
constexpr std::string_view unpack = "Unpack it first. A pickle inside cannot be imported.";
constexpr std::array other_files{
    OtherFile{"\x80\x02", "a Python pickle"},
    OtherFile{"\x80\x03", "a Python pickle"},
    OtherFile{"\x80\x04", "a Python pickle"},
    OtherFile{"\x80\x05", "a Python pickle"},
    OtherFile{"ccopy_reg\n", "a Python pickle"},
    OtherFile{"\x78\x5E", "a compressed file, such as joblib's,"},
    OtherFile{"\x78\x9C", "a compressed file, such as joblib's,"},
    OtherFile{"\x1F\x8B", "a compressed file", unpack},
    OtherFile{"PK\x03\x04", "a zip archive", unpack},
    OtherFile{"\xFF\xFE", "a file in UTF-16", "Save it in UTF-8."},
    OtherFile{"\xFE\xFF", "a file in UTF-16", "Save it in UTF-8."},
    OtherFile{"CBM1", "a model of CatBoost", "Only LightGBM, XGBoost and ONNX are read."},
    OtherFile{"booster[0]:", "XGBoost's dump, which lacks the base score and the objective,"},
    OtherFile{"[", "a JSON array, such as XGBoost's dump,"}};

// Not every database's encoding has the replacement character.
std::string printable(std::string_view bytes) {
    constexpr std::string_view replacement = "\xEF\xBF\xBD";
    std::string text = as_valid_text(bytes);
    for (std::size_t place = 0; (place = text.find(replacement, place)) != std::string::npos;) {
        text.replace(place, replacement.size(), "?");
    }
    return text;
}

enum class Syntax : std::uint8_t { LightgbmText, Json, Ubjson, Protobuf };

// A key in UBJSON starts with the type of its length. ONNX starts with its field number 1.
Syntax syntax_of(std::string_view content) {
    for (const OtherFile& other : other_files) {
        if (content.starts_with(other.start)) {
            refuse_unsupported(other.kind, other.hint);
        }
    }
    if (content.starts_with('{')) {
        return content.find_first_of("iUIlL") == 1 ? Syntax::Ubjson : Syntax::Json;
    }
    refuse_old_xgboost(content);
    if (content.starts_with("tree\n") || content.starts_with("tree\r\n") ||
        content.starts_with("gbdt")) {
        return Syntax::LightgbmText;
    }
    if (!content.starts_with('\x08')) {
        throw Error(Fault::InvalidArgument,
                    content.empty()
                        ? "the model file is empty"
                        : concat("the content is no model of LightGBM, XGBoost or ONNX, "
                                 "and starts with ",
                                 in_quotes(printable(content.substr(0, 20)))),
                    "Pass the file's content and not its name. Decode base64 or hex with decode.");
    }
    return Syntax::Protobuf;
}

std::string_view format_of(const Json& document) {
    if (document.contains("algorithm") && document.contains("trees")) {
        throw Error(Fault::InvalidArgument, "the content is a model of decision_tree already",
                    "Cast it to jsonb, and pass it to save.");
    }
    if (!document.contains("tree_info") && !document.contains("learner")) {
        throw Error(Fault::InvalidArgument,
                    "the content is JSON, but no model of LightGBM or XGBoost",
                    std::string(how_to_save));
    }
    return document.contains("learner") ? "xgboost" : "lightgbm";
}

void check_format(const std::optional<std::string>& given, std::string_view found) {
    if (given && lower_ascii(*given) != found) {
        throw Error(Fault::InvalidArgument,
                    concat("the content has the format ", found, ", not ", in_quotes(*given)),
                    "Leave the format out. The formats are lightgbm, xgboost and onnx.");
    }
}

ForeignModel read_file(std::string_view content, const std::optional<std::string>& format,
                       const ImportOptions& options) {
    content.remove_prefix(content.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    content.remove_prefix(std::min(content.size(), content.find_first_not_of(" \t\r\n")));
    const Syntax syntax = syntax_of(content);
    if (syntax == Syntax::LightgbmText) {
        check_format(format, "lightgbm");
        return read_lightgbm_text(content, options);
    }
    if (syntax == Syntax::Protobuf) {
        check_format(format, "onnx");
        return read_onnx(content, options);
    }
    const Document document(content,
                            syntax == Syntax::Json ? JsonEncoding::Text : JsonEncoding::Ubjson);
    const std::string_view found = format_of(document.root().json());
    check_format(format, found);
    return found == "xgboost" ? read_xgboost(document.root(), options)
                              : read_lightgbm_json(document.root(), options);
}

} // namespace

std::string import_model(std::string_view content, const std::optional<std::string>& format,
                         std::string_view options) {
    const ImportOptions given(options);
    try {
        return converted_model(read_file(content, format, given), given);
    } catch (const Error& error) { // A message may quote any bytes of the file.
        throw Error(error.fault(), printable(error.what()), printable(error.hint()));
    }
}

} // namespace dt
