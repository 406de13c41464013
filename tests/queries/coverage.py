"""Tells from the plans that ran which public functions and aggregates no query has called."""

import re

from .server import Server

PRINT_PLANS = ("SET LOCAL debug_print_plan = on; SET LOCAL debug_pretty_print = off; "
               "SET LOCAL client_min_messages = log; ")


class Coverage:
    def __init__(self, server: Server) -> None:
        self._uncalled = {oid: (name, signature) for oid, name, signature in server.run("""
            SELECT oid, proname, oid::regprocedure FROM pg_proc
            WHERE pronamespace = 'decision_tree'::regnamespace
              AND coalesce(obj_description(oid, 'pg_proc'), '') NOT LIKE 'Internal%'""")}
        self.total = len(self._uncalled)

    def could_gain_from(self, script: str) -> bool:
        """Printing a plan is slow, so it is asked for only where it may show something new."""
        return any(f"{name}(" in script for name, _ in self._uncalled.values())

    def note(self, plans: list[str]) -> None:
        for oid in re.findall(r":(?:funcid|aggfnoid|winfnoid)\s+(\d+)", " ".join(plans)):
            self._uncalled.pop(oid, None)

    def uncalled(self) -> list[str]:
        return sorted(signature for _, signature in self._uncalled.values())
