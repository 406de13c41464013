// Reads the fields of one protobuf message.
#pragma once

#include <cstdint>
#include <string_view>

#include <protozero/pbf_reader.hpp>

#include "core/base/interrupts.hpp"
#include "core/foreign/refusals.hpp"

namespace dt::onnx::reading {

// protozero only asserts that a field has the expected wire type, so this checks it first.
class Message {
public:
    explicit Message(std::string_view bytes) : reader_(bytes.data(), bytes.size()) {}

    // Moves to the next field, whether or not this one was read.
    bool next() {
        check_interrupts();
        if (is_unread_) {
            reader_.skip();
        }
        is_unread_ = reader_.next();
        return is_unread_;
    }
    [[nodiscard]] std::uint32_t field() const { return reader_.tag(); }
    [[nodiscard]] bool is_packed() const { return reader_.wire_type() == Wire::length_delimited; }

    std::string_view bytes() {
        const protozero::data_view view = taken(Wire::length_delimited).get_view();
        return {view.data(), view.size()};
    }
    std::int64_t integer() { return taken(Wire::varint).get_int64(); }
    float single() { return taken(Wire::fixed32).get_float(); }
    double number() { return taken(Wire::fixed64).get_double(); }

    auto integers() { return taken(Wire::length_delimited).get_packed_int64(); }
    auto singles() { return taken(Wire::length_delimited).get_packed_float(); }
    auto numbers() { return taken(Wire::length_delimited).get_packed_double(); }

private:
    using Wire = protozero::pbf_wire_type;

    protozero::pbf_reader& taken(Wire expected) {
        if (reader_.wire_type() != expected) {
            refuse_damaged("field ", field(), " of an ONNX message has the wrong type");
        }
        is_unread_ = false;
        return reader_;
    }

    protozero::pbf_reader reader_;
    bool is_unread_ = false;
};

// As protobuf has it, the last of a repeated field counts, and an absent one is empty.
inline std::string_view bytes_in(std::string_view bytes, std::uint32_t field) {
    std::string_view found;
    for (Message message(bytes); message.next();) {
        found = message.field() == field ? message.bytes() : found;
    }
    return found;
}

inline std::int64_t integer_in(std::string_view bytes, std::uint32_t field) {
    std::int64_t found = 0;
    for (Message message(bytes); message.next();) {
        found = message.field() == field ? message.integer() : found;
    }
    return found;
}

} // namespace dt::onnx::reading
