/** The page's own shapes. Those that Python sends are in bridge.d.ts. */

/** @import {Signal} from "@preact/signals" */
/** @import {Methods, Scene, Settings} from "./bridge.js" */

/**
 * @typedef {keyof Settings} SettingName
 * @typedef {Record<string, unknown>} Patch New values for some settings. Python checks them.
 * @typedef {{question: string, label: string, added: Patch}} Answer `added` is its part of the settings.
 * @typedef {{kind: "example", id: string}
 *   | {kind: "text", text: string, name?: string}
 *   | {kind: "file", name: string, bytes: Uint8Array}} Source
 * @typedef {Exclude<Source, {kind: "example"}>} OwnSource
 * @typedef {{source: Source, settings: Settings, version: number, language: string,
 *   test: OwnSource | null}} Inputs
 * @typedef {Methods["edit_point"]["arguments"]} PointEdit
 * @typedef {{label: string, run: string, settings: Patch, colour: number,
 *   iterations: number[], loss: number[], detours?: import("./bridge.js").Restart[]}} Pin
 *   `run` is Python's label, which twins share.
 * @typedef {{kind: "file", source: Source & {kind: "file"}, reading?: Patch}} OpenedFile
 * @typedef {{kind: "paste", text: string, replaces: boolean, into: string, selection: number[]}} Pasting
 * @typedef {OpenedFile & {isOvertaken?: boolean}} FileArrival An overtaken one goes on the shelf.
 * @typedef {Pasting & {isOvertaken?: boolean}} Paste
 * @typedef {FileArrival | Paste} Arrival
 * @typedef {object} Job Something that Python is doing.
 * @property {unknown} owner
 * @property {Signal<{stage: string, fraction: number | null}>} progress
 * @property {Signal<boolean>} slow Whether it has gone on long enough to be worth showing.
 * @property {Signal<boolean>} stopped
 * @typedef {object} Moment What a step puts on show, named as in a lesson file.
 * @property {Patch} settings All but those for reading the table.
 * @property {Pin[]} pins
 * @property {number | null} iteration
 * @property {import("./bridge.js").TypedWeight[]} typed
 * @property {import("./bridge.js").Restart[]} detours
 * @property {string} tab
 * @property {number | null} row
 * @property {number} one_class
 * @property {number[]} surface_weights
 * @typedef {Moment & {text: string, task: string, formula: string | null}} Step
 * @typedef {object} Guide A document's steps, and how far the user has got in them.
 * @property {string | null} id Of a built-in lesson, which then has the title and the steps.
 * @property {string} title
 * @property {Step[]} steps
 * @property {number | null} at Null while they are closed.
 * @property {boolean} isRecording
 * @property {{source: Source, settings: Settings} | null} table What each step puts back, while
 *   they are being followed.
 * @typedef {Scene["extent"]} Extent left, right, bottom, top
 */

export {};
