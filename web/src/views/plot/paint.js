/** Puts a scene on the two canvases: the regions below, the lines and points above. */

/** @import {StyledClass, Scene} from "../../bridge.js" */
/** @import {Scale} from "../Axes.jsx" */

/** @param {HTMLCanvasElement} canvas @param {Uint8Array} rgba */
export function paintImage(canvas, rgba, /** @type {number} */ width) {
  const image = new ImageData(new Uint8ClampedArray(rgba), width);
  Object.assign(canvas, { width, height: image.height });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Scene} scene
 * @param {StyledClass[]} classes
 * @param {{x: Scale, y: Scale, width: number, height: number}} frame
 * @param {{row: number, x: number, y: number} | null} held a dragged point, which must not lag
 */
export function paintMarks(canvas, scene, classes, { x, y, width, height }, held) {
  const ratio = devicePixelRatio;
  Object.assign(canvas, { width: Math.round(width * ratio), height: Math.round(height * ratio) });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const style = getComputedStyle(canvas);
  const ink = style.getPropertyValue("--ink");
  const paper = style.getPropertyValue("--paper");
  pen.scale(ratio, ratio);
  pen.lineJoin = pen.lineCap = "round";

  const { boundary, margins, points } = scene;
  /** @param {Float64Array} segments */
  const trace = (segments) => {
    pen.beginPath();
    for (let at = 0; at < segments.length; at += 4) {
      pen.moveTo(x(segments[at]), y(segments[at + 1]));
      pen.lineTo(x(segments[at + 2]), y(segments[at + 3]));
    }
  };
  trace(margins);
  stroke(pen, style.getPropertyValue("--accent"), 0.7);
  trace(boundary);
  const strong = classes.length === 2;
  stroke(pen, strong ? ink : style.getPropertyValue("--quiet"), strong ? 1.6 : 1);
  scene.ellipses.forEach((ellipse, index) => {
    trace(ellipse);
    stroke(pen, classes[index].colour, 1.6);
  });

  const [left, right] = scene.extent;
  scene.curves.forEach((curve, index) => {
    pen.beginPath();
    curve.forEach((value, at) => {
      pen.lineTo(x(left + ((right - left) * (at + 0.5)) / curve.length), y(value));
    });
    stroke(pen, classes[index].colour, 2.5);
  });

  const radius = markerRadius(scene.labels.length, width);
  // Many rings would hide the points.
  const ringOpacity = scene.wrong.reduce((sum, one) => sum + one, 0) > 60 ? 0.45 : 0.9;
  const look = { radius: radius * ratio, ink, paper, ringOpacity };
  /** @type {HTMLCanvasElement[]} */
  const stamps = [];
  pen.resetTransform();
  scene.labels.forEach((label, index) => {
    const moved = held?.row === scene.rows[index] ? held : null;
    const [hollow, wrong] = [scene.held_out[index], scene.wrong[index]];
    const stamp = (stamps[4 * label + 2 * hollow + wrong] ??= stampOf(
      classes[label],
      hollow,
      wrong,
      look,
    ));
    // On whole pixels a stamp is copied, not resampled, which keeps it sharp and quick.
    pen.drawImage(
      stamp,
      Math.round(ratio * x(moved?.x ?? points[2 * index]) - stamp.width / 2),
      Math.round(ratio * y(moved?.y ?? points[2 * index + 1]) - stamp.width / 2),
    );
  });
}

/**
 * One marker, drawn once and then stamped for each of its points.
 * @param {StyledClass} style @param {number} hollow @param {number} wrong
 * @param {{radius: number, ink: string, paper: string, ringOpacity: number}} look
 */
function stampOf({ colour, outline }, hollow, wrong, { radius, ink, paper, ringOpacity }) {
  const half = Math.ceil(2.1 * radius);
  const stamp = Object.assign(document.createElement("canvas"), {
    width: 2 * half,
    height: 2 * half,
  });
  const pen = /** @type {CanvasRenderingContext2D} */ (stamp.getContext("2d"));
  pen.lineJoin = "round";
  for (const [dx, dy] of outline) pen.lineTo(half + dx * radius, half - dy * radius);
  pen.closePath();
  pen.fillStyle = hollow ? paper : colour;
  pen.fill();
  stroke(pen, hollow ? colour : paper, hollow ? radius / 2.6 : radius / 6);
  if (wrong) {
    pen.beginPath();
    pen.arc(half, half, radius * 1.9, 0, 2 * Math.PI);
    pen.globalAlpha = ringOpacity;
    stroke(pen, ink, radius / 4);
  }
  return stamp;
}

/** @param {number} points @param {number} width */
function markerRadius(points, width) {
  const onProjector = width > 850 ? 1.3 : 1;
  return onProjector * Math.max(2, Math.min(5, (width < 450 ? 14 : 19) / points ** 0.26));
}

/** @param {CanvasRenderingContext2D} pen @param {string} colour @param {number} width */
function stroke(pen, colour, width) {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke();
}
