// Generated from linclass/bridge/. Remake it with:
// python -m linclass.bridge.declarations > web/src/bridge.d.ts

export type Accuracy = {
  awaits_validation: boolean;
  headline: Headline;
  holdout_rows: number;
  is_of_finished_fit: boolean;
  training_rows: number;
};

export type Answer = {
  footnotes: string[];
  items: (string | ResultTable | Note)[];
  name: string;
  title: string;
};

export type ArithmeticPanel = {
  quantities: WorkedQuantity[];
  summary: string;
};

export type Band = {
  colour: string;
  dash: number;
  high: (number | null)[];
  low: (number | null)[];
  name: string;
  style: number;
  x: number[];
  y: (number | null)[];
};

export type BandChart = {
  are_points: boolean;
  bands: Band[];
  caption: string;
  legend: string;
  ticks: [number, string][];
  top: number;
  x_label: string;
  y_label: string;
};

export type BinaryProblem = {
  caption: string;
  logits: Float64Array;
  scene: Scene;
  sigmoid: Curve;
};

export type CalculatorForm = {
  basis: string;
  chances: Chance[];
  fields: FormField[];
  notes: Note[];
  title: string;
};

export type CalculatorLink = {
  contents: string;
  fragment: string;
};

export type Chance = {
  interval: string;
  places: number[];
  style: StyledClass;
  title: string;
  value: string;
};

export type Choice = {
  C: number;
  candidates: number[];
  losses: number[];
};

export type ClassCurve = {
  class_index: number;
  name: string;
  x: number[];
  y: number[];
};

export type ColumnLine = {
  is_option: boolean;
  kind: string;
  levels: string[];
  missing: number;
  name: string;
  per_group: boolean;
  role: string;
  spelled: string;
  summary: string;
  title: string;
};

export type Condition = {
  other: string;
  otherwise: string;
  values: unknown[];
};

export type Control = {
  belongs_to_columns: boolean;
  belongs_to_text: boolean;
  changes_terms: boolean;
  choices: Record<string, string>;
  expected: string;
  help: string;
  high: number;
  label: string;
  low: number;
  moves_axes: boolean;
  needs_refit: boolean;
  outlasts_table: boolean;
  public: boolean;
  suggestions: Record<string, string>;
  type: "flag" | "integer" | "number" | "choice" | "text" | "names" | "levels" | "values" | "orders" | "class weights";
  when: Condition[];
};

export type CopiedTable = {
  html: string;
  text: string;
};

export type Curve = {
  name: string;
  x: number[];
  y: number[];
};

export type CurveChart = {
  curves: ClassCurve[];
  title: string;
  x_label: string;
  y_label: string;
};

export type Download = {
  content: Uint8Array<ArrayBuffer>;
  name: string;
  note: Note | null;
};

export type DrawnFigure = {
  file: Download;
  is_for_browser: boolean;
  plot: string;
  plots: Record<string, string>;
};

export type EffectsPanel = {
  answers: Record<string, Answer>;
  by: string;
  chart: BandChart | Note;
  column: string;
  columns: string[];
  short_names: Record<string, string>;
  stepped: string[];
};

export type Equation = {
  forest: ForestLine[];
  table: ResultTable;
  title: string;
};

export type Explanation = {
  fitted_objective: number;
  matches: Match[];
  objective: number;
  text: string;
};

export type Exploration = {
  sigmoid: number[];
  sigmoid_curve: number[];
  softmax: number[];
  softmax_curves: number[][];
  sweep: number[];
  table: ResultTable;
};

export type ExplorerPanel = {
  classes: StyledClass[];
  exploration: Exploration;
};

export type Failure = {
  offers: Fix[];
  text: string;
};

export type FigureChoices = {
  formats: string[];
  plot: string;
  size: Record<string, number>;
  size_limits: Record<string, Limits>;
};

export type FitPanel = {
  answers: Record<string, Answer>;
  calibration: BandChart | null;
  rows: LinkedRow[];
};

