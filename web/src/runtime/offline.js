// The page's side of working offline. service-worker.js is the other.

import { say } from "../say.js";
import { download } from "./download.js";
import { manifest } from "./manifest.js";
import { cacheName, responseFor } from "./saved.js";

const scope = new URL(".", location.href).href;
const ownCache = cacheName(scope, manifest.version);

/**
 * Each file's bytes, checked. An optional file is then kept, so that it is there offline too.
 * @param {import("./manifest.js").Asset[]} assets
 * @param {AbortSignal} [signal]
 */
export function fetchAssets(assets, signal) {
  return download(assets, { signal }).map(async (arriving, index) => {
    const [bytes, { url, optional }] = [await arriving, assets[index]];
    // Not left to the service worker, which on a first visit starts later than this.
    if (optional) await keep(url, bytes).catch(() => {}); // There may be no storage.
    return bytes;
  });
}

/** @param {string} url @param {BodyInit} bytes */
async function keep(url, bytes) {
  await (await caches.open(ownCache)).put(url, responseFor(url, bytes));
}

/**
 * Saves the site, but for its optional files, in the background, and watches for a newer version.
 * @param {object} listeners
 * @param {() => void} listeners.onCached
 * @param {(apply: () => void) => void} listeners.onUpdate `apply` reloads into the new version.
 * @param {(cause: () => string) => void} listeners.onFailure
 */
export async function keepOffline({ onCached, onUpdate, onFailure }) {
  if (!isSecureContext) {
    return onFailure(() => say("Working offline needs an https:// address."));
  }
  try {
    const registration =
      (await ownRegistration()) ?? (await navigator.serviceWorker.register("service-worker.js"));
    const offerUpdate = () => onUpdate(() => applyUpdate(registration));
    if (!registration.active) {
      await reaches(registration.installing ?? registration.waiting, "activated");
    }
    const watchNewcomer = () =>
      reaches(registration.installing ?? registration.waiting, "installed").then(
        offerUpdate,
        () => {}, // Half an update is thrown away, and this version goes on working.
      );
    registration.addEventListener("updatefound", watchNewcomer);
    watchNewcomer();
    registration.update().catch(() => {}); // It fails when offline.

    const { version, isSaved } = await refill(registration);
    // Only now: refilling opens the older caches, which would bring a deleted one back.
    registration.active?.postMessage({ tidy: manifest.version });
    if (version === manifest.version) {
      if (!isSaved) throw new Error("Not saved.");
      onCached();
    } else if (await caches.match(scope, { cacheName: ownCache })) onCached();
    // The host changed between this page's arrival and the service worker's.
    else if (isSaved) offerUpdate();
  } catch {
    onFailure(() => say("The page could not be saved for use offline. Reload to try again."));
  }
}

/**
 * Has the service worker save whatever is missing from its version.
 * @param {ServiceWorkerRegistration} registration
 * @returns {Promise<{version: string, isSaved: boolean}>}
 */
function refill({ active }) {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => resolve(data);
    active?.postMessage({ refill: true }, [port2]);
  });
}

/** Not that of another site further up the same host, nor one whose first install failed. */
async function ownRegistration() {
  const registration = await navigator.serviceWorker.getRegistration();
  const isOwn = registration?.scope === scope;
  return isOwn && registration.active ? registration : undefined;
}

/**
 * @param {ServiceWorker | null} worker
 * @param {ServiceWorkerState} state
 * @returns {Promise<void>}
 */
function reaches(worker, state) {
  return new Promise((resolve, reject) => {
    function check() {
      if (worker?.state === state) resolve();
      else if (!worker || worker.state === "redundant") reject(new Error("Not installed."));
    }
    worker?.addEventListener("statechange", check);
    check();
  });
}

/** @param {ServiceWorkerRegistration} registration */
function applyUpdate({ waiting }) {
  // Only this tab reloads. If nothing waits, another tab has already switched versions.
  reaches(waiting, "activated")
    .catch(() => {})
    .then(() => location.reload());
  waiting?.postMessage({ takeOver: true });
}
