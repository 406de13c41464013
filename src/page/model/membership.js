// Features that are tests already, such as 'sale' = ANY (tags).

/** @param {Feature} feature */
export function isMembership({ from }) {
    return (from?.element ?? from?.bare_element) !== undefined;
}

/**
 * The one answer of such a test that a condition admits, if it admits only one.
 * @param {Condition} condition
 * @returns {boolean | undefined}
 */
export function admittedAnswer({ feature, above, upTo, among, except }) {
    if (!isMembership(feature)) {
        return undefined;
    }
    const listed = among ?? except;
    if (listed) {
        const isTrue = feature.categories?.[listed[0]] === "true";
        return listed.length === 1 ? isTrue === Boolean(among) : undefined;
    }
    return (above ?? upTo)?.text === "false" && !(above && upTo) ? Boolean(above) : undefined;
}
