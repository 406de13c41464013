// The page takes calendar parts from a column as the server does, and names them as it does.
import assert from "node:assert/strict";
import { test } from "node:test";

import { exported, literal, rows, sql } from "./support/database.mjs";
import {
    assertSameAnswers,
    field,
    openPage,
    plainTexts,
    trained,
    typedRows,
    written,
} from "./support/page.mjs";

const NO_PART = -1;

// Each value of the part has a leaf that predicts it, so the prediction shows what was read.
function echoOf(type, part, highest) {
    const leaves = Array.from({ length: highest + 1 }, (_, value) => ({
        parent: 0,
        branch: value < highest ? String(value) : null,
        value,
    }));
    const nodes = [
        { feature: 1, unknown: 1, weight: leaves.length + 1, value: 0 },
        { parent: 0, branch: [], value: NO_PART },
        ...leaves,
    ];
    const column = { name: "seen", type, ordered: true };
    return written(nodes, { features: [column, { ...column, part }] });
}

// These are worked out by hand: the hour, ISO weekday, day, month and day of the year.
const instants = [
    ["2000-01-01 00:00", 0, 6, 1, 1, 1],
    ["1999-12-31 23:59:59.999999", 23, 5, 31, 12, 365],
    ["2024-12-31 06:30", 6, 2, 31, 12, 366],
    ["2024-03-03 23:30-02", 1, 1, 4, 3, 64],
    ["2024-03-04 00:30+01", 23, 7, 3, 3, 63],
    ["1900-03-01 12:00", 12, 4, 1, 3, 60],
    ["0001-12-31 05:00 BC", 5, 7, 31, 12, 366],
    ["280000-02-29 18:00", 18, 2, 29, 2, 60],
    ["infinity", ...Array(5).fill(NO_PART)],
    ["-infinity", ...Array(5).fill(NO_PART)],
];

for (const [i, [part, highest, label]] of [
    ["hour", 23, "hour of seen"],
    ["isodow", 7, "ISO weekday of seen"],
    ["day", 31, "day of seen"],
    ["month", 12, "month of seen"],
    ["doy", 366, "day of year of seen"],
].entries()) {
    for (const type of ["timestamp", "timestamptz", ...(part === "hour" ? [] : ["date"])]) {
        test(`the form takes ${part} from a ${type}`, async (t) => {
            const model = echoOf(type, part, highest);
            const page = await openPage(t, model, { max_depth: 0 }, { timezoneId: "Asia/Tokyo" });
            assert.deepEqual(await plainTexts(page, ".field label .line"), ["seen", type]);
            assert.deepEqual(await plainTexts(page, ".test .name"), [label]);
            assert.ok(exported(model, "svg").includes(`>${label}<`));
            const valuesAt = async (texts) => {
                const inputs = texts.map((seen) => ({ seen }));
                return (await assertSameAnswers(page, model, inputs)).map(({ value }) => value);
            };
            assert.deepEqual(
                await valuesAt(instants.map(([text]) => text)),
                instants.map(([, ...parts]) => parts[i]),
            );

            const last = type === "date" ? "5874897-12-31" : "294276-12-31";
            const spread = rows(`
                SELECT seen::text, extract(${part} FROM seen)::int expected
                FROM (SELECT timestamp '4713-01-01 BC' + n * interval '70001 days 5 hours'
                      FROM generate_series(0, 50) n) spread(instant),
                     LATERAL (SELECT instant::${type === "date" ? type : "timestamp"}) one(seen)
                UNION ALL
                SELECT ${literal(last)}, ${part === "hour" ? 0 : `extract(${part} FROM date '${last}')`}`);
            assert.deepEqual(
                await valuesAt(spread.map(({ seen }) => seen)),
                spread.map(({ expected }) => expected),
            );
        });
    }
}

test("an infinite value gets a note, and an unreadable one a single message", async (t) => {
    const page = await openPage(t, echoOf("date", "month", 12));
    await field(page, "seen").fill("infinity");
    assert.match(await page.innerText(".message"), /no calendar parts, so they count as NULL/);
    await field(page, "seen").fill("7");
    assert.equal(await page.innerText(".message"), "Write a date, as in 2024-03-01.");
    assert.equal(await page.innerText("#result"), "No prediction until you correct seen.");
});

for (const [type, phrase] of [
    ["timestamp", "extract(hour FROM seen)"],
    ["timestamptz", "extract(hour FROM seen AT TIME ZONE 'UTC')"],
]) {
    test(`a condition on the hour of a ${type} reads as in SQL`, async (t) => {
        const column = { name: "seen", type, ordered: true };
        const nodes = [
            { feature: 1, weight: 2, value: 0 },
            { parent: 0, branch: "6", value: 1 },
            { parent: 0, value: 2 },
        ];
        const model = written(nodes, { features: [column, { ...column, part: "hour" }] });
        assert.ok(sql(`SELECT decision_tree.show(${model})`).includes(`${phrase} <= 6`));
        const page = await openPage(t, model);
        assert.ok((await plainTexts(page, "#facts dd")).includes(phrase));
        await page.click('[data-node="1"] .box');
        assert.deepEqual(await plainTexts(page, ".clause"), [`${phrase} ≤ 6`]);
    });
}

sql(`SELECT setseed(0.5);
     CREATE TABLE orders AS
     SELECT CASE WHEN random() < 0.95 THEN ordered_at END ordered_at, 1 idle,
            CASE WHEN ordered_at > '2024-10-01' THEN 'late'
                 WHEN extract(hour FROM ordered_at) <= 6 THEN 'night'
                 WHEN extract(isodow FROM ordered_at) > 5 THEN 'weekend' ELSE 'day' END target
     FROM (SELECT timestamp '2023-01-01' + random() * interval '730 days'
           FROM generate_series(1, 1500)) drawn(ordered_at)`);

for (const [algorithm, options] of [
    ["auto", {}],
    ["cart", { calendar: true, missing: "surrogate" }],
    ["rules", { calendar: true }],
]) {
    test(`one field feeds a column and its parts with ${algorithm}`, async (t) => {
        const model = trained("orders", algorithm, options);
        const page = await openPage(t, model);
        assert.deepEqual(await plainTexts(page, ".field .name"), ["ordered_at"]);
        const inputs = typedRows("SELECT ordered_at FROM orders LIMIT 100");
        const infinite = [{ ordered_at: "infinity" }, { ordered_at: "-infinity" }];
        await assertSameAnswers(page, model, [{}, ...infinite, ...inputs]);

        const days = ["2023-06-07 03:00", "2023-06-07 12:00", "2023-06-10 12:00", "2024-12-01"];
        const typed = days.map((ordered_at) => ({ ordered_at }));
        assert.deepEqual(
            (await assertSameAnswers(page, model, typed)).map(({ value }) => value),
            ["night", "day", "weekend", "late"],
        );
        assert.deepEqual(await plainTexts(page, "#importance li > *:not(.bar)"), [
            "ordered_at",
            "100.0%",
        ]);
        assert.match(await page.textContent("#importance"), /%1 feature gained nothing\.$/);
        if (algorithm === "rules") {
            const tested = await plainTexts(page, ".condition b");
            assert.ok(tested.includes("extract(hour FROM ordered_at)"));
        }
    });
}
