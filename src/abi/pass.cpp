#include "abi/pass.h"

#include "abi/batches.hpp"
#include "abi/boundary.hpp"
#include "core/engine/passes/pass.hpp"

using namespace dt;
using namespace dt::abi;

struct dt_pass final : dt_object {
    Workers alone{1};
    std::unique_ptr<Pass> pass;
    WantedColumns wanted;
    Answer answer;
    Bytes bytes;
};

dt_status dt_pass_create(dt_bytes request, dt_pass** pass) {
    return guarded([&] {
        auto made = std::make_unique<dt_pass>();
        made->pass =
            std::make_unique<Pass>(from_wire<Request>({request.data, request.size}), made->alone);
        made->wanted.assign(made->pass->wanted());
        *pass = made.release();
    });
}

size_t dt_pass_wanted(const dt_pass* pass, const dt_wanted_column** columns) {
    *columns = pass->wanted.data();
    return pass->wanted.size();
}

dt_status dt_pass_refuse_type(const dt_pass* pass, size_t column, const char* type) {
    return guarded([&] { pass->pass->format().refuse_type(column, type); });
}

dt_status dt_pass_append(dt_pass* pass, const dt_batch_column* columns, size_t rows,
                         const char* texts) {
    return guarded([&] {
        std::vector<ColumnBatch> batch = batch_of({columns, pass->wanted.size()}, rows, texts);
        pass->pass->append(batch);
    });
}

dt_status dt_pass_merge(dt_pass** pass, dt_bytes answer) {
    return guarded([&] {
        if (*pass == nullptr) {
            *pass = new dt_pass;
        }
        (*pass)->answer.merge(from_wire<Answer>({answer.data, answer.size}));
    });
}

dt_status dt_pass_answer(dt_pass* pass, dt_bytes* answer) {
    return guarded([&] {
        if (pass->pass) {
            pass->answer = std::exchange(pass->pass, nullptr)->finish();
        }
        pass->bytes = to_wire(std::exchange(pass->answer, {}));
        *answer = {pass->bytes.data(), pass->bytes.size()};
        memory::return_to_system(); // the other processes of the pass go on
    });
}
