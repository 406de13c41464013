"""Loads the file CSV as the view "data", lists EXCLUDE in "left_out", and prints TARGET's name.

The variables are those of `make demo`. agate works out the file's dialect and its columns' types.
"""

import csv
import os
import re
import sys
import unicodedata
import warnings
from datetime import datetime
from typing import Any, NoReturn, Sequence

import agate  # type: ignore[import]
import psycopg
from psycopg.sql import SQL, Identifier

NULL = os.environ.get('NULL', '').strip()
# Only among numbers and dates. In text, NA may be Namibia.
UNKNOWN = ('', 'na', 'n/a', '#n/a', 'nan', 'null', NULL.lower())
# Not those with the day or month first and slashes, which could be either.
DATE_FORMATS = ('%Y-%m-%d', '%Y/%m/%d', '%d.%m.%Y', '%d %b %Y', '%Y-%m')
HEADER_HINT = ("The first line must be the header. If the separator was misjudged, name it, as in "
               "DELIMITER=';'.")
MOST_CLASSES = 50

# With its default, a quoted word in a sentence makes the space a separator.
agate.csv_py3.POSSIBLE_DELIMITERS = [',', '\t', ';', '|']


def fail(message: str, hint: str) -> NoReturn:
    sys.exit(f'ERROR:  {message}\nHINT:  {hint}')


def tidy(text: str) -> str:
    return unicodedata.normalize('NFC', text.strip())


def fold(text: str) -> str:
    return tidy(text).casefold()


class Number(agate.Number):  # type: ignore[misc]
    """Leaves codes such as 00123 to be text, and those too long to be held exactly."""

    def cast(self, cell: str | None) -> Any:
        number = super().cast(cell)
        if number is not None and re.fullmatch(r'0\d+|\d{19,}|.*_.*', (cell or '').strip()):
            raise agate.CastError('a code')
        return number


class Timestamp(agate.DataType):  # type: ignore[misc]
    """ISO 8601 only, where agate's own type would also guess at 01/02/2024 and "Monday"."""

    def cast(self, cell: str | None) -> datetime | None:
        if cell is None or cell.strip().lower() in self.null_values:
            return None
        try:
            return datetime.fromisoformat(cell.strip().replace(' UTC', 'Z') if '-' in cell else '')
        except ValueError as error:
            raise agate.CastError(error)


class Text(agate.Text):  # type: ignore[misc]
    def cast(self, cell: str | None) -> str | None:
        text = tidy(cell or '')
        return None if text in ('', NULL) else text


class Types(agate.TypeTester):  # type: ignore[misc]
    """Refuses a short row, which agate would fill up although its cells may have shifted."""

    def run(self, rows: Sequence[list[str]], names: Sequence[str]) -> Any:
        for number, row in enumerate(rows, start=2):
            if len(row) > len(names) or len(row) < len(names) and ''.join(row).strip():
                fail(f'row {number} has {len(row)} cells, but the header has {len(names)}',
                     f'Quote a value that holds the separator. {HEADER_HINT}')
        return super().run(rows, names)


def read(path: str, delimiter: str) -> Any:
    # Commas stay in numbers, which makes them text: 1,234 may be a thousand or about one.
    types = [Number(group_symbol='\0', null_values=UNKNOWN),
             *(agate.Date(form, null_values=UNKNOWN) for form in DATE_FORMATS),
             Timestamp(null_values=UNKNOWN), Text()]
    dialect: dict[str, object] = {'delimiter': delimiter} if delimiter else {'sniff_limit': 32768}
    try:
        return agate.Table.from_csv(
            path, encoding='utf-8-sig', column_types=Types(types=types), quotechar='"',
            doublequote=True, skipinitialspace=True, strict=True, field_size_limit=2**30, **dialect)
    except UnicodeDecodeError as error:
        line = error.object.count(b'\n', 0, error.start) + 1
        fail(f'line {line} is not in UTF-8', 'Save the file as "CSV UTF-8", or use iconv.')
    except csv.Error as error:
        fail(f'a quoted value is not closed properly: {error}',
             'End it with a quote just before the separator, and double the quotes inside it.')
    except StopIteration:
        fail('the file is empty', 'It needs a header line and some rows.')


def is_empty(cells: Sequence[Any]) -> bool:
    return all(cell is None for cell in cells)


