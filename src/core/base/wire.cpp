#include "core/base/wire.hpp"

#include <algorithm>

#include <protozero/varint.hpp>

namespace dt {

void append_bytes(Bytes& bytes, std::string_view more) {
    const std::size_t size = bytes.size();
    bytes.resize(size + more.size());
    std::ranges::copy(more, bytes.data() + size);
}

void require_sound(bool is_sound) {
    if (!is_sound) {
        throw Error(Fault::InvalidArgument, "the request or the answer of a pass is malformed",
                    "Passes are run by fit and train. Check that every server has the same "
                    "version of decision_tree.");
    }
}

void WireWriter::put_unsigned(std::uint64_t number) {
    protozero::write_varint(std::back_inserter(bytes), number);
}

void WireWriter::put_signed(std::int64_t number) {
    put_unsigned(protozero::encode_zigzag64(number));
}

std::uint64_t WireReader::take_unsigned() {
    const char* next = rest_.data();
    std::uint64_t number = 0;
    try {
        number = protozero::decode_varint(&next, next + rest_.size());
    } catch (const protozero::exception&) {
        require_sound(false);
    }
    rest_.remove_prefix(next - rest_.data());
    return number;
}

std::int64_t WireReader::take_signed() {
    return protozero::decode_zigzag64(take_unsigned());
}

std::string_view WireReader::take_bytes() {
    const std::uint64_t size = take_unsigned();
    require_sound(size <= rest_.size());
    const std::string_view bytes = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return bytes;
}

} // namespace dt
