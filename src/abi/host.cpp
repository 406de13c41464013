#include "abi/job_handle.hpp"
#include "core/base/limits.hpp"

using namespace dt;
using namespace dt::abi;

static_assert(static_cast<int>(Access::Kind::Citus) == DT_CITUS);

bool dt_job_is_hosted(const dt_job* job) {
    return job->mailbox != nullptr;
}

const char* dt_job_why_rows_needed(const dt_job* job) {
    return job->mailbox->why_rows_needed.c_str();
}

dt_status dt_job_set_access(dt_job* job, dt_access access) {
    return guarded([&] {
        job->mailbox->source_access = {
            static_cast<Access::Kind>(access.kind), access.processes,
            static_cast<std::uint64_t>(std::min<double>(access.expected_rows, limits::rows)),
            access.obstacle != nullptr ? access.obstacle : "", access.spare_file_bytes};
    });
}

const dt_host_request* dt_job_request(dt_job* job) {
    return job->mailbox ? job->mailbox->request() : nullptr;
}

bool dt_job_wants_rows(const dt_job* job) {
    return !job->mailbox || job->mailbox->wants_rows;
}

dt_status dt_job_deliver(dt_job* job, dt_bytes answer) {
    return guarded([&] {
        job->bytes += answer.size;
        (*job->mailbox->take_answer)({answer.data, answer.size});
    });
}

void dt_job_end_request(dt_job* job, int descriptor) {
    job->mailbox->end_request(descriptor);
}
