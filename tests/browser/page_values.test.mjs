// The form reads each type as the server does. Every training value is a class of its own, so a
// value that is read a little wrongly ends in another leaf.
import assert from "node:assert/strict";
import { test } from "node:test";

import { literal, sql } from "./support/database.mjs";
import { assertSameAnswers, field, openPage, trained } from "./support/page.mjs";

sql("CREATE EXTENSION citext; CREATE TYPE mood AS ENUM ('sad', 'fine', 'glad')");

const split = (text) => text.split(/\n *|\|/);

function modelOf(type, values, options = {}) {
    const source = `SELECT value::${type} x, 'c' || n target FROM generate_series(1, 3),
                    unnest(ARRAY[${values.map(literal)}]) WITH ORDINALITY v(value, n)`;
    return trained(source, "cart", { prune: "none", min_leaf: 1, threshold: "lower", ...options });
}

const uuid = "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11";
const notNumbers = "x|1,5|1e|.|--1|0x10|1 2|+-1| |nan(1)";

// A type, its training values, more that the server reads, those that it refuses, and options.
for (const [type, values, readable, refused, options] of [
    [
        "bigint",
        `-9223372036854775808|-3|0|70|71|9007199254740992|9007199254740993|9223372036854775806
         9223372036854775807`,
        `70.0|70.2|-2.5|-3.1|7e1|+70| 71 |1e-400|-1e-400|1e999999999999|-1e30|Infinity|-inf|NaN
         9007199254740992.0000001|.5|0.`,
        notNumbers,
    ],
    [
        "int",
        "-4|-1|70|73|75",
        "71.5|71.50001|71.49|-2.5|-2.49|74|74.1",
        "",
        { threshold: "midpoint" },
    ],
    ["int", "1|2|30", "1.0|3e1|+2", "1.5|4", { categorical: ["x"], unseen: "error" }],
    [
        "real",
        "-Infinity|-1|0|1e-45|1|1.0000001|1.0000002|5.1|5.2|3.4028235e38|Infinity",
        `5.1000001|5.1000004|1e39|-1e39|1e-60|-0|nan|1.000000059604644775390625
         1.000000059604644775390625000001|1.000000178813934326171874999999
         340282356779733661637539395458142568447|340282356779733661637539395458142568448`,
        notNumbers,
    ],
    [
        "float8",
        "-Infinity|0|5e-324|5.1|5.1000000000000005|1e308|Infinity",
        "5.10000001|5.0999999|1e999|-1e999|1e-999|+INF|NaN",
        notNumbers,
    ],
    ["numeric", "0.1|0.3|12345678901234567890", "0.10000000000000000001|0.30|1e19", "$1"],
    ["float8", "0|2.5|7", "-0|2.50|NaN", "3", { categorical: ["x"], unseen: "error" }],
    ["boolean", "false|true", "t|F|Yes|no|y|n|ON|off|1|0| true ", "maybe|2|tr"],
    ["text", "|a|A|a |null|two\\nlines", "", "b| a", { unseen: "error" }],
    ["text", "10 m|9 m|a|b", "c", "", { ordered: ["x"] }],
    ["char(4)", "|a|bc", "a  | |bc ", " a|A", { unseen: "error" }],
    ["citext", "Red|GREEN|blue", "rED|Blue", "pink", { unseen: "error" }],
    ["mood", "sad|fine|glad", "", "Glad", { ordered: ["x"], unseen: "error" }],
    [
        "uuid",
        `${uuid}|${uuid.replace("a", "b")}|${uuid.replace("a", "c")}`,
        `${uuid.toUpperCase()}|{${uuid}}|${uuid.replaceAll("-", "")}`,
        `a0ee|${uuid}0|${uuid.replace("-", "")}|${uuid.replace("a", "d")}`,
        { unseen: "error" },
    ],
    [
        "date",
        `-infinity|0044-03-15 BC|0099-12-31|1999-12-31|2024-02-28|2024-02-29|2024-03-01
         5874897-12-30|5874897-12-31|infinity`,
        `0044-03-16 bc|0100-01-01|2024-02-29T23:59:59|2024-02-29 23:00-02|2024-02-29T24:00
         2024-02-29 00:30+01:00|1999-12-31 12:00|INFINITY`,
        "2023-02-29|2024-13-01|2024-00-10|2024-01-00|0000-01-01|03/01/2024|24-03-01|today",
    ],
    [
        "time",
        "00:00|09:30|09:30:00.000001|23:59:59|24:00",
        "9:30|09:30:00.0000004|09:30:00.0000005|23:59:60",
        "24:01|9|09:60|9:30 pm|infinity",
    ],
    [
        "timestamp",
        `-infinity|1969-12-31 23:59:59.999999|1970-01-01|2024-03-01 14:30|294276-12-31 23:59:59
         294276-12-31 23:59:59.000001|infinity`,
        "2024-03-01T14:30:00Z|2024-03-01 14:30:00.000001|2024-03-01T15:30+01|0001-01-01 10:00 BC",
        "2024-03-01T|2024-03-01 14|300000-01-01",
    ],
    [
        "timestamptz",
        "2024-03-01 09:00+00|2024-03-01 14:30+00|2024-03-01 20:00+00",
        `2024-03-01 14:30|2024-03-01 14:30 UTC|2024-03-01T14:30+05:30|2024-03-01 14:30:01+0530
         2024-03-01 09:00 -05:30|2024-03-01 09:00-05:30:01`,
        "2024-03-01 14:30+16|2024-03-01 14:30 Europe/Paris",
    ],
    [
        "interval",
        "-3 days -04:00:00|-1 day|00:00:00|01:30:00|1 day|36:00:00|1 mon|1 year 2 mons|2 years",
        `P30D|P1M|PT1H30M|P1Y2M|P1DT12H0.000001S|P-1D|1.5 days|90 min|90m 1s|1 day ago|2 weeks 16 d
         @ 3 days 4 hours ago|-2 days +24:00:00|-1 days +00:00:00.5|1.5 years|421 DAYS|1:30|-0:01`,
        "soon|1 day 2 days|1 hour 02:00|3 parsecs|p1d",
    ],
]) {
    test(`the form reads ${type} ${JSON.stringify(options ?? {})}`, async (t) => {
        const known = split(values).map((value) => value.replace("\\n", "\n"));
        const model = modelOf(type, known, options);
        const page = await openPage(t, model);
        const answersTo = (texts) =>
            assertSameAnswers(
                page,
                model,
                texts.map((x) => ({ x })),
            );

        const classes = (await answersTo(known)).map(({ value }) => value);
        assert.deepEqual(
            classes,
            known.map((_, i) => `c${i + 1}`),
        );
        const others = await answersTo(split(readable).filter(Boolean));
        assert.ok(others.every((answer) => !answer.refused));
        const refusals = await answersTo(split(refused).filter(Boolean));
        assert.ok(refusals.every((answer) => answer.refused));
    });
}

test("the empty string is offered, and is not NULL", async (t) => {
    const page = await openPage(t, modelOf("text", ["a", "b", ""]));
    await field(page, "x").focus();
    const offered = await page.$$eval("option", (options) => options.map(({ value }) => value));
    assert.deepEqual(offered, ['""', "a", "b"]);
    assert.notEqual(await page.innerText("#prediction"), "c3");
    await field(page, "x").fill(offered[0]);
    assert.equal(await page.innerText("#prediction"), "c3");
});

test("the form does not guess how the server folds a letter outside ASCII", async (t) => {
    const page = await openPage(t, modelOf("citext", ["été", "hiver"]));
    await field(page, "x").fill("ÉTÉ");
    assert.match(await page.innerText(".message"), /lower case/);
    assert.equal(await page.locator("#prediction").count(), 0);
});
