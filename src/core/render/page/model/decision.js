// How class shares become one label, as in core/model/decision.cpp.

// Blending rounds, and that must not break a tie.
const TIE = 1e-9;

/**
 * The first class wins a tie.
 * @param {Decision | undefined} decision
 * @param {Part[]} parts in ascending order of class
 */
export function chooseLabel(decision, parts) {
    const stakes = parts.map(([label, weight]) => ({
        label,
        stake: weight * (decision?.class_weights[label] ?? 1),
    }));
    if (!decision?.costs.length) {
        return stakes.reduce((best, next) => (next.stake > best.stake * (1 + TIE) ? next : best))
            .label;
    }
    const atStake = new Float64Array(decision.class_weights.length);
    let total = 0;
    for (const { label, stake } of stakes) {
        atStake[label] = stake;
        total += stake;
    }
    const saved = atStake.slice();
    for (const { actual, predicted, cost } of decision.costs) {
        saved[predicted] += atStake[actual] * (1 - cost);
    }
    return saved.reduce(
        (best, gain, label) => (gain > saved[best] + TIE * total ? label : best),
        0,
    );
}
