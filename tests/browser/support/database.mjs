// SQL through psql, against the cluster of scripts/with-cluster.
import { execFileSync } from "node:child_process";

// Test files may run side by side, so each has a database of its own.
const database = `browser_${process.pid}`;

function psql(name, script) {
    const output = execFileSync("psql", ["-XAtq", "-v", "ON_ERROR_STOP=1", "-d", name], {
        input: `SET client_min_messages = warning;\n${script}`,
        encoding: "utf8",
        maxBuffer: Infinity,
        stdio: "pipe",
    });
    return output.replace(/\n$/, "");
}

/** Runs statements in a new connection, and returns what they print. Throws on an error. */
export function sql(script) {
    return psql(database, script);
}

/** The rows of one query, as objects. */
export function rows(query) {
    return JSON.parse(sql(`SELECT coalesce(json_agg(found), '[]') FROM (${query}) found`));
}

/** A text as an SQL literal. */
export function literal(text) {
    return `E'${text.replace(/['\\]/g, "$&$&")}'`;
}

/** A name as an SQL identifier. */
export function identifier(name) {
    return `"${name.replaceAll('"', '""')}"`;
}

/** `model` is an SQL expression, such as a call of decision_tree.fit or a quoted name. */
export function exported(model, format, options = {}) {
    const settings = literal(JSON.stringify(options));
    return sql(`SELECT decision_tree.export(${model}, ${literal(format)}, ${settings})`);
}

psql("postgres", `CREATE DATABASE ${database}`);
sql("CREATE EXTENSION decision_tree");
