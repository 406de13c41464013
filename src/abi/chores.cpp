#include "abi/study_handle.hpp"
#include "core/learn/hosted_training.hpp"

using namespace dt;
using namespace dt::abi;

static_assert(static_cast<int>(Access::Kind::Citus) == DT_CITUS);

const char* dt_study_need_for_rows(const dt_study* study) {
    return study->desk->need_for_rows.c_str();
}

dt_status dt_study_set_access(dt_study* study, dt_access access) {
    return guarded([&] {
        dynamic_cast<HostedTraining&>(*study->study)
            .set_access(
                {static_cast<Access::Kind>(access.kind), access.processes,
                 static_cast<std::uint64_t>(std::min<double>(access.expected_rows, limits::rows)),
                 access.obstacle != nullptr ? access.obstacle : ""});
    });
}

const dt_chore* dt_study_chore(dt_study* study) {
    return study->desk ? study->desk->chore() : nullptr;
}

bool dt_study_wants_rows(const dt_study* study) {
    return !study->desk || study->desk->wants_rows;
}

dt_status dt_study_deliver(dt_study* study, dt_bytes answer) {
    return guarded([&] {
        study->bytes += answer.size;
        (*study->desk->take_answer)({answer.data, answer.size});
    });
}

void dt_study_end_chore(dt_study* study, int descriptor) {
    study->desk->end_chore(descriptor);
}
