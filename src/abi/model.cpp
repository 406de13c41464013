#include "abi/model.h"

#include "abi/model_handle.hpp"
#include "core/model/editing.hpp"
#include "core/model/importance.hpp"
#include "core/model/model_json.hpp"
#include "core/render/formats.hpp"

#include "core/render/list_features.hpp"
#include "core/render/sql_text.hpp"

using namespace dt;
using namespace dt::abi;

struct dt_compiler final : dt_object {
    dt_compiler(Jsonb frame, std::size_t trees_apart, ModelCompiler::Form form)
        : compiler(frame, trees_apart, form) {}
    ModelCompiler compiler;
};

dt_model::dt_model(std::size_t bytes, ModelCompiler& compiler) : shared(compiler.finish()) {
    for (const std::string& label : model.target.classes) {
        classes.push_back(label.c_str());
    }
    for (const Feature& feature : model.features) {
        feature_names.push_back(feature.column_name().c_str());
    }
    for (const std::uint32_t tested : predictor.tested_features()) {
        inputs.push_back(
            {feature_names[tested], static_cast<dt_type>(model.features[tested].column_type()),
             accessors.show(model.features[tested].accessor, model.features[tested].name)});
    }
    info = {{classes.data(), classes.size()},
            {feature_names.data(), feature_names.size()},
            inputs.data(),
            inputs.size(),
            bytes,
            !model.is_ensemble() || !model.trees.empty()};
}

namespace {

const dt_model& whole(const dt_model* model) {
    if (!model->info.is_whole) {
        throw std::logic_error("a model was listed without its trees");
    }
    return *model;
}

} // namespace

dt_status dt_compiler_create(dt_bytes frame, size_t trees_apart, bool whole,
                             dt_compiler** compiler) {
    return guarded([&] {
        *compiler =
            new dt_compiler(Jsonb({frame.data, frame.size}), trees_apart,
                            whole ? ModelCompiler::Form::Whole : ModelCompiler::Form::Compact);
    });
}

dt_status dt_compiler_add_tree(dt_compiler* compiler, dt_bytes tree) {
    return guarded([&] { compiler->compiler.add_tree(Jsonb({tree.data, tree.size})); });
}

dt_status dt_compiler_finish(dt_compiler* compiler, dt_model** model) {
    return guarded([&] { *model = new dt_model(compiler->compiler); });
}

dt_status dt_model_read(const char* json, dt_model** model) {
    return guarded([&] {
        const std::string bytes = model_jsonb(json);
        ModelCompiler compiler(Jsonb(bytes), 0, ModelCompiler::Form::Whole);
        *model = new dt_model(compiler);
    });
}

const dt_model_info* dt_model_describe(const dt_model* model) {
    return &model->info;
}

dt_status dt_model_show(const dt_model* model, const int64_t* max_depth, const int64_t* tree,
                        dt_result_set** lines) {
    const auto given = [](const int64_t* n) { return n ? std::optional(*n) : std::nullopt; };
    return return_result_set(lines, [&] {
        return text_lines(whole(model).model, {given(max_depth), given(tree)});
    });
}

dt_status dt_model_nodes(const dt_model* model, dt_result_set** rows) {
    return return_result_set(rows, [&] { return list_nodes(whole(model).model); });
}

dt_status dt_model_pruning_path(const dt_model* model, dt_result_set** rows) {
    return return_result_set(rows, [&] { return list_pruning_path(whole(model).model); });
}

dt_status dt_model_features(const dt_model* model, dt_result_set** rows) {
    return return_result_set(rows, [&] { return list_features(model->model); });
}

dt_status dt_model_importance(const dt_model* model, dt_result_set** rows) {
    return return_result_set(rows, [&] {
        return list_importance(whole(model).model, gain_importance(whole(model).model));
    });
}

dt_status dt_model_rules(const dt_model* model, dt_strings columns, dt_result_set** rows) {
    return return_result_set(rows, [&] {
        return list_rules(whole(model).model, sql_operands(model->model, strings_of(columns)));
    });
}

dt_status dt_model_export(const dt_model* model, dt_strings columns, const char* format,
                          const char* options, dt_result_set** text) {
    return return_text(text, [&] {
        return export_model(whole(model).predictor, sql_operands(model->model, strings_of(columns)),
                            format, options);
    });
}

dt_status dt_model_with_cutoff(const dt_model* model, const char* class_name, double probability,
                               dt_result_set** json) {
    return return_text(json, [&] {
        const std::uint32_t label = model->predictor.label_named(class_name);
        return write_model(with_cutoff(whole(model).model, label, probability));
    });
}

dt_status dt_model_prune_at(const dt_model* model, int64_t node, dt_result_set** json) {
    return return_text(json, [&] { return write_model(pruned_at(model->model, node)); });
}

dt_status dt_model_input_near(dt_model* model, const char* key, int* input) {
    return guarded([&] {
        NearKeys& keys =
            model->near_keys ? *model->near_keys : model->near_keys.emplace(model->predictor);
        const std::optional<std::size_t> near = keys.input_near(key);
        *input = near ? static_cast<int>(*near) : -1;
    });
}

dt_status dt_model_keep(const dt_model* model, dt_kept_model** kept) {
    return guarded([&] { *kept = new dt_kept_model(model->shared); });
}
