// Trains and predicts from Node, with bound parameters. It needs examples/lenses.sql.
import pg from "pg";

// With no arguments, it connects as the variables PGHOST, PGDATABASE and so on say.
const client = new pg.Client();
await client.connect();

// pg sends an object as JSON.
const [model] = (
    await client.query(
        "SELECT version, leaves FROM decision_tree.train($1, $2, $3, options => $4)",
        ["lenses", "lenses", "lens", { max_depth: 3 }],
    )
).rows;
console.log(`version ${model.version} has ${model.leaves} leaves`);

const [{ lens, shares }] = (
    await client.query(
        "SELECT decision_tree.predict($1, $2) AS lens, decision_tree.predict_proba($1, $2) AS shares",
        ["lenses", { tear_rate: "normal", astigmatic: "no" }],
    )
).rows;
console.log(`${lens}, with probability ${shares[lens].toFixed(2)}`);

const [{ matching, total }] = (
    await client.query(
        `SELECT count(*) FILTER (WHERE decision_tree.predict($1, l.*) = $2) AS matching, count(*) AS total
     FROM lenses l`,
        ["lenses", "no lenses"],
    )
).rows;
console.log(`${matching} of ${total} patients get none`);

await client.end();
