// How class shares become one label, as in core/model/decision.cpp.

/**
 * @param {Model} model
 * @param {Part[]} parts in ascending order of class
 */
export function chooseLabel({ decision, cutoff }, parts) {
    const total = parts.reduce((sum, [, weight]) => sum + weight, 0);
    const inQuestion = parts.find(([label]) => label === cutoff?.class)?.[1] ?? 0;
    // The margin keeps rounding from deciding for a row that lies on the cutoff.
    if (cutoff && inQuestion >= cutoff.probability * (1 - 1e-12) * total) {
        return cutoff.class;
    }
    const worths = decision?.class_weights ?? [1];
    const handicap = 1e-10 * worths.reduce((least, worth) => Math.min(least, worth));
    const step = total * handicap;
    /** @param {Part} part */
    const score = ([label, weight]) =>
        label === cutoff?.class ? -Infinity : weight * (worths[label] ?? 1) - label * step;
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
