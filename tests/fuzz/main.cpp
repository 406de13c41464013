// libFuzzer's entry points. FUZZ_TARGET names the target, and FUZZ_SEEDS a folder for its seeds.
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "abi/boundary.hpp"
#include "core/base/json_value.hpp"
#include "fuzz/target.hpp"
#include "support/damage.hpp"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

namespace dt::fuzz {
namespace {

const Target* chosen = nullptr;

void write_seeds(const std::filesystem::path& folder) {
    Random random(1);
    std::size_t number = 0;
    for (const std::string& seed : chosen->seeds(random)) {
        std::ofstream(folder / concat("seed-", number++), std::ios::binary) << seed;
    }
}

std::string mutated_bytes(std::string text) {
    const std::size_t size = text.size();
    text.resize(size + 16);
    text.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(text.data()), size, text.size()));
    return text;
}

// Changes to its bytes would seldom get a document past the parser.
std::string mutated_json(std::string_view text, Random& random) {
    nlohmann::json document;
    if (!attempt([&] {
            document = nlohmann::json::parse(parse_json(text, Fault::InvalidArgument, "").dump());
        })) {
        return {};
    }
    if (auto& part = support::random_part(random, document); part.is_string() && random.one_in(2)) {
        part = mutated_bytes(part.get<std::string>());
    } else {
        support::damage(random, document);
    }
    return document.dump(-1, ' ', false, nlohmann::json::error_handler_t::ignore);
}

} // namespace

void require(bool holds, std::string_view what) {
    if (!holds) {
        std::cerr << "fuzz: " << what << '\n';
        std::abort();
    }
}

bool succeeded(dt_status status) {
    require(status == nullptr || status->fault != DT_BUG, status != nullptr ? status->message : "");
    return status == nullptr;
}

bool attempt(const std::function<void()>& work) {
    return succeeded(abi::guarded(work));
}

} // namespace dt::fuzz

using namespace dt::fuzz;

extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
    const char* name = std::getenv("FUZZ_TARGET");
    for (const Target* target : {&model, &options, &frequencies, &row, &request, &answers,
                                 &inventory, &lightgbm, &xgboost, &onnx}) {
        chosen = name != nullptr && target->name == name ? target : chosen;
    }
    require(chosen != nullptr, "FUZZ_TARGET names no target");
    if (const char* folder = std::getenv("FUZZ_SEEDS")) {
        write_seeds(folder);
    }
    dt_set_memory_limit(std::size_t{128} << 20);
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    chosen->run({reinterpret_cast<const char*>(data), size});
    return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t room, unsigned seed) {
    Random random(seed);
    const std::string json = chosen->takes_json && !random.one_in(3)
                                 ? mutated_json({reinterpret_cast<char*>(data), size}, random)
                                 : "";
    return json.empty() || json.size() > room ? LLVMFuzzerMutate(data, size, room)
                                              : json.copy(reinterpret_cast<char*>(data), room);
}
