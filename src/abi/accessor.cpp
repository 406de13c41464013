#include "abi/accessors.hpp"
#include "abi/boundary.hpp"
#include "core/base/limits.hpp"
#include "core/predict/input.hpp"

using namespace dt;
using namespace dt::abi;

static_assert(DT_MOST_PATH_KEYS == limits::path_keys &&
              DT_MONEY == static_cast<int>(Container::Money));

const dt_accessor* Accessors::show(const std::optional<Accessor>& accessor,
                                   const std::string& name) {
    if (!accessor) {
        return nullptr;
    }
    std::vector<const char*>& path = paths_.emplace_back();
    for (const std::string& key : accessor->path) {
        path.push_back(key.c_str());
    }
    shown_.push_back({name.c_str(),
                      accessor->column.c_str(),
                      static_cast<dt_container>(accessor->container),
                      {path.data(), path.size()},
                      accessor->element ? accessor->element->c_str() : nullptr,
                      accessor->is_bare,
                      accessor->position,
                      accessor->is_mixed});
    return &shown_.back();
}

dt_status dt_convert_value(dt_value* value, dt_type type, const char* feature) {
    return guarded([&] {
        const Feature wanted{feature, static_cast<Type>(type), true, {}};
        const auto [point, is_known] = InputConverter(wanted, Unseen::Missing)
                                           .convert({static_cast<Type>(value->type),
                                                     false,
                                                     value->bits,
                                                     {value->text, value->length}});
        *value = {type, !is_known,
                  is_floating(wanted.type) ? std::bit_cast<std::int64_t>(number_of(point.key))
                                           : point.key,
                  nullptr, 0};
    });
}
