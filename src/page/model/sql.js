// A rule as SQL, in the manner of core/render/sql_text.cpp.
import { sqlLiteral } from "../words.js";
import { admittedAnswer } from "./membership.js";
import { NEAR_ZERO } from "./numbers.js";
import { isNumeric } from "./values.js";

/** @type {Record<string, string>} */
const CASTS = { enum: "::text", numeric: "::float8" };

/**
 * A quoted value takes its column's type, which keeps a real from being compared as a double.
 * @param {Feature} feature
 * @param {string} text
 */
function sqlValue({ type, part }, text) {
    const isPlainNumber = isNumeric(type) && type !== "real" && !text.endsWith("Infinity");
    return part || isPlainNumber || type === "boolean" ? text : sqlLiteral(text);
}

/**
 * @param {Model} model
 * @param {Feature} feature
 */
function sqlOperand(model, { sqlName, type, part, from }) {
    if (part) {
        const zone = type === "timestamptz" ? " AT TIME ZONE 'UTC'" : "";
        return `extract(${part} FROM ${sqlName}${zone})`;
    }
    if (from?.path) {
        // An operand from JSON has its cast.
        return sqlName;
    }
    const mayBeText = model.declaresOrdered && (type === "date" || type === "timestamp");
    return sqlName + (mayBeText ? `::${type}` : (CASTS[type] ?? ""));
}

/**
 * Ordered categories are listed too, since the order of text in SQL depends on its collation.
 * @param {string} operand
 * @param {Condition} condition
 */
function categoriesSql(operand, { feature, above, upTo, among, except, orUnseen }) {
    const listed = new Set(among ?? except);
    /** @param {number} key */
    const isAdmitted = (key) =>
        (!above || key > above.key) &&
        (!upTo || key <= upTo.key) &&
        listed.has(key) === Boolean(among);
    const { categories = [], typical } = feature;
    const isNegated = orUnseen || (typical === undefined ? Boolean(except) : isAdmitted(typical));
    const values = categories
        .filter((_, key) => isAdmitted(key) !== isNegated)
        .map((text) => sqlValue(feature, text));
    if (values.length === 0) {
        return isNegated ? `${operand} IS NOT NULL` : "false";
    }
    return values.length === 1
        ? `${operand} ${isNegated ? "<>" : "="} ${values[0]}`
        : `${operand} ${isNegated ? "NOT IN" : "IN"} (${values.join(", ")})`;
}

/**
 * @param {string} operand
 * @param {Condition} condition
 */
function rangeSql(operand, { feature, above, upTo }) {
    const bounds = [
        above && `${operand} > ${sqlValue(feature, above.text)}`,
        upTo && `${operand} <= ${sqlValue(feature, upTo.text)}`,
    ];
    return bounds.filter(Boolean).join(" AND ") || `${operand} IS NOT NULL`;
}

/**
 * @param {Model} model
 * @param {Condition} condition
 */
function conditionSql(model, condition) {
    const { feature, among, orNull } = condition;
    const operand = sqlOperand(model, feature);
    const nearZero = `BETWEEN ${-NEAR_ZERO} AND ${NEAR_ZERO}`;
    const unknown = `${operand} IS NULL${feature.zeroIsMissing ? ` OR ${operand} ${nearZero}` : ""}`;
    if (among?.length === 0) {
        const alone = feature.zeroIsMissing ? `(${unknown})` : unknown;
        return orNull ? alone : "false";
    }
    const answer = admittedAnswer(condition);
    // The operand of a membership is in parentheses, which only a comparison needs.
    const known =
        answer === undefined
            ? (feature.categories ? categoriesSql : rangeSql)(operand, condition)
            : `${answer ? "" : "NOT "}${operand.slice(1, -1)}`;
    if (orNull) {
        return `(${known} OR ${unknown})`;
    }
    return feature.zeroIsMissing ? `${known} AND ${operand} NOT ${nearZero}` : known;
}

/**
 * @param {Model} model
 * @param {Condition[]} conditions
 */
export function ruleSql(model, conditions) {
    return conditions.map((condition) => conditionSql(model, condition)).join(" AND ") || "true";
}
