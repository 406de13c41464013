"""The example of docs/import.md gives the same predictions in SQL and in Python."""

import re
import subprocess
import sys


def test_import_boosters_example(db):
    db.execute(
        """DROP TABLE IF EXISTS customers;
           CREATE TABLE customers (customer_id integer, signed_up date, contract text, region text,
               age integer, monthly_fee numeric, support_calls integer, rating integer,
               outcome text)"""
    )
    with db.cursor().copy("COPY customers FROM STDIN (FORMAT csv, HEADER)") as copy:
        copy.write(subprocess.check_output(["psql", "-Xqf", "examples/customers.sql"]))
    printed = subprocess.check_output([sys.executable, "examples/import_boosters.py"], text=True)
    assert re.fullmatch(r"(\w+: (0\.\d+) in SQL, \2 in Python\n){2}", printed)