export type Fix = {
  label: string;
  settings: Record<string, unknown>;
};

export type ForestLine = {
  high: number;
  low: number;
  ratio: number | null;
  runs_higher: boolean;
  runs_lower: boolean;
  term: string;
};

export type Form = {
  decimal: string;
  encoding: string | null;
  format: string;
  header: boolean;
  label_sheet: string | null;
  separator: string | null;
  sheet: string | null;
  sheets: string[];
};

export type FormField = {
  doubt: string | null;
  levels: string[];
  name: string;
  range: string | null;
  short_levels: Record<string, string>;
  value: string;
};

export type Frame = {
  C: number | null;
  accuracy: Accuracy | null;
  curve: LossCurve;
  failure: Failure | null;
  finished: boolean;
  has_threshold: boolean;
  is_typed: boolean;
  iteration: number;
  label: string;
  last: number;
  losses: string[];
  model: string;
  notes: Note[];
  objective: string | null;
  pin_label: string;
  scene: Scene;
  solver: string;
  status: string;
};

export type GlossaryEntry = {
  meaning: string;
  names: string[];
};

export type Ground = {
  caption: string;
  extent: [number, number, number, number];
  levels: string[];
  optimum: number[] | null;
  rings: Float64Array[];
  stretch: number;
  x_label: string;
  y_label: string;
};

export type Headline = {
  baseline: string;
  caveat: string;
  name: string;
  value: string;
};

export type KnownColumn = {
  name: string;
  role: string | null;
};

export type Limits = {
  expected: string;
  high: number;
  label: string;
  low: number;
};

export type LinkedRow = {
  cells: [string, string][];
  index: number;
  title: string;
};

export type ListedExample = {
  about: string;
  credit: string | null;
  eight_decimals: boolean;
  generated: boolean;
  group: string;
  id: string;
  served_file: string | null;
  settings: Settings;
  title: string;
};

export type ListedLesson = {
  example: string;
  id: string;
  steps: ListedStep[];
  title: string;
};

export type ListedPin = {
  iterations: number[];
  label: string;
  loss: number[];
  settings: Record<string, unknown>;
};

export type ListedStep = {
  formula: string;
  iteration: number | null;
  one_class: number;
  pins: ListedPin[];
  row: number | null;
  settings: Record<string, unknown>;
  tab: string;
  task: string;
  text: string;
  typed: TypedWeight[];
};

export type LossCurve = {
  holdout: number[];
  iterations: number[];
  objective: number[];
  penalty: number[];
  training: number[];
};

export type LossPanel = {
  objective: string;
  rows: RowLosses;
  usual: Curve[];
};

export type Match = {
  exact: boolean;
  settings: Record<string, unknown>;
  text: string;
};

export type Math = {
  is_live: boolean;
  parts: Math[];
  tag: "mi" | "mn" | "mo" | "mtext" | "mrow" | "mfrac" | "msup" | "msub";
  text: string;
};

