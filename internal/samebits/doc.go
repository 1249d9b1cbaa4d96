// Package samebits has only a test, which pins the hashes of a little of everything. scripts/same-bits runs it as
// built for each kind of processor.
//
// A change that is meant to alter results alters them too. Then pin them again, and commit testdata/hashes.txt:
//
//	go test ./internal/samebits -repin
package samebits