def name_columns(table: Any, warned: list[type[Warning]]) -> dict[str, Any]:
    """agate names a nameless column by its letter. An empty one is only a trailing separator."""
    lettered = [column for column in table.columns
                if column.name == agate.utils.letter_name(column.index)]
    spare = [column.index for column in lettered if is_empty(column.values())]
    if warned.count(agate.warns.UnnamedColumnWarning) > len(spare):
        position = next(column.index + 1 for column in lettered if column.index not in spare)
        fail(f'column {position} has no name in the header',
             'Name or remove it, and remove any title above the header.')
    # PostgreSQL cuts names at 63 bytes.
    columns = {tidy(column.name).encode()[:63].decode(errors='ignore'): column
               for column in table.columns if column.index not in spare}
    clash = len(columns) + len(spare) < len(table.columns)
    if clash or agate.warns.DuplicateColumnWarning in warned:
        fail('two columns have the same name',
             'The first line must be a header whose names differ within 63 bytes.')
    return columns


def find(variable: str, wanted: str, columns: dict[str, Any]) -> str:
    """The column of that name, or else the only one that differs from it by letter case."""
    for spell in (tidy, fold):
        found = [name for name, column in columns.items()
                 if spell(wanted) in (spell(name), spell(column.name))]
        if len(found) == 1:
            return found[0]
    names = ', '.join(f'"{name}"' for name in columns)
    fail(f'{variable} names "{tidy(wanted)}", which is not in the header',
         f'Choose from {names}. {HEADER_HINT}')


def sql_type(column: Any, is_target: bool) -> str:
    values = set(column.values_without_nulls())
    if isinstance(column.data_type, Number):
        whole = all(value.is_finite() and abs(value) < 2**63 and value % 1 == 0 for value in values)
        # A target such as 452600.0 is an amount, and as an integer it would need the option "task".
        amounts = is_target and len(values) > MOST_CLASSES and any('.' in str(v) for v in values)
        return 'bigint' if whole and not amounts else 'numeric'
    if isinstance(column.data_type, Timestamp):
        return 'timestamptz' if any(value.tzinfo for value in values) else 'timestamp'
    return 'date' if isinstance(column.data_type, agate.Date) else 'text'


def refuse_total(target: Any) -> None:
    if isinstance(target.data_type, Number):
        *others, last = target.values_without_nulls()
        if len(set(others)) > 3 and all(v.is_finite() for v in others) and last == sum(others) != 0:
            fail(f'the last row looks like a total: {last} is the sum of the TARGET above it',
                 'Remove that row, or move it up if it is not a total.')


def store(columns: dict[str, Any], target: str, left_out: set[str]) -> None:
    # Through a view, because a table cannot have a column called xmin or xmax.
    stored, shown = [], []
    for name, column in columns.items():
        cell, type_name = Identifier(str(column.index + 1)), sql_type(column, name == target)
        stored.append(cell + SQL(' numeric' if type_name == 'bigint' else f' {type_name}'))
        shown.append(cell + SQL(f'::{type_name} AS ') + Identifier(name))
    with psycopg.connect() as connection, connection.cursor() as cursor:
        cursor.execute(SQL('CREATE TABLE csv_file ({})').format(SQL(', ').join(stored)))
        with cursor.copy('COPY csv_file FROM STDIN') as copy:
            for row in zip(*(column.values() for column in columns.values())):
                if not is_empty(row):
                    copy.write_row(row)
        cursor.execute(SQL('CREATE VIEW data AS SELECT {} FROM csv_file')
                       .format(SQL(', ').join(shown)))
        cursor.execute('CREATE TABLE left_out (name name PRIMARY KEY)')
        cursor.executemany('INSERT INTO left_out VALUES (%s)', [(name,) for name in left_out])


def main() -> None:
    # make drops a real tab from the start of a value.
    delimiter = os.environ.get('DELIMITER', '').replace('\\t', '\t')
    if len(delimiter) > 1:
        fail(f'DELIMITER "{delimiter}" is not one character', "For a tab, pass DELIMITER='\\t'.")
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter('always')
        table = read(os.environ['CSV'], delimiter)
    if all(is_empty(row) for row in table.rows):
        fail('the file has no rows below its header', 'Add the rows to learn from.')
    columns = name_columns(table, [warning.category for warning in caught])

    target = find('TARGET', os.environ['TARGET'], columns)
    left_out = {find('EXCLUDE', item, columns)
                for item in os.environ.get('EXCLUDE', '').split(',') if item.strip()}
    if target in left_out:
        fail(f'EXCLUDE names "{target}", which is the TARGET', 'Take it out of EXCLUDE.')
    if is_empty(columns[target].values()):
        fail(f'the TARGET "{target}" has no values', 'Fill it in for the rows to learn from.')
    refuse_total(columns[target])

    try:
        store(columns, target, left_out)
    except psycopg.Error as error:
        fail(f'the file could not be loaded: {error}', 'It must be plain text in UTF-8.')
    sys.stdout.buffer.write(target.encode())


if __name__ == '__main__':
    main()