export type Methods = {
  speak: { arguments: { code: string; templates: Record<string, string[]>; forms: number[] }; reply: null };
  open: { arguments: { kind: "example" | "text" | "file"; example?: string | null; name?: string | null }; reply: null };
  open_tried: { arguments: { ticket: number; name?: string | null }; reply: boolean };
  open_test: { arguments: { kind: "text" | "file" | null; name?: string | null }; reply: null };
  expect_file: { arguments: Record<string, never>; reply: null };
  try_file: { arguments: { settings: Record<string, unknown>; ticket?: number | null }; reply: TriedFile };
  judge_paste: { arguments: { present: string; settings: Record<string, unknown>; replaces?: boolean; is_example?: boolean }; reply: Pasted };
  codebook_file: { arguments: Record<string, never>; reply: Download };
  open_codebook: { arguments: Record<string, never>; reply: Record<string, unknown> };
  configure: { arguments: { settings: Record<string, unknown>; known?: KnownColumn[] }; reply: Setup };
  advance: { arguments: { iteration?: number | null; detours?: Restart[] }; reply: Trained };
  migrate_lesson: { arguments: { settings: Record<string, unknown>; version: number }; reply: MigratedLesson };
  lesson_codebooks: { arguments: { settings: Record<string, unknown>[]; is_text?: boolean }; reply: (string | null)[] };
  formula: { arguments: { name: string; row?: number | null }; reply: WorkedFormula };
  try_terms: { arguments: { changes: Record<string, unknown>; column?: string | null; shape?: string | null; partner?: string | null }; reply: TriedTerms };
  frame: { arguments: { iteration?: number | null; later?: boolean; typed?: TypedWeight[]; extent?: [number, number, number, number] | null; rough?: boolean; scored?: boolean }; reply: Frame };
  probe: { arguments: { x: number; y: number; row?: number | null }; reply: Probe | null };
  drag_point: { arguments: { row: number; x: number; y: number; extent?: [number, number, number, number] | null }; reply: Scene | null };
  edit_point: { arguments: { action: "add" | "move" | "erase"; row?: number; x?: number; y?: number; label?: string }; reply: Rewritten };
  sheet_in_use: { arguments: Record<string, never>; reply: Rewritten | null };
  scores: { arguments: Record<string, never>; reply: ScoresPanel };
  cross_validate: { arguments: Record<string, never>; reply: Validated };
  weights: { arguments: { decimals?: number; pages?: number }; reply: WeightsPanel };
  arithmetic: { arguments: { decimals?: number }; reply: ArithmeticPanel };
  explore: { arguments: { logits: number[]; scale: number; decimals?: number }; reply: ExplorerPanel };
  surface: { arguments: { picked?: number[]; pins?: Record<string, unknown>[] }; reply: SurfacePanel };
  start_at: { arguments: { x: number; y: number }; reply: string | null };
  loss_by_row: { arguments: Record<string, never>; reply: LossPanel };
  cost_of_row: { arguments: { row: number | null }; reply: string | null };
  one_class: { arguments: { index: number }; reply: BinaryProblem | null };
  penalties: { arguments: Record<string, never>; reply: PenaltyRange };
  compare: { arguments: { weights: string }; reply: Explanation };
  statistics: { arguments: Record<string, never>; reply: StatisticsPanel | null };
  term_tests: { arguments: Record<string, never>; reply: TermTestsPanel };
  pinned_terms: { arguments: { settings: Record<string, unknown> }; reply: string };
  effects: { arguments: Record<string, never>; reply: EffectsPanel };
  fit: { arguments: Record<string, never>; reply: FitPanel };
  external_validation: { arguments: Record<string, never>; reply: ValidationPanel };
  to_print: { arguments: Record<string, never>; reply: PrintPanel };
  table_file: { arguments: { table: ResultTable; footnotes: string[]; format: "csv" | "tex" }; reply: string };
  copy_table: { arguments: { table: ResultTable; footnotes: string[] }; reply: CopiedTable };
  calculator_link: { arguments: Record<string, never>; reply: CalculatorLink };
  calculate: { arguments: { link: string; typed: [string, string][] }; reply: CalculatorForm };
  predict_row: { arguments: { typed: [string, string][]; model?: string | null; decimals?: number }; reply: RowPrediction };
  predict_table: { arguments: { kind: "text" | "file"; settings: Record<string, unknown>; model?: string | null }; reply: TablePredictions };
  figure: { arguments: { plot: string; format: string; size: Record<string, number>; of_statistics?: boolean }; reply: DrawnFigure };
  figure_file: { arguments: { plot: string; format: string; size: Record<string, number>; of_statistics?: boolean }; reply: DrawnFigure };
  export: { arguments: { what: "report" | "model" | "script"; of_statistics?: boolean }; reply: Download };
};

export type MigratedLesson = {
  changes: Record<string, unknown>;
  text: string | null;
};

export type ModelColumn = {
  high: number;
  levels: string[];
  low: number;
  name: string;
  shape: string;
  short_levels: Record<string, string>;
  typical: string;
};

