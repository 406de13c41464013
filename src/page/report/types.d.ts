// The types that the report's modules share. Only the type checker reads this file.

/** What core/jobs/report.cpp writes. Rows count by their weight, except in `rows` and `skipped`. */
interface ReportData {
    title: string | null;
    model: ReportedModel;
    history: ModelHistory | null;
    rows: number;
    skipped: number;
    weight: number;
    is_weighted: boolean;
    /** The tree or the rules as SVG. An ensemble has none, nor has a tree without weights. */
    picture: string | null;
    metrics: Metrics;
    baseline: Metrics;
    classes?: ClassFigures;
    numbers?: NumberFigures;
    /** Each column with the rise in the loss when it is shuffled, the highest first. */
    importance: { rows: number; features: [name: string, rise: number][] };
    dependence: { rows: number; features: Dependence[] };
}

/** They are named as by evaluate, and null where they are not defined. */
type Metrics = Record<string, number | null | undefined>;

interface ReportedModel {
    kind: "tree" | "rules" | "forest" | "boosting";
    algorithm: string;
    /** The tool whose file it was imported from. */
    tool?: string;
    /** Its leaves, rules or trees. */
    size: number;
    target: string;
    weight: string | null;
    exposure: string | null;
    /** The metric that training lowered. */
    metric: string;
    quantile?: number;
    rows: number | null;
    options: Record<string, unknown>;
    scores?: Record<string, number>;
    cutoff?: [name: string, probability: number];
}

/** A stored model's row of the catalog. */
interface ModelHistory {
    name: string;
    version: number;
    source?: string;
    scores?: unknown;
    note?: string;
    trained_at?: string;
    trained_by?: string;
}

interface ListedClass {
    label: number;
    name: string;
    actual: number;
    predicted: number;
    both: number;
}

type CutoffCounts = [cutoff: number, tp: number, fp: number, fn: number, tn: number];

interface ClassFigures {
    count: number;
    /** The class that the curves and the cutoffs are about. */
    label: number;
    positive: number;
    /** The rows of classes that training never met. */
    unseen: number;
    /** The commonest classes, with that of the curves. */
    listed: ListedClass[];
    /** The cells go by actual and then predicted class, and end with those of all other classes. */
    confusion: { labels: number[]; cells: number[][] };
    /** It is empty if all rows or none have the class. */
    curve: [tp: number, fp: number][];
    calibration: [weight: number, predicted: number, actual: number][];
    /** The cutoff that decides as the model does, if there is one. */
    own_cutoff: number | null;
    cutoffs: CutoffCounts[];
}

interface Bins<Share> {
    start: number;
    width: number;
    shares: Share[];
}

interface NumberFigures {
    mean: number;
    mean_residual: number;
    /** The median and the ninth decile of the residuals' sizes. */
    misses: [number, number];
    /** The size of the sample behind the misses and the charts. */
    rows: number;
    /** By predicted and then actual value. */
    grid: Bins<number[]>;
    residuals: Bins<number>;
    /** The means of rows with like predictions, and the first and ninth decile of their residuals. */
    bands: [predicted: number, actual: number, low: number, high: number][];
}

interface Dependence {
    name: string;
    kind: "categories" | "levels" | "numbers" | "times";
    /** Whether rarer categories were left out. */
    is_partial: boolean;
    effects: [value: string | null, prediction: number][];
}

type PlotPoint = [x: number, y: number];

interface Axis {
    name: string;
    low: number;
    high: number;
    /** Without these, the axis is widened to round numbers, which are its ticks. */
    ticks?: number[];
    /** It is not widened, and keeps the round ticks that lie on it. */
    isTight?: boolean;
    text?: (value: number) => string;
}
