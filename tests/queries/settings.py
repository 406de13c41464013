"""The settings of the plain side, and the changes that the tested side makes to them."""

from .draft import Draft

PLAIN = {
    "search_path": "public,decision_tree", "jit": "off", "max_parallel_workers_per_gather": "0",
    "enable_hashagg": "off", "enable_memoize": "off", "timezone": "UTC",
    "decision_tree.max_threads": "1", "client_min_messages": "error", "log_min_messages": "fatal",
}

_CHANGES = [
    *(f"enable_{node} = off" for node in (
        "hashagg", "sort", "hashjoin", "mergejoin", "nestloop", "material", "memoize", "seqscan",
        "indexscan")),
    "enable_partitionwise_aggregate = on", "enable_partitionwise_join = on", "work_mem = '64kB'",
    "from_collapse_limit = 1", "join_collapse_limit = 1", "decision_tree.max_threads = 2",
    "timezone = 'America/St_Johns'", "datestyle = 'German'", "intervalstyle = 'iso_8601'",
]
_PARALLEL = [
    "max_parallel_workers_per_gather = 2", "parallel_setup_cost = 0", "parallel_tuple_cost = 0",
    "min_parallel_table_scan_size = 0", "min_parallel_index_scan_size = 0",
]


def changes(draft: Draft) -> list[str]:
    chosen = ["enable_hashagg = on", "enable_memoize = on", *draft.some(_CHANGES, 0, 4)]
    if draft.chance(0.5):
        chosen.append("plan_cache_mode = force_generic_plan")
    # Starting workers and compiling each take as long as many other queries.
    if draft.chance(0.02):
        forced = "debug_parallel_query" if draft.version >= 16 else "force_parallel_mode"
        chosen += _PARALLEL + draft.some([f"{forced} = on", "parallel_leader_participation = off"],
                                         0, 2)
    if draft.chance(0.005):
        chosen += ["jit = on", "jit_above_cost = 0", "jit_inline_above_cost = -1",
                   "jit_optimize_above_cost = -1"]
    return [f"SET LOCAL {change}" for change in chosen]
