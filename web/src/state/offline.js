/** Caching starts after the first result, so that it never competes with it for the network. */

import { computed, effect, signal } from "@preact/signals";
import { fetchAsset, keepOffline } from "../runtime/index.js";
import { manifest } from "../runtime/manifest.js";
import { say } from "../say.js";
import { language } from "./language.js";
import { failure, settled } from "./store.js";

/** Worded when it is shown. */
const status = signal(/** @type {() => string} */ (() => ""));
export const offlineStatus = computed(() => status.value());
export const applyUpdate = signal(/** @type {(() => void) | null} */ (null));

export function startOffline() {
  let started = false;
  effect(() => {
    if (!(settled.value || failure.value) || started) return;
    started = true;
    keepOffline({
      onCached() {
        language.subscribe(async (code) => {
          await keepLanguage(code);
          status.value = () => say("Works offline");
        });
      },
      onUpdate(apply) {
        applyUpdate.value = apply;
      },
      onFailure(cause) {
        status.value = cause;
      },
    });
  });
}

/** Only those who use a language download it, and the font that its PDFs need. @param {string} code */
function keepLanguage(code) {
  const files = manifest.languages[code];
  const font = (code === "zh" && manifest.onDemand.chinese_font) || [];
  // If this fails, the next visit tries again.
  return Promise.allSettled(files ? [files.script, files.help, ...font].map(fetchAsset) : []);
}
