// Sites on one origin share their caches, so each name starts with the site's own address.

/** @param {string} scope */
export const cachePrefix = (scope) => `linclass ${scope} `;

/**
 * @param {string} scope
 * @param {string} version
 */
export const cacheName = (scope, version) => cachePrefix(scope) + version;
