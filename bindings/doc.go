// Package bindings holds the ways into Sunder from other languages. It has nothing to import.
//
// Package internal/flat states each call once. Command c makes it a C library, and command wasm makes it the module
// inside the npm package in js.
package bindings
