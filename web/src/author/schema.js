// Reads the JSON Schema of rule files, for the form.

/**
 * @typedef {object} Schema
 * @property {string} [description]
 * @property {string | string[]} [type]
 * @property {Record<string, Schema>} [properties]
 * @property {Schema | false} [additionalProperties]
 * @property {Schema} [items]
 * @property {({const: string, description?: string} | true)[]} [anyOf]
 * @property {Schema[]} [allOf]
 * @property {string} [$ref]
 * @property {string} [pattern]
 * @property {number} [minimum]
 * @property {number} [maximum]
 */

/**
 * What a reference leads to, with the description that stood beside it.
 * @param {Schema} schema
 * @param {Schema} root
 * @returns {Schema}
 */
export function resolved(schema, root) {
  const reference = schema.$ref ?? schema.allOf?.[0].$ref;
  if (!reference) return schema;
  const target = reference
    .split("/")
    .slice(1)
    .reduce((/** @type {any} */ found, step) => found[step], root);
  return { ...target, description: schema.description ?? target.description };
}

/**
 * @param {Schema} schema
 * @param {string} type
 */
export const takes = (schema, type) => [schema.type].flat().includes(type);

/** The words that a key takes. @param {Schema} schema */
export const wordsOf = (schema) => (schema.anyOf ?? []).filter((word) => word !== true);

/**
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
export const isTable = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * Which control suits a key that now has this value.
 * @param {Schema} schema
 * @param {unknown} value
 */
export function kindOf(schema, value) {
  const isUnset = value === undefined || value === false;
  if (takes(schema, "object") && (isUnset || isTable(value))) {
    if (schema.additionalProperties) return "names";
    // One of these that is mostly a word or a list starts out as that.
    if (!isUnset || !takes(schema, "array") || Object.keys(schema.properties ?? {}).length > 2) return "table";
  }
  const words = wordsOf(schema);
  if (!takes(schema, "string") && !takes(schema, "integer")) return "choice";
  if (words.length > 0 && !takes(schema, "integer") && (isUnset || words.some((word) => word.const === value)))
    return "choice";
  if (!takes(schema, "string") || words.length > 0 || schema.pattern || takes(schema, "object")) return "typed";
  return takes(schema, "array") ? "lines" : "prose";
}

/**
 * A value as it would be typed.
 * @param {unknown} value
 * @returns {string}
 */
export function written(value) {
  /** @type {(value: unknown) => string} */
  const inner = (value) => (typeof value === "string" ? JSON.stringify(value) : written(value));
  if (Array.isArray(value)) return `[${value.map(inner).join(", ")}]`;
  if (!isTable(value)) return String(value);
  return `{ ${Object.entries(value)
    .map(([key, item]) => `${key} = ${inner(item)}`)
    .join(", ")} }`;
}
