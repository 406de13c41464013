// The model files of other tools. Whatever is imported must be a valid model.
#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iterator>

#include "abi/interchange.h"
#include "fuzz/target.hpp"

namespace dt::fuzz {
namespace {

// The fuzzer runs in the project's root.
Seeds files_in(const std::string& folder) {
    Seeds files;
    for (const auto& entry : std::filesystem::directory_iterator("tests/fixtures/" + folder)) {
        if (entry.path().extension() != ".csv" && entry.path().extension() != ".py") {
            std::ifstream file(entry.path(), std::ios::binary);
            files.emplace_back(std::istreambuf_iterator(file), std::istreambuf_iterator<char>());
        }
    }
    std::ranges::sort(files);
    return files;
}

void run(const std::string& content) {
    const char* named = R"({"categories": {"n": ["a", "b", "c"]}, "classes": ["z", "a"]})";
    for (const char* given : {"{}", named}) {
        Owned<dt_result_set> json;
        if (succeeded(dt_import({content.data(), content.size()}, nullptr, given, &json.object))) {
            Owned<dt_model> compiled;
            const char* text = dt_result_set_cell(json.object, 0, 0);
            const dt_status status = dt_model_read(text, &compiled.object);
            require(status == nullptr || status->fault == DT_MEMORY_LIMIT,
                    status != nullptr ? status->message : "");
            // Using a model is far slower than reading one, and has a target of its own.
            if (std::hash<std::string>()(content) % 16 == 0) {
                use_model(text);
            }
        }
    }
}

} // namespace

const Target lightgbm{"lightgbm", [](Random&) { return files_in("lightgbm"); }, run};
const Target xgboost{"xgboost", [](Random&) { return files_in("xgboost"); }, run};
const Target onnx{"onnx", [](Random&) { return files_in("onnx"); }, run, false};

} // namespace dt::fuzz
