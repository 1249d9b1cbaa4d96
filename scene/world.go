// Package scene is the playable world, with no window: commands go in, fixed
// steps are taken, and frames come out.
package scene
