// The types that the page's modules share. Only the type checker reads this file.

/** What page.cpp writes. `model` is as in docs/model-format.md. */
interface PageData {
    model: any;
    importance: number[];
    /** For each feature, its common categories, the largest first. */
    commonest: number[][];
    palette: string[];
    tree: number;
    max_depth: number | null;
    /** Each feature's column, quoted for SQL, or the operand that takes it from inside one. */
    columns: string[];
    /** What a reader sees of each feature that is from inside a column, if there are any. */
    expressions?: (string | null)[];
    /** For each node of a CHAID tree of classes, its split's test in words. */
    chi_squares: (string | null)[];
    title: string | null;
    featured: number | null;
    /** Says which of an ensemble's trees this is; otherwise it is empty. */
    origin: string;
    /** The tool whose file the model was imported from. */
    tool?: string;
}

/** A place on a feature's scale, or a category's position. Keys sort as their values do. */
type Key = number | bigint;

/** A key for each feature; undefined where the value is unknown. */
type Inputs = Map<Feature, Key | undefined>;

/** These are the names that SQL's extract gives them. */
type CalendarPart = "hour" | "isodow" | "day" | "month" | "doy";

/** A whole column, or a part of one. A part has its column's name and type. */
interface Feature {
    name: string;
    type: string;
    /** The name, quoted for SQL. */
    sqlName: string;
    part?: CalendarPart;
    /** Only a feature from inside a column has these two. Its name is SQL without a cast. */
    from?: { column: string; path?: string[]; element?: string; bare_element?: string };
    expression?: string;
    ordered: boolean;
    categories?: string[];
    /** Of the categories, by their text if the type is textual, and otherwise by their key. */
    positions: Map<Key | string | undefined, number>;
    /** The places of the common categories, by their training rows. */
    ranks: Map<number, number>;
    /** The key of a category that training never met, if the model takes it as a known value. */
    typical?: number;
    isImported: boolean;
    /** Its categories may be bare numbers, of which the model knows only those that splits list. */
    isOpenEnded: boolean;
    zeroIsMissing: boolean;
    importance: number;
}

/** A whole column, and those of it and its parts that a prediction reads. */
interface TestedColumn {
    column: Feature;
    features: Feature[];
}

interface Bound {
    key: Key;
    text: string;
}

/** Some of a feature's known values. As a branch, it is the rest if it has no upTo or among. */
interface Values {
    above?: Bound;
    upTo?: Bound;
    among?: number[];
    except?: number[];
}

interface Condition extends Values {
    feature: Feature;
    orNull?: boolean;
    /** A category that training never met is admitted too, though `among` cannot list it. */
    orUnseen?: boolean;
}

interface Test {
    feature: Feature;
    branches: Values[];
}

/** A class's position and its weight. */
type Part = [label: number, weight: number];

/** The training rows that reached a node or met a rule. */
interface Outcome {
    id: number;
    weight: number;
    parts: Part[];
    /** Without these, the classes' probabilities are their shares of the weight. */
    probabilities?: Part[];
    label: number;
    mean: number;
    squaredError: number;
    /** Only a tree of rates has them. */
    events?: number;
}

interface TreeNode extends Outcome {
    parent?: TreeNode;
    depth: number;
    branch: Values;
    children: TreeNode[];
    leaves: number;
    test?: Test;
    surrogates: Test[];
    unknown?: TreeNode;
    gain: number;
    chiSquare?: string;
    /** Marks the leaf drawn for the categories that none of its parent's branches takes. */
    isOther?: boolean;
}

interface Rule extends Outcome {
    conditions: Condition[];
}

interface Decision {
    class_weights: number[];
    costs: { actual: number; predicted: number; cost: number }[];
}

interface Model {
    algorithm: string;
    target: string;
    isRegression: boolean;
    isWeighted: boolean;
    /** A tree of rates predicts for one unit of this column. */
    exposure?: string;
    /** In a tree of rates, the nodes have events, and their weights are exposures. */
    hasRates: boolean;
    isImported: boolean;
    /** The nodes' weights are sums of hessians, which XGBoost calls covers. */
    hasCovers: boolean;
    classes: string[];
    /** The colours of the classes, which repeat. */
    palette: string[];
    features: Feature[];
    /** Each tree's nodes, in preorder. */
    trees: TreeNode[][];
    rules: Rule[];
    decision?: Decision;
    cutoff?: { class: number; probability: number };
    blends: boolean;
    refusesUnseen: boolean;
    /** With the option "ordered", dates and timestamps may come from a text column. */
    declaresOrdered: boolean;
    /** The class that a list ranks by at first. */
    positive: number;
    /** The class whose share and lift the leaves give in place of their prediction. */
    featured?: number;
    /** The least and the greatest mean of any node. */
    means: [number, number];
}

/** A row's way through one tree. */
interface Walk {
    /** The share of the row at each node that it reaches. */
    shares: Map<TreeNode, number>;
    ends: TreeNode[];
    /** The end of the heaviest branches, which predict_leaf names. */
    leaf: TreeNode;
}

interface Estimate {
    mean: number;
    /** The classes with any probability. */
    parts: Part[];
}

interface Prediction extends Estimate {
    label: number;
    walks: Walk[];
    rule?: Rule;
}

/** A typed value that the model does not know. */
interface Doubt {
    text: string;
    /** The category that was probably meant, and how to put it in the field. */
    match?: { text: string; accept: () => void };
}

interface TableColumn<Row> {
    name: string;
    /** What the rows are sorted by. */
    value: (row: Row) => number;
    cell: (row: Row) => Node | string;
}

interface Box {
    left: number;
    top: number;
    right: number;
    bottom: number;
}

/** The nodes on show, in preorder, with the middle of each and the box around all. */
interface Layout {
    places: Map<TreeNode, { x: number; children: TreeNode[] }>;
    box: Box;
}
