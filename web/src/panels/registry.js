/** The panels, in the order of their tabs. A new one is a folder, and a line here. */

import { arithmeticPanel } from "./arithmetic/Arithmetic.jsx";
import { comparePanel } from "./compare/Compare.jsx";
import { exportPanel } from "./export/Export.jsx";
import { figurePanel } from "./figure/Figure.jsx";
import { lossPanel } from "./loss/Loss.jsx";
import { oneClassPanel } from "./one-class/OneClass.jsx";
import { penaltyPanel } from "./penalty/PenaltyRange.jsx";
import { predictPanel } from "./predict/Predict.jsx";
import { scoresPanel } from "./scores/Scores.jsx";
import { effectsPanel } from "./statistics/Effects.jsx";
import { externalValidationPanel } from "./statistics/ExternalValidation.jsx";
import { fitPanel } from "./statistics/Fit.jsx";
import { statisticsPanel } from "./statistics/Statistics.jsx";
import { termTestsPanel } from "./statistics/TermTests.jsx";
import { printPanel } from "./statistics/ToPrint.jsx";
import { surfacePanel } from "./surface/Surface.jsx";
import { weightsPanel } from "./weights/Weights.jsx";

/**
 * @typedef {object} Panel
 * @property {string} id As a lesson names it.
 * @property {() => string} title
 * @property {string} [under] The panel whose tab it shares, if it has none of its own.
 * @property {() => string} [subtitle] Its name beside the panels under it, if that is not its title.
 * @property {() => string} [usualTerm] The field's word for it, if its title is a plain question.
 * @property {import("../state/questions.js").Question<any>} [question] What it asks Python, and
 *   what makes that stale. It is asked while the panel is open, and the frame shows its failure.
 * @property {() => string} [waits] What its tab says in its place while the model is provisional.
 * @property {import("preact").FunctionComponent} View
 */

/** @type {Panel[]} */
export const PANELS = [
  scoresPanel,
  surfacePanel,
  lossPanel,
  oneClassPanel,
  penaltyPanel,
  weightsPanel,
  comparePanel,
  arithmeticPanel,
  statisticsPanel,
  termTestsPanel,
  effectsPanel,
  fitPanel,
  externalValidationPanel,
  printPanel,
  predictPanel,
  figurePanel,
  exportPanel,
];