export type Note = {
  asks: boolean;
  column: string | null;
  kind: string;
  offers: Fix[];
  rank: number;
  rows: number[];
  text: string;
  warning: boolean;
};

export type PageCatalogue = {
  automatic_descent: Record<string, string | null>;
  controls: Record<string, Control>;
  defaults: Settings;
  examples: ListedExample[];
  figure: FigureChoices;
  formulas: Record<string, string>;
  frame: Frame;
  glossary: GlossaryEntry[];
  kinds: Record<string, string>;
  lessons: ListedLesson[];
  max_bytes: number;
  role_settings: Record<string, string>;
  roles: Record<string, string>;
  scores: ScoresPanel;
  setup: Setup;
  shapes: Record<string, string>;
  textbook: Fix;
  textbook_help: string;
  too_large: string;
  validated: Validated;
};

export type Pasted = {
  kind: "table" | "version" | "rows" | "piece";
  rows: number | null;
  text: string;
};

export type PenaltyPath = {
  l1_ratio: number;
  losses: Curve[];
  title: string;
  weights: Curve[];
};

export type PenaltyRange = {
  caption: string;
  paths: PenaltyPath[];
  weights_label: string;
};

export type Pictures = {
  captions: string[];
  misread: Uint8Array;
  side: number;
  summary: string;
  weights: Uint8Array;
};

export type PreparedSummary = {
  classes: StyledClass[];
  columns: ModelColumn[];
  editable: boolean;
  folds: number | null;
  new_class: string;
  notes: Note[];
  short_classes: Record<string, string>;
  sliceable: boolean;
};

export type PrintPanel = {
  answers: Record<string, Answer>;
  stepped: string[];
};

export type Probe = {
  leaders: [number, string][];
  title: string;
};

export type ReferenceChoice = {
  column: string;
  level: string;
  levels: string[];
  short_levels: Record<string, string>;
};

export type Restart = {
  iteration: number;
  typed: TypedWeight[];
};

export type ResultTable = {
  header: string[];
  name: string;
  row_classes: number[];
  rows: string[][];
  shades: number[][];
  spare: number[][];
  words: number[];
};

export type Rewritten = {
  settings: Record<string, unknown>;
  text: string;
};

export type RowLosses = {
  caption: string;
  costliest: number[];
  curve: Curve | null;
  labels: Uint32Array;
  losses: Float64Array;
  margins: Float64Array;
  rows: Uint32Array;
  table: ResultTable;
  x: Float64Array;
  x_label: string;
  y_label: string;
};

export type RowPrediction = {
  cells: string[];
  classes: StyledClass[];
  columns: ModelColumn[];
  notes: Note[];
  predicted: number;
  table: ResultTable;
};

export type Scene = {
  axes: string[];
  boundary: Float64Array;
  caption: string;
  curves: number[][];
  ellipses: Float64Array[];
  equation: string | null;
  extent: [number, number, number, number];
  height: number;
  held_out: Uint8Array;
  image: Uint8Array;
  kind: string;
  labels: Uint32Array;
  margins: Float64Array;
  points: Float64Array;
  rows: Uint32Array;
  width: number;
  wrong: Uint8Array;
  x_label: string;
  y_label: string;
};

export type ScoresPanel = {
  C: string;
  by_class: Section;
  charts: CurveChart[];
  choice: Choice | null;
  confusion: Section;
  summary: Section;
};

export type Section = {
  items: (string | ResultTable | Note)[];
  title: string;
};

