/**
 * Whether `sower studio` serves the page. It replaces this file with one that says so.
 * @type {boolean}
 */
export const isStudio = false;
