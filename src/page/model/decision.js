// How class shares become one label, as in core/model/decision.cpp.

/**
 * @param {Decision | undefined} decision
 * @param {Part[]} parts in ascending order of class
 */
export function chooseLabel(decision, parts) {
    const worths = decision?.class_weights ?? [1];
    const handicap = 1e-10 * worths.reduce((least, worth) => Math.min(least, worth));
    const step = parts.reduce((sum, [, weight]) => sum + weight, 0) * handicap;
    /** @param {Part} part */
    const score = ([label, weight]) => weight * (worths[label] ?? 1) - label * step;
    if (!decision?.costs.length) {
        return parts.reduce((best, next) => (score(next) > score(best) ? next : best))[0];
    }
    const weights = new Map(parts);
    const scores = worths.map((_, label) => score([label, weights.get(label) ?? 0]));
    for (const { actual, predicted, cost } of decision.costs) {
        scores[predicted] += (weights.get(actual) ?? 0) * (worths[actual] * (1 - cost));
    }
    return scores.reduce((best, next, label) => (next > scores[best] ? label : best), 0);
}