export type Settings = {
  C: number | "inf";
  against: string | null;
  at: Record<string, string>;
  axes: string[];
  batch_size: number | null;
  by: string | null;
  categorical: string[];
  choose_C: boolean;
  class_weight: string | Record<string, number> | null;
  codebook: string | null;
  codes: string[];
  crude: boolean;
  cv: number | null;
  date_order: string | null;
  dates: string[];
  decimal: string | null;
  degree: number;
  effect: string | null;
  encoding: string | null;
  failures: string | null;
  features: string[] | null;
  find_summaries: boolean;
  firth: boolean;
  gradient: string;
  group: string | null;
  group_within: string | null;
  guess: boolean;
  header: boolean | null;
  header_rows: number | null;
  hidden_columns: boolean | null;
  hidden_rows: boolean | null;
  holdout: number;
  ignore: string[];
  include: string[];
  intervals: string;
  l1_ratio: number;
  label: string | null;
  label_sheet: string | null;
  learning_rate: number;
  leave_out_rows: string | null;
  levels: Record<string, string[]>;
  limit_factor: number;
  literal: string[];
  locale: string | null;
  max_iter: number | null;
  missing: Record<string, string[]>;
  model: string;
  noise: number;
  numeric: string[];
  odd_rows: boolean | null;
  older_rules: string | null;
  per: Record<string, string>;
  per_group: string[];
  positive: string | null;
  rate_floor: number;
  reference: Record<string, string>;
  reported: boolean;
  schedule: string;
  seed: number;
  separator: string | null;
  sheet: string | null;
  shuffle: boolean;
  size: number;
  solver: string;
  standardize: boolean;
  start: number;
  start_weights: string | null;
  step_unit: string;
  strata: string | null;
  terms: string | null;
  test_sheet: string | null;
  test_where: string | null;
  threshold: number;
  ticks: string[];
  tol: number | null;
  trials: string | null;
  uncalculated: boolean;
  view: string;
  weight_column: string | null;
  weights_are: string;
  zero: Record<string, string[]>;
};

export type Setup = {
  error: Failure | null;
  example_text: string | null;
  form: Form | null;
  known: KnownColumn[] | null;
  prepared: PreparedSummary | null;
  questions: Note[];
  renamed: Record<string, unknown> | null;
  table: TableSummary | null;
};

export type StatisticsPanel = {
  allows_firth: boolean;
  comparisons: Equation[];
  fit: ResultTable;
  method: string;
  model: string;
  models: [string, string][];
  notes: Note[];
  references: ReferenceChoice[];
};

export type StyledClass = {
  colour: string;
  name: string;
  outline: [number, number][];
};

export type SurfacePanel = {
  downhill: Float64Array;
  ground: Ground;
  picked: number[];
  pinned: (Trail | null)[];
  trail: Trail;
  weights: string[];
};

export type TablePredictions = {
  csv: Uint8Array<ArrayBuffer> | null;
  notes: Note[];
  size: string;
  table: ResultTable;
};

export type TableSummary = {
  columns: ColumnLine[];
  form: Form;
  group_within: string | null;
  label: string | null;
  notes: Note[];
  preview: ResultTable;
  rows: number;
  short_names: Record<string, string>;
  size: string;
};

export type TermTestsPanel = {
  answers: Record<string, Answer>;
  formula: string;
};

export type Trail = {
  iterations: number[];
  places: Float64Array;
};

export type Trained = {
  finished: boolean;
  iteration: number | null;
};

export type TriedFile = {
  can_be_mended: boolean;
  failure: Failure | null;
  rows: number | null;
};

export type TriedTerms = {
  changes: Record<string, unknown>;
  mistake: Failure | null;
};

export type TypedWeight = {
  output: number;
  term: number;
  value: number;
};

export type Validated = {
  headline: Headline;
  section: Section | null;
};

export type ValidationPanel = {
  answers: Record<string, Answer>;
  calibration: BandChart | null;
};

export type WeightsPanel = {
  caption: string;
  intercept_rows: number;
  pictures: Pictures | null;
  table: ResultTable;
  total_rows: number;
};

export type WorkedFormula = {
  caption: string;
  lines: Math[][];
  row: number | null;
};

export type WorkedQuantity = {
  formula: string;
  table: ResultTable;
};

export type Working = {
  fraction: number | null;
  iteration: number | null;
  job: number;
  stage: string;
};
