// @ts-check
// Usage: node validate-gltf.cjs FILE...   Prints the Khronos validator's errors and warnings, and fails on any error.
"use strict";

const fs = require("node:fs/promises");
const path = require("node:path");

/** @typedef {{code: string, message: string, severity: number, pointer?: string}} Issue */
/** @typedef {{issues: {numErrors: number, messages: Issue[]}}} Report */
/** @typedef {{maxIssues: number, externalResourceFunction: (uri: string) => Promise<Uint8Array>}} Options */

/** @type {{validateBytes: (data: Uint8Array, options: Options) => Promise<Report>}} */
const validator = require(path.join(__dirname, "..", "build", "validator", "node_modules", "gltf-validator"));

const shownSeverities = ["error", "warning"];

/**
 * Copies the file, as the validator ignores where a pooled Buffer starts.
 * @param {string} file
 * @returns {Promise<Uint8Array>}
 */
async function read(file) {
  return new Uint8Array(await fs.readFile(file));
}

/**
 * @param {string} file
 * @returns {Promise<boolean>} whether the file has no errors
 */
async function validate(file) {
  const { issues } = await validator.validateBytes(await read(file), {
    maxIssues: 0,
    externalResourceFunction: (uri) => read(path.join(path.dirname(file), decodeURIComponent(uri))),
  });
  for (const { severity, code, pointer = "", message } of issues.messages) {
    if (severity < shownSeverities.length) {
      console.log(`${file}: ${shownSeverities[severity]}: ${code} ${pointer}: ${message}`);
    }
  }
  return issues.numErrors === 0;
}

/** @param {string[]} files */
async function main(files) {
  if (files.length === 0) {
    console.error("Usage: node validate-gltf.cjs FILE...");
    process.exitCode = 2;
  }
  for (const file of files) {
    const valid = await validate(file).catch((/** @type {unknown} */ cause) => {
      console.log(`${file}: error: ${cause}`);
      return false;
    });
    if (!valid) {
      process.exitCode = 1;
    }
  }
}

void main(process.argv.slice(2));
